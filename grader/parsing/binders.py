"""Sums, products, maxima and series: the operators that run over an index."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from grader.expr import operations as ops
from grader.expr.averaging import among
from grader.expr.errors import Unreadable
from grader.expr.latex import latex
from grader.expr.operators.arrays import TUPLE
from grader.expr.operators.basic import ADD, NEGATIVE, PRODUCT
from grader.expr.operators.binders import LET, STACK, SUM
from grader.expr.operators.calculus import INFINITY, SERIES
from grader.expr.operators.conditions import AND, CASES, INDICATOR
from grader.expr.operators.piecewise import MAX, MIN
from grader.expr.operators.sizes import as_size, size_node
from grader.expr.symbols import Range
from grader.expr.tree import Binder, Bound, Dim, Name, Node, Op, Operator, is_number, is_op, number, walk
from grader.lexing.sets import INFINITE
from grader.parsing.context import Context
from grader.parsing.runs import rest
from grader.parsing.sum_indices import (
    Index,
    is_index_of,
    is_set_builder,
    is_size,
    only_index,
    read_indices,
    upper_bound,
    uses_letter,
)
from grader.parsing.syntax import Syntax
from grader.parsing.tree_faults import TreeFault

_LONGEST_INFINITY = max(map(len, INFINITE))


def infinite_sign(syntax: Syntax) -> int:
    """1 for ∞, -1 for -∞, and 0 for anything else."""
    if syntax.rule not in ("group", "sum", "term", "name") or len(syntax.parts) > _LONGEST_INFINITY:
        return 0
    inner = [each for each in islice(syntax.walk(), 2 * _LONGEST_INFINITY) if each.rule not in ("group", "sum", "term")]
    names = [each for each in inner if each.rule != "sign"]
    if not names or not all(each.text == "∞" or each.token.word.lower() in INFINITE for each in names):
        return 0
    if sum(each.text == "∞" for each in names) > 1:
        return 0
    return -1 if any(each.text == "-" for each in inner) else 1


def is_infinite(bound: Node) -> bool:
    return INFINITY() in walk(bound)


def end(context: Context, syntax: Syntax) -> Node:
    """A bound, which may be infinite."""
    if sign := infinite_sign(syntax):
        return INFINITY() if sign > 0 else ops.negated(INFINITY())
    return ops.scalar(context.value(syntax), "A bound")


def bound(
    context: Context,
    operator: Operator,
    below: Sequence[Syntax],
    above: Syntax | None,
    body: Callable[[], Node],
    written: Sequence[Syntax],
) -> Node:
    """A sum, product, maximum or minimum. `body` builds its body, once the indices are in scope, from `written`."""
    if above and not below and above.rule == "group" and is_index_of(context, above.parts, written):
        # `\sum^k` runs over k.
        below, above = above.parts, None
    if above and len(below) == 1 and below[0].rule == "number":
        indices = [Index(only_index(context, written), below[0])]
    else:
        indices = read_indices(context, below) if below else [Index(only_index(context, written))]
    if len(below) == 1 and not above and is_size(below[0]) and not uses_letter(written, indices[0].letter):
        # `\sum_N` runs up to N.
        indices = [Index(only_index(context, written, up_to=below[0].token.symbol))]
    if len({index.letter for index in indices}) < len(indices):
        raise Unreadable(TreeFault.REPEATED_INDEX)
    if above and any(index.last for index in indices):
        raise Unreadable(TreeFault.TWO_UPPER_BOUNDS, above.span)
    above = upper_bound(above)

    def nest(remaining: Sequence[Index]) -> Node:
        if not remaining:
            return body()
        index = remaining[0]
        first, last = (end(context, each) if each else None for each in (index.first, index.last or above))
        with context.binding(index.letter) as variable:
            if last and (length := as_size(last)):
                context.written_ranges[variable] = Range(1, length)
            conditions = [context.condition(condition) for condition in index.conditions]
            inner = nest(remaining[1:])
        declared = context.table.letter(index.letter.rstrip("'"))
        labels = context.labels.get(variable) or (declared.domain.choices if declared and not declared.over else ())
        if labels and not (first or last or index.among):
            first, last, *gaps = among(labels, variable)
            conditions += gaps
        if (
            last is None
            and index.has_floor
            and not context.ranges.get(variable)
            and not (declared and declared.domain.range)
        ):
            first, last = end(context, index.conditions[0].parts[2]), INFINITY()
        if values := [context.value(member) for member in index.among]:
            first, last = (extreme(values[0], *values) for extreme in (MIN, MAX))
        if index.is_python and last:
            first, last = _python_bounds(first, last, context.ranges.get(variable, []))
        if first and last and not conditions and _counts_from_zero(context, variable, first, last, inner):
            first, last = number(1), size_node(context.ranges[variable][0].last)
        if first is None or last is None:
            whole = _range(context, index.letter, variable, needed=last is None)
            first, last = first or size_node(whole.first), last or size_node(whole.last)
        if is_infinite(first) or is_infinite(last):
            return _series(operator, variable, first, last, inner, conditions)
        condition = (Op(AND, tuple(conditions)),) if conditions else ()
        args = (first, last, inner, *condition)
        return Binder(operator, variable, args, operator.shape(*args))

    return nest(indices)


def _counts_from_zero(context: Context, variable: str, first: Node, last: Node, body: Node) -> bool:
    """Whether an index that only picks members goes from 0 to n - 1, where the problem numbers them from 1 to n."""
    ranges = context.ranges.get(variable, [])
    if not is_number(first, 0) or len(set(ranges)) != 1 or ranges[0].first != 1:
        return False
    uses = sum(isinstance(each, Bound) and each.name == variable for each in walk(body))
    return uses == len(ranges) and latex(last) == latex(_one_less(size_node(ranges[0].last)))


def _series(operator: Operator, variable: str, first: Node, last: Node, term: Node, conditions: Sequence[Node]) -> Node:
    if operator is not SUM or last != INFINITY() or first == INFINITY():
        raise Unreadable(TreeFault.INFINITE_RANGE)
    if conditions:
        term = CASES(AND(*conditions), term, AND(), ops.broadcast(number(0), term.shape))
    if first != ops.negated(INFINITY()):
        return Binder(SERIES, variable, (first, term), term.shape)
    mirrored = Binder(LET, variable, (ops.negated(Bound(variable)), term), term.shape)
    return ops.add(
        [Binder(SERIES, variable, (number(at), each), term.shape) for at, each in enumerate((term, mirrored))]
    )


def place_of_extreme(
    context: Context, operator: Operator, below: Sequence[Syntax], above: Syntax | None, run: Sequence[Syntax]
) -> Node:
    """The index at which the run is greatest or least."""
    indices = read_indices(context, below)
    if len(indices) != 1:
        raise Unreadable(TreeFault.VARIABLE_NEEDED)

    def pair() -> Node:
        return TUPLE(rest(context, run, 0), context.scope[indices[0].letter])

    return bound(context, operator, below, above, pair, run)


def members(context: Context, group: Syntax) -> Node:
    """The set `\\{i : condition\\}`, as a vector with a 1 for each member."""
    named = group.parts[:1] if is_set_builder(group) else ()
    test = replace(group, parts=group.parts[len(named) :])
    count = bound(context, SUM, named, None, lambda: Op(INDICATOR, (context.condition(test),)), [test])
    first, last = count.args[:2]
    if not isinstance(count, Binder) or first != number(1) or not isinstance(last, Name):
        raise Unreadable(TreeFault.UNCLEAR_MEMBERS)
    return replace(count, op=STACK, shape=(last.symbol, 1))


def escaped_index(earlier: Sequence[Node], term: Node) -> str | None:
    """An index of a sum that ends one of the `earlier` terms, if `term` uses it with no sum of its own."""
    letters = set()
    for node in earlier[-4:]:
        while is_op(node, NEGATIVE, PRODUCT, SUM):
            letters |= {node.variable.partition("#")[0]} if isinstance(node, Binder) else set()
            node = node.args[2 if isinstance(node, Binder) else -1]
    names = (inner.symbol for inner in walk(term) if isinstance(inner, Name)) if letters else ()
    return next((symbol.name for symbol in names if symbol.dummy and symbol.name in letters), None)


def stacked(context: Context, letter: str, entry: Callable[[], Node]) -> Node:
    """The vector of an entry's values, for all values that its use gives the index."""
    with context.binding(letter) as variable:
        body = ops.scalar(entry(), "An entry")
    length = _length(context, letter, variable)
    return Binder(STACK, variable, (number(1), size_node(length), body), (length, 1))


def tabled(context: Context, letters: Sequence[str], entry: Callable[[], Node]) -> Node:
    """The same for the two indices of a matrix."""
    with context.binding(letters[0]) as row, context.binding(letters[1]) as column:
        body = ops.scalar(entry(), "An entry")
    height = _length(context, letters[0], row)
    # In `d_i δ_{ij}` nothing else tells how far j goes.
    width = _length(context, letters[1], column) if context.ranges.get(column) else height
    cells = ops.transposed(Binder(STACK, column, (number(1), size_node(width), body), (width, 1)))
    return Binder(STACK, row, (number(1), size_node(height), cells), (height, width))


def _length(context: Context, letter: str, variable: str) -> Dim:
    whole = _range(context, letter, variable, needed=True)
    if whole.first != 1 or len(set(context.ranges.get(variable, ()))) > 1:
        raise Unreadable(TreeFault.UNCLEAR_RANGE, letter=letter)
    return whole.last


def has_loose_index(context: Context, written: Sequence[Syntax]) -> bool:
    """Whether these factors use an index that only a sum before them can bind."""
    inner = [each for syntax in written for each in syntax.walk()]
    if any(each.rule == "function" and each.text in "∑∏" for each in inner):
        return False
    names = (each.token.symbol for each in inner if each.rule == "name" and each.text not in context.scope)
    return any(symbol and symbol.dummy for symbol in names)


def _python_bounds(start: Node | None, stop: Node, indexed: Sequence[Range]) -> tuple[Node, Node]:
    """The inclusive bounds of a `range`. If it counts from 0 in a family that starts at 1, both move up by one."""
    if (start is not None and not is_number(start, 0)) or not indexed or indexed[0].first != 1:
        return start or number(0), _one_less(stop)
    return number(1), _with_indices_lowered(stop)


def _one_less(node: Node) -> Node:
    if is_op(node, ADD) and is_number(node.args[-1], 1):
        return ops.add(node.args[:-1])
    return ops.add([node, ops.negated(number(1))])


def _with_indices_lowered(node: Node) -> Node:
    """The last value of `range(n)` becomes n. That of `range(i)` becomes i - 1, since i has moved up by one too."""
    has_index = any(
        isinstance(inner, Bound) or (isinstance(inner, Name) and inner.symbol.domain.kind == "index")
        for inner in walk(node)
    )
    return _one_less(node) if has_index else node


def _range(context: Context, letter: str, variable: str, *, needed: bool) -> Range:
    if used := context.ranges.get(variable):
        return used[0]
    symbol = context.table.letter(letter)
    if symbol and symbol.domain.range:
        return symbol.domain.range
    if not needed:
        return Range(1, 1)
    raise Unreadable(TreeFault.UNCLEAR_RANGE, letter=letter)
