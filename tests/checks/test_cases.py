import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
FILES = sorted(str(file.relative_to(CASES)) for file in CASES.rglob("*.jsonl"))

SOME_RESULTS = """
import json, sys
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
checks = WrittenChecks(load_assignment("ml-exam"))
cases = [case for case in map(json.loads, open(sys.argv[1], encoding="utf-8")) if case["part"][0] == "p"][::7]
results = [repr(checks.result(case["part"], {case["part"]: case["answer"]})) for case in cases[:: int(sys.argv[2])]]
print(json.dumps(results[:: int(sys.argv[2])]))
"""


def is_slow(file):
    return file.startswith(("blind", "relations"))


def allowed(case):
    may_go_to_a_person = case.get("undecided") or case.get("review_will_do")
    return {case["expect"], *(("unreadable", "review") if may_go_to_a_person else ())}


def cases_in(file):
    return [json.loads(line) for line in (CASES / file).read_text(encoding="utf-8").splitlines()]


def shares(file):
    """`make test` has every third case of a long file, and `make test-slow` the rest."""
    count = 3 if len(cases_in(file)) > 100 else 1
    for share in range(count):
        marks = [pytest.mark.slow] * bool(share or is_slow(file))
        yield pytest.param(file, slice(share, None, count), marks=marks, id=f"{file}-{share}")


@pytest.mark.parametrize(("file", "share"), [each for file in FILES for each in shares(file)])
def test_every_case_gets_its_verdict(judge, file, share):
    results = [(case, judge(case)) for case in cases_in(file)[share]]
    assert results
    assert [(case, each.verdict, each.message) for case, each in results if each.verdict not in allowed(case)] == []
    assert [case for case, result in results if result.verdict == "correct" and not result.read_as] == []


@pytest.mark.slow
def test_results_depend_neither_on_the_process_nor_on_the_order_of_answers():
    def results(step, seed):
        command = [sys.executable, "-c", SOME_RESULTS, CASES / "answers.jsonl", step]
        return json.loads(subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed}))

    assert results("1", "1") == results("-1", "2")
