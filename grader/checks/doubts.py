"""What a verdict is worth, given the rest of the page. In doubt a person decides, with the verdict as a suggestion."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from grader.expr.arithmetic import NoValue
from grader.expr.errors import NotationError, Unreadable
from grader.expr.symbols import Table
from grader.expr.tree import Name, Number, walk
from grader.reading.values import Reading, Value
from grader.report import Result

UNSURE = "It is not clear which statement is the answer, or how it is to be read."
_EXAMPLE = "The chain goes on from a formula to a number."
_LAST_STEP = "The chain ends in a formula that may be meant otherwise than it was read."
_FALSE_CHAIN = "The members of this chain are not equal."


def weighed(
    result: Result, reading: Reading, *, is_right: Callable[[Value], bool], is_same: Callable[[Value], bool]
) -> Result:
    """`is_right` compares a value with the key, and `is_same` with the value that was judged."""
    if result.verdict not in ("correct", "wrong"):
        return result
    if reading.doubt:
        return for_review(result, reading.doubt.message)
    if result.verdict == "correct":
        return for_review(result, _FALSE_CHAIN) if _is_false_chain(reading, is_same) else result
    # An author who names the mistake has ruled that convention out.
    others = chain(reading.others(), () if result.mistake else reading.by_convention())
    if not reading.is_sure or any(_holds(is_right, other, otherwise=False) for other in others):
        return for_review(result, UNSURE)
    if _ends_in_an_example(reading, is_right):
        return for_review(result, _EXAMPLE)
    if _slips_at_the_end(reading, is_right):
        return for_review(result, _LAST_STEP)
    return result


def _ends_in_an_example(reading: Reading, is_right: Callable[[Value], bool]) -> bool:
    """Whether the right formula goes on to a number, as it does when the problem's data are put in."""
    if _has_names(reading.values[-1]):
        return False
    return any(each and _has_names(each) and _holds(is_right, each, otherwise=False) for each in reading.members())


def _slips_at_the_end(reading: Reading, is_right: Callable[[Value], bool]) -> bool:
    """The student says that both lines are equal, so it may be the last one that was misread."""
    before = reading.members()[:1] if _has_names(reading.values[-1]) else ()
    return any(each and _holds(is_right, each, otherwise=False) for each in before)


def _has_names(value: Value) -> bool:
    return any(isinstance(each, Name) for each in walk(value.node))


def unless_lookalikes(result: Result, table: Table) -> Result:
    """Where two declared names are read as one, neither the key nor the answer may have been read as it was meant."""
    if not table.lookalikes or result.verdict not in ("correct", "partial", "wrong"):
        return result
    first, second = table.lookalikes
    return for_review(result, f"The symbols `{first}` and `{second}` cannot be told apart in an answer.")


def for_review(result: Result, reason: str) -> Result:
    note = f"As it was read, it is {result.verdict}. {result.message}\n{result.instructor_note}".strip()
    return Result(
        "review",
        f"{reason} A person will decide.",
        read_as=result.read_as,
        ignored=result.ignored,
        instructor_note=note,
        suggested=result.suggested if result.verdict == "review" else result.verdict,
        partial_share=result.partial_share,
    )


def previewed(result: Result, doubt: Unreadable | None) -> Result:
    """A self-check's result, which warns of what would send the answer to a person."""
    if doubt is None:
        return result
    return replace(result, message=f"{doubt.message} A person would have to decide. {result.message}")


def _is_false_chain(reading: Reading, is_same: Callable[[Value], bool]) -> bool:
    """A slip in the work costs nothing, but `3 = 7 = 5` is a list of guesses."""
    steps = [each for each in reading.steps() if not (each and _is_rounded_to(each, reading.values[-1]))]
    if any(step and isinstance(step.node, Number) and not _holds(is_same, step, otherwise=True) for step in steps):
        return True
    if not any(map(_has_names, reading.values)):
        return False
    return (
        bool(steps) and None not in steps and not any(step and _holds(is_same, step, otherwise=True) for step in steps)
    )


def _is_rounded_to(step: Value, last: Value) -> bool:
    """A count may be rounded either way, as in `n = 15.2 = 16`."""
    if not (isinstance(step.node, Number) and isinstance(last.node, Number)) or step.node.value.denominator == 1:
        return False
    return last.node.value.denominator == 1 and last.node.value > 1 and abs(last.node.value - step.node.value) < 1


def _holds(test: Callable[[Value], bool], value: Value, *, otherwise: bool) -> bool:
    """A value from elsewhere on the page may well have a fault, and that costs nothing."""
    try:
        return test(value)
    except (NotationError, NoValue):
        return otherwise
