"""Why an inequality holds: by a standard bound on some part of one side, or because another inequality does.

A true inequality can be as hard as the claim itself, so being true makes no step of a proof. Having a reason does.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, islice

from grader.algebra.work.abbreviations import walk_open
from grader.algebra.work.milestones import Milestone
from grader.algebra.work.normal_form import normal_form, powered_factors, signed_terms
from grader.algebra.work.plain_signs import PlainSigns, body_of, is_even_power
from grader.algebra.work.samples import Samples
from grader.algebra.work.standard_bounds import RULES, Context, Rule
from grader.algebra.work.traces import Trace, are_close
from grader.algebra.work.unfolding import written_out
from grader.expr import operations as ops
from grader.expr.errors import ShapeError
from grader.expr.operators.arrays import ENTRY, TRANSPOSE
from grader.expr.operators.basic import ADD, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.operators.binders import EXPECTATION, MAX_OVER, MIN_OVER, PROD, SUM
from grader.expr.operators.functions import EXP, LOG, LOGARITHM, SQRT
from grader.expr.operators.piecewise import MAX, MIN
from grader.expr.tree import SCALAR, Binder, Bound, Name, Node, is_op, number, walk
from grader.immutable import immutable

_MOST_BOUNDS = 150
"""For each rule and line."""
_MOST_KNOWN = 10

_Path = tuple[int, ...]


@immutable
class Bounded:
    """The statement that `larger` is at least `smaller`."""

    larger: Node
    smaller: Node

    @cached_property
    def gap(self) -> Node:
        return ops.difference(self.larger, self.smaller)

    @property
    def sides(self) -> tuple[Node, Node]:
        return self.larger, self.smaller


@immutable
class _Use:
    """A rule, applied to one side of a link so that it gives the value of the other."""

    rule: Rule
    side: Node
    bound: Node
    changes: Mapping[_Path, Node]
    other: Node


@immutable
class Circles:
    """The rules by which the claim follows in one step, with no line written in between."""

    whole: Collection[Rule] = ()
    """Those of which the claim is an instance. To cite one is to assume the claim."""
    in_part: Collection[Rule] = ()
    """Those that bound a part of one side. They count only where that bound is written down."""


class Reasons:
    """Those that count in a proof of one claim."""

    def __init__(self, claim: Bounded, rules: Sequence[Rule], indices: Sequence[Node], samples: Samples) -> None:
        """`indices` are the problem's free ones."""
        self._claim, self._rules, self._indices, self._samples = claim, rules, indices, samples
        self._ends = {normal_form(side, unfold=True, collect=True): side for side in claim.sides}
        self._given = {normal_form(part) for side in claim.sides for part in walk(written_out(side))}

    def is_step(self, link: Bounded, circles: Circles) -> bool:
        """Whether one side of a link comes from the other by a rule."""
        if _is_plain_square(link.larger) and ops.is_zero(link.smaller) and not is_even_power(self._claim.larger):
            return True
        is_whole_claim = self._samples.ratio(link.gap, self._claim.gap) > 0
        uses = self._uses(link, [rule for rule in self._rules if rule not in circles.whole])
        if not is_whole_claim:
            return any(uses)
        return any(
            self._shows_part(use) if use.rule in circles.in_part else self._shows(use)
            for use in uses
            if not (use.rule.undoes_a_step and self._end_at(use.side))
        )

    def circles(self) -> Circles:
        """The claim is tried as it stands, and with its negative terms moved over."""
        terms = list(signed_terms(written_out(self._claim.gap)))
        moved = Bounded(*(ops.add([term for term, sign in terms if sign == side] or [number(0)]) for side in (1, -1)))
        uses = [use for claim in (self._claim, moved) for use in self._uses(claim, self._rules) if self._shows(use)]
        return Circles(
            {use.rule for use in uses if () in use.changes or use.rule.leaves_less}, {use.rule for use in uses}
        )

    def _uses(self, link: Bounded, rules: Sequence[Rule]) -> Iterator[_Use]:
        for side, other in (link.sides, link.sides[::-1]):
            if PlainSigns(self._trace(written_out(side))).presumes(self._given):
                continue
            for line in dict.fromkeys((side, written_out(side))):
                context = Context(PlainSigns(self._trace(line)), self._indices)
                parts = list(_monotone_parts(line, context.signs))
                for rule in rules:
                    for changes in islice(_changes(parts, rule, context), _MOST_BOUNDS):
                        bound = _replaced(line, changes)
                        if self._samples.are_equal(bound, other) and self._pull_one_way(line, changes):
                            yield _Use(rule, side, bound, changes, other)

    def _pull_one_way(self, line: Node, changes: Mapping[_Path, Node]) -> bool:
        """Bounds on several parts add up to one on the line only if none of them works against another."""
        moves = (ops.difference(_replaced(line, {path: part}), line) for path, part in changes.items())
        values = [value for move in moves for each in self._samples.of(move) for value in each]
        return len({value > 0 for value in values if _is_felt(value)}) < 2

    def _shows(self, use: _Use) -> bool:
        """Whether the other side is the bound written down, and not only what its sums come to."""
        if use.rule.leaves_less or not _sums(use.bound):
            return True
        changed = [written_out(_outermost_sum(use.bound, path)) for path in use.changes]
        if end := self._end_at(use.other):
            return bool(_sums(end)) and all(_varies(self._samples.of(each)) for each in changed)
        bodies = list(self._new_summands(use))
        parts = (trace.visits(part) for trace in map(self._trace, changed) for part in walk_open(trace.line))
        return any(body.is_among(visits) for visits in parts for body in bodies) or self._shows_part(use)

    def _new_summands(self, use: _Use) -> Iterator[Milestone]:
        """What the other side sums, unless it is 0 or could have been copied from a sum of the first side."""
        ours, theirs = (self._trace(written_out(line)) for line in (use.other, use.side))
        summands = [body_of(each) for each in walk_open(theirs.line) if is_op(each, SUM, EXPECTATION)]
        copied = [part for each in summands for part in (each, *(each.args if is_op(each, PRODUCT) else ()))]
        for body in (body_of(each) for each in walk_open(ours.line) if is_op(each, SUM, EXPECTATION)):
            own = Milestone.of(body, ours)
            if any(map(_is_felt, ours.numbers(body))) and not any(own.is_among(theirs.visits(each)) for each in copied):
                yield own

    def _shows_part(self, use: _Use) -> bool:
        """Whether the other side has, somewhere inside it, what the rule put in."""
        if normal_form(use.other) in map(normal_form, self._claim.sides):
            return False
        ours, theirs = self._trace(use.other), self._trace(use.bound)
        put_in = [Milestone.of(part, theirs) for part in use.changes.values()]
        varying = [each for each in put_in if _varies(each.values)]
        return any(
            each.is_among(ours.visits(part)) for each in varying for part in walk(use.other) if part is not use.other
        )

    def _end_at(self, line: Node) -> Node | None:
        return self._ends.get(normal_form(line, unfold=True, collect=True))

    def follows(self, link: Bounded, known: Sequence[Bounded]) -> bool:
        """Whether it is a known inequality rearranged, scaled or put through an increasing function, or two added."""
        known, samples = known[-_MOST_KNOWN:], self._samples
        gaps = [each.gap for each in known]
        if any(samples.ratio(link.gap, gap) > 0 for gap in [*gaps, *map(ops.add, combinations(gaps, 2))]):
            return True
        return any(self._is_scaled(link, each) or self._is_mapped(link, each) for each in known)

    def _is_scaled(self, link: Bounded, known: Bounded) -> bool:
        for cleared, divided in ((link, known), (known, link)):
            line = written_out(divided.gap)
            signs = PlainSigns(self._trace(line))
            divisors = dict.fromkeys(
                each.args[1] for each in walk(line) if is_op(each, QUOTIENT) and signs.of(each.args[1])
            )
            for divisor in (each for each in divisors if not _has_loose_variable(each)):
                if self._samples.ratio(ops.multiply(divisor, divided.gap), cleared.gap):
                    return True
        return False

    def _is_mapped(self, link: Bounded, known: Bounded) -> bool:
        def is_image(image: Bounded, source: Bounded, function: Callable[[Node], Node]) -> bool:
            return self._samples.ratio(image.gap, ops.difference(*map(function, source.sides))) > 0

        def square(side: Node) -> Node:
            return POWER(side, number(2))

        if is_image(link, known, EXP) or is_image(known, link, EXP):
            return True
        if is_image(known, link, square):
            return self._is_nonnegative(link.larger)
        return is_image(link, known, square) and self._is_nonnegative(known.smaller)

    def _is_nonnegative(self, side: Node) -> bool:
        signs = PlainSigns(self._trace(line := written_out(side)))
        return signs.of(line) > 0 and not signs.presumes(self._given)

    def _trace(self, line: Node) -> Trace:
        return Trace(line, self._samples.points, self._samples.limits)


def rules_with(facts: Sequence[Bounded]) -> list[Rule]:
    return [*RULES, *(Rule(partial(_by_fact, fact), leaves_less=True) for fact in facts)]


def _by_fact(fact: Bounded, node: Node, context: Context) -> Iterator[Node]:
    for side, other in (fact.sides, fact.sides[::-1]):
        if normal_form(node, unfold=True) == normal_form(side, unfold=True) and not ops.is_zero(side):
            yield other


def _sums(line: Node) -> list[Node]:
    return [each for each in walk_open(written_out(line)) if is_op(each, SUM, EXPECTATION)]


def _outermost_sum(node: Node, path: _Path) -> Node:
    """On the way to a part, or else that part."""
    is_binder = isinstance(node, Binder) or is_op(node, EXPECTATION)
    return node if is_binder or not path else _outermost_sum(node.args[path[0]], path[1:])


def _is_felt(value: float) -> bool:
    """Whether it is more than what rounding leaves of zero."""
    return abs(value) > 1e-30


def _varies(values: Sequence[Sequence[float]]) -> bool:
    known = list(filter(None, values))
    return not all(are_close(each, known[0]) for each in known)


def _has_loose_variable(node: Node) -> bool:
    bound = {getattr(each, "variable", None) for each in walk(node)}
    return any(isinstance(each, Bound) and each.name not in bound for each in walk(node))


def _changes(parts: Sequence[tuple[_Path, Node]], rule: Rule, context: Context) -> Iterator[Mapping[_Path, Node]]:
    """The rule applied to one part of a line, and then in the same way to all parts at once."""
    by_way: dict[int, dict[_Path, Node]] = defaultdict(dict)
    for path, part in parts:
        try:
            bounds = list(islice(rule.bounds(part, context), _MOST_BOUNDS))
        except ShapeError:
            continue
        for way, bound in enumerate(each for each in bounds if each.shape == SCALAR):
            by_way[way][path] = bound
            yield {path: bound}
    yield from (changes for changes in by_way.values() if len(changes) > 1)


def _replaced(node: Node, changes: Mapping[_Path, Node], path: _Path = ()) -> Node:
    if path in changes:
        return changes[path]
    return replace(node, args=tuple(_replaced(each, changes, (*path, at)) for at, each in enumerate(node.args)))


def _monotone_parts(node: Node, signs: PlainSigns, path: _Path = ()) -> Iterator[tuple[_Path, Node]]:
    """The numbers in a line that plainly move it in one direction, so that a bound on them is one on the line."""
    if node.shape != SCALAR:
        return
    yield path, node
    for at in _monotone_arguments(node, signs):
        yield from _monotone_parts(node.args[at], signs, (*path, at))


def _monotone_arguments(node: Node, signs: PlainSigns) -> Sequence[int]:
    places = range(len(node.args))
    if is_op(node, ADD, NEGATIVE, EXPECTATION, LOG, EXP, SQRT, MAX, MIN):
        return places
    if is_op(node, SUM, MAX_OVER, MIN_OVER) or (is_op(node, PROD) and signs.of(node)):
        return [2]
    if is_op(node, LOGARITHM) or (is_op(node, POWER) and signs.of(node.args[0])):
        return [0]
    if is_op(node, QUOTIENT) and signs.of(node.args[1]):
        return places if signs.of(node.args[0]) else [0]
    if is_op(node, PRODUCT):
        others = (
            [each for other in places if other != at for each, _ in powered_factors(node.args[other])] for at in places
        )
        return [at for at, factors in zip(places, others, strict=True) if signs.keep_their_sign(factors)]
    return []


def _is_plain_square(node: Node) -> bool:
    """Of sums and products alone. With a root, anything that is never negative can be written as a square."""
    inside = walk_open(written_out(node.args[0])) if is_even_power(node) else None
    plain = (ADD, NEGATIVE, PRODUCT, TRANSPOSE, SUM, ENTRY)
    return inside is not None and all(is_op(each, *plain) or not each.args or isinstance(each, Name) for each in inside)
