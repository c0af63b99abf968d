"""The example class for `kernels`. What each case must give is worked out from the code (model-labelled)."""

from pathlib import Path

import pytest

import grader
from grader.checks.code import CodeJudge
from grader.checks.pinning import References
from grader.kernels.roofline import FEWEST_ROUNDS

EXAMPLES = Path(__file__).parents[2] / "submissions_example" / "kernels"


@pytest.fixture
def parts(monkeypatch):
    # Building and timing the references takes long, and no test here depends on a speed.
    monkeypatch.setattr(CodeJudge, "_timed_references", lambda *arguments: References(0.9, 0.2))
    monkeypatch.setattr("grader.checks.code.ROUNDS", FEWEST_ROUNDS)
    return lambda name: {part.id: part for part in grader.grade("kernels", EXAMPLES / name, unconfined=True).parts}


@pytest.mark.slow
@pytest.mark.parametrize("student", ["plain", "tuned"])
def test_right_kernels_pass_every_case_and_are_timed(parts, student):
    found = parts(student)
    for task in ("rmsnorm", "attention"):
        assert (found[f"{task}.correct"].verdict, found[f"{task}.correct"].points) == ("correct", 30)
        speed = found[f"{task}.speed"].result
        assert speed.measurements["efficiency"] > 0 and speed.measurements["device"] in speed.message
        assert "<svg" in speed.figures[0].svg


def test_wrong_kernels_in_a_notebook_lose_their_cases_and_all_speed_points(parts):
    found = parts("wrong")
    assert {part.id: part.verdict for part in found.values()} == {
        "rmsnorm.correct": "partial",
        "rmsnorm.speed": "wrong",
        "attention.correct": "partial",
        "attention.speed": "wrong",
    }
    # Squares overflow in fp16, which one case of twelve sees; exp overflows, which one of eleven sees.
    assert found["rmsnorm.correct"].points == pytest.approx(30 * 11 / 12)
    assert "• float16, large values" in found["rmsnorm.correct"].result.message
    assert found["attention.correct"].points == pytest.approx(30 * 10 / 11, abs=1e-3)
    assert "• large logits" in found["attention.correct"].result.message
