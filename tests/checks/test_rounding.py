import re
from pathlib import Path

import pytest
import yaml

import grader
from grader.checks.checker import Attempt
from grader.checks.previews import Previews
from tests import one_part

CASES = yaml.load((Path(__file__).parent / "roundings.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
WAYS = [
    (key, way)
    for key in CASES
    for way in ("compare", "formula", "number")
    if not (way == "number" and re.search(r"\bx\b", key))
]


@pytest.mark.parametrize(("key", "way"), WAYS)
def test_a_value_beside_its_own_rounding_is_one_answer(key, way, tmp_path):
    def compared(answer):
        return grader.compare(key, answer, proofs=False)

    judge = compared if way == "compare" else one_part.judge(tmp_path, f"kind: {way}", f"key: '{key}'")
    expected = {answer: verdict for verdict, answers in CASES[key].items() for answer in answers}
    assert {answer: judge(answer).verdict for answer in expected} == expected


@pytest.mark.parametrize(
    ("answer", "verdict"), [("1234567 B or 1.23 MB", "correct"), ("1234567 B or 1.23 KB", "unreadable")]
)
def test_a_rounding_may_be_in_a_larger_unit(answer, verdict, tmp_path):
    assert one_part.judge(tmp_path, "kind: number, unit: B", "key: 1234567")(answer).verdict == verdict


@pytest.mark.parametrize(("answer", "verdict"), [("590080 or 590k", "unchecked"), ("590080 or 580k", "wrong")])
def test_the_self_check_calls_wrong_only_what_grading_would(answer, verdict, tmp_path):
    previews = Previews(one_part.write(tmp_path, "kind: number", "key: 590080"), {"q.a": {"shape": [1, 1]}})
    assert previews.check(Attempt("q.a", (answer,)))[0].verdict == verdict
