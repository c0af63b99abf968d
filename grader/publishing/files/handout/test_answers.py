"""The self-check, one test for each part. A part that could not be checked in full is skipped, never passed."""

from pathlib import Path

import pytest

from grader.reports.text import reading_lines
from grader.selfcheck.checking import TO_FIX, SelfCheck

CHECK = SelfCheck(Path(__file__).parent)


@pytest.mark.parametrize("part", CHECK.assignment.parts, ids=lambda part: part.id)
def test_answer(part):
    (found,) = CHECK.results([part])
    if found.verdict in TO_FIX:
        pytest.fail("\n".join([found.verdict, *reading_lines(found), *CHECK.warnings]), pytrace=False)
    if found.verdict != "correct":
        pytest.skip(f"{part.id}: {found.result.message}")
