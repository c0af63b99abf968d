"""The example classes get the verdicts and totals that `cases/examples/` lists for them."""

from functools import cache
from pathlib import Path

import pytest
import yaml

import grader

EXAMPLES = Path(__file__).parents[1] / "submissions_example"
CLASSES = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parent / "cases" / "examples").glob("*.yaml"))
}

every_submission = pytest.mark.parametrize(
    ("assignment", "student"),
    [
        pytest.param(assignment, student, marks=[pytest.mark.slow] * labels.get("is_slow", False))
        for assignment, labels in CLASSES.items()
        for student in labels["submissions"]
    ],
)


@cache
def report_of(assignment: str, student: str) -> grader.Report:
    return grader.grade(assignment, EXAMPLES / assignment / student, unconfined=True)


def labels_of(assignment: str, student: str) -> dict:
    return CLASSES[assignment]["submissions"][student]


@pytest.mark.parametrize("assignment", CLASSES)
def test_every_example_submission_is_labelled(assignment):
    students = {path.name for path in (EXAMPLES / assignment).iterdir() if path.is_dir()}
    assert students == set(CLASSES[assignment]["submissions"])


@every_submission
def test_labels_name_real_parts_once_each(assignment, student):
    listed = [part for parts in labels_of(assignment, student)["verdicts"].values() for part in parts]
    assert len(listed) == len(set(listed))
    assert set(listed) <= {part.id for part in report_of(assignment, student).parts}


@every_submission
def test_every_part_gets_its_labelled_verdict(assignment, student):
    labels = labels_of(assignment, student)
    listed = {part: verdict for verdict, parts in labels["verdicts"].items() for part in parts}
    disagreements = [
        f"{part.id} is {part.verdict}, not {expected}: {part.answer}\n    {part.result.message}"
        for part in report_of(assignment, student).parts
        if part.verdict != (expected := listed.get(part.id, labels["default"]))
    ]
    assert not disagreements, "\n".join(disagreements)


@every_submission
def test_totals_are_those_worked_out_from_the_points(assignment, student):
    labels, report = labels_of(assignment, student), report_of(assignment, student)
    assert report.score == pytest.approx(labels["score"])
    assert report.awaiting_review == pytest.approx(labels["awaiting_review"])
    assert report.max_score == CLASSES[assignment]["max_score"]


@every_submission
def test_known_mistakes_are_named_where_they_are_made_and_nowhere_else(assignment, student):
    parts = report_of(assignment, student).parts
    named = {part.id: part.result.mistake for part in parts if part.result.mistake}
    assert named == labels_of(assignment, student).get("mistakes", {})


@every_submission
def test_every_lost_point_is_explained(assignment, student):
    lost = [part for part in report_of(assignment, student).parts if part.points < part.max_points]
    assert [part.id for part in lost if not part.result.message.strip()] == []


@every_submission
def test_only_a_faulty_submission_draws_a_warning(assignment, student):
    expected = labels_of(assignment, student).get("warnings", [])
    warnings = report_of(assignment, student).warnings
    assert len(warnings) == len(expected), warnings
    assert all(words in warning for words, warning in zip(expected, warnings, strict=True))


@pytest.mark.parametrize(("slip", "follower"), [("a01.query", "a01.y3"), ("a02.v", "a02.output")])
def test_one_slip_costs_points_once_and_the_feedback_says_so(slip, follower):
    parts = {part.id: part for part in report_of("attention", "misled").parts}
    assert parts[slip].points == 0
    assert parts[follower].points == parts[follower].max_points
    assert "follow" in parts[follower].result.message.lower()
