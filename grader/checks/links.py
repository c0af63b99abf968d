"""Whether each line of a chain follows from the one before."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import pairwise

from flint import arb

from grader.algebra.equality import Key, Test, are_equal, compare
from grader.algebra.outcomes import Agreement, Counterexample, Outcome, Undecided
from grader.algebra.points import Point, standard_points
from grader.algebra.relations.boundaries import onto_solutions
from grader.algebra.relations.violations import violation
from grader.algebra.sampling import Sampler
from grader.algebra.simple_points import simplified
from grader.expr.arithmetic import Imprecise
from grader.expr.balls import BALLS
from grader.expr.latex import latex
from grader.expr.matrices import Value
from grader.expr.operators.arrays import ENTRY
from grader.expr.operators.binders import DERIVATIVE
from grader.expr.operators.conditions import SIGNS
from grader.expr.symbols import SCALAR, described
from grader.expr.tree import Name, Node, is_number, is_op, walk
from grader.immutable import immutable
from grader.limits import Limits
from grader.reading.derivations import Chain
from grader.report import Result, Verdict

WEAK_SIGNS = {">": "≥", "<": "≤"}
_SIGNS_OF = {"≤": (-1, 0), "<": (-1,), "≥": (0, 1), ">": (1,), "≠": (-1, 1)}


@immutable
class Step:
    sign: str
    node: Node
    is_sure: bool = True
    """Whether the student surely claims this link as it is read, and for every case."""
    restarts: bool = False
    """Whether it begins a new way from the start, and does not go on from the step before."""
    other: Node | None = None
    """Another way to read it."""
    chain: Chain | None = None
    """Where it was written."""


class Links:
    def __init__(self, given: Sequence[Node], limits: Limits, *, searches: bool = False) -> None:
        """`given` are equations that hold throughout. With `searches`, an inequality is tested far harder."""
        self._limits, self._searches = limits, searches
        self.points = standard_points()
        self.onto: Callable[[Point], Point | None] | None = None
        if given:
            self.onto = _also_nearer_zero(onto_solutions(given, limits))

    def where(self, holds: Callable[[Point], bool]) -> "Links":
        """The same links, tested only at the points that meet a condition."""
        onto = self.onto or (lambda point: point)
        return self.moved(lambda point: moved if (moved := onto(point)) and holds(moved) else None)

    def moved(self, onto: Callable[[Point], Point | None]) -> "Links":
        """The same links, tested only at the points that `onto` moves the usual ones to."""
        links = copy(self)
        links.onto = onto
        return links

    def outcome(self, before: Node, sign: str, after: Node) -> Outcome:
        return self._compared(self._key(before), sign, self._key(after))

    def checked(self, steps: Sequence[Step], first: int = 1) -> tuple[list[Step], Result | None]:
        """The steps as they were understood, and the fault of the first link that has one. Links count from `first`."""
        steps, position, outcome = self._first_fault(steps)
        if outcome is None:
            return steps, None
        before, step, count = steps[position - 1], steps[position], position + first - 1
        if misfit := _misfit(count, before, step):
            return steps, misfit
        if isinstance(outcome, Counterexample) and not _doubt(before.node, step):
            outcome = simplified(outcome, self._key(before.node), step.node, _test(before.node, step.sign, step.node))
        return steps, _broken(count, before.node, step, outcome)

    def _first_fault(self, steps: Sequence[Step]) -> tuple[list[Step], int, Counterexample | Undecided | None]:
        steps, before = list(steps), self._key(steps[0].node)
        seen = {steps[0].node}
        for position, step in enumerate(steps[1:], 1):
            # While all the signs are `=`, a line that has stood before needs no second test.
            seen = seen if step.sign == "=" else set()
            if step.node in seen:
                continue
            key = self._key(step.node)
            outcome = self._compared(before, step.sign, key)
            if not isinstance(outcome, Agreement) and step.other:
                key = self._key(step.other)
                if isinstance(self._compared(before, step.sign, key), Agreement):
                    steps[position], before = replace(step, node=step.other), key
                    continue
            if not isinstance(outcome, Agreement):
                return steps, position, outcome
            before = key
            seen.add(step.node)
        return steps, 0, None

    def hold(self, steps: Sequence[Step]) -> bool:
        return self._first_fault(steps)[2] is None

    def refute(self, steps: Sequence[Step]) -> bool:
        """Whether some link is seen to be false. One that cannot be decided is not."""
        return not self.hold(steps) and any(
            not _fit(before.node, step.node)
            or isinstance(self._compared(self._key(before.node), step.sign, self._key(step.node)), Counterexample)
            for before, step in pairwise(steps)
        )

    def _key(self, node: Node) -> Key:
        return Key(node, self._limits, onto=self.onto, points=self.points)

    def _compared(self, before: Key, sign: str, after: Key) -> Outcome:
        if not _fit(before.node, after.node):
            return Undecided("Their shapes differ.")
        # Moving a quantity that has saturated, as a probability near 1 has, can take it out of its range.
        if has_loose_derivative(after.node) and not before.partial:
            before = replace(before, partial=True)
        if sign != "=" and before.node.shape != SCALAR:
            return Undecided("It orders vectors or matrices.")
        outcome = compare(before, after, _test(before.node, sign, after.node))
        if not isinstance(outcome, Agreement) or sign in ("=", "≠") or not self._searches:
            return outcome
        if 1 in _SIGNS_OF[sign]:
            return violation(before.node, after.node, self._limits, self.onto) or outcome
        found = violation(after.node, before.node, self._limits, self.onto)
        return replace(found, left=found.right, right=found.left) if found else outcome


def _also_nearer_zero(onto: Callable[[Point], Point | None]) -> Callable[[Point], Point | None]:
    """Positive numbers can be made to add up to 1 by moving one of them only if the others are small."""
    return lambda point: (
        onto(point) or (None if point.fixed else onto(Point(point.seed, point.scale - 4, point.spread)))
    )


def _broken(position: int, before: Node, step: Step, outcome: Counterexample | Undecided) -> Result:
    match outcome:
        case Undecided(reason):
            return _fault("review", position, step, f"could not be decided. {reason}")
        case Counterexample(where, undefined=undefined) if undefined:
            return _fault("review", position, step, f"could not be confirmed: {undefined} at {where}.")
    if doubt := _doubt(before, step):
        return _fault("review", position, step, f"could not be confirmed: {doubt}.")
    # The first line's value is not shown, since it would be a key's.
    earlier = f" and the one before {outcome.left}" * (position > 1)
    values = f"At {outcome.where or 'any point'}, the line gives {outcome.right}{earlier}."
    return _false(position, step, f"is the first that is broken. {values}")


def _doubt(before: Node, step: Step) -> str:
    """Why a link that is false as it is read may be meant otherwise."""
    after = step.node
    if has_loose_derivative(before) or has_loose_derivative(after):
        return "it differentiates by something other than a symbol"
    if loose_indices(after) - loose_indices(before):
        return "it has an index that no sum runs over"
    if step.sign == "=" and (is_number(after, 0) or is_number(before, 0)):
        return "it may be an equation to be solved"
    return ""


def _false(position: int, step: Step, what: str) -> Result:
    if step.is_sure:
        return _fault("wrong", position, step, what)
    return _fault("review", position, step, "does not hold in general as it was read. A person will read it.")


def fault_of_shapes(steps: Sequence[Step]) -> Result | None:
    """The first link that joins two shapes, which can be seen without evaluating either line."""
    misfits = (_misfit(position, *pair) for position, pair in enumerate(pairwise(steps), 1))
    return next(filter(None, misfits), None)


def _fit(before: Node, after: Node) -> bool:
    return before.shape == after.shape or is_number(after, 0)


def _misfit(position: int, before: Step, step: Step) -> Result | None:
    if _fit(before.node, step.node) or (step.other and _fit(before.node, step.other)):
        return None
    joined = f"it joins {described(before.node.shape)} to {described(step.node.shape)}"
    # Whether a gradient is a row or a column is a convention, and one entry may stand for them all.
    if before.node.shape == step.node.shape[::-1] or before.other or _doubt(before.node, step) or _names_entry(step):
        return _fault("review", position, step, f"could not be confirmed: {joined}.")
    return _false(position, step, f"is broken: {joined}.")


def _names_entry(step: Step) -> bool:
    return any(is_op(node, ENTRY) and isinstance(node.args[1], Name) for node in walk(step.node))


def loose_indices(node: Node) -> set[str]:
    return {inner.symbol.name for inner in walk(node) if isinstance(inner, Name) and inner.symbol.dummy}


def _fault(verdict: Verdict, position: int, step: Step, what: str) -> Result:
    return Result(verdict, f"Link {position}, to ${SIGNS[step.sign]} {latex(step.node)}$, {what}", faulty_link=position)


def _test(before: Node, sign: str, after: Node) -> Test:
    if sign != "=":
        return partial(_is_ordered, sign)
    return are_equal if before.shape == after.shape else _is_zero


def _is_zero(sampler: Sampler, point: Point, left: Value, right: Value) -> bool:
    return sampler.equal(left, [[right] * len(row) for row in left])


def _is_ordered(sign: str, sampler: Sampler, point: Point, left: Value, right: Value) -> bool:
    found = BALLS.sign(gap := left - right)
    # Far out, a tiny gap is lost in the rounding, and that refutes no strict inequality.
    if not found and 0 not in _SIGNS_OF[sign] and not arb(gap).is_zero():
        raise Imprecise
    return found in _SIGNS_OF[sign]


def has_loose_derivative(node: Node) -> bool:
    """What is held fixed in `∂ℓ/∂h` is the writer's choice, so a mismatch there proves nothing."""
    variables = [inner.args[1] for inner in walk(node) if is_op(inner, DERIVATIVE)]
    roots = [variable.args[0] if is_op(variable, ENTRY) else variable for variable in variables]
    return any(
        (root.args and not isinstance(root, Name)) or (isinstance(root, Name) and root.symbol.role != "free")
        for root in roots
    )
