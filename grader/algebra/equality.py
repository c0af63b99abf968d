"""Whether two formulas are equal on a domain, by a search for a point at which they differ.

The search starts at the standard points. It goes on to where those rarely land: far out, inside a narrow domain,
at every value of the discrete symbols, and on both sides of every branch.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from flint import ctx, fmpq

from grader.algebra.budget import OutOfSteps
from grader.algebra.evaluator import Evaluator
from grader.algebra.large_sizes import around_constants
from grader.algebra.outcomes import Agreement, Counterexample, Outcome, Undecided
from grader.algebra.points import MODERATE, ORDINARY, Point, standard_points
from grader.algebra.rational import ExactAgreements
from grader.algebra.recall import recalled_result, token
from grader.algebra.rescaling import with_sign
from grader.algebra.roots import on_zero, one_of_each
from grader.algebra.run import Cell, Comparison, Visit
from grader.algebra.sampling import Sampler
from grader.expr.arithmetic import Imprecise, Limit, NoValue, Scalar, TooLarge, Uncovered, Undefined, Unestablished
from grader.expr.balls import PRECISION, precision
from grader.expr.laws import DISTRIBUTIONS
from grader.expr.matrices import Value
from grader.expr.operators.binders import DERIVATIVE, PROD, SUM
from grader.expr.operators.calculus import SERIES
from grader.expr.tree import Name, Node, count_uses, is_op, reached, walk
from grader.limits import Limits

Test = Callable[[Sampler, Point, Value, Value], bool]
"""Whether the key's and the answer's values at a point stand as they should."""

_ENOUGH_POINTS = 12
_FEWEST_POINTS = 3
_FEWEST_COSTLY = 4
_MOST_COMBINATIONS = 16
_MOST_BRANCHES = 12


def are_equal(sampler: Sampler, point: Point, key: Value, answer: Value) -> bool:
    return sampler.equal(key, answer)


@dataclass
class Key:
    """A formula that answers are compared with. Its values at the standard points are kept."""

    node: Node
    limits: Limits = field(default_factory=Limits)
    partial: bool = False
    """Whether points at which the answer is undefined are skipped, as they are when no domain is declared."""
    onto: Callable[[Point], Point | None] | None = None
    """Moves a point to where the problem's assumptions hold."""
    points: Sequence[Point] = field(default_factory=standard_points)
    _values: dict[tuple[Point, int], tuple[Value, Evaluator]] = field(default_factory=dict, init=False)

    def evaluated(self, point: Point, evaluator: Evaluator | None = None) -> tuple[Value, Evaluator]:
        """Its value, and the evaluator that computed it. The given evaluator is told the steps in either case."""
        evaluator = evaluator or Evaluator(point, self.limits)
        if found := self._values.get((point, ctx.prec)):
            # A kept value costs as much as a new one, so that no verdict depends on earlier answers.
            evaluator.steps = found[1].steps
        else:
            found = evaluator.value(self.node), evaluator
            if point in self.points:
                self._values[point, ctx.prec] = found
        return found

    def fault(self) -> str:
        """Why it cannot serve as a key, if it has a value nowhere."""
        reason = ""
        with precision(PRECISION):
            for point in self.points:
                try:
                    self.evaluated(point)
                except NoValue as error:
                    reason = reason or str(error)
                else:
                    return ""
        return f"it has no value at any point tried: {reason}"


def compare(key: Key, answer: Node | Key, test: Test = are_equal) -> Outcome:
    """Raises `TooLarge` for an answer past a limit.

    An answer that is given as a `Key` keeps its values. A line of a derivation is compared twice, and so saves half.
    """
    other = answer if isinstance(answer, Key) else Key(answer, key.limits, points=())
    labels = tuple([point.label for point in key.points])
    if test is not are_equal or None in labels:
        return _Search(key, other, test).outcome()
    about = compare, token(key.node, other.node), key.partial, key.onto, labels, other.limits
    return recalled_result(about, key.limits, lambda: _Search(key, other, test).outcome())


class _Search:
    def __init__(self, key: Key, answer: Key, test: Test) -> None:
        self._key, self._answer, self._test = key, answer.node, test
        self._answer_key = answer
        self._sampler = Sampler([key.node, answer.node], key.limits)
        self._agreed: list[tuple[Point, list[Cell]]] = []
        """The points at which the test has passed, each with the cells that were read there."""
        self._signs: dict[Comparison, set[int]] = {}
        """The signs that each comparison has had so far."""
        self._branches: dict[Comparison, tuple[Node, Visit, Point, list[Cell]]] = {}
        """Where each comparison was first met."""
        self._undefined: Counterexample | None = None
        self._left_out: Counterexample | None = None
        """A point on a boundary that none of the answer's cases covers. Many courses let that pass."""
        self._too_large: TooLarge | None = None
        self._read: list[Cell] = []
        self._imprecise = 0
        self._unestablished = ""
        """Why the answer may have no value at an ordinary point where the key has one."""
        is_plain = test is are_equal and not key.onto
        self._is_same_tree = is_plain and key.node == answer.node
        self._exact = ExactAgreements(key.node, answer.node) if is_plain else None
        self._implied = 0
        """How many of the agreed points were not tested, since others had settled them."""

    def outcome(self) -> Outcome:
        try:
            with precision(self._sampler.bits):
                for point, is_constructed in self._points():
                    if counterexample := self._tried(point, is_constructed):
                        return self._refuted(counterexample)
                    if self._unestablished:
                        return Undecided(f"Its value is not established: {self._unestablished}.")
                    if self._is_same_tree and self._agreed:
                        return Agreement(1, "proved")
        except OutOfSteps:
            # A numerical method or a key's Hessian is costly through no fault of the answer's.
            is_costly = self._sampler.has_estimates or count_uses(self._key.node, DERIVATIVE) > 1
            if len(self._agreed) < (_FEWEST_COSTLY if is_costly and not self._branches else ORDINARY):
                raise
        if self._imprecise > ORDINARY // 2:
            # The few points that are left would be extreme ones, where much that differs comes out alike.
            return Undecided("At most points the two sides could not be computed precisely enough to compare.")
        if self._left_out and self._agreed:
            return Undecided(f"None of its cases applies at {self._left_out.where}.")
        if len(self._agreed) >= (_FEWEST_POINTS if self._read else 1):
            return Agreement(len(self._agreed) - self._implied)
        if self._too_large:
            raise self._too_large
        if self._undefined and not self._agreed:
            return self._undefined
        return Undecided("Too few points were found at which both sides have a value.")

    def _refuted(self, counterexample: Counterexample) -> Outcome:
        """A distribution's value is only a digest, so it says nothing against a formula, which may be its density."""
        nodes = self._key.node, self._answer
        are_laws = [any(is_op(each, *DISTRIBUTIONS.values()) for each in reached(node)) for node in nodes]
        if not any(are_laws):
            return counterexample
        if all(is_op(node, *DISTRIBUTIONS.values()) for node in nodes):
            return Counterexample(counterexample.where, "the key's distribution", "another distribution")
        return Undecided("A distribution is compared only with another that is named as in `N(m, v)`.")

    def _points(self) -> Iterator[tuple[Point, bool]]:
        """Each with whether it was constructed to lie on a boundary, where even a right formula may divide by zero."""
        for point in self._key.points[: MODERATE if self._sampler.has_estimates else None]:
            yield point, False
            if self._agreed and not self._read:
                return
        yield from ((point, False) for point in self._sampler.far_points())
        for point in self._narrow_domain():
            if len(self._agreed) >= _ENOUGH_POINTS:
                break
            yield point, True
        yield from ((point, False) for point in self._every_choice())
        yield from ((point, True) for point in self._other_branches())
        if self._branches and (starts := [found for found in self._agreed[:ORDINARY] if found[0].seed]):
            yield from (
                (point, True) for point in around_constants([self._key.node, self._answer], self._sampler, *starts[0])
            )

    def _tried(self, point: Point, is_constructed: bool) -> Counterexample | None:
        if self._key.onto:
            if (moved := self._key.onto(point)) is None:
                return None
            point = moved
        elif self._exact and not point.fixed and (read := self._exact.implied(point)) is not None:
            self._agreed.append((point, read))
            self._implied += 1
            return None
        try:
            return self._sampler.settled(partial(self._counterexample, point, is_constructed))
        except OutOfSteps:
            raise
        except TooLarge as error:
            self._too_large = error
            if point.seed == 0 and error.limit is Limit.TERMS:
                raise
        except Unestablished:
            pass
        except Imprecise:
            self._imprecise += point.seed < ORDINARY and not (is_constructed or point.scale)
        except NoValue:
            pass
        return None

    def _counterexample(self, point: Point, is_constructed: bool) -> Counterexample | None:
        expected, theirs = self._charged(self._key, point, self._sampler.evaluator(point))
        ours = self._sampler.evaluator(point)
        try:
            found, ours = self._charged(self._answer_key, point, ours)
        except Unestablished as error:
            is_ordinary = point.seed < ORDINARY and not (is_constructed or point.fixed or self._key.partial)
            self._unestablished = str(error) if is_ordinary else self._unestablished
            raise
        except Undefined as error:
            self._undefined = Counterexample(point.described([*theirs.read, *ours.read]), undefined=str(error))
            if is_constructed and isinstance(error, Uncovered):
                self._left_out = self._left_out or self._undefined
            counts = not is_constructed and (isinstance(error, Uncovered) or not self._key.partial)
            return self._undefined if counts else None
        read = list(theirs.read | ours.read)
        self._read = self._read or read
        if not self._test(self._sampler, point, expected, found):
            return Counterexample.with_values(point.described(read), expected, found)
        self._agreed.append((point, read))
        if self._exact and not point.fixed:
            self._exact.note(point, read, expected, found)
        for node, evaluator in ((self._answer, ours), (self._key.node, theirs)):
            for visit, gap in evaluator.gaps.items():
                if visit[0] not in self._branches:
                    self._branches[visit[0]] = (node, visit, point, list(evaluator.read))
                    self._signs[visit[0]] = set()
                self._signs[visit[0]].add(1 if gap > 0 else -1 if gap < 0 else 0)
        return None

    def _charged(self, side: Key, point: Point, evaluator: Evaluator) -> tuple[Value, Evaluator]:
        self._sampler.check_budget()
        try:
            return side.evaluated(point, evaluator)
        finally:
            self._sampler.charge(evaluator.steps)

    def _narrow_domain(self) -> Iterator[Point]:
        """If few standard points gave values, try positive numbers, and numbers near the formulas' constants."""
        if len(self._agreed) >= _ENOUGH_POINTS:
            return
        nodes = [*walk(self._key.node), *walk(self._answer)]
        names = [inner for inner in nodes if isinstance(inner, Name)]
        free = list(
            dict.fromkeys(
                (name.symbol,)
                for name in names
                if name.symbol.role == "free"
                and not name.args
                and name.shape == (1, 1)
                and name.symbol.domain.kind == "real"
            )
        )
        # Where no domain is declared, what stands in a sum's bounds is tried at whole numbers.
        ends = [end for each in nodes if is_op(each, SUM, PROD, SERIES) for end in each.args[: 2 - is_op(each, SERIES)]]
        counts = [cell for cell in free if self._key.partial and any(count_uses(end, cell[0]) for end in ends)]
        for seed in range(130, 160 if counts else 0):
            yield Point(seed).moved({cell: fmpq(1 + (seed * (at + 1) + at) % 7) for at, cell in enumerate(counts)})
        marks = [fmpq(0), *dict.fromkeys(self._sampler.constants)][:8]
        for seed in range(100, 130 if free else 0):
            point = Point(seed, 0, 1 + seed % 4)
            candidates = [point, point.moved({cell: abs(point.cell(cell)) for cell in free})]
            for mark, sign in itertools.product(marks, (1, -1)):
                cell = free[seed % len(free)]
                candidates.append(candidates[1].moved({cell: sign * mark + point.cell(cell) / 4}))
            yield from (candidate for candidate in candidates if candidate.is_admissible())

    def _every_choice(self) -> Iterator[Point]:
        """At the smallest point, every combination of indices and two-valued symbols, if there are few."""
        if not self._agreed:
            return
        point, read = min(self._agreed[:ORDINARY], key=lambda found: len(found[1]))
        discrete = [cell for cell in read if cell[0].domain.kind in ("choice", "index")]
        combinations = itertools.product(*(point.choices(cell) or () for cell in discrete))
        for values in itertools.islice(combinations, _MOST_COMBINATIONS if len(discrete) > 1 else 0):
            yield point.moved(dict(zip(discrete, map(fmpq, values), strict=True)))

    def _other_branches(self) -> Iterator[Point]:
        """For each comparison that has not yet gone every way, points on its boundary and to either side."""
        on_boundaries: dict[Cell, Scalar] = {}
        for count in range(_MOST_BRANCHES):
            waiting = [
                branch
                for branch in self._branches
                if not self._signs[branch] >= ({-1, 0, 1} if branch.at_zero else {-1, 1})
            ]
            if not waiting:
                return
            node, visit, start, read = self._branches[waiting[0]]
            gap = partial(self._gap, node, visit)
            # Also start from the boundaries found so far, so that several conditions can hold together.
            for point in [start, *([start.moved(on_boundaries)] if on_boundaries else [])]:
                for cell in one_of_each(read, count)[:6]:
                    found = list(on_zero(gap, point, cell, self._sampler.constants, every=False))
                    yield from (each for each in found if each.is_admissible())
                    if found and point.choices(cell) is None and cell[0].domain.kind != "size":
                        on_boundaries.setdefault(cell, found[0].cell(cell))
            for sign in {-1, 1} - self._signs[waiting[0]]:
                yield from itertools.islice(with_sign(gap, sign, start, read), 1)
            self._signs[waiting[0]] = {-1, 0, 1}

    def _gap(self, node: Node, visit: Visit, point: Point) -> Scalar:
        evaluator = self._sampler.evaluator(point)
        try:
            self._sampler.value(node, point, evaluator)
        except Undefined:
            if visit not in evaluator.gaps:
                raise
        if visit not in evaluator.gaps:
            raise NoValue
        return evaluator.gaps[visit]
