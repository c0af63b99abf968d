"""Proportionality: the answer's right side is the key's, times a factor that is a constant."""

from collections.abc import Sequence
from dataclasses import replace

from grader.algebra.equality import Key, compare
from grader.algebra.outcomes import Agreement, Counterexample, Undecided
from grader.algebra.relations.factors import has_constant_ratio, has_other_sign, stands_apart
from grader.algebra.relations.unknowns import unknowns
from grader.checks.check import evidence
from grader.checks.doubts import for_review
from grader.expr import operations as ops
from grader.expr.latex import latex
from grader.expr.members import renamed
from grader.expr.symbols import Table
from grader.expr.tree import Name, Node, count_uses, number
from grader.reading.proportions import Proportion, read_proportion
from grader.report import Result

_NOT_CONSTANT = "Not right: it differs by a factor that is no constant."


def judge_proportion(key: Proportion, table: Table, text: str) -> Result:
    answer = read_proportion(text, table)
    if answer.label in ((), key.label) or (key.variables and list(answer.variables) == list(key.variables)):
        result = _of_right_sides(key, answer.right, answer.constants, table)
        if answer.label not in ((), key.label) and result.verdict == "correct":
            result = for_review(result, "Its left side is not the one asked for.")
    else:
        result = _rearranged(key, answer, table)
    note = f"{result.instructor_note}\nKey: $\\propto {latex(key.right)}$".strip()
    result = replace(result, read_as=latex(answer.right), ignored=answer.ignored, instructor_note=note)
    return for_review(result, answer.doubt.message) if answer.doubt and result.verdict != "review" else result


def _of_right_sides(key: Proportion, right: Node, constants: Sequence[Name], table: Table) -> Result:
    if right.shape != key.right.shape:
        return Result("wrong", "Not right: it is not of the shape asked for.")
    own, theirs = Key(key.right, table.limits, table.open), unknowns(key.right)
    # A constant that is given a name is taken to be positive.
    free = [each for each in unknowns(right) if each in constants and each not in theirs and each != key.left]
    right = renamed(right, {each: ops.add([ops.multiply(each, each), number(1)]) for each in free})
    varying = list(key.variables) or [each for each in dict.fromkeys([*theirs, *unknowns(right)]) if each not in free]
    outcome = has_constant_ratio(own, right, varying)
    if not isinstance(outcome, Counterexample):
        return _result(outcome, is_negative=has_other_sign(own, right))
    # With `p(x)` on the left, x is the variable. Otherwise the factor may depend on a parameter, and any symbol may be
    # one, except the only one or one that the key has as a factor of its own.
    is_sure = [each for each in theirs if stands_apart(own, each)]
    choices = [] if key.variables else [is_sure] if is_sure else [[each] for each in theirs] or [[]]
    if any(isinstance(has_constant_ratio(own, right, each), Agreement) for each in choices):
        return Result("review", "The factor depends on symbols that may not be constants. A person will decide.")
    return Result("wrong", _NOT_CONSTANT)


def _rearranged(key: Proportion, answer: Proportion, table: Table) -> Result:
    """`x ∝ √y` says what `y ∝ x²` does if its sides are proportional once `y` is replaced."""
    unsure = Result("review", "Its left side is not the one asked for. A person will decide.")
    if not (isinstance(key.left, Name) and answer.left and ops.is_scalar(answer.left) and ops.is_scalar(answer.right)):
        return unsure
    ratio = ops.divide(answer.left, answer.right)
    if count_uses(ratio, key.left.symbol) != 1:
        return unsure
    # `|y| ∝ x` leaves the sign of y open.
    mirrored = compare(Key(ratio, table.limits, partial=True), renamed(ratio, {key.left: ops.negated(key.left)}))
    # Any factor but 1 will do, so that `log y ∝ log x` does not pass.
    ratio = renamed(ratio, {key.left: ops.multiply(number(3), key.right)})
    varying = [each for each in unknowns(ratio) if each not in answer.constants or each in unknowns(key.right)]
    one = Key(number(1), table.limits, partial=True)
    outcome = has_constant_ratio(one, ops.multiply(ratio, ratio), varying)
    if not isinstance(outcome, Agreement):
        return Result("wrong", _NOT_CONSTANT) if not answer.is_equation and len(varying) == 1 else unsure
    return unsure if isinstance(mirrored, Agreement) else _result(outcome, is_negative=has_other_sign(one, ratio))


def _result(outcome: Agreement | Undecided, *, is_negative: bool) -> Result:
    if isinstance(outcome, Undecided):
        return Result("review", f"{outcome.reason} A person will decide.")
    if is_negative:
        return Result("review", "It is proportional, but by a negative factor. A person will decide.")
    return Result("correct", f"Right ({evidence(outcome)}).")
