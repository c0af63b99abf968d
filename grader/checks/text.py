"""Text: a person marks it. The rubric's cues only suggest a score and point at sentences."""

import re
from collections.abc import Sequence

from pydantic import Field

from grader.checks.check import Check, Known, Numbers, Preview
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.report import Result, RubricItem

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n\s*\n|\n(?=\s*(?:[-*•]|\d+\.) )")


class Criterion(Settings):
    criterion: str
    points: float = Field(gt=0)
    cues: list[str] = Field(default_factory=list)
    """A sentence must have one of the `|`-separated beginnings of words from each."""


class Secret(Settings):
    rubric: list[Criterion] = Field(min_length=1)


def _meets(sentence: str, cues: Sequence[str]) -> bool:
    def has(cue: str) -> bool:
        return bool(re.search("(?<![a-z])" * cue.isascii() + re.escape(cue.strip().lower()), sentence.lower()))

    return bool(cues) and all(any(map(has, group.split("|"))) for group in cues)


def preview(part: Part, known: Known) -> Preview:
    return lambda text: Result("unchecked", "A person will mark this answer.")


def prepare(part: Part, assignment: Assignment) -> Check:
    part.question.validated(Settings)
    rubric = part.secret.validated(Secret).rubric
    if abs((total := sum(item.points for item in rubric)) - part.points) > 1e-9:
        raise part.secret.error("rubric", f"its points add up to {total:g}, and the part has {part.points:g}")

    def judge(text: str, earlier: Sequence[Numbers | None]) -> Result:
        sentences = [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(text)]
        items = tuple(
            RubricItem(item.criterion, item.points, tuple(each for each in sentences if _meets(each, item.cues)))
            for item in rubric
        )
        suggested = sum(item.points for item in items if item.sentences)
        note = f"Suggested: {suggested:g} of {part.points:g}. It rests on key words alone, and does not count."
        return Result("review", "A person will mark this answer.", instructor_note=note, rubric=items)

    return Check(judge)
