"""Lemmas about the parts of the start, as in "since `a = 1/c` and `b = d/c`, we have `a/b = 1/d`"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from grader.algebra.work.normal_form import Form, normal_form
from grader.checks.chain_form import is_constant
from grader.checks.links import Links, Step, has_loose_derivative, loose_indices
from grader.expr.operators.basic import PRODUCT
from grader.expr.operators.binders import DERIVATIVE, EXPECTATION
from grader.expr.tree import Binder, Name, Node, count_uses, is_op, walk
from grader.reading.derivations import Chain, Line, Role

_MOST_LEMMAS = 6
_MOST_LINES = 2
_MOST_IDENTITIES = 20


def with_lemmas_applied(start: Node, chains: Sequence[Chain], links: Links) -> Node | None:
    """The line that the student left to the reader: the start, with what the page's true lemmas make of its parts."""
    parts = {normal_form(part) for part in walk(start) if part is not start and not is_constant(part)}
    results = {
        normal_form(steps[0].node): steps[-1].node
        for steps in islice(_about(parts, chains), _MOST_LEMMAS)
        if steps[0].node.shape == steps[-1].node.shape and links.hold(steps)
    }

    def applied(node: Node) -> Node:
        found = None if node is start else results.get(normal_form(node))
        if found or isinstance(node, Binder):
            return found or node
        return replace(node, args=tuple(map(applied, node.args)))

    return applied(start) if results else None


def with_factors_worked_out(steps: Sequence[Step], chains: Sequence[Chain], links: Links) -> Iterator[tuple[int, Node]]:
    """The same for a line of the chain rule, whose factors the page works out one by one. Each has its position."""
    products = (at for at, step in enumerate(steps) if is_op(step.node, PRODUCT))
    places = [at for at in products if count_uses(steps[at].node, DERIVATIVE) > 1]
    for at in places[-_MOST_LINES:]:
        line = with_lemmas_applied(steps[at].node, chains, links)
        if line and links.hold([Step("", steps[0].node), Step("=", line)]):
            yield at, line


def identities(chains: Sequence[Chain], used: Sequence[Line]) -> Iterator[list[Step]]:
    """The links that work out a part of the route, and can only be meant to hold everywhere."""
    spans = {line.span for line in used}
    parts = {normal_form(part) for line in used if line.node for part in walk(line.node)}
    chains = [each for each in chains if any(line.node and normal_form(line.node) in parts for line in each.lines[:2])]
    links = (
        [Step("", before.node), Step("=", after.node)]
        for chain in chains
        if chain.role is Role.CLAIM and len(chain.lines) > 2 and not (chain.is_solved or chain.arrow)
        for before, after in pairwise(chain.lines)
        if before.node and after.node and after.sign == "=" and after.span not in spans
        if _is_general(before) and _is_general(after) and before.node.shape == after.node.shape
    )
    return islice(links, _MOST_IDENTITIES)


def _is_general(line: Line) -> bool:
    """A lone symbol or a number may be one side of a definition or of an equation to be solved."""
    node = line.node
    if node is None or line.other or not line.is_sure or is_constant(node) or isinstance(node, Name):
        return False
    return not (has_loose_derivative(node) or loose_indices(node))


def lemmas_used(chains: Sequence[Chain]) -> Iterator[list[Step]]:
    """Those that work out a derivative or a mean within some line. They are part of the proof, so they must hold."""
    lines = [line.node for chain in chains for line in chain.lines if line.node]
    parts = (part for line in lines for part in walk(line) if part is not line)
    tasks = {normal_form(part) for part in parts if is_op(part, DERIVATIVE, EXPECTATION)}
    # A line that may be meant otherwise, or for one case only, refutes nothing.
    plain = [each for each in chains if all(line.is_sure and not line.other for line in each.lines)]
    lemmas = islice(_about(tasks, plain), _MOST_LEMMAS) if tasks else ()
    return (
        steps
        for steps in lemmas
        if not any(has_loose_derivative(each.node) or loose_indices(each.node) for each in steps)
    )


def _about(parts: set[Form], chains: Sequence[Chain]) -> Iterator[list[Step]]:
    for chain in chains:
        steps = [Step(line.sign, line.node) for line in chain.lines if line.node and line.sign in ("", "=")]
        if chain.role is Role.CLAIM and len(steps) == len(chain.lines) > 1 and normal_form(steps[0].node) in parts:
            yield steps
