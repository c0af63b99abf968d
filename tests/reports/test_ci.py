import json
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from grader.report import Result
from grader.reports.ci import junit_xml, markdown_summary, prairielearn_json

HOSTILE = "<b>|\x00[a](b) *x*\n\n# y"


def test_junit_counts_each_kind_of_outcome(report_of):
    report = report_of(*(Result(verdict, HOSTILE) for verdict in ("correct", "wrong", "missing", "review", "error")))
    suite = ElementTree.fromstring(junit_xml([report]))[0]
    assert [suite.get(name) for name in ("tests", "failures", "skipped", "errors")] == ["5", "2", "1", "1"]


def test_a_students_text_stays_text_in_markdown(report_of):
    html = (
        MarkdownIt("commonmark")
        .enable("table")
        .render(markdown_summary([report_of(Result("wrong", HOSTILE), name=HOSTILE)]))
    )
    assert not any(tag in html for tag in ("<b>", "<a ", "<em>", "<h1>")) and html.count("<td") == 7


def test_prairielearn_gets_a_share_and_at_most_a_megabyte(report_of):
    text = prairielearn_json(
        report_of(Result("correct", ""), *[Result("wrong", "😀" * 200_000, read_as="😀" * 200_000)] * 3)
    )
    assert len(text.encode()) < 1_000_000 and (json.loads(text)["score"], json.loads(text)["gradable"]) == (0.25, True)
    assert not json.loads(prairielearn_json(report_of(Result("unreadable", ""))))["gradable"]


def test_grade_writes_them_and_fails_under_a_score(command, course_folder, tmp_path):
    files = {flag: tmp_path / "ci" / flag for flag in ("junit", "markdown", "prairielearn")}
    grade = ["grade", course_folder / "assignments/quiz", course_folder / "submissions/quiz", "--out", tmp_path / "out"]
    assert (
        command(
            *grade, *(each for flag, file in files.items() for each in (f"--{flag}", file)), "--fail-under", 2
        ).exit_code
        == 0
    )
    assert all("loss.slope" in file.read_text() for file in files.values())
    assert command(*grade, "--fail-under", 2.5).exit_code == 3
