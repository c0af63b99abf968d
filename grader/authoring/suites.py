"""Faults of the tests that an author wrote for a code part."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from grader.course.model import Part
from grader.course.settings import AssignmentError

if TYPE_CHECKING:
    from grader.checks.tested import SuiteJudge

_DRAWS = 5


def faults_of_tests(judge: "SuiteJudge", part: Part, starters: Mapping[str, str]) -> Iterator[AssignmentError]:
    assert part.suite
    for draw in range(_DRAWS):
        result = judge.check(part, judge.solution(part), draw)
        waits_for_a_figure = (
            result.pictures and not result.alert and all(each.verdict != "wrong" for each in result.tests)
        )
        if result.verdict != "correct" and not waits_for_a_figure:
            when = " on some random values" * bool(draw)
            said = result.instructor_note or result.message
            yield part.question.error("tests", f"your solution does not pass them{when}. Mend it, or them.\n{said}")
            return
    starter = starters.get(part.suite.file, "")
    if judge.check(part, json.dumps({part.suite.file: starter})).verdict == "correct":
        what = "the starter" if starter else "an empty file"
        yield part.question.error("tests", f"{what} passes them all as it is. Add a test that it fails.")
