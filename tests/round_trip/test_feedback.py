import re
import zipfile

import pytest

from grader.review.desk import Desk

CANVAS = "Student,ID,Quiz (7)\nAnn,1,\nBo,2,\nCy,3,\n"
MOODLE = "Identifier,Full name,Grade\nParticipant 1,Ann,\nParticipant 2,Bo,\nParticipant 3,Cy,\n"
MOODLE_GROUPS = (
    "Identifier,Full name,Group,Grade\nParticipant 1,Ann,Red,\nParticipant 2,Bo,Red,\nParticipant 3,Cy,Blue,\n"
)
GROUPS_FILES = ["Red_3_assignsubmission_file/a.md", "Blue_1_assignsubmission_file/a.md"]


def reports(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def handed_back(term, lms, sheet):
    said, marks = term.export(lms, sheet)
    assert marks, said
    file = term.out / f"{lms}-feedback.zip"
    return said, reports(file) if file.exists() else {}


def as_canvas_reads(name):
    """The user and the attachment."""
    pieces = [each for each in name.split("_") if each != "LATE"]
    assert not pieces[-1].startswith("link")
    return tuple(pieces[1:3] if pieces[0] == "anon" else [each for each in pieces if each.isdecimal()][:2])


def as_moodle_reads(name):
    """The participant or the group."""
    _, number, *plugin, file = name.split("_", 4)
    assert plugin == ["assignsubmission", "file"] and file == "feedback.html" and not re.match(r"[.~]|.*/", name)
    return number


def whose(pages, reading):
    return {reading(name): re.findall(r"Essay by (\w+)", page)[:1] for name, page in pages.items()}


def essay(term, name, slope="2x"):
    return term.work(slope, f"Essay by {name}")


def test_canvas_gets_one_report_a_student_with_their_own_work_and_hand_marks(term):
    term.grade(
        {
            "ann_LATE_1_501_answers.md": essay(term, "Ann"),
            "ann_LATE_1_499_link notes.txt": "",
            "bo_2_502_hw_1_2.md": essay(term, "Bo"),
            "cy_3_text.html": "<h3>Answer q.slope</h3><p>2x</p>",
        }
    )
    desk = Desk(term.out)
    seen = desk.refresh()
    (entry,) = (each for each in desk.answers_to("q.why") if each.upload.name == "ann_1")
    assert desk.decide([entry], 5, None, "Say more about curvature.", "first", seen)
    said, pages = handed_back(term, "canvas", CANVAS)
    assert whose(pages, as_canvas_reads) == {("1", "499"): ["Ann"], ("2", "502"): ["Bo"]}
    assert "cy_3, since Canvas takes a report only for a file" in said
    ann, bo = pages.values()
    assert "Say more about curvature." in ann and "Essay by Bo" not in ann and "bo_2" not in ann
    assert "curvature" not in bo and "Essay by Ann" not in bo
    assert "Rename the file" in ann[:100] and not re.search(r"""(?:src|href)=["'](?!#|data:)""", ann)


def test_an_anonymous_download_is_handed_back_with_no_sheet(term):
    term.grade({"anon_aB3xZ_501_answers.md": essay(term, "Ann"), "LATE_anon_77Qq1_502_answers.md": essay(term, "Bo")})
    assert term.command("export", term.out, "--feedback", term.folder / "back.zip").exit_code == 0
    pages = reports(term.folder / "back.zip")
    assert whose(pages, as_canvas_reads) == {("aB3xZ", "501"): ["Ann"], ("77Qq1", "502"): ["Bo"]}


def test_a_canvas_group_gets_one_report_under_the_member_in_the_download(term):
    roster = "id,name,group\n1,Ann,12\n2,Bo,12\n3,Cy,Team 2\n"
    term.grade({"12_2_501_answers.md": essay(term, "Twelve"), "team2_3_502_answers.md": essay(term, "Two")}, roster)
    pages = handed_back(term, "canvas", CANVAS)[1]
    assert whose(pages, as_canvas_reads) == {("2", "501"): ["Twelve"], ("3", "502"): ["Two"]}


def test_members_with_one_file_and_different_marks_get_no_report_since_canvas_shares_it(term):
    files = {
        "ann_1_501_a.md": essay(term, "Us"),
        "bo_2_501_a.md": essay(term, "Us"),
        "cy_3_502_b.txt": essay(term, "Cy"),
    }
    term.grade(files)
    assert len(handed_back(term, "canvas", CANVAS)[1]) == 2
    term.mark("ann_1", 8)
    said, pages = handed_back(term, "canvas", CANVAS)
    assert list(whose(pages, as_canvas_reads)) == [("3", "502")] and "whose marks differ" in said


@pytest.mark.parametrize(
    ("files", "sheet", "roster", "expected"),
    [
        (["Ann_1_assignsubmission_file/a.md", "Bo_2_assignsubmission_file_b.md"], MOODLE, None, ["1", "2"]),
        (GROUPS_FILES, MOODLE_GROUPS, None, ["3", "1"]),
        (GROUPS_FILES, MOODLE_GROUPS, MOODLE_GROUPS, ["3", "1"]),
        (["Bo.md", "Cy.md"], MOODLE, None, ["2", "3"]),
        (["Red.md", "Blue.md"], MOODLE_GROUPS, None, []),
    ],
    ids=["participants", "groups", "groups with a roster", "a folder", "groups in a folder"],
)
def test_moodle_gets_the_number_that_it_looks_for(term, files, sheet, roster, expected):
    term.grade({name: essay(term, f"n{at}") for at, name in enumerate(files)}, roster)
    said, pages = handed_back(term, "moodle", sheet)
    assert whose(pages, as_moodle_reads) == {number: [f"n{at}"] for at, number in enumerate(expected)}
    assert expected or "Moodle needs a group's number" in said


def test_each_member_of_a_rosters_group_gets_the_report_in_moodle(term):
    term.grade({"Red.md": essay(term, "Red")}, "email,name,group\na@x.edu,Ann,Red\nb@x.edu,Bo,Red\n")
    assert whose(handed_back(term, "moodle", MOODLE)[1], as_moodle_reads) == {"1": ["Red"], "2": ["Red"]}


@pytest.mark.parametrize(
    ("settings", "is_shown"),
    [
        ("", True),
        ("visibility: hidden\n", False),
        ("visibility: after_due_date\ndue: 2020-01-01 UTC\n", True),
        ("visibility: after_due_date\ndue: 2999-01-01 UTC\n", False),
        ("visibility: after_due_date\n", False),
    ],
)
def test_a_report_shows_what_the_assignment_lets_it(term, settings, is_shown):
    term.write({"reference/quiz/solutions/q.md": "By the power rule.\n### Answer q.slope\n2x\n"})
    term.set_settings(settings + "show_solutions: true\n")
    term.grade({"ann_1_501_answers.md": essay(term, "Ann")})
    said, pages = handed_back(term, "canvas", CANVAS)
    (page,) = pages.values()
    assert ("By the power rule." in page, 'id="q.slope"' in page, "withheld" not in said) == (is_shown,) * 3


def test_no_key_rubric_or_solution_is_in_a_report_until_solutions_are_released(term):
    term.set_key("31337x")
    term.write({"reference/quiz/solutions/q.md": "By the power rule.\n### Answer q.slope\n31337x\n"})
    term.grade({"ann_1_501_answers.md": essay(term, "Ann")})
    (page,) = handed_back(term, "canvas", CANVAS)[1].values()
    assert not re.search("31337|power rule|Gives a reason", page)


def test_a_report_that_would_show_another_mark_than_the_sheet_is_left_out(term):
    term.grade(
        {"ann_1_501_a.md": essay(term, "Ann"), "bo_2_502_b.pdf": b"%PDF-1.7", "cy_3_503_c.md": essay(term, "Cy")}
    )
    book = term.out / "gradebook.csv"
    book.write_bytes(book.read_bytes().replace(b"no,,2,10", b"no,,7,10", 1))
    said, pages = handed_back(term, "canvas", CANVAS)
    assert list(whose(pages, as_canvas_reads)) == [("3", "503")]
    assert "ann_1, since its score was edited" in said and "bo_2, since its mark is held back" in said


def test_an_archive_is_set_aside_by_a_decision_that_moves_no_mark_and_not_by_a_rerun(term):
    term.grade({"ann_1_501_answers.md": essay(term, "Ann")})
    term.mark("ann_1", 5)
    handed_back(term, "canvas", CANVAS)
    assert "out of date" not in term.grade() and (term.out / "canvas-feedback.zip").exists()
    term.mark("ann_1", 4, publish=False)
    term.mark("ann_1", 5)
    assert (term.out / "canvas.csv").exists() and not (term.out / "canvas-feedback.zip").exists()


def test_the_marks_are_exported_when_the_assignment_is_gone(term):
    term.grade({"ann_1_501_answers.md": essay(term, "Ann")})
    term.rename_assignment("moved")
    said, pages = handed_back(term, "canvas", CANVAS)
    assert not pages and "No feedback archive was written" in said and "--assignment" in said


def test_the_download_is_never_written_over(term):
    term.grade({"ann_1_501_answers.md": essay(term, "Ann")})
    download = term.folder / "submissions.zip"
    with zipfile.ZipFile(download, "w") as archive:
        archive.writestr("ann_1_501_answers.md", "Mine.")
    assert term.command("export", term.out, "--feedback", download).exit_code == 2
    assert reports(download) == {"ann_1_501_answers.md": "Mine."}
