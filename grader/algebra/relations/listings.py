"""Conditions that only list values, such as `x = a or x = -a`. Two of them are compared member by member."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.algebra.equality import Key, compare
from grader.algebra.outcomes import Agreement, Counterexample, Outcome
from grader.algebra.points import Point
from grader.algebra.sampling import Sampler
from grader.algebra.simple_points import simplified
from grader.expr import operations as ops
from grader.expr.arithmetic import Undefined
from grader.expr.balls import precision
from grader.expr.latex import latex
from grader.expr.members import alternatives
from grader.expr.operators.arrays import TUPLE
from grader.expr.operators.conditions import AND, EQUAL, INDICATOR, OR
from grader.expr.tree import Name, Node, Op, is_op, number, reached
from grader.limits import Limits


def listing(condition: Node) -> tuple[Name, list[Node]] | None:
    """Return the unknown and its values, if the condition says nothing else."""
    equations = alternatives(condition)
    if not all(is_op(each, EQUAL) for each in equations):
        return None
    unknown, values = equations[0].args[0], [each.args[1] for each in equations]
    if not (isinstance(unknown, Name) and unknown.symbol.role == "free" and not unknown.args):
        return None
    is_listing = all(each.args[0] == unknown for each in equations) and unknown not in reached(*values)
    return (unknown, list(dict.fromkeys(values))) if is_listing else None


def lists_excluded_value(condition: Node, limits: Limits) -> bool:
    """As `σ = ±2` does for a positive σ. On the declared domain it cannot be told from `σ = 2`."""
    unknown, values = listing(condition) or (None, [])
    if unknown is None or len(values) < 2 or not ops.is_scalar(unknown):
        return False
    sampler, point = Sampler(values, limits), Point(1)
    with precision(sampler.bits), suppress(Undefined):
        return not all(point.moved({(unknown.symbol,): sampler.value(each, point)}).is_admissible() for each in values)
    return False


def same_members(key: Node, answer: Node, limits: Limits, *, partial_domain: bool) -> Outcome | None:
    """None unless both list values of one unknown, and one lists several.

    Members are compared as formulas are, so `{|a|, -|a|}` is `{a, -a}` although no two of their members are equal.
    """
    theirs, ours = listing(key), listing(answer)
    if not (theirs and ours and theirs[0] == ours[0]) or len(theirs[1]) == len(ours[1]) == 1:
        return None
    (unknown, wanted), given = theirs, ours[1]
    if unknown.symbol.domain.kind not in ("real", "nonzero"):
        return None
    # It is 1 wherever the key's members all have a value.
    one = Key(Op(INDICATOR, (Op(AND, tuple(_among(each, [each]) for each in wanted)),)), limits, partial_domain)
    points = 0
    for values, others, truths in ((given, wanted, ("false", "true")), (wanted, given, ("true", "false"))):
        for value in (each for each in values if each not in others):
            outcome = compare(one, is_among := Op(INDICATOR, (_among(value, others),)))
            if isinstance(outcome, Counterexample):
                outcome = simplified(outcome, one, is_among)
                where = ", ".join(filter(None, [f"${latex(unknown)} = {latex(value)}$", outcome.where]))
                is_undefined = outcome.undefined and outcome.where
                return outcome if is_undefined else replace(outcome, where=where, left=truths[0], right=truths[1])
            if not isinstance(outcome, Agreement):
                return outcome
            points = max(points, outcome.points)
    return Agreement(points, "" if points else "proved")


def _among(value: Node, others: Sequence[Node]) -> Node:
    return Op(OR, tuple(Op(EQUAL, (_as_array(value), _as_array(each))) for each in others))


def _as_array(value: Node) -> Node:
    """An equation of numbers is a branch, whose other sides the comparison would search for in vain."""
    return TUPLE(value, number(0)) if ops.is_scalar(value) else value
