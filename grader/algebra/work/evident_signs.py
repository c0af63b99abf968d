"""Whether one can see that a line is never negative, as with a sum of squares, or has to prove it first."""

from collections import Counter

from grader.algebra.work.normal_form import normal_form, powered_factors
from grader.algebra.work.traces import Trace
from grader.expr.operators.arrays import DIAGONAL, ENTRY, NORM, TRANSPOSE
from grader.expr.operators.basic import ADD, MATRIX_POWER, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.operators.binders import EXPECTATION, SUM
from grader.expr.operators.functions import EXP, LOG, LOGARITHM, ROOT, SQRT
from grader.expr.operators.piecewise import ABS
from grader.expr.tree import SCALAR, Name, Node, Number, is_op, walk


def is_evidently_nonnegative(trace: Trace) -> bool:
    """It is if it is built, by sums and products, of squares and of simple numbers that are never negative."""
    # A root or a logarithm can make a square of anything, by taking for granted what was to be shown.
    presumed = (node.args[0] for node in walk(trace.line) if is_op(node, SQRT, ROOT, LOG, LOGARITHM) or _is_root(node))
    return all(_is_definite(node) or _is_evident(node, trace) for node in (trace.line, *presumed))


def is_never_zero(node: Node) -> bool:
    """Whether it is a product of numbers that cannot be 0. Points that are drawn at random would miss a zero."""
    if isinstance(node, Name) and not node.symbol.body:
        domain = node.symbol.domain
        is_positive = isinstance(domain.low, Number) and (
            domain.low.value > 0 or (domain.strict and not domain.low.value)
        )
        return node.shape == SCALAR and (is_positive or domain.kind in ("size", "nonzero"))
    if is_op(node, POWER, QUOTIENT, NEGATIVE):
        return is_never_zero(node.args[0])
    if is_op(node, PRODUCT):
        return all(map(is_never_zero, node.args))
    return is_op(node, EXP) or (isinstance(node, Number) and bool(node.value))


def _is_root(node: Node) -> bool:
    return is_op(node, POWER) and not all(is_op(each, NEGATIVE) or _is_whole(each) for each in walk(node.args[1]))


def _is_whole(node: Node, multiple_of: int = 1) -> bool:
    return isinstance(node, Number) and not node.value % multiple_of


def _is_evident(node: Node, trace: Trace) -> bool:
    if is_op(node, EXP) or (is_op(node, POWER) and _is_whole(node.args[1], multiple_of=2)):
        return True
    if is_op(node, NORM, ABS) and (node.args[0].shape != SCALAR or _is_simple(node.args[0])):
        return True
    if is_op(node, SUM, EXPECTATION):
        return _is_evident(node.args[2 if is_op(node, SUM) else 0], trace)
    if _is_simple(node):
        return all(value >= 0 for value in trace.numbers(node))
    if is_op(node, ADD):
        return all(_is_evident(term, trace) for term in node.args)
    if not is_op(node, PRODUCT, QUOTIENT, NEGATIVE) or any(value < 0 for value in trace.numbers(node)):
        return False
    # The whole is never negative, so it is enough that no factor can change its sign unseen.
    factors = _factors(node)
    forms = [_up_to_order(factor) for factor in factors]
    counts = Counter(forms)
    unpaired = [factor for factor, form in zip(factors, forms, strict=True) if counts[form] % 2]
    return all(
        _is_definite(factor) or (_keeps_its_sign(factor, trace) if _is_simple(factor) else _is_evident(factor, trace))
        for factor in unpaired
    )


def _factors(node: Node) -> list[Node]:
    """A number's transpose is the number, so `(aᵀb)ᵀ (aᵀb)` is a square."""
    found = []
    for factor, _ in powered_factors(node):
        found += _factors(factor.args[0]) if is_op(factor, TRANSPOSE) and factor.shape == SCALAR else [factor]
    return found


def _up_to_order(factor: Node) -> str:
    return normal_form(factor.args[0] if is_op(factor, TRANSPOSE) else factor)


def _keeps_its_sign(node: Node, trace: Trace) -> bool:
    values = trace.numbers(node)
    return all(value >= 0 for value in values) or all(value <= 0 for value in values)


def _is_simple(node: Node) -> bool:
    """Whether it is arithmetic on numbers. A named function's value is such a number, whatever its argument."""
    if isinstance(node, Name) or not node.args:
        return node.shape == SCALAR
    if is_op(node, SUM, EXPECTATION) or node.shape != SCALAR:
        return False
    return is_op(node, EXP, ENTRY) or all(map(_is_simple, node.args))


def _is_definite(node: Node) -> bool:
    """Whether it is a matrix that is declared positive definite, a power of one, or a diagonal matrix."""
    if is_op(node, MATRIX_POWER):
        return _is_definite(node.args[0])
    if isinstance(node, Name):
        return node.symbol.domain.kind == "definite" or bool(node.symbol.body and _is_definite(node.symbol.body))
    return is_op(node, DIAGONAL)
