"""A part whose tests leave a figure to a person."""

from dataclasses import replace

import pytest

from grader.classes.progress import Progress
from grader.report import Picture, Result, TestOutcome

TESTS = (
    TestOutcome("The shape", "correct", 0.5, 0.5),
    TestOutcome("The sign", "wrong", 0, 0.5, "It is negative."),
    TestOutcome("The figure", "review", 0, 1, "A person will mark the figure."),
)
WAITING = Result("review", "A person will decide 1.", tests=TESTS, pictures=(Picture("A plot", "cGxvdA=="),))


@pytest.fixture
def page(graded, monkeypatch):
    stored = Progress._stored_part

    def tested(progress, number):
        part = stored(progress, number)
        return replace(part, kind="code", result=WAITING) if part.id == "loss.slope" else part

    monkeypatch.setattr(Progress, "_stored_part", tested)
    return graded.marker().open(graded.of("careful", "loss.slope"))


def test_the_marker_sees_the_tests_and_the_picture_and_then_the_student_waits_for_nobody(graded, page):
    assert "base64,cGxvdA==" in page.html and "It is negative." in page.text and "decided earn 0.5" in page.text
    page.press(points=1.5)
    said = graded.feedback("careful", "loss.slope")
    assert "The figure (1 of 1)" in said and "It is negative." in said and "A person will" not in said
    assert "A person will mark the figure" not in (graded.out / "careful/report.html").read_text("utf-8")
