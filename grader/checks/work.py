"""Whether a true chain derives its end, or only asserts it.

Some link of every chain leads from a line that is still the start to one that is already the end, unless a line of
work stands between them. So each line is stripped of its dead parts, has its definitions unfolded, and is compared with
both ends. A line that is neither must also have a milestone on which its value depends.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property

from grader.algebra.budget import one_budget
from grader.algebra.points import ORDINARY, Point, standard_points
from grader.algebra.work.dead_parts import DeadParts, dead_parts, has_wrapping, summed_factors
from grader.algebra.work.evident_signs import is_evidently_nonnegative
from grader.algebra.work.milestones import Milestone, Parts, Place
from grader.algebra.work.normal_form import Form, normal_form, powered_factors, signed_terms
from grader.algebra.work.traces import Trace, are_close
from grader.algebra.work.unfolding import written_out
from grader.checks.chain_form import ChainForm, is_constant
from grader.checks.links import Step
from grader.expr.operators.arrays import ENTRY, TRANSPOSE
from grader.expr.operators.basic import PRODUCT, QUOTIENT
from grader.expr.operators.binders import DERIVATIVE, SUM
from grader.expr.operators.conditions import UNEQUAL
from grader.expr.tree import Binder, Bound, Name, Node, Op, Symbol, count_uses, is_op, reached, walk
from grader.immutable import immutable

_MOST_LINES = 40
"""Work is looked for in so many lines. A proof that starts later than that is left to a person."""


class Lack(Enum):
    STEP = "one link is the whole claim: the lines before it only restate the start, and those after it the result"
    MORE_LINES = "there are fewer lines of real work than are asked for"
    MILESTONE = "not by one of the usual routes"
    EVIDENT_SIGN = "it is not plain to see that the last line cannot be negative"


class Work:
    """What one part asks of the lines between a chain's ends."""

    def __init__(
        self,
        form: ChainForm,
        milestones: Sequence[Node],
        secrets: Sequence[Symbol],
        holds: Callable[[Point], bool] = lambda point: True,
    ) -> None:
        """`secrets` are the symbols whose definitions students are not shown. `holds` confines it to a case."""
        # Between them, the first three have both values of a label, and indices that are equal and that differ. They
        # need not meet the given equations: a term that vanishes only by those is not dead.
        points = standard_points()[:ORDINARY]
        self._form, self._points = form, list(filter(holds, [*points[::2], *points[1::2]]))[:3]
        opened = _opened(form.start)
        self._start_factors = _factors(self._trace(opened)) if is_op(opened, PRODUCT, QUOTIENT) else []
        # Such a symbol stands for a piece of the result, so a line that has it takes that piece for granted.
        self._results = [symbol for symbol in secrets if not count_uses(form.start, symbol)]
        self._given_sums = summed_factors(form.start)
        self._written, self._secrets = milestones, secrets
        self._is_of_entry = False

    def where(self, holds: Callable[[Point], bool]) -> "Work":
        return Work(self._form, self._written, self._secrets, holds)

    def of_entry(self, form: ChainForm) -> "Work":
        """For one entry of the start. No milestone foresees its indices, so to write the start out in them is one."""
        work = Work(form, self._written, self._secrets)
        work._is_of_entry = True
        return work

    @cached_property
    def _milestones(self) -> list[Milestone]:
        # The first answer must not pay for what all of them use.
        with one_budget():
            return [Milestone.of(node, self._trace(node)) for node in self._written]

    def lack(self, steps: Sequence[Step]) -> Lack | None:
        """`steps` are equal lines, from the start to the end."""
        last = self._line(steps[-1].node)
        if self._form.asks_for_nonnegative and not self._form.end and not is_evidently_nonnegative(last.trace):
            return Lack.EVIDENT_SIGN
        # Where only an inequality is claimed, finding the last line is itself the work.
        end = None if self._form.claims_only_a_bound else last
        starts = {normal_form(node, unfold=True, collect=True) for node in (self._form.start, steps[0].node)}
        if end and normal_form(end.node, unfold=True, collect=True) in starts:
            return None if self._writes_out_definitions(steps) else Lack.STEP
        work: set[Form] = set()
        has_milestone = has_arrived = False
        for step in steps[1 : len(steps) - bool(end)][:_MOST_LINES]:
            has_arrived &= not step.restarts
            if has_arrived:
                continue
            line = last if step is steps[-1] else self._line(step.node)
            if any(
                normal_form(line.node, unfold=True, collect=True, instead=instead) in starts
                for instead in (line.dead.instead, None)
            ):
                continue
            if end and line.form == end.form:
                has_arrived = True
                if not self._shows_cancelling(line, end):
                    continue
                has_milestone = True
            work.add(line.form)
            has_milestone = has_milestone or self._has_milestone(line, end)
            if has_milestone and len(work) >= self._form.question.lines:
                return None
        return Lack.STEP if not work else Lack.MORE_LINES if has_milestone else Lack.MILESTONE

    def _writes_out_definitions(self, steps: Sequence[Step]) -> bool:
        """Where the ends are equal by definition, writing the definitions out is all the work that there is."""
        start = normal_form(steps[0].node)
        lines = (self._line(step.node) for step in steps[1:-1][:_MOST_LINES] if normal_form(step.node) != start)
        return any(not has_wrapping(line.trace) and any(map(line.has, self._milestones)) for line in lines)

    def _trace(self, node: Node) -> Trace:
        return Trace(node, self._points, self._form.table.limits)

    def _line(self, node: Node) -> "_Line":
        trace = self._trace(node)
        return _Line(node, trace, dead_parts(trace, self._given_sums))

    def _has_milestone(self, line: "_Line", end: "_Line | None") -> bool:
        if self._is_of_entry and any(_is_in_indices(each) and line.dead.is_alive(each) for each in walk(line.node)):
            return True
        for milestone in self._milestones:
            places = line.live_places(milestone)
            if places and end and not (line.has_derivative or milestone.is_unworked):
                places = self._beyond_the_end(places, milestone, line, end)
            if places and line.depends_on(places):
                return True
        return self._applies_chain_rule(line) or (end is not None and self._cancels_in_part(line, end))

    def _applies_chain_rule(self, line: "_Line") -> bool:
        """Whether it has the derivative of an inner part of the start, times a factor that has been worked out."""
        for node in walk(line.node) if line.has_derivative else ():
            factors = [factor for factor, _ in powered_factors(node) if line.dead.is_alive(factor)]
            for slope in (factor for factor in factors if is_op(factor, DERIVATIVE)):
                body, variable = slope.args
                worked = (each for each in factors if not count_uses(each, DERIVATIVE))
                is_inner = normal_form(body, unfold=True) in self._inner_parts and _varies_with(body, variable)
                if is_inner and any(_varies_with(each, variable) for each in worked) and line.depends_on([(slope,)]):
                    return True
        return False

    @cached_property
    def _inner_parts(self) -> set[Form]:
        """The forms of the proper parts of what the start differentiates, other than bare symbols."""
        bodies = [node.args[0] for node in walk(written_out(self._form.start)) if is_op(node, DERIVATIVE)]
        parts = (
            part
            for body in bodies
            for part in walk(body)
            if part is not body and isinstance(part, (Op, Binder)) and not is_op(part, ENTRY, TRANSPOSE)
        )
        return {normal_form(part, unfold=True) for part in parts}

    def _beyond_the_end(self, places: list[Place], milestone: Milestone, line: "_Line", end: "_Line") -> list[Place]:
        """Those of a milestone's places that could not have been written from the result alone."""
        if any(count_uses(line.node, symbol) and count_uses(end.node, symbol) for symbol in self._results):
            return []
        # Every respelling of the result has the milestones that the result has.
        is_in_end = end.has(milestone)
        if is_in_end and not self._form.fault_of_end(line.node):
            return []
        if line.dead.has_fact or (pieces := line.pieces_of(end)) is None:
            return places
        # All that stands outside the result's pieces cancels. Inside one, a milestone may show where it came from.
        worked = [place for piece, place in pieces if self._form.end or not _writes_out(place, piece)]
        inside = {id(inner) for place in worked for node in place for inner in walk(node)}
        return [place for place in places if id(place[0]) in inside and not is_in_end]

    def _cancels_in_part(self, line: "_Line", end: "_Line") -> bool:
        """Whether it has a milestone of which the end keeps some factors, as the chain rule's in `½ · 2 (a - b)`."""
        for milestone in self._milestones:
            places = line.live_places(milestone) if is_op(milestone.node, PRODUCT) else []
            places = [place for place in places if line.cancels_into(place, end)]
            if places and not end.has(milestone) and line.depends_on(places):
                return True
        return False

    def _shows_cancelling(self, line: "_Line", end: "_Line") -> bool:
        """Whether a line that comes to the end, once its dead parts are dropped, is still a step towards it."""
        # The start's own factors cancel, or else the end is a constant, so that everything has to.
        is_from_start = [_match(_factors(each.trace), self._start_factors) for each in (line, end)] == [True, False]
        is_needed = is_from_start or (is_constant(end.node) and not has_wrapping(line.trace))
        return (is_needed and any(map(line.has, self._milestones))) or self._cancels_in_part(line, end)


def _is_in_indices(node: Node) -> bool:
    """Whether it differentiates entries, or is a sum from which the entry's own term has been set apart."""
    if is_op(node, SUM):
        return any(count_uses(condition, UNEQUAL) for condition in node.args[3:])
    return is_op(node, DERIVATIVE) and bool(count_uses(node.args[0], ENTRY))


def _varies_with(node: Node, variable: Node) -> bool:
    symbols = {
        each.symbol for each in reached(variable) if isinstance(each, Name) and each.symbol.domain.kind != "index"
    }
    return any(isinstance(each, Name) and each.symbol in symbols for each in reached(node))


def _factors(trace: Trace) -> list[list[float]]:
    """The values of the outermost factors of a line. A divisor counts as its reciprocal."""
    line = trace.line
    if is_op(line, QUOTIENT):
        return [trace.numbers(line.args[0]), [1 / value if value else 0 for value in trace.numbers(line.args[1])]]
    return list(map(trace.numbers, line.args)) if is_op(line, PRODUCT) else []


def _writes_out(place: Place, piece: Node) -> bool:
    """Whether the piece is a name, and the place gives its value without it."""
    return isinstance(piece, Name) and not any(count_uses(node, piece.symbol) for node in place)


def _opened(node: Node) -> Node:
    """The definition of a bare name, or the node itself."""
    return _opened(node.symbol.body) if isinstance(node, Name) and node.symbol.body and not node.args else node


def _match(ours: Sequence[Sequence[float]], theirs: Sequence[Sequence[float]]) -> bool:
    """Whether two lists have the same several values, in any order."""
    return len(ours) == len(theirs) > 1 and all(any(are_close(own, each) for each in theirs) for own in ours)


@immutable
class _Line:
    node: Node
    trace: Trace
    dead: DeadParts

    @cached_property
    def form(self) -> Form:
        return normal_form(self.node, unfold=True, instead=self.dead.instead)

    @cached_property
    def has_derivative(self) -> bool:
        return any(is_op(node, DERIVATIVE) and id(node) not in self.dead.nodes for node in walk(self.node))

    def has(self, milestone: Milestone) -> bool:
        """Whether the milestone is anywhere in it, or in the definitions that it uses."""
        return bool(self._unfolded_parts.places(milestone))

    def live_places(self, milestone: Milestone) -> list[Place]:
        return [place for place in self._parts.places(milestone) if any(map(self.dead.is_alive, place))]

    def depends_on(self, places: Sequence[Place]) -> bool:
        # A term over the sum of all such terms is no padding, although the two would move together.
        single = [place for place in places if not any(isinstance(each, Bound) for each in walk(place[0]))]
        nudged = map(self._nudged, [places, single] if 0 < len(single) < len(places) else [places])
        return any(values and not are_close(values, self.trace.numbers(self.node)) for values in nudged)

    def cancels_into(self, place: Place, end: "_Line") -> bool:
        """Whether some of the place's factors cancel, and the end has the others."""
        factors = [factor for node in place for factor, _ in powered_factors(node)]
        left = list(filter(self.dead.is_alive, factors))
        return len(left) < len(factors) and all(end.has(Milestone.of(factor, self.trace)) for factor in left)

    def pieces_of(self, end: "_Line") -> list[tuple[Node, Place]] | None:
        """Where it has each of the end's terms or factors, if it would equal the end whatever their values were."""
        terms = [term for term, _ in signed_terms(end.node)]
        pieces = terms if len(terms) > 1 else [factor for factor, _ in powered_factors(end.node)]
        pieces, found = [piece for piece in pieces if not is_constant(piece)], []
        for piece in pieces:
            places = self.live_places(Milestone.of(piece, end.trace))
            if not (places := [place for place in places if place != (self.node,)]):
                return None
            found += [(piece, place) for place in places]
        ours = self._nudged([place for _, place in found]) if found else []
        return found if ours and are_close(ours, end.trace.nudged(set(map(id, pieces)))) else None

    def _nudged(self, places: Sequence[Place]) -> list[float]:
        return self.trace.nudged({id(next(filter(self.dead.is_alive, place))) for place in places})

    @cached_property
    def _parts(self) -> Parts:
        return Parts(self.trace)

    @cached_property
    def _unfolded_parts(self) -> Parts:
        return Parts(self.trace.unfolded(), any_order=True)
