import json
from functools import partial
from pathlib import Path

import pytest

from grader import grading
from grader.checks.written import WrittenChecks
from tests.one_part import write

QUIZ = Path(__file__).parent / "course" / "quiz" / "assignments" / "quiz"
RIGHT = {"q1.slope": "2x", "q1.value": "9", "q1.convex": "yes"}


@pytest.fixture
def quiz():
    return partial(grading.grade, QUIZ)


@pytest.fixture
def upload(tmp_path):
    def upload(answers, name="ann"):
        file = tmp_path / name / "answers.json"
        file.parent.mkdir()
        file.write_bytes(answers if isinstance(answers, bytes) else json.dumps(answers).encode())
        return file.parent

    return upload


def verdicts(report):
    return [part.verdict for part in report.parts]


def fail(*_):
    raise RuntimeError("a fault of ours")


def test_an_absent_answer_is_missing_and_the_rest_are_graded(quiz, upload):
    assert verdicts(quiz(upload({"q1.slope": "", "q1.value": "9"}))) == [
        "missing",
        "correct",
        "missing",
    ]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("2(x", "never closed"),
        ("x + " * 5000 + "x", "20,000 characters"),
        ("(" * 101 + "x" + ")" * 101, "100"),
        ("9^9^9^9", "10,000 digits"),
        ("(10^9)!", "10,000 digits"),
        (r"\sum_{k=1}^{10^9} \sin(k x)", "100,000"),
    ],
    ids=["broken", "long", "deep", "tower", "factorial", "sum"],
)
def test_an_answer_that_is_broken_or_past_a_limit_costs_that_part_alone(answer, words, quiz, upload):
    report = quiz(upload({**RIGHT, "q1.slope": answer}))
    assert verdicts(report) == ["unreadable", "correct", "correct"]
    assert words in report.parts[0].result.message


def test_every_part_of_an_unreadable_submission_names_the_file_and_the_cause(quiz, upload):
    report = quiz(upload(b'{"q1.slope": "\xe9"}'))
    assert verdicts(report) == ["unreadable"] * 3
    assert all("answers.json could not be read: it is not UTF-8" in part.result.message for part in report.parts)


def test_a_report_does_not_keep_a_huge_answer(quiz, upload):
    assert len(quiz(upload({"q1.slope": "x" * 1_000_000})).parts[0].answer) <= 20_001


def test_a_fault_of_the_graders_is_an_error_in_that_part_alone(quiz, upload, monkeypatch, caplog):
    result = WrittenChecks.result
    monkeypatch.setattr(
        WrittenChecks,
        "result",
        lambda self, part, texts: (fail if part == "q1.value" else result)(self, part, texts),
    )
    report = quiz(upload(RIGHT))
    assert verdicts(report) == ["correct", "error", "correct"]
    assert "a fault of ours" in report.parts[1].result.instructor_note
    assert "a fault of ours" in caplog.text
    assert "a fault of ours" not in report.parts[1].result.message


def test_a_fault_in_reading_is_an_error_in_every_part(quiz, upload, monkeypatch):
    monkeypatch.setattr(grading, "read_submission", fail)
    assert verdicts(quiz(upload(RIGHT))) == ["error"] * 3


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("### Step one\n$1 + 1 = 2$", "review"),
        ("First, $1 + 0 = 1$.\n\n## Second step\n$1 + 1 = 2$", "review"),
        ("$1 + 1 = 2$\n\n## Scratch\n$1 + 2 = 3$", "correct"),
        ("$1 + 2 = 3$\n\n## Thanks\nTo the staff.", "wrong"),
    ],
)
def test_work_under_a_heading_that_ends_the_answer_costs_no_points_unseen(tmp_path, text, verdict):
    assignment = write(tmp_path / "course", "kind: number", "key: 2")
    (sheet := tmp_path / "answers.md").write_text(f"### Answer q.a\n{text}\n")
    assert [part.result.verdict for part in grading.grade(assignment, sheet).parts] == [verdict]
