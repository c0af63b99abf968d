"""The built-in assignment's tests, on right programs in other styles and on subtle bugs. DRAWS sets how often."""

import json
import os
from functools import cache
from pathlib import Path

import pytest
import yaml

from grader.checks.checker import Checker, CodeOptions
from grader.course.loading import load_assignment

ROOT = Path(__file__).parents[2]
PROGRAMS = [
    pytest.param(problem, label, change, id=f"{problem}: {name}")
    for problem, labels in yaml.safe_load(Path(__file__).with_name("transformer.yaml").read_text()).items()
    for label, changes in labels.items()
    for name, change in changes.items()
]


@cache
def checker():
    return Checker(load_assignment(ROOT / "assignments" / "transformer"), CodeOptions(unconfined=True))


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "label", "change"), PROGRAMS)
def test_a_program_earns_what_it_deserves_whatever_is_drawn(problem, label, change):
    (part,) = (each for each in checker().assignment.parts if each.id == f"{problem}.correct")
    solution = (checker().assignment.reference / "solutions" / part.suite.file).read_text()
    source = f"{solution}\n{change}" if isinstance(change, str) else solution.replace(*change)
    assert source != solution
    files = json.dumps({part.suite.file: source})
    results = [checker().suites.check(part, files, draw) for draw in range(int(os.environ.get("DRAWS", "1")))]
    messages = {each.partial_share: each.message for each in results}
    assert len(messages) == 1, messages
    assert results[0].verdict in (["correct"] if label == "right" else ["partial", "wrong"]), messages
    # A slip in the table above would fail for another reason than its bug.
    assert "could not be imported" not in results[0].message
