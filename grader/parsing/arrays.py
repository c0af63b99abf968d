"""Arrays that are written out or filled: lists, blocks, masks, and a `\\mathbf{1}` or an `I` of whatever size fits."""

from collections.abc import Sequence

from grader.expr import operations as ops
from grader.expr.errors import Unreadable
from grader.expr.operators.arrays import ARRAY, BROADCAST, IDENTITY, TUPLE
from grader.expr.operators.blocks import ABOVE, BESIDE, COLUMN, MASKS, ONES
from grader.expr.operators.conditions import AND, CASES, COMPARISONS, INDICATOR
from grader.expr.operators.sizes import as_size, is_length
from grader.expr.tree import Dim, Node, Op, Range, is_op, number
from grader.lexing.lexemes import BOLD
from grader.parsing import dots
from grader.parsing.context import Context
from grader.parsing.runs import Run, arguments_at, factors_of
from grader.parsing.scripts import scripted
from grader.parsing.slices import either_way
from grader.parsing.syntax import Syntax
from grader.parsing.tree_faults import TreeFault

_LONGEST = 40


def filler(context: Context, head: Syntax, suffixes: Sequence[Syntax], *, after_array: bool) -> Node | None:
    """The ones or the identity that a factor stands for, if it does. A plain 1 does in `1^T x` and in `A 1`."""
    if head.rule == "number" and head.text == "1" and context.has_ones:
        is_scripted = bool(suffixes) and (suffixes[0].text == "_" or _is_transpose(suffixes[0]))
        is_ones = head.token.word == BOLD or is_scripted or after_array
        return _sized(context, suffixes, is_identity=False) if is_ones else None
    if head.rule == "name" and head.text == "e" and not (head.token.symbol or "e" in context.scope):
        return _basis_vector(context, suffixes) if context.table.is_lenient and suffixes else None
    is_identity = head.rule == "name" and head.text == "I" and not (head.token.symbol or "I" in context.scope)
    return _sized(context, suffixes, is_identity=True) if is_identity and not context.table.open else None


def _basis_vector(context: Context, suffixes: Sequence[Syntax]) -> Node | None:
    """`e_i` is a column of the identity. That is a guess, since it may also be an error or an eigenvector."""
    below, *others = suffixes
    if below.text != "_" or not context.sizes:
        return None
    size = context.choices.only(context.sizes, TreeFault.OPEN_SIZE)
    index = ops.scalar(context.value(below.parts[1]), "An index")
    context.note_range(index, Range(1, size))
    return scripted(context, COLUMN(Op(IDENTITY, (), (size, size)), index), others)


def _is_transpose(suffix: Syntax) -> bool:
    return suffix.text == "^" and [part.text for part in suffix.parts[1].parts] in (["T"], ["⊤"])


def _sized(context: Context, suffixes: Sequence[Syntax], *, is_identity: bool) -> Node | None:
    below = next((suffix for suffix in suffixes[:2] if suffix.text == "_"), None)
    if below is None and not context.sizes:
        return None
    rows, *columns = (
        _written_size(context, below.parts[1]) if below else [context.choices.only(context.sizes, TreeFault.OPEN_SIZE)]
    )
    if is_identity and columns not in ([], [rows]):
        raise Unreadable(TreeFault.NOT_A_LENGTH)
    node = Op(IDENTITY, (), (rows, rows)) if is_identity and rows != 1 else ones(rows, *columns)
    return scripted(context, node, [suffix for suffix in suffixes if suffix is not below])


def _written_size(context: Context, group: Syntax) -> list[Dim]:
    """For `n`, `n × d` and `n, d`."""
    sides = group.parts
    if len(sides) == 1 and sides[0].rule == "group":
        return _written_size(context, sides[0])
    if len(sides) == 1 and [each.text for each in factors_of(sides[0])][1:-1] in (["×"], ["x"], ["*"]):
        sides = sides[0].parts[::2]
    if len(sides) > 2:
        raise Unreadable(TreeFault.NOT_A_LENGTH, group.span)
    return [length(context.value(side)) for side in sides]


def length(node: Node) -> Dim:
    dim = as_size(node)
    if dim is None or not is_length(dim) or (isinstance(dim, int) and dim > _LONGEST):
        raise Unreadable(TreeFault.NOT_A_LENGTH)
    return dim


def ones(rows: Dim, columns: Dim = 1) -> Node:
    if rows == columns == 1:
        return number(1)
    if columns == 1:
        return Op(ONES, (), (rows, 1))
    return ops.as_row(ones(columns)) if rows == 1 else ops.multiply(ones(rows), ops.as_row(ones(columns)))


def blocks(rows: Sequence[Sequence[Node]]) -> Node:
    """A matrix whose entries may be arrays."""
    if all(ops.is_scalar(cell) for row in rows for cell in row):
        return ops.array(rows)

    def sized(row: Sequence[Node], at: int) -> Node:
        column = [each[at] for each in rows if len(each) == len(row)]
        height, width = (
            next((cell.shape[axis] for cell in line if not ops.is_zero(cell)), 1)
            for axis, line in enumerate((row, column))
        )
        is_block = ops.is_zero(row[at]) and (height, width) != (1, 1)
        return Op(BROADCAST, (row[at],), (height, width)) if is_block else row[at]

    lines = [BESIDE(*(sized(row, at) for at in range(len(row)))) if row[1:] else sized(row, 0) for row in rows]
    return ABOVE(*lines) if lines[1:] else lines[0]


def matrix(context: Context, rows: Sequence[Sequence[Syntax]]) -> Node:
    """One with dots in its rows, between its rows, or both."""
    if not any(_is_dots(cell) for row in rows for cell in row):
        return blocks([[context.value(cell) for cell in row] for row in rows])

    cells = [None if all(map(_is_dots, row)) else _items(context, row) for row in rows]
    if None in cells and any(row and None in row for row in cells):
        return dots.dotted_matrix(context, cells)

    def line(row: Sequence[Node | None]) -> Node:
        if None not in row:
            return blocks([[each for each in row if each]])
        node = dots.dotted_list(context, row)
        return ops.as_row(node) if ops.is_vector(node) else node

    lines = [line(row) if row else None for row in cells]
    if None not in lines:
        return blocks([[each] for each in lines if each])
    if any(each and each.shape[0] != 1 for each in lines):
        raise Unreadable(TreeFault.DOTS)
    return dots.dotted_list(context, lines)


def _is_dots(syntax: Syntax) -> bool:
    return syntax.rule == "dots" or (syntax.rule == "group" and len(syntax.parts) == 1 and _is_dots(syntax.parts[0]))


def _items(context: Context, parts: Sequence[Syntax]) -> list[Node | None]:
    return [None if _is_dots(each) else context.value(each) for each in parts]


def arguments(context: Context, group: Syntax) -> list[Node]:
    """Those of a call. With dots among them they are one vector, as in `max(x_1, …, x_n)`."""
    items = _items(context, group.parts)
    return [dots.dotted_list(context, items)] if None in items else [each for each in items if each]


def mask(context: Context, relation: Syntax) -> Node | None:
    """The entries at which one comparison of arrays holds. None for a condition on numbers."""
    if relation.rule != "relation" or len(relation.parts) != 3 or relation.parts[1].text not in MASKS:
        return None
    sides = [context.value(side) for side in relation.parts[::2]]
    sign = relation.parts[1].text
    return INDICATOR(COMPARISONS[sign](*sides)) if all(map(ops.is_scalar, sides)) else MASKS[sign](*ops.alike(*sides))


def where(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """NumPy's `where(condition, a, b)`."""
    group, suffixes = arguments_at(run, at + 1)
    if len(group.parts) != 3 or not (test := mask(context, group.parts[0])):
        raise Unreadable(TreeFault.CONDITION_NEEDED, group.span)
    yes, no = (context.value(each) for each in group.parts[1:])
    if all(map(ops.is_scalar, (test, yes, no))):
        return scripted(context, CASES(test.args[0], yes, AND(), no), suffixes), at + 2
    test, yes, no = ops.alike(test, yes, no)
    return scripted(context, ops.add([no, ops.hadamard(test, ops.difference(yes, no))]), suffixes), at + 2


def concatenated(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """`concatenate`, `hstack` and `vstack`. Only the last makes rows of vectors."""
    group, suffixes = arguments_at(run, at + 1)
    if len(group.parts) != 1 or group.parts[0].rule != "group":
        raise Unreadable(TreeFault.AXIS, group.span)
    items = [context.value(each) for each in group.parts[0].parts]
    if run[at].text == "vstack":
        node = blocks([[ops.as_row(each) if ops.is_vector(each) else each] for each in items])
    elif run[at].text == "hstack" and any(1 not in each.shape for each in items):
        node = blocks([items])
    else:
        node = blocks([[each] for each in items])
    return scripted(context, node, suffixes), at + 2


def bracketed_list(context: Context, parts: Sequence[Syntax], *, may_be_product: bool) -> Node:
    """`[a, b]`. Arrays in it stand side by side or, if that does not fit, one above another."""
    if any(each.rule == "dots" for each in parts):
        node = dots.dotted_list(context, _items(context, parts))
        return either_way(context.choices, node) if ops.is_vector(node) else node
    items = [context.value(each) for each in parts]
    if all(ops.is_scalar(item) or is_op(item, TUPLE, ARRAY) for item in items):
        return ops.listed(items)
    is_pair = may_be_product and len(items) == 2 and ops.is_vector(items[0]) and items[0].shape == items[1].shape
    if is_pair and context.choices.preferred([False, True]):
        # Some write an inner product so.
        return ops.dot(*items)
    is_beside = len({item.shape[0] for item in items}) == 1
    is_above = len({item.shape[1] for item in items}) == 1
    if not (is_beside or is_above):
        return ops.listed(items)
    if is_beside and is_above:
        is_beside = context.choices.preferred([True, False])
    return blocks([items] if is_beside else [[item] for item in items])
