"""The tree of an expectation: a sum, an exact moment, a series or an integral, whichever the law and the body admit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.expr import operations as ops
from grader.expr.errors import Unreadable
from grader.expr.faults import OperandFault
from grader.expr.laws import AVERAGES, BY_AVERAGE, FAMILIES, NORMAL, UNKNOWN, Family
from grader.expr.operators.arrays import ENTRY, NORM
from grader.expr.operators.basic import ADD, ENTRYWISE_QUOTIENT, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.operators.binders import EXPECTATION, LET, PROD, STACK, SUM
from grader.expr.operators.blocks import ROW
from grader.expr.operators.calculus import INFINITY, INTEGRAL, MIDPOINT, SERIES
from grader.expr.operators.conditions import EQUAL, OR
from grader.expr.operators.functions import SQRT
from grader.expr.operators.sizes import size_node
from grader.expr.rewriting import depends_on, is_abbreviation, rebound
from grader.expr.tree import SCALAR, Binder, Bound, Law, Name, Node, Number, Op, Symbol, is_op, number, reached, walk

_HIGHEST_DEGREE = 12


def summed_over(symbol: Symbol, variable: str, body: Node) -> Node:
    """The sum over all the values of a label or an index."""
    body, domain = rebound(body, symbol, lambda indices: Bound(variable)), symbol.domain
    if domain.range:
        return Binder(SUM, variable, (size_node(domain.range.first), size_node(domain.range.last), body), body.shape)
    first, last, *condition = among(domain.choices, variable)
    return Binder(SUM, variable, (first, last, body, *condition), body.shape)


def among(choices: Sequence[int], variable: str) -> tuple[Node, ...]:
    """The bounds of a sum over these numbers and, if they leave gaps, its condition."""
    ends = number(min(choices)), number(max(choices))
    if len(set(choices)) > max(choices) - min(choices):
        return ends
    return *ends, OR(*(EQUAL(Bound(variable), number(choice)) for choice in choices))


def averaged(symbol: Symbol, body: Node, fresh: Callable[[str], str]) -> Node:
    """The body's mean over one random variable. Others that it, or the variable's law, depends on stay free."""
    assert symbol.law
    family, parameters, variable = FAMILIES[symbol.law.family], symbol.law.parameters, fresh("x")
    is_single = not symbol.over and symbol.shape == SCALAR
    low, high = family.support(*parameters)
    is_finite = family.is_discrete and not is_op(high, INFINITY)
    if family.moment and not (is_single and is_finite) and _is_polynomial(body, frozenset([symbol])) is not None:
        return _by_moments(symbol, family, variable, body)
    if not is_single:
        return _by_members(symbol, body, fresh)
    if family in (NORMAL, UNKNOWN):
        # In standard units the peak is where the rule has most of its nodes.
        z, (mean, variance) = Bound(fresh("z")), parameters
        value = MIDPOINT(ops.add([mean, ops.multiply(SQRT(variance), z)]))
        inner = Binder(LET, variable, (value, rebound(body, symbol, lambda _: Bound(variable))), body.shape)
        return Binder(
            INTEGRAL, z.name, (low, high, ops.multiply(family.density(z, number(0), number(1)), inner)), body.shape
        )
    term = ops.multiply(family.density(Bound(variable), *parameters), rebound(body, symbol, lambda _: Bound(variable)))
    if family.is_discrete and not is_finite:
        return Binder(SERIES, variable, (low, term), term.shape)
    return Binder(SUM if is_finite else INTEGRAL, variable, (low, high, term), term.shape)


def _by_members(symbol: Symbol, body: Node, fresh: Callable[[str], str]) -> Node:
    """For a family. The mean moves into sums, until only one member is left in each term."""
    assert symbol.law
    inner = list(walk(body))
    members = {each.args for each in inner if isinstance(each, Name) and each.symbol is symbol}
    is_hidden = any(
        isinstance(each, Name) and each.symbol.body and depends_on(each.symbol.body, symbol) for each in inner
    )
    bound = {Bound(each.variable) for each in inner if isinstance(each, Binder)}
    if (
        symbol.shape == SCALAR
        and len(members) == 1
        and not is_hidden
        and bound.isdisjoint(reached(*(own := members.pop())))
    ):
        parameters = symbol.law.parameters
        for (name, _), index in zip(symbol.parameters, own, strict=True):
            parameters = tuple(
                Binder(LET, name, (index, each), each.shape) if Bound(name) in walk(each) else each
                for each in parameters
            )
        member = Symbol(symbol.name, (), law=Law(symbol.law.family, parameters))
        return averaged(member, rebound(body, symbol, lambda _: Name(member, (), SCALAR)), fresh)
    if isinstance(body, Name) and body.symbol.body and not body.args:
        return averaged(symbol, body.symbol.body, fresh)
    varying = [at for at, each in enumerate(body.args) if depends_on(each, symbol)]
    is_linear = is_op(body, ADD, NEGATIVE) or is_abbreviation(body) or (is_op(body, PRODUCT) and len(varying) == 1)
    if not (is_linear or (is_op(body, QUOTIENT) and varying == [0]) or (is_op(body, SUM) and varying == [2])):
        raise Unreadable(OperandFault.EXPECTATION_TOO_HARD, name=symbol.name)
    means = (averaged(symbol, each, fresh) if at in varying else each for at, each in enumerate(body.args))
    return replace(body, args=tuple(means))


def _by_moments(symbol: Symbol, family: Family, variable: str, body: Node) -> Node:
    assert symbol.law
    parameters = list(symbol.law.parameters)
    if symbol.over:
        if symbol.over[1:] or symbol.over[0].first != 1:
            raise Unreadable(OperandFault.EXPECTATION_TOO_HARD, name=symbol.name)
        # The members become the rows of one array. Vectors share their covariance.
        count, index = symbol.over[0].last, symbol.parameters[0][0]
        for at, each in enumerate(parameters[: 2 if symbol.shape == SCALAR else 1]):
            parameters[at] = Binder(STACK, index, (number(1), size_node(count), each), (count, symbol.shape[0]))
        if symbol.shape != SCALAR and _is_polynomial(parameters[1], frozenset([index])) is not False:
            raise Unreadable(OperandFault.EXPECTATION_TOO_HARD, name=symbol.name)
    whole = Bound(variable, parameters[0].shape)

    def member(indices: Sequence[Node]) -> Node:
        if not indices:
            return whole
        return ENTRY(whole, *indices) if symbol.shape == SCALAR else ops.transposed(ROW(whole, *indices))

    # A vector's covariance is marked by a third operand, since its shape may happen to be the variable's.
    is_joint = [number(1)] * (family is NORMAL and symbol.shape != SCALAR)
    return Binder(AVERAGES[family.name], variable, (rebound(body, symbol, member), *parameters, *is_joint), body.shape)


def _is_polynomial(node: Node, unknowns: frozenset[Symbol | str]) -> bool | None:
    """True for a polynomial in the unknowns, False for what is free of them, and None for anything else."""
    if isinstance(node, Number | Bound):
        return isinstance(node, Bound) and node.name in unknowns
    if is_op(node, POWER) and is_op(node.args[0], NORM) and _degree(node.args[1]) % 2 == 0:
        node = replace(node, args=(node.args[0].args[0], node.args[1]))
    parts = [_is_polynomial(each, unknowns) for each in node.args]
    if None in parts:
        return None
    if isinstance(node, Name):
        symbol = node.symbol
        if any(parts[: len(symbol.over)]) or (any(parts) and not symbol.body):
            return None
        passed = {name for (name, _), part in zip(symbol.parameters, parts, strict=False) if part}
        outer = unknowns - {name for name, _ in symbol.parameters}
        return _is_polynomial(symbol.body, outer | passed) if symbol.body else symbol in unknowns
    assert isinstance(node, Op | Binder)
    return False if not any(parts) else _keeps_polynomials(node, [bool(part) for part in parts]) or None


def _degree(exponent: Node) -> int:
    """The whole number that it is, or -1."""
    return int(exponent.value) if isinstance(exponent, Number) and exponent.value in range(_HIGHEST_DEGREE) else -1


def _keeps_polynomials(node: Op | Binder, varies: Sequence[bool]) -> bool:
    if family := BY_AVERAGE.get(node.op):
        return not any(varies[1 + at] for at in (*family.divides_by, *[1] * (len(varies) > 3)))
    if node.op is POWER:
        return _degree(node.args[1]) >= 0
    if node.op in (QUOTIENT, ENTRYWISE_QUOTIENT, ENTRY, ROW):
        return not any(varies[1:])
    if isinstance(node, Binder):
        return node.op in (SUM, PROD, STACK) and sum(varies) == varies[2]
    return node.op.is_rational and not node.op.is_cubic and node.op is not EXPECTATION
