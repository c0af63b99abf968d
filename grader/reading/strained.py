"""Readings that the grammar allows and that few writers mean. What is read so is never called wrong."""

from collections.abc import Sequence

from grader.expr import operations as ops
from grader.expr.operators.arrays import ENTRY, NORM, TRANSPOSE
from grader.expr.operators.basic import POWER, PRODUCT
from grader.expr.operators.conditions import INDICATOR
from grader.expr.operators.spectra import PSEUDO_INVERSE
from grader.expr.symbols import Table
from grader.expr.tree import Binder, Bound, Name, Node, is_index, is_number, is_op, walk
from grader.extraction.shorthands import subscripted_functions
from grader.lexing.lexemes import Lexeme, joined_text


def is_strained(node: Node, lexemes: Sequence[Lexeme], table: Table, *, is_worked: bool = False) -> bool:
    """After written work, an index that no sum binds is more often a sign of misreading than of a missing sum."""
    nodes = list(walk(node))
    return (
        _is_square(lexemes)
        or _is_count_with_share(lexemes)
        or _is_range(lexemes)
        or _lacks_brackets(lexemes)
        or any(subscripted_functions(lexemes, table))
        or any(map(_is_odd, nodes))
        or ("''" in joined_text(lexemes) and any(is_op(each, TRANSPOSE) for each in nodes))
        or (is_worked and any(isinstance(each, Name) and each.symbol.dummy for each in nodes))
    )


def _is_square(lexemes: Sequence[Lexeme]) -> bool:
    """A kernel of `4 × 4` has the size 4 as well as 16."""
    texts = [each.text for each in lexemes]
    return len(texts) == 3 and texts[1] == "×" and texts[0] == texts[2] and texts[0].isdigit()


def _is_count_with_share(lexemes: Sequence[Lexeme]) -> bool:
    """`2 (20%)` is no product."""
    return [each.text if each.kind != "number" else "" for each in lexemes] == ["", "(", "", "%", ")"]


def _is_range(lexemes: Sequence[Lexeme]) -> bool:
    """As `69-70` is, and `69 - 70` is not."""
    if [each.text if each.kind != "number" else "" for each in lexemes] != ["", "-", ""]:
        return False
    return not (lexemes[1].spaced or lexemes[2].spaced) and float(lexemes[0].text) < float(lexemes[2].text)


def _lacks_brackets(lexemes: Sequence[Lexeme]) -> bool:
    """As `p/1-p` and `log 1-p` do. Nobody divides by 1, or takes its logarithm."""
    texts = [each.text for each in lexemes]
    threes = zip(texts, texts[1:], texts[2:], strict=False)
    return any(before in ("/", "log", "ln") and one == "1" and after in ("+", "-") for before, one, after in threes)


def _is_odd(node: Node) -> bool:
    if is_op(node, ENTRY):
        return any(map(_is_product_of_indices, node.args[1:])) or _has_indices_swapped(node)
    if isinstance(node, Name):
        return any(map(_is_product_of_indices, node.args[: len(node.symbol.over)]))
    if isinstance(node, Binder) and len(node.args) > 2:
        return any(is_op(bound, INDICATOR) for bound in node.args[:2]) or _starts_early(node)
    if is_op(node, NORM):
        # `‖x^2‖` is a slip for `‖x‖^2`.
        return is_op(node.args[0], POWER) and ops.is_vector(node.args[0])
    return is_op(node, PSEUDO_INVERSE) and ops.is_vector(node)


def _is_product_of_indices(index: Node) -> bool:
    """As where `a_{ij}` was read as the entry at i times j."""
    return is_op(index, PRODUCT) and all(map(is_index, index.args))


def _has_indices_swapped(entry: Node) -> bool:
    """As `r_{ki}` has, where k counts the columns of r. The writer's matrix is the transpose of the declared one."""
    array, *indices = entry.args
    ranges = [each.symbol.domain.range if isinstance(each, Name) else None for each in indices]
    return len(indices) == 2 and any(
        own and own.last == other != size
        for own, size, other in zip(ranges, array.shape, array.shape[::-1], strict=True)
    )


def _starts_early(loop: Binder) -> bool:
    """Whether it runs from 0 over a family that starts at 1, as many write who mean all of it."""
    members = (each for each in walk(loop.args[2]) if isinstance(each, Name) and each.symbol.over)
    return is_number(loop.args[0], 0) and any(
        each.args[0] == Bound(loop.variable) and each.symbol.over[0].first == 1 for each in members
    )
