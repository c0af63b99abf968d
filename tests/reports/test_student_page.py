import html
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import grader
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.report import Marked, MarkedItem, Picture, Result, TestOutcome, Timeliness
from grader.reports.pages import student_page

QUIZ = Path(__file__).parents[1] / "course" / "quiz" / "assignments" / "quiz"
RIGHT, WRONG = Result("correct", "Right."), Result("wrong", "Not so.", read_as="x")


@cache
def assignment(name=QUIZ):
    return load_assignment(name)


@cache
def checks():
    return WrittenChecks(assignment("ml-exam"))


def words(page):
    return " ".join(html.unescape(re.sub("<[^<>]*>", " ", page.partition("<body>")[2])).split())


def test_the_score_comes_first_then_what_was_lost_then_what_waits(report_of):
    text = words(student_page(report_of(RIGHT, Result("review", "Soon."), WRONG), assignment()))
    assert "1 of 3 points, so far 1 earned 1 not marked yet 1 lost" in text
    assert "q.part3 wrong 0 / 1 Read as x Why Not so. Try Work out a small case" in text
    assert text.index("q.part3") < text.index("q.part2 awaits a marker up to 1") < text.index("q.part1")


def test_a_bonus_that_was_not_earned_is_no_loss(report_of):
    report = report_of(RIGHT, WRONG)
    report = replace(report, parts=(report.parts[0], replace(report.parts[1], bonus=True)))
    assert "1 of 1 points 1 earned Where" in words(student_page(report, assignment()))


def test_a_marked_essay_is_typeset_with_the_items_that_it_met_and_missed(report_of):
    items = (MarkedItem("Names $x^2$.", 2, 2), MarkedItem("Says why.", 1, 0), MarkedItem("Too long.", -0.5, -0.5))
    result = Result("partial", "Plain text.", 0.5, marked=Marked(r"See $\frac12$ <b>", items))
    page = student_page(report_of(result, kind="text", answer=r"As $\sqrt{y}$ shows."), assignment())
    assert "✓ Names x 2 . 2 / 2 ✗ Says why. 0 / 1 − Too long. -0.5 Marker See" in words(page)
    assert all(each in page for each in ("<msqrt>", "<mfrac>", "&lt;b&gt;", 'aria-label="missed"'))
    assert "$" not in words(page) and "Plain text." not in page


def test_tests_are_listed_once_with_the_failed_ones_first_and_their_pictures(report_of):
    tests = (TestOutcome("shapes", "correct", 1, 1), TestOutcome("masking", "wrong", 0, 2, "1 < 2"))
    result = Result("partial", "1 of 2 pass.\n\n• masking", 0.3, tests=tests, pictures=(Picture("loss", "AAAA"),))
    page = student_page(report_of(result, kind="code"), assignment())
    assert "1 of 2 pass. Tests ✗ masking 0 / 2 1 < 2 ✓ shapes 1 / 1" in words(page)
    assert 'alt="loss" src="data:image/png;base64,AAAA"' in page


@pytest.mark.parametrize(("efficiency", "label"), [(0.1, "right but slow"), (None, "not timed")])
def test_speed_that_earns_nothing_is_not_called_wrong(efficiency, label, report_of):
    result = Result("wrong", "", measurements={"efficiency": efficiency})
    text = words(student_page(report_of(result, kind="speed"), assignment()))
    assert f"q.part1 {label} 0 / 1" in text and "wrong" not in text


def test_raw_score_lateness_and_penalty_stand_apart(report_of):
    report = replace(report_of(*[RIGHT] * 4), timeliness=Timeliness("It came a day late.", 86400, 25))
    text = words(student_page(report, assignment()))
    assert "3 of 4 points" in text and "It came a day late. Raw score 4 − penalty for lateness 1 = score 3" in text


def test_nothing_on_the_page_depends_on_a_withheld_part(report_of):
    late = Timeliness("Late.", 1, 10)
    reports = (replace(report_of(RIGHT, hidden), timeliness=late) for hidden in (RIGHT, WRONG, Result("review", "")))
    (page,) = {student_page(report, assignment(), {"q.part2"}) for report in reports}
    assert "1 of 1 points in the parts shown" in words(page) and "1 part is not shown" in words(page)


def test_a_problem_with_a_withheld_part_keeps_its_worked_solution_back(report_of):
    solved = replace(assignment().problems[0], id="q", solution="Worked through.")
    released = replace(assignment(), problems=(solved,))
    assert "Worked through." in student_page(report_of(RIGHT, WRONG), released)
    assert "Worked through." not in student_page(report_of(RIGHT, WRONG), released, {"q.part2"})


def test_a_part_shows_its_question_and_explains_a_mistyped_heading(tmp_path):
    (tmp_path / "answers.md").write_text("### Answer a04.cosnie\n\nq\n\n### Answer a01.query\n\n(1, 0, 0, 0)\n")
    page = student_page(grader.grade("attention", tmp_path), assignment("attention"))
    card = re.search(r'id="a04.cosine".*?</section>', page, re.DOTALL)[0]
    assert "a04.cosnie" in card and 'class="asked"' in card
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r'id="(.*?)"', page))
    assert "<script" not in page


def test_a_student_whose_numbers_are_not_known_is_shown_nobody_elses(report_of):
    drawn = next(problem for problem in assignment("problem-set").problems if problem.parameters)
    report = report_of(WRONG)
    report = replace(report, parts=(replace(report.parts[0], id=drawn.parts[0].id),))
    unknown = student_page(report, assignment("problem-set"))
    assert "it is not known which numbers" in unknown and 'id="statement-' not in unknown
    known = replace(report, variant=assignment("problem-set").variant_of("careful"))
    assert 'id="statement-' in student_page(known, assignment("problem-set"))


@pytest.mark.parametrize(
    ("part", "answer", "shown", "hidden"),
    [
        ("p17.per_token_size", "0.25 MB", "Read as 0.25 MB", "Set aside"),
        ("p01.update", "X", "Its symbols are n , d , i , θ", "\\theta"),
        ("p10.ratio", "nd^2/n^2d", "This can be read as n d 2", "\\frac"),
    ],
)
def test_a_unit_that_was_read_is_not_set_aside_and_no_message_holds_raw_latex(part, answer, shown, hidden, report_of):
    text = words(student_page(report_of(checks().result(part, {part: answer})), assignment()))
    assert shown in text and hidden not in text
