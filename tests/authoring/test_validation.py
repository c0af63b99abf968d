import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from grader.authoring.schemas import schemas

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("ml-exam", marks=pytest.mark.slow),
        "attention",
        pytest.param("problem-set", marks=pytest.mark.slow),
        ROOT / "template" / "assignments" / "quiz",
    ],
    ids=["exam", "attention", "problem-set", "new"],
)
def test_our_own_assignments_have_no_faults(command, name):
    run = command("validate", name)
    assert run.exit_code == 0, run.output


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (
            "reference/quiz/solutions/loss.md",
            "$w x = y$",
            "$w = y$",
            "loss.md: Answer loss.minimum: it is graded wrong",
        ),
        ("reference/quiz/solutions/walk.md", "Answer walk.step", "Notes", "there is no worked answer"),
        (
            "reference/quiz/loss.yaml",
            "answer: x (w x - y)",
            "answer: (2 w x - 2 y) x",
            "mistakes.half-loss: it is accepted",
        ),
        ("assignments/quiz/loss.md", "tolerance: 0.001", "tolerance: 0.2", "parts.value.tolerance: it is too loose"),
        (
            "assignments/quiz/loss.md",
            "formula, points: 2",
            "formula, points: 2, relative: 150%",
            "parts.slope.relative",
        ),
        ("assignments/quiz/loss.md", "(2 points). Give", "(3 points). Give", "the statement says 3"),
        ("assignments/quiz/assignment.yaml", "points: 12", "points: 13", "the parts add up to 12"),
        (
            "assignments/quiz/loss.md",
            "Derive the slope,",
            "Derive $2 (w x - y) x$,",
            "parts.slope: the statement shows",
        ),
        (
            "assignments/quiz/loss.md",
            "to within",
            "which is 0.25, to within",
            "parts.value: the statement shows `0.25`",
        ),
        ("assignments/quiz/walk.md", "[ascent]", "[descent]", "`descent` is read as"),
        ("reference/quiz/walk.yaml", "u^T u > 0", "u^T u >= 0", "across.conditions"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(command, course_folder, file, old, new, words):
    text = (course_folder / file).read_text()
    assert old in text
    (course_folder / file).write_text(text.replace(old, new))
    run = command("validate", course_folder / "assignments" / "quiz")
    assert run.exit_code == 1 and words in run.output and str(course_folder) in run.output


def test_a_wrong_reference_kernel_is_a_fault(command, course_folder):
    (course_folder / "reference/lab/cpu/shift.py").write_text("def shift(x):\n    return x - x.mean(0)")
    assert "centring the columns" in command("validate", course_folder / "assignments/lab", "--device", "cpu").output


def test_the_shipped_schemas_are_current_and_admit_every_file_of_ours():
    current = schemas()
    assert current == {file.name: file.read_text() for file in (ROOT / "docs" / "schemas").iterdir()}
    whole, problem, keys = (jsonschema.Draft202012Validator(json.loads(text)) for text in current.values())
    for course in (ROOT, ROOT / "template", ROOT / "docs" / "example"):
        for file in course.glob("assignments/*/assignment.yaml"):
            whole.validate(yaml.safe_load(file.read_text("utf-8")))
        for file in course.glob("assignments/*/*.md"):
            problem.validate(yaml.load(re.split(r"(?m)^---$", file.read_text("utf-8"))[1], EditorsLoader))
        for file in course.glob("reference/*/*.yaml"):
            keys.validate(yaml.load(file.read_text("utf-8"), EditorsLoader))
    assert not problem.is_valid({"title": "x", "parts": {"a": {"kind": "number", "points": 1, "tolerence": 1}}})


class EditorsLoader(yaml.SafeLoader):
    """Editors take every name of a field as text."""

    def construct_mapping(self, node, deep=False):
        return {name.value: self.construct_object(value, deep=True) for name, value in node.value}


def test_the_example_of_the_docs_has_no_faults_apart_from_timing(command, monkeypatch):
    monkeypatch.setattr("grader.checks.code.ROUNDS", 0)
    run = command("validate", ROOT / "docs" / "example" / "assignments" / "backprop")
    assert run.exit_code == 0, run.output
