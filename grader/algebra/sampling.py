"""Evaluating the formulas of one comparison: at a precision that suits their constants, and within the budget."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from flint import arb, ctx, fmpq

from grader.algebra.budget import OutOfSteps, current_budget, most_steps, step_price
from grader.algebra.evaluator import Evaluator
from grader.algebra.points import Point
from grader.expr import operations as ops
from grader.expr.arithmetic import Imprecise, Limit, NoValue, Scalar, TooLarge, Unestablished
from grader.expr.balls import PRECISION, ZERO, centre, magnitude, precision
from grader.expr.matrices import Value, cells
from grader.expr.operators.arrays import BROADCAST, IDENTITY
from grader.expr.operators.binders import DERIVATIVE, EXPECTATION
from grader.expr.operators.blocks import ONES
from grader.expr.tree import Binder, Name, Node, Number, Op, Symbol, has_estimates, is_op, walk
from grader.limits import Limits

T = TypeVar("T")

_HIGHEST_PRECISION = 70_000
# The usual precision has this much room for the formulas' constants.
_SPARE_BITS = 32
_STRIDE = 32
# Estimates agree if so many bits do, and differ if the gap is so many bits beyond their errors.
_ESTIMATE_BITS = 30
_MARGIN_BITS = 10
_MOST_CONSTANTS = 50
# Making a point and starting an evaluation cost about this many steps.
_STEPS_TO_START = 40


@lru_cache(maxsize=1024)
def _has_estimates(defined: Symbol) -> bool:
    assert defined.body
    return has_estimates(defined.body)


class Sampler:
    def __init__(self, nodes: Sequence[Node], limits: Limits) -> None:
        """Raises `TooLarge` for a constant past the limit."""
        self.limits = limits
        self.constants: list[Scalar] = []
        """The sizes of the constants in the nodes, since a branch or a domain may begin near one."""
        self._budget, self._most_steps = current_budget(), most_steps(limits)
        self._differences: dict[int, tuple[Node, Node]] = {}
        self._origin = Point(0)
        self._extra_bits = 0
        self._written_bits = 0
        self.has_estimates = False
        """Whether a numerical method gives some value, so that fewer digits can be compared."""
        with precision(PRECISION):
            for node in nodes:
                self._survey(node)
        # Long constants can make a tiny difference, and that must not hide in the rounding. The precision rises in
        # strides, since values are kept only for the precision that they were computed at.
        strides = math.ceil(max(2 * self._extra_bits - _SPARE_BITS, 0) / _STRIDE)
        self.bits = min(PRECISION + strides * _STRIDE, _HIGHEST_PRECISION)

    def evaluator(self, point: Point) -> Evaluator:
        return Evaluator(point, self.limits)

    def value(self, node: Node, point: Point, evaluator: Evaluator | None = None) -> Value:
        evaluator = evaluator or Evaluator(point, self.limits)
        self.check_budget()
        before = evaluator.steps
        try:
            return evaluator.value(node)
        finally:
            self.charge(evaluator.steps - before)

    def difference(self, comparison: Node) -> Node:
        """Its left side minus its right. The same node is returned each time, so it is compiled only once."""
        if (found := self._differences.get(id(comparison))) is None:
            found = self._differences[id(comparison)] = ops.difference(*comparison.args), comparison
        return found[0]

    def check_budget(self) -> None:
        if self._budget.spent > self._most_steps:
            raise OutOfSteps(self.limits)

    def charge(self, steps: int) -> None:
        self._budget.spent += (steps + _STEPS_TO_START) * step_price(ctx.prec)

    def settled(self, test: Callable[[], T]) -> T:
        """The test's result, at the lowest precision that gives one."""
        for factor in (1,) if self.has_estimates else (1, 4):
            try:
                with precision(min(self.bits * factor, _HIGHEST_PRECISION)):
                    return test()
            except Unestablished:
                raise
            except Imprecise:
                continue
        raise Imprecise

    def equal(self, left: Value, right: Value) -> bool:
        """Raises `Imprecise` if the two overlap, but are too wide for that to mean anything."""
        firsts, seconds = cells(left), cells(right)
        if arb not in map(type, firsts) and firsts == seconds:
            return True
        pairs = [(first, first - second) for first, second in zip(firsts, seconds, strict=True)]
        if self.has_estimates:
            return self._equal_as_estimates(firsts, [difference for _, difference in pairs])
        if any(difference != ZERO for _, difference in pairs):
            return False
        for first, difference in pairs:
            if type(difference) is arb and not difference.is_zero():
                # A value that cancels to zero has no size to measure the difference against.
                is_zero = ctx.prec > self.bits and arb(first).contains(0)
                if magnitude(difference) > (0 if is_zero else magnitude(first)) - self.bits * 2 // 3:
                    raise Imprecise
        return True

    def _equal_as_estimates(self, values: Sequence[Scalar], differences: Sequence[Scalar]) -> bool:
        """An estimate's error is believed and not proved, so a difference counts only if it is far beyond that."""
        size = max(map(magnitude, values)) if any(value != ZERO for value in values) else 0
        if any(each != ZERO and arb(each).rel_accuracy_bits() > _MARGIN_BITS for each in differences):
            return False
        needed = _ESTIMATE_BITS + max(self._written_bits - _ESTIMATE_BITS // 2, 0)
        if any(magnitude(each) > size - needed for each in differences):
            raise Imprecise
        return True

    def far_points(self) -> Iterator[Point]:
        """Points larger than the largest constant or smaller than the smallest, unless standard points already are."""
        sizes = [magnitude(constant) for constant in self.constants]
        for scale in (max(sizes, default=0) + 4, min(sizes, default=0) - 4):
            if self.has_estimates and 5 < abs(scale) < 16:
                yield from (Point(seed, scale - 2 * (scale > 0), 1) for seed in range(40, 43))
            elif not self.has_estimates and 9 < abs(scale) < 1200:
                yield from (Point(seed, scale, 2) for seed in range(40, 46))

    def _survey(self, node: Node) -> bool:
        """Note the node's constants, and say if it is one. Inner ones come first, so `9^9^9^9` stops early."""
        if type(node) is Name and node.symbol.body:
            self.has_estimates |= _has_estimates(node.symbol)
        elif type(node) is Binder:
            self.has_estimates |= node.op.is_estimate
        elif type(node) is Op and node.op.saturates:
            # `tanh(x + 100)` differs from 1 only in its 289th bit.
            shifts = [int(each.value) for each in walk(node) if isinstance(each, Number) and 20 < each.value <= 1000]
            self._extra_bits = max([self._extra_bits, *(3 * shift for shift in shifts)])
        # A list, since no child may be skipped.
        is_constant = not node.args or all([*map(self._survey, node.args)])
        if not is_constant or not isinstance(node, (Op, Number)):
            return False
        if is_op(node, IDENTITY, ONES, BROADCAST, EXPECTATION, DERIVATIVE):
            return False
        if node.shape != (1, 1) or not isinstance(value := self._constant(node), (fmpq, arb)):
            return True
        if value != ZERO:
            size = abs(magnitude(value))
            if size > self.limits.number_digits * math.log2(10) + 2:
                message = f"A number in the answer is past the limit of {self.limits.number_digits:,} digits."
                raise TooLarge(Limit.MAGNITUDE, message)
            self._extra_bits = max(self._extra_bits, size, value.height_bits() if isinstance(value, fmpq) else 0)
            if isinstance(node, Number):
                self._written_bits = max(self._written_bits, value.height_bits())
            if len(self.constants) < _MOST_CONSTANTS:
                self.constants.append(abs(centre(value)))
        return True

    def _constant(self, node: Node) -> Scalar | None:
        try:
            if isinstance(node, Number):
                return fmpq(node.value.numerator, node.value.denominator)
            return self.value(node, self._origin)
        except TooLarge:
            raise
        except NoValue:
            return None
