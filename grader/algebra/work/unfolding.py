"""Writing out the definitions that a line uses."""

from dataclasses import replace

from grader.algebra.work.abbreviations import is_opaque
from grader.expr import operations as ops
from grader.expr.operators.arrays import ENTRY, SOFTMAX
from grader.expr.operators.binders import SUM
from grader.expr.operators.functions import EXP
from grader.expr.operators.sizes import size_node
from grader.expr.rewriting import is_abbreviation
from grader.expr.tree import SCALAR, Binder, Bound, Name, Node, is_op, number


def unfoldings(line: Node) -> list[Node]:
    """The line with one level of its definitions written out, then with two, and so on."""
    unfolded = _unfolded(line)
    return [] if unfolded == line else [unfolded, *unfoldings(unfolded)]


def written_out(line: Node) -> Node:
    return [line, *unfoldings(line)][-1]


def with_softmax_written_out(node: Node) -> Node:
    """With the usual formula for each entry of a softmax."""
    node = replace(node, args=tuple(map(with_softmax_written_out, node.args)))
    if is_op(node, ENTRY) and is_op(node.args[0], SOFTMAX) and ops.is_vector(scores := node.args[0].args[0]):
        own, each = (EXP(ops.entry(scores, [index])) for index in (node.args[1], Bound("class#")))
        return ops.divide(own, Binder(SUM, "class#", (number(1), size_node(ops.dims(scores.shape)[0]), each), SCALAR))
    return node


def _unfolded(node: Node) -> Node:
    if is_abbreviation(node):
        return node if is_opaque(node) else node.args[0]
    node = replace(node, args=tuple(map(_unfolded, node.args)))
    if not (isinstance(node, Name) and node.symbol.body and node.shape == node.symbol.shape):
        return node
    values = {name: value for (name, _), value in zip(node.symbol.parameters, node.args, strict=True)}
    return with_values(node.symbol.body, values)


def with_values(node: Node, values: dict[str, Node]) -> Node:
    """Put these in place of the bound variables of their names."""
    if isinstance(node, Bound):
        return values.get(node.name, node)
    return replace(node, args=tuple(with_values(each, values) for each in node.args))
