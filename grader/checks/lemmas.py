"""Lemmas about the parts of the start, as in "since `a = 1/c` and `b = d/c`, we have `a/b = 1/d`"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.algebra.work.normal_form import Form, normal_form
from grader.checks.chain_form import is_constant
from grader.checks.links import Links, Step, has_loose_derivative, loose_indices
from grader.expr.operators.binders import DERIVATIVE, EXPECTATION
from grader.expr.tree import Binder, Node, is_op, walk
from grader.reading.derivations import Chain, Role

_MOST_LEMMAS = 6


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
