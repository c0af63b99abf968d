"""Judging what a page shows, whatever markup it was typed in. Every kind of answer passes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from grader.checks.doubts import for_review
from grader.checks.feedback import guarded
from grader.expr.errors import Unreadable
from grader.limits import Limits
from grader.markup.faults import MarkupFault
from grader.markup.screening import has_markup
from grader.report import Result

_TO_A_PERSON = ("review", "unreadable", "error")


def judged_as_shown(judge: Callable[[str], Result], answer: str, limits: Limits) -> Result:
    """Like `guarded`, with `judge` given the answer without its markup."""
    answer = answer.replace("\r\n", "\n")
    if not has_markup(answer):
        return guarded(partial(judge, answer), answer)
    return guarded(partial(_judged, judge, answer, limits), answer)


def as_shown(answer: str, limits: Limits) -> str:
    """The answer without its markup, where that leaves no doubt."""
    if not has_markup(answer):
        return answer
    from grader.markup.readings import readings_of

    readings = readings_of(answer, limits)
    if readings.texts[1:]:
        raise Unreadable(MarkupFault.IN_DOUBT, passage=readings.doubt)
    return readings.texts[0]


def _judged(judge: Callable[[str], Result], answer: str, limits: Limits) -> Result:
    from grader.markup.readings import readings_of

    readings = readings_of(answer, limits)
    # A fault's place is in the text that was read, so the caret is drawn under that.
    result, *others = (guarded(partial(judge, text), text) if text else None for text in readings.texts)
    assert result
    result = replace(result, ignored=(*result.ignored, *readings.struck))
    if not all(other and agree(result, other) for other in others):
        return for_review(result, Unreadable(MarkupFault.IN_DOUBT, passage=readings.doubt).message)
    if readings.has_picture and result.verdict in ("wrong", "partial"):
        return for_review(result, "The answer has a picture.")
    return result


def agree(one: Result, other: Result) -> bool:
    """Two readings that are wrong in two ways leave room for a third that is right."""
    return one.verdict == other.verdict and (one.verdict == "correct" or one.read_as == other.read_as)
