"""The route through a page: the lines that its chains set equal to the start, in an order that leads to the end.

People break a chain over several displays, go back to the start, work from both ends, or work backwards. So a chain
joins the route wherever one of its lines is on it already. Chains that never touch it are lemmas, and are not checked.
Lines are matched by their form and never evaluated, so the self-check may use all of this.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from grader.algebra.work.normal_form import Form, normal_form
from grader.checks.chain_form import ChainForm, is_constant
from grader.checks.links import Step
from grader.expr.errors import NotationError
from grader.expr.tree import is_number
from grader.reading.derivations import Chain, Line, Role

_REVERSED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<"}


@dataclass
class Route:
    steps: list[Step] = field(default_factory=list)
    """Lines that are all said to be equal. The first is the start."""
    closings: list[list[Step]] = field(default_factory=list)
    """Each is a line of the route and the inequalities that follow it."""
    remarks: list[list[Step]] = field(default_factory=list)
    """What else is said of the start, such as a goal. It earns nothing, but it must be true."""
    unread: list[NotationError] = field(default_factory=list)
    """Why some lines of the route are not among its steps."""
    lines: list[Line] = field(default_factory=list)
    """All that was used."""


def find_route(form: ChainForm, chains: Sequence[Chain], stands_for_start: Callable[[Chain], bool]) -> Route:
    """`stands_for_start` says of a chain whether it begins with the start in another guise. It is a last resort."""
    route = _Finder(form).route(chains)
    if len(route.steps) < 2:
        claims = [chain for chain in chains if chain.role in (Role.CLAIM, Role.CASE)]
        if first := next(filter(stands_for_start, claims), None):
            return _Finder(form, first).route(chains)
    return route


def before_solving(chains: Sequence[Chain], form: ChainForm) -> list[Chain]:
    """The chains up to where one is set to 0 and solved, without that 0. There are none if no chain is."""
    for at, chain in enumerate(chains):
        is_solved = chain.is_solved or any(each.arrow and each.lines[1:] for each in chains[at + 1 : at + 2])
        zeros = [line for line in chain.lines if line.node and is_number(line.node, 0)]
        if is_solved and len(zeros) == 1 and _is_equation(chain) and not (form.end and is_constant(form.end)):
            first, *rest = (line for line in chain.lines if line is not zeros[0])
            role = chain.role if rest else Role.FORMULA
            return [*chains[:at], replace(chain, lines=[replace(first, sign=""), *rest], role=role)]
    return []


def _is_equation(chain: Chain) -> bool:
    return {line.sign for line in chain.lines[1:]} == {"="}


def _backwards(lines: Sequence[Line]) -> list[Line]:
    turned = [
        replace(line, sign=_REVERSED.get(after.sign, after.sign), is_sure=line.is_sure and after.is_sure)
        for line, after in pairwise(lines)
    ]
    return [replace(lines[-1], sign=""), *reversed(turned)]


def _steps(lines: Sequence[Line]) -> list[Step]:
    return [Step(line.sign, line.node, other=line.other) for line in lines if line.node]


class _Finder:
    def __init__(self, form: ChainForm, first: Chain | None = None) -> None:
        self._form, self._first = form, first
        self._route = Route()
        self._starts = {form.start_form}
        self._known = {form.start_form}
        self._forms: dict[int, Form] = {}
        self._labels: set[str] = set()
        """The student's own names for what the route's lines are equal to."""
        self._has_arrived = False
        if first and (node := first.lines[0].node):
            self._starts.add(normal_form(node, unfold=True))
            self._known |= self._starts

    def route(self, chains: Sequence[Chain]) -> Route:
        left, is_open = [], False
        for chain in chains:
            is_taken = self._take(chain, is_open=is_open)
            left += [chain] * (not is_taken)
            # A formula that a sentence names in passing does not part a chain from its sequel.
            is_open = is_taken or (is_open and chain.role is Role.FORMULA)
        # The far end may have been worked on first.
        for chain in left:
            lacks_work = not self._has_arrived or len(self._route.steps) == 2
            if self._route.steps and lacks_work and self._form.end and chain.role is Role.CLAIM:
                self._take(chain, is_open=False)
        return self._route

    def _form_of(self, line: Line) -> Form | None:
        if line.node and id(line.node) not in self._forms:
            self._forms[id(line.node)] = normal_form(line.node, unfold=True)
        return self._forms[id(line.node)] if line.node else None

    def _is_known(self, line: Line) -> bool:
        if line.label:
            return line.label in self._labels
        # Unrelated things may both come to 0.
        return self._form_of(line) in self._known and line.node is not None and not is_constant(line.node)

    def _take(self, chain: Chain, *, is_open: bool) -> bool:
        """Add a chain to the route, if it touches it. `is_open` says that the chain before it did."""
        lines = list(chain.lines)
        if len(lines) == 1:
            node = lines[0].node
            if self._is_known(lines[0]) or not node:
                return self._is_known(lines[0])
            if chain.role is Role.RESULT and not is_open and node.shape == self._form.start.shape:
                self._route.remarks.append([Step("", self._form.start), Step("=", node)])
            if not (is_open and chain.role in (Role.SEQUEL, Role.RESULT)):
                return False
            lines = [Line("", None), replace(lines[0], sign="=", is_sure=False)]
        if lines[1].sign != "=" and not self._is_known(lines[0]) and lines[0].reading is not None:
            lines = _backwards(lines)
        count = next((at for at, line in enumerate(lines) if at and line.sign != "="), len(lines))
        equal, tail = lines[:count], lines[count:]
        known = [at for at, line in enumerate(equal) if self._is_known(line)]
        if chain is self._first or (not known and is_open and equal[0].reading is None):
            known = [0]
        if not known:
            return False
        if chain.role is Role.GOAL:
            self._remark(lines)
            return False
        self._labels |= {line.label for line in (equal[0], equal[-1]) if line.is_name or line is lines[0]} - {""}
        if known[0] and len(known) == count - known[0]:
            equal = _backwards(equal)
        elif known[0]:
            before = equal[: known[0] + 1]
            if any(line.node and self._form.is_given_end(line.node) for line in before):
                self._extend(chain, _backwards(before))
            else:
                self._remark(before)
            equal = equal[known[0] :]
        self._extend(chain, equal)
        self._close(equal[-1], tail)
        return True

    def _remark(self, lines: Sequence[Line]) -> None:
        if len(steps := _steps(lines)) > 1:
            self._route.remarks.append(steps)

    def _extend(self, chain: Chain, lines: Sequence[Line]) -> None:
        """The first line is on the route already, or stands for one that is."""
        route, (first, *rest) = self._route, lines
        # Coming from the start, or arriving at an earlier line, it is a way between the ends and no sequel to the end.
        is_from_start = bool(first.label) or self._form_of(first) in self._starts
        restarts = is_from_start or (len(rest) > 1 and self._is_known(rest[-1]))
        # The result may be given a name at the end, as in `= f(x)`.
        if rest and (rest[-1].is_name or (rest[-1].label and self._is_known(rest[-1]))):
            rest.pop()
        if not route.steps and rest:
            route.steps.append(Step("", first.node or self._form.start))
        is_sure = first.node is not None and first.is_sure
        is_past_the_end = False
        for line in rest:
            if isinstance(line.reading, NotationError) and not is_past_the_end:
                route.unread.append(line.reading)
            if line.node:
                # A label of another shape, such as `Var[f]`, is more likely misread than meant so.
                is_odd = line.is_call and line.span == chain.lines[0].span and line.node.shape != self._form.start.shape
                is_sure = is_sure and line.is_sure and chain.role is Role.CLAIM and not is_odd
                route.steps.append(Step("=", line.node, is_sure, restarts, line.other, chain))
                self._known.add(self._form_of(line) or "")
                is_past_the_end |= self._form.is_given_end(line.node)
                restarts = False
            is_sure = line.node is not None
        self._has_arrived |= is_past_the_end
        route.lines += [line for line in [first, *rest] if line.node]

    def _close(self, last: Line, tail: Sequence[Line]) -> None:
        route = self._route
        if not tail:
            return
        steps = [Step("", last.node or (route.steps[-1].node if route.steps else self._form.start)), *_steps(tail)]
        # Before any work, an inequality only says what is to be shown.
        (route.closings if self._form.closing and route.steps else route.remarks).append(steps)
        route.lines += [line for line in tail if line.node]
        if self._form.closing and route.steps:
            route.unread += [line.reading for line in tail if isinstance(line.reading, NotationError)]
