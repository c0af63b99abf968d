"""A decision belongs to a student, a part and an answer, whatever they are called."""

import contextlib
import sqlite3

import pytest

from grader.classes import decisions
from grader.review.claims import Marker
from grader.review.desk import Desk
from grader.review.views import Views

METADATA = "{}:\n  :submitters:\n  - {{':name': Careful, ':sid': 1, ':email': {}@example.edu}}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("careful_101_9001_answers.md", "diligent_101_9001_answers.md"),
        ("anon_aB3xZ_9001_answers.md", "careful_101_9001_answers.md"),
        ("Participant_7_assignsubmission_file_a.md", "Careful_7_assignsubmission_file_a.md"),
        ("careful.md", "Careful/answers.md"),
    ],
    ids=["another name on Canvas", "Canvas's names revealed", "Moodle's names revealed", "a file becomes a folder"],
)
def test_a_mark_follows_its_student(term, before, after):
    term.grade({before: term.work()})
    term.mark(*term.scores(), 7)
    output = term.grade({after: term.work()})
    assert list(term.scores().values()) == [9] and "Warning" not in output and "moved" not in output


def test_a_mark_stays_when_a_pdf_arrives_beside_the_answers(term):
    term.grade({"li.md": term.work(), "rushed.md": term.work()})
    term.mark("li", 7)
    term.grade({"li.md": term.work(), "li.pdf": b"%PDF-1.7", "rushed.md": term.work()})
    assert term.scores() == {"li": 9, "rushed": 2}


@pytest.mark.parametrize("is_progress_kept", [True, False])
def test_a_mark_stays_when_the_assignment_is_renamed(term, is_progress_kept):
    term.grade({"careful.md": term.work()})
    term.mark("careful", 7)
    term.rename_assignment("week-1")
    if not is_progress_kept:
        (term.out / ".progress.sqlite").unlink()
    term.grade()
    assert term.scores() == {"careful": 9}


def test_a_mark_does_not_pass_to_another_assignment_with_the_same_part_ids(term):
    term.grade({"careful.md": term.work()})
    term.mark("careful", 7)
    term.rename_assignment("cubes")
    problem = term.folder / "assignments/cubes/q.md"
    problem.write_text(problem.read_text().replace("convex", "smooth"))
    assert "it was made for the assignment `quiz`. It is kept (q.why: 7 points)" in term.grade()
    assert term.scores() == {"careful": 2}


def test_a_namesake_with_the_same_essay_gets_no_mark_and_the_decision_waits_for_its_student(term):
    term.grade({"careful_101_9001_answers.md": term.work()})
    term.mark("careful_101", 7)
    reason = "careful_101: a marker's decision does not count, since no submission is that student's now"
    assert reason in term.grade({"careful_202_9002_answers.md": term.work()})
    assert term.scores() == {"careful_202": 2}
    assert "no submission is that student" in (term.out / "index.html").read_text("utf-8")
    hidden, shown = (Views(Desk(term.out), Marker("marker", names), "/").overview() for names in (False, True))
    assert "careful_101" in shown and "careful_101" not in hidden and "no longer count" in hidden
    term.grade({f"{each}_answers.md": term.work() for each in ("careful_101_9001", "careful_202_9002", "rushed_3_4")})
    assert term.scores() == {"careful_101": 9, "careful_202": 2, "rushed_3": 2}


def test_an_answer_that_comes_back_has_its_own_mark_again(term):
    for essay, points in (("First.", 7), ("Second.", 3)):
        term.grade({"careful.md": term.work(why=essay)})
        term.mark("careful", points)
    term.grade({"careful.md": term.work(why="First.")})
    assert term.scores() == {"careful": 9}


def test_a_roster_keeps_a_mark_with_a_student_whose_file_is_named_anew(term):
    roster = "id,name\n1001,Careful Student\n1002,Rushed Student\n"
    term.grade({"careful_student.md": term.work()}, roster)
    term.mark("careful_student", 7)
    term.grade({"1001.md": term.work(), "1002.md": term.work()}, roster)
    assert term.scores("name") == {"Careful Student": 9, "Rushed Student": 2}


def as_version_1(out, owner):
    """Version 1 had fewer columns and no rulings, and filed a decision under its submission's owner."""
    with contextlib.closing(sqlite3.connect(out / decisions.FILE)) as database:
        database.execute("UPDATE decisions SET submission = ?", [owner])
        for column in ("keys", "statement", "items", "adjustment", "undoes"):
            database.execute(f"ALTER TABLE decisions DROP {column}")
        database.executescript("DROP TABLE rulings; PRAGMA user_version = 1;")


def test_a_decision_of_version_1_survives_new_names_for_the_student_and_the_assignment(term):
    term.grade({"careful_101_9001_answers.md": term.work()})
    term.mark("careful_101", 7)
    as_version_1(term.out, "careful_101")
    term.rename_assignment("week-1")
    term.grade({"diligent_101_9001_answers.md": term.work()})
    assert term.scores() == {"diligent_101": 9}


def test_a_decision_of_version_1_follows_an_address_on_gradescope_and_then_a_student_number(term):
    def grade(submission, login):
        term.grade({f"{submission}/a.md": term.work(), "submission_metadata.yml": METADATA.format(submission, login)})

    grade("submission_1", "careful")
    term.mark("submission_1", 7)
    as_version_1(term.out, "careful@example.edu")
    grade("submission_2", "careful")
    grade("submission_3", "diligent")
    assert term.scores() == {"submission_3": 9}
