"""Where each student has their own numbers, the desk has them too."""

import pytest

PROBLEM = """---
title: Doubling
parameters: {n: 100..999}
parts:
  twice: {kind: number, points: 1}
  why: {kind: text, points: 1}
---
- **q.twice** (1 point). Double {{ n }}.
- **q.why** (1 point). Why?
"""
KEYS = "twice: {key: 2n}\nwhy: {rubric: [{criterion: 'Adds {{ n }} to itself.', points: 1}]}"


@pytest.fixture
def drawn(empty):
    files = {
        "assignments/quiz/assignment.yaml": "format: 1\ntitle: Quiz\nproblems: [q]",
        "assignments/quiz/q.md": PROBLEM,
        "reference/quiz/q.yaml": KEYS,
        "roster.csv": "id,name\na,A\nb,B\n",
    }
    for name, text in files.items():
        (empty.course / name).write_text(text)
    for name in ("a", "b", "stranger", "visitor"):
        empty.hand_in(name, {"q.twice": "7", "q.why": "By adding."})
    empty.grade("--roster", empty.course / "roster.csv")
    empty.serve()
    return empty


def number_of(drawn, name):
    return int(drawn.desk.scripts()[drawn.alias(name)][1].variant.values["q"]["n"])


def test_each_student_has_their_own_statement_key_and_rubric(drawn):
    marker, right = drawn.marker(), 2 * number_of(drawn, "a")
    for name in "ab":
        page = marker.open(f"part/q.twice?all=1&at={drawn.alias(name)}")
        assert f"Double {number_of(drawn, name)}." in page.text and len(page.ticked) == 1
        page.press("correct", correction=right)
    assert drawn.scores() == [1, 0, 0, 0]
    page, criterion = marker.open(drawn.of("b", "q.why")), f"Adds {number_of(drawn, 'b')} to itself."
    page.press(item_1=1)
    assert criterion in page.text and criterion in drawn.feedback("b", "q.why")


def test_nothing_is_checked_against_numbers_that_may_not_be_the_students(drawn):
    marker = drawn.marker()
    page = marker.open(f"part/q.twice?at={drawn.alias('stranger')}")
    assert "may not be this student's" in page.text and "correction" not in page.fields and len(page.ticked) == 1
    assert "another key" not in page.text + marker.open("whole/q.twice").text
    marker.open("whole/q.twice", {"action": "key", "key": 7, "tried": 7})
    assert not drawn.desk.rulings()
    # As if it had been accepted before the part had parameters.
    drawn.desk.rule("q.twice", "key", "7", "first", 0)
    assert drawn.scores() == [0, 0, 0, 0]
