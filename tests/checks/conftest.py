from functools import cache

import pytest

import grader
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment


@pytest.fixture(scope="session")
def judge():
    """From a case, which names a part of the built-in course or has a key, to its result."""
    checks = cache(lambda name: WrittenChecks(load_assignment(name)))

    def judged(case):
        if "key" in case:
            return grader.compare(case["key"], case["answer"], case.get("symbols"))
        own = checks("attention" if case["part"].startswith("a") else "ml-exam")
        return own.result(case["part"], {**case.get("with", {}), case["part"]: case["answer"]})

    return judged
