"""Whether two conditions have the same solutions."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from flint import arb, fmpq

from grader.algebra.budget import OutOfSteps
from grader.algebra.equality import Key, compare
from grader.algebra.outcomes import Agreement, Counterexample, Outcome, Undecided
from grader.algebra.points import Point, standard_points
from grader.algebra.rational import is_polynomial
from grader.algebra.recall import recalled_result, token
from grader.algebra.relations.boundaries import Boundaries, comparisons, solved
from grader.algebra.relations.eigenvalue_bounds import with_eigenvalues_as_definiteness
from grader.algebra.relations.listings import listing, same_members
from grader.algebra.run import Cell
from grader.algebra.sampling import Sampler
from grader.algebra.simple_points import first_simple
from grader.expr import operations as ops
from grader.expr.arithmetic import DivisionByZero, Imprecise, NearPole, NoValue, Scalar, TooLarge, Undefined
from grader.expr.balls import precision
from grader.expr.members import is_constant
from grader.expr.operators.conditions import AND, EQUAL, NOT, OR
from grader.expr.tree import Name, Node, Op, is_op, number, reached
from grader.limits import Limits

_SHORT_BITS = 12


def same_solutions(key: Node, answer: Node, limits: Limits, *, partial_domain: bool = False) -> Outcome:
    """With one unknown, a point at which a side has no value is no solution of it.

    With more, it is passed over where `partial_domain` says so, and where an equation was only multiplied out.
    """
    if key == answer:
        return Agreement(0, "proved")
    about = same_solutions, token(key, answer), partial_domain
    return recalled_result(about, limits, partial(_compared, key, answer, limits, partial_domain))


def simplified_solution(found: Counterexample, key: Node, answer: Node, limits: Limits) -> Counterexample:
    """A simple point at which the same side alone holds, or else the one that was found."""
    holding = answer if found.right == "true" else key
    equations = [each for each in comparisons(holding) if is_op(each, EQUAL) and all(map(ops.is_scalar, each.args))]
    ways = [[], *([each] for each in equations), *[equations] * (len(equations) > 1)]

    def tried(sampler: Sampler, start: Point) -> Counterexample | None:
        search = _Search(key, answer, sampler, partial_domain=True)
        for solving in ways:
            if (point := solved(sampler, solving, start)) and all(map(_is_short, point.fixed.values())):
                simple = search.tried(point, is_constructed=True)
                if simple and (simple.left, simple.right) == (found.left, found.right):
                    return simple
        return None

    # Solutions that are listed were compared as they were written, which is simple already.
    is_listed = listing(key) and listing(answer)
    return found if found.undefined or is_listed else first_simple([key, answer], limits, tried) or found


def _is_short(value: Scalar) -> bool:
    return isinstance(value, fmpq) and value.height_bits() <= _SHORT_BITS


def _compared(key: Node, answer: Node, limits: Limits, partial_domain: bool) -> Outcome:
    with suppress(NoValue):
        if agreement := _as_a_multiple(key, answer, limits):
            return agreement
    if outcome := same_members(key, answer, limits, partial_domain=partial_domain):
        return outcome
    key, answer = (with_eigenvalues_as_definiteness(each, limits) for each in (key, answer))
    search = _Search(key, answer, Sampler([key, answer], limits), partial_domain)
    with precision(search.sampler.bits):
        try:
            return search.outcome()
        except OutOfSteps:
            if not search.seen:
                raise
            return Undecided("The search for its solutions could not be finished.")


def _as_a_multiple(key: Node, answer: Node, limits: Limits) -> Agreement | None:
    """Most right answers are the key rearranged: `left - right` is a constant times the key's, and no search is needed.

    That settles it only for polynomials. A divisor or a root can take solutions away, as in `x²/x = 0`.
    """
    if not (isinstance(key, Op) and key.op.signs and isinstance(answer, Op) and answer.op.signs):
        return None
    if not all(ops.is_scalar(side) and is_polynomial(side) for side in (*key.args, *answer.args)):
        return None
    theirs, ours = ops.difference(*key.args), ops.difference(*answer.args)
    sampler, points = Sampler([theirs, ours], limits), standard_points()
    with precision(sampler.bits):
        below, above = (sampler.value(gap, points[1]) for gap in (theirs, ours))
    if not (type(below) is type(above) is fmpq and below and above):
        return None
    ratio = above / below
    if {sign if ratio > 0 else -sign for sign in key.op.signs} != set(answer.op.signs):
        return None
    multiple = ops.multiply(number(Fraction(int(ratio.p), int(ratio.q))), theirs)
    outcome = compare(Key(multiple, limits, points=points), ours)
    return outcome if isinstance(outcome, Agreement) else None


def _combined(connective: Node, truths: Sequence[bool | Undefined]) -> bool | Undefined:
    """`x = 0 or y = 1/x` holds at x = 0, although one of its parts has no value there."""
    deciding = is_op(connective, OR)
    if not is_op(connective, NOT) and any(each is deciding for each in truths):
        return deciding
    undefined = next((each for each in truths if isinstance(each, Undefined)), None)
    return undefined or not (truths[0] if is_op(connective, NOT) else deciding)


class _Search:
    def __init__(self, key: Node, answer: Node, sampler: Sampler, partial_domain: bool) -> None:
        self._key, self._answer, self.sampler, self._partial = key, answer, sampler, partial_domain
        self._has_equation = any(is_op(part, EQUAL) for part in comparisons(key))
        names = {each for each in reached(key, answer) if isinstance(each, Name) and each.symbol.role != "defined"}
        self._has_one_unknown = len(names) == 1 and all(ops.is_scalar(name) and not name.args for name in names)
        self.seen: list[bool] = []
        self._undefined: Counterexample | None = None
        self._doubt: Undecided | None = None

    def outcome(self) -> Outcome:
        boundaries = Boundaries(self.sampler, self._key, self._answer)
        plain = zip([*standard_points(), *self.sampler.far_points()], itertools.repeat(False))
        for point, is_constructed in itertools.chain(plain, zip(boundaries.points(), itertools.repeat(True))):
            try:
                if counterexample := self.tried(point, is_constructed):
                    return counterexample
            except TooLarge as error:
                if isinstance(error, OutOfSteps) or (point.seed == 0 and not is_constructed):
                    raise
            except NoValue:
                continue
        # Two conditions that never hold, or always, at the points tried may differ anywhere else.
        # That is no doubt about the empty set or the whole line, where the one unknown has been searched through.
        is_extreme = self._has_one_unknown and self.seen and (is_constant(self._key) or is_constant(self._answer))
        if not boundaries.unsolved and (set(self.seen) == {True, False} or is_extreme):
            return self._doubt or Agreement(len(self.seen))
        return self._undefined or Undecided("The edge of its solutions was not found, so it could not be tested.")

    def tried(self, point: Point, is_constructed: bool) -> Counterexample | None:
        expected, found, where = self._truths(point)
        if isinstance(expected, Undefined):
            if found is True and self._has_one_unknown:
                return Counterexample(where(), "false", "true")
            is_pole = self._has_equation and isinstance(expected, DivisionByZero)
            if found is True and not (self._partial or is_pole):
                self._doubt = Undecided(f"It also holds at {where()}, where the key has no value.")
            self.seen += [False] * (found is not True and self._has_one_unknown)
        elif isinstance(found, Undefined):
            self._undefined = Counterexample(where(), undefined=str(found))
            # Dividing by something that may be zero loses solutions, such as the edge of `x ≥ 0`.
            is_lost = not self._partial and (not is_constructed or (expected and not self._has_equation))
            is_lost = is_lost or (expected and isinstance(found, DivisionByZero) and self._is_on_a_branch(point))
            return self._undefined if (expected if self._has_one_unknown else is_lost) else None
        elif expected != found:
            return Counterexample(where(), str(expected).lower(), str(found).lower())
        else:
            self.seen.append(expected)
        return None

    def _is_on_a_branch(self, point: Point) -> bool:
        """Whether the point is a typical solution of the key's equation: one cell was moved, and the rest are random.

        `y/x = 1` lacks the whole line x = 0 of `xy = x²`. `x = b/a` lacks only a = b = 0 of `ax = b`, and passes.
        """
        if not self._has_equation or [cell[0].domain.kind for cell in point.fixed] != ["real"]:
            return False
        expected, found, _ = self._truths(Point(point.seed, point.scale, point.spread))
        return expected is False and not isinstance(found, DivisionByZero)

    def _truths(self, point: Point) -> tuple[bool | Undefined, bool | Undefined, Callable[[], str]]:
        """Whether each holds, and how to say where."""
        read: list[Cell] = []

        def truth(condition: Node) -> bool | Undefined:
            if is_op(condition, AND, OR, NOT):
                return _combined(condition, list(map(truth, condition.args)))
            evaluator = self.sampler.evaluator(point)
            try:
                return bool(self.sampler.value(condition, point, evaluator))
            except Undefined as error:
                return error
            except NearPole:
                if not any(isinstance(value, arb) for value in point.fixed.values()):
                    raise
                return DivisionByZero()
            finally:
                read.extend(evaluator.read)

        expected, found = truth(self._key), truth(self._answer)
        if {expected, found} == {True, False}:
            # Near a multiple zero, sides that differ may come out equal.
            with precision(4 * self.sampler.bits), suppress(Imprecise):
                expected, found = truth(self._key), truth(self._answer)
        return expected, found, partial(point.described, read)
