"""Any text gets a verdict. `benchmarks/fuzz.py` goes on for minutes; these are its first inputs."""

import itertools

import pytest

from benchmarks import fuzz
from grader.checks.written import KINDS
from grader.report import Result


def test_damaged_answers_to_every_kind_of_part_get_a_verdict_and_a_page():
    inputs = list(itertools.islice(fuzz.inputs(seed=0), 400))
    assert set(map(fuzz.kind_of, inputs)) == {*KINDS, fuzz.COMPARE}
    # Slower than the script admits, since here an answer may be the first to import SymPy or Pint.
    outcomes = [(given, fuzz.tried(given)) for given in inputs]
    assert [(outcome.fault, given) for given, outcome in outcomes if outcome.fault] == []
    assert {"correct", "wrong", "unreadable"} <= {outcome.verdict for _, outcome in outcomes}


@pytest.mark.parametrize(
    ("compare", "fault"),
    [
        (lambda *_: int("x"), "ValueError"),
        (lambda *_: Result("error", ""), "the verdict"),
        (lambda *_: Result("wrong", "", read_as=r"\nosuchcommand x"), "untypeset"),
        (lambda *_: Result("wrong", str(sum(range(10**7)))), "slow"),
    ],
)
def test_the_fuzzer_reports_a_faulty_checker(monkeypatch, compare, fault):
    monkeypatch.setattr("grader.compare", compare)
    assert fault in fuzz.tried(fuzz.Input("x", key="x"), slow=0.01).fault
