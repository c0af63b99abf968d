"""Gradients that are derived one entry at a time, as in "∂f/∂x_k = … = (A x)_k, and so ∇f = A x"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.algebra.work.normal_form import normal_form
from grader.checks.chain_form import ChainForm
from grader.expr.operators.arrays import ENTRY
from grader.expr.operators.binders import DERIVATIVE
from grader.expr.symbols import Symbol
from grader.expr.tree import Binder, Name, Node, is_op, walk
from grader.reading.derivations import Chain


def entry_form(form: ChainForm, chains: Sequence[Chain]) -> ChainForm | None:
    """What is asked of the page's chain about one entry of the start, or about the gradient that it is an entry of."""
    starts = chain(_entries(form.start, chains), _wholes(form.start, chains))
    if form.is_stand_in or form.closing or form.through or not (start := next(starts, None)):
        return None
    question = form.question.model_copy(update={"end_form": ""})
    return replace(form, question=question, start=start, end=None, without=[DERIVATIVE], once=[], is_stand_in=True)


def is_entry_of_end(line: Node, form: ChainForm) -> bool:
    """Whether a true line is simplified as far as the end: but for its indices, it has the same symbols as often."""

    def symbols(node: Node) -> Counter[Symbol]:
        named = (each.symbol for each in walk(node) if isinstance(each, Name))
        return Counter(each for each in named if each.domain.kind not in ("index", "size"))

    def sums(node: Node) -> int:
        return sum(isinstance(each, Binder) for each in walk(node))

    if form.fault_of_symbols(line):
        return False
    # A further sum is a product of matrices that is still to be recognised.
    return form.end is None or (symbols(line) == symbols(form.end) and sums(line) <= sums(form.end))


def _entries(gradient: Node, chains: Sequence[Chain]) -> Iterator[Node]:
    """An entry stands for them all only if each of its indices is free, and they differ."""
    for node in _first_lines(chains) if is_op(gradient, DERIVATIVE) else ():
        if node and is_op(node, DERIVATIVE) and is_op(entry := node.args[1], ENTRY):
            whole, *indices = entry.args
            is_general = all(isinstance(each, Name) for each in indices) and len(set(indices)) == len(indices)
            forms = [normal_form(each, unfold=True) for each in (node.args[0], whole, *gradient.args)]
            if is_general and forms[:2] == forms[2:]:
                yield node


def _wholes(start: Node, chains: Sequence[Chain]) -> Iterator[Node]:
    if is_op(start, DERIVATIVE) and is_op(entry := start.args[1], ENTRY):
        wanted = [normal_form(each, unfold=True) for each in (start.args[0], entry.args[0])]
        gradients = (node for node in _first_lines(chains) if node and is_op(node, DERIVATIVE))
        yield from (node for node in gradients if [normal_form(each, unfold=True) for each in node.args] == wanted)


def _first_lines(chains: Sequence[Chain]) -> Iterator[Node | None]:
    return (each.lines[0].node for each in chains if each.lines[1:])
