"""The inequalities that a proof may use in one step, each as a way to rewrite a part of a line.

A rule only says what a step is an instance of. That the step is true, and in which direction, is tested apart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations, islice, product

from grader.algebra.work.normal_form import signed_terms
from grader.algebra.work.plain_signs import PlainSigns, body_of, is_even_power
from grader.algebra.work.unfolding import with_values
from grader.expr import operations as ops
from grader.expr.operators.arrays import ENTRY, NORM
from grader.expr.operators.basic import ADD, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.operators.binders import EXPECTATION, MAX_OVER, MIN_OVER, SUM
from grader.expr.operators.functions import EXP, LOG, LOGARITHM, SQRT
from grader.expr.operators.piecewise import ABS, MAX, MIN
from grader.expr.tree import SCALAR, Binder, Bound, Name, Node, Number, Operator, is_op, number, walk
from grader.immutable import immutable

_MOST_FACTORS = 6
_MOST_TERMS = 4
_ONE, _TWO = number(1), number(2)


@immutable
class Context:
    signs: PlainSigns
    indices: Sequence[Node]
    """The problem's free indices, by which one term of a sum may be singled out."""


@immutable
class Rule:
    bounds: Callable[[Node, Context], Iterator[Node]]
    """What a part may be bounded by."""
    leaves_less: bool = False
    """Whether it only leaves something out, so that there is no new line to be shown."""
    undoes_a_step: bool = False
    """Whether its result cancels to what a proof starts from, as `log Σ q p/q` does. That line must then be written."""


def factors(node: Node) -> list[Node]:
    """Through any fractions and signs. A divisor becomes its reciprocal, and a minus a factor -1."""
    if is_op(node, PRODUCT):
        return [each for factor in node.args for each in factors(factor)]
    if is_op(node, QUOTIENT):
        below = factors(node.args[1])
        is_plain = all(each.shape == SCALAR for each in below)
        return [*factors(node.args[0]), *(ops.divide(_ONE, each) for each in (below if is_plain else node.args[1:]))]
    return [number(-1), *factors(node.args[0])] if is_op(node, NEGATIVE) else [node]


def _product(parts: Sequence[Node]) -> Node:
    return reduce(ops.multiply, parts) if parts else _ONE


def _splits(node: Node) -> Iterator[tuple[list[Node], list[Node]]]:
    """Each way to take some numbers out of a product and leave something."""
    parts = factors(node)
    numbers = [at for at, each in enumerate(parts) if each.shape == SCALAR][:_MOST_FACTORS]
    for taken in (group for size in range(len(parts)) for group in combinations(numbers, size)):
        yield [parts[at] for at in taken], [each for at, each in enumerate(parts) if at not in taken]


def _with_body(total: Node, body: Node) -> Node:
    at = 0 if is_op(total, EXPECTATION) else 2
    return replace(total, args=(*total.args[:at], body, *total.args[at + 1 :]), shape=body.shape)


def _totals(node: Node, *kinds: Operator) -> Iterator[tuple[list[Node], Node]]:
    """A factor that is a sum or an expectation, with the numbers beside it."""
    parts = factors(node)
    for at, part in enumerate(parts):
        others = [*parts[:at], *parts[at + 1 :]]
        if is_op(part, SUM, EXPECTATION, *kinds) and all(each.shape == SCALAR for each in others):
            yield others, part


def _argument_of(node: Node) -> int | None:
    """The position of the argument, if it is a call of a convex or a concave function, or of one of the problem's."""
    if isinstance(node, Name):
        return len(node.args) - 1 if len(node.symbol.arguments) == 1 else None
    if is_op(node, QUOTIENT) and isinstance(node.args[0], Number):
        return 1
    is_call = is_op(node, LOG, LOGARITHM, EXP, SQRT, ABS, NORM)
    return 0 if is_call or (is_op(node, POWER) and isinstance(node.args[1], Number)) else None


def _applied(call: Node, at: int, argument: Node) -> Node:
    return replace(call, args=(*call.args[:at], argument, *call.args[at + 1 :]))


def _are_weights(parts: Sequence[Node], context: Context) -> bool:
    """Whether the factors plainly keep their sign."""
    written = (each.args[1] if is_op(each, QUOTIENT) else each for each in parts if not isinstance(each, Number))
    return context.signs.keep_their_sign(list(written))


def _function_of_a_mean(node: Node, context: Context) -> Iterator[Node]:
    """The weights are divided by their total, so that this is Jensen's inequality whatever they add up to."""
    if (at := _argument_of(node)) is None:
        return
    # For a few terms, a norm's convexity is the triangle inequality, which has a rule of its own.
    for scale, total in _totals(node.args[at], *[ADD] * (not is_op(node, NORM, ABS))):
        terms = total.args if is_op(total, ADD) else [body_of(total)]
        gathered = ops.add if is_op(total, ADD) else partial(_as_body_of, total)
        for way in islice(product(*map(_splits, terms)), 2**_MOST_FACTORS) if len(terms) <= _MOST_TERMS else ():
            is_mean = scale or is_op(total, EXPECTATION) or all(weights for weights, _ in way)
            if is_mean and _are_weights([*scale, *(each for weights, _ in way for each in weights)], context):
                mass = _product([*scale, gathered([_product(weights) for weights, _ in way])])
                values = [_product([*weights, _applied(node, at, _product([mass, *rest]))]) for weights, rest in way]
                yield ops.divide(_product([*scale, gathered(values)]), mass)


def _as_body_of(total: Node, bodies: Sequence[Node]) -> Node:
    return _with_body(total, bodies[0])


def _means_of_a_function(node: Node, context: Context) -> Iterator[tuple[list[Node], Node, list[Node], Node, int]]:
    """The numbers beside a sum, the sum, its weights, and the call that they weigh with its argument's position."""
    for scale, total in _totals(node):
        parts = factors(body_of(total))
        for place, call in enumerate(parts):
            weights = [*parts[:place], *parts[place + 1 :]]
            if (at := _argument_of(call)) is not None and _are_weights(weights, context):
                yield scale, total, weights, call, at


def _mean_of_a_function(node: Node, context: Context) -> Iterator[Node]:
    for scale, total, weights, call, at in _means_of_a_function(node, context):
        mass = _with_body(total, _product(weights))
        mean = ops.divide(_with_body(total, _product([*weights, call.args[at]])), mass)
        yield _product([*scale, mass, _applied(call, at, mean)])


def _log_sum(node: Node, context: Context) -> Iterator[Node]:
    for scale, total, weights, call, at in _means_of_a_function(node, context):
        if weights and is_op(call, LOG, LOGARITHM):
            above = _with_body(total, _product(weights))
            below = _with_body(total, ops.divide(_product(weights), call.args[at]))
            yield _product([*scale, above, _applied(call, at, ops.divide(above, below))])


def _tangent_of_log(node: Node, context: Context) -> Iterator[Node]:
    if is_op(node, LOG):
        yield ops.difference(node.args[0], _ONE)
        yield ops.difference(_ONE, ops.divide(_ONE, node.args[0]))


def _tangent_of_exp(node: Node, context: Context) -> Iterator[Node]:
    if is_op(node, EXP):
        yield ops.add([_ONE, node.args[0]])


def _cauchy_schwarz(node: Node, context: Context) -> Iterator[Node]:
    if is_op(node, ABS, NORM) or is_even_power(node):
        yield from (_applied(node, 0, each) for each in _products_of_lengths(node.args[0]))
    for bound in _products_of_lengths(node):
        yield from (bound, ops.negated(bound))


def _products_of_lengths(node: Node) -> Iterator[Node]:
    if is_op(node, SUM, EXPECTATION) and node.shape == SCALAR:
        for pair in _splits(body_of(node)):
            if pair[0]:
                yield _product([SQRT(_with_body(node, POWER(_product(each), _TWO))) for each in pair])
    elif node.shape == SCALAR:
        parts = factors(node)
        arrays, numbers = (
            [each for each in parts if (each.shape == SCALAR) == is_number] for is_number in (False, True)
        )
        for cut in range(1, len(arrays)):
            yield _product([*numbers, NORM(_product(arrays[:cut])), NORM(_product(arrays[cut:]))])


def _triangle(node: Node, context: Context) -> Iterator[Node]:
    if not is_op(node, ABS, NORM):
        return
    terms = [term if sign > 0 else ops.negated(term) for term, sign in signed_terms(node.args[0])]
    if 1 < len(terms) <= _MOST_TERMS:
        yield ops.add([_applied(node, 0, term) for term in terms])
        for cut in range(1, len(terms)):
            yield ops.add([_applied(node, 0, ops.add(half)) for half in (terms[:cut], terms[cut:])])
    if is_op(inside := node.args[0], SUM):
        yield _with_body(inside, _applied(node, 0, body_of(inside)))
    if inside.shape == SCALAR:
        yield from (node.args[0], ops.negated(node.args[0]))


def _means_of_two(node: Node, context: Context) -> Iterator[Node]:
    inner = node.args[0] if is_op(node, SQRT, ABS) else node
    for pair in _splits(inner) if is_op(inner, PRODUCT, QUOTIENT) else ():
        if pair[0] and is_op(node, SQRT):
            yield ops.divide(ops.add(list(map(_product, pair))), _TWO)
    parts = factors(inner)
    constants = [each for each in parts if not any(isinstance(part, (Name, Bound)) for part in walk(each))]
    varying = [each for each in parts if each not in constants]
    for first, second in combinations(range(len(varying[:_MOST_FACTORS])), 2) if not is_op(node, SQRT) else ():
        weights = [each for at, each in enumerate(varying) if at not in (first, second)]
        if not weights or (all(each.shape == SCALAR for each in varying) and _are_weights(weights, context)):
            squares = [POWER(NORM(varying[at]), _TWO) for at in (first, second)]
            yield _product([*constants, *weights, ops.divide(ops.add(squares), _TWO)])


def _without_signed_terms(node: Node, context: Context) -> Iterator[Node]:
    if context.signs.of(node) and not isinstance(node, Number):
        yield number(0)
    for sign in (1, -1) if is_op(node, ADD) else ():
        signed = [at for at, term in enumerate(node.args) if context.signs.of(term) == sign][:_MOST_TERMS]
        for group in (group for size in range(1, len(signed) + 1) for group in combinations(signed, size)):
            yield ops.add([number(0), *(term for at, term in enumerate(node.args) if at not in group)])
    if isinstance(node, Binder) and node.op is SUM and context.signs.of(node):
        yield from (with_values(body_of(node), {node.variable: index}) for index in context.indices)
        yield replace(node, op=MAX_OVER)


def _extremes(node: Node, context: Context) -> Iterator[Node]:
    if is_op(node, MAX, MIN) and len(node.args) > 1:
        yield from node.args
    if isinstance(node, Binder) and is_op(node, MAX_OVER, MIN_OVER):
        yield from (with_values(body_of(node), {node.variable: index}) for index in context.indices)
    if isinstance(node, Binder) and node.op is SUM:
        for (weights, rest), extreme in product(_splits(body_of(node)), (MAX_OVER, MIN_OVER)):
            if _are_weights(weights, context):
                yield _product(
                    [_with_body(node, _product(weights)), _with_body(replace(node, op=extreme), _product(rest))]
                )


def _declared_range(node: Node, context: Context) -> Iterator[Node]:
    name = node.args[0] if is_op(node, ENTRY) else node
    if isinstance(name, Name):
        yield from filter(None, (name.symbol.domain.low, name.symbol.domain.high))


RULES = (
    Rule(_without_signed_terms, leaves_less=True),
    Rule(_declared_range, leaves_less=True),
    Rule(_function_of_a_mean),
    Rule(_mean_of_a_function, undoes_a_step=True),
    Rule(_log_sum),
    Rule(_tangent_of_log),
    Rule(_tangent_of_exp),
    Rule(_cauchy_schwarz),
    Rule(_triangle),
    Rule(_means_of_two),
    Rule(_extremes),
)
