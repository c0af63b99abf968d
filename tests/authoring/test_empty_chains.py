from pathlib import Path

import pytest

from grader.authoring.empty_chains import empty_chains
from grader.authoring.solutions import worked_solutions
from grader.checks.chain_form import chain_form
from grader.checks.checker import Checker
from grader.checks.derivation import last_line_of, milestones_of
from grader.course.loading import load_assignment

TEMPLATE = Path(__file__).parents[2] / "template" / "assignments" / "quiz"


@pytest.mark.parametrize("name", [pytest.param("ml-exam", marks=pytest.mark.slow), TEMPLATE], ids=["exam", "new"])
def test_empty_chains_are_true_and_go_to_a_person(name):
    checker = Checker(load_assignment(name))
    solved = worked_solutions(checker).answers
    for part in (part for part in checker.assignment.parts if part.kind == "derivation"):
        form = chain_form(part)
        chains = [chain for _, chain in empty_chains(form, last_line_of(solved[part.id], form), milestones_of(part))]
        results = [checker.written.result(part.id, {part.id: chain}) for chain in chains]
        assert {(each.verdict, each.message.partition(",")[0]) for each in results} == {("review", "Every link holds")}


def test_a_derivation_that_an_empty_chain_passes_is_a_fault(command, course_folder):
    """Where the end is only the start written out, there is nothing to derive."""
    question, keys = (course_folder / name for name in ("assignments/quiz/loss.md", "reference/quiz/loss.yaml"))
    asked = "start: '\\frac{\\partial L}{\\partial w}', without: [derivative]"
    question.write_text(question.read_text().replace(asked, "start: L, end: (y - w x)^2"))
    keys.write_text(keys.read_text().replace("- w^2 x^2", "- w x - y"))
    solution = course_folder / "reference/quiz/solutions/loss.md"
    worked = solution.read_text().partition("### Answer loss.steps")[0]
    solution.write_text(f"{worked}### Answer loss.steps\n\n$$L = w^2 x^2 - 2 (w x - y) y - y^2 = (y - w x)^2$$\n")
    run = command("validate", course_folder / "assignments" / "quiz")
    assert run.exit_code == 1 and "steps.milestones: a chain that" in run.output, run.output
