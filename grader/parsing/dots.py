"""Sums, products and lists that are written with dots.

Two terms are laid over each other. Where they differ there is a *hole*, such as an index or an exponent, which must
run through an arithmetic progression. Anything else is not guessed at.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import log

from grader.expr import operations as ops
from grader.expr.errors import Unreadable
from grader.expr.latex import above, latex
from grader.expr.operators.arrays import DIAGONAL
from grader.expr.operators.basic import ADD, MATRIX_POWER, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.operators.binders import PROD, STACK, SUM
from grader.expr.operators.calculus import SERIES
from grader.expr.operators.functions import FACTORIAL
from grader.expr.operators.sizes import as_size, is_length, size_node
from grader.expr.rewriting import abbreviated
from grader.expr.tree import (
    SCALAR,
    Binder,
    Bound,
    Dim,
    Name,
    Node,
    Number,
    Op,
    Operator,
    Precedence,
    is_op,
    number,
    substituted,
)
from grader.parsing.context import Context
from grader.parsing.tree_faults import TreeFault

_LONGEST_LIST = 100
_Path = tuple[int, ...]
_Holes = dict[_Path, Node]
"""For each place in the model term at which another term differs, what the other has there."""
_Linear = dict[Node | None, Fraction]
"""A sum of multiples of nodes. None stands for the constant."""


def _linear(node: Node) -> _Linear:
    if isinstance(node, Number):
        return {None: node.value}
    if is_op(node, ADD):
        return _combined(*((_linear(each), Fraction(1)) for each in node.args))
    if is_op(node, NEGATIVE):
        return _combined((_linear(node.args[0]), Fraction(-1)))
    if is_op(node, PRODUCT) and len(node.args) == 2 and isinstance(node.args[0], Number):
        return _combined((_linear(node.args[1]), node.args[0].value))
    return {node: Fraction(1)}


def _combined(*parts: tuple[_Linear, Fraction]) -> _Linear:
    total: _Linear = defaultdict(Fraction)
    for linear, factor in parts:
        for key, value in linear.items():
            total[key] += value * factor
    return {key: value for key, value in total.items() if value}


def _gap(later: Node, earlier: Node, step: Fraction = Fraction(1)) -> _Linear:
    return _combined((_linear(later), 1 / step), (_linear(earlier), -1 / step))


def _node(linear: _Linear) -> Node:
    terms = [number(value) if key is None else ops.multiply(number(value), key) for key, value in linear.items()]
    return ops.add(terms or [number(0)])


def _laid_over(term: Node, model: Node, path: _Path = ()) -> _Holes | None:
    """None if the two have no common form."""
    if latex(term) == latex(model):
        return {}
    for parts in _as_parts_of(term, model):
        found = [
            _laid_over(part, own, (*path, at)) for at, (part, own) in enumerate(zip(parts, model.args, strict=True))
        ]
        if None not in found:
            return {place: node for holes in found for place, node in (holes or {}).items()}
    is_count = all(key is None or (isinstance(key, Name | Bound) and not key.args) for key in _gap(model, term))
    return {path: term} if term.shape == model.shape == SCALAR and is_count else None


def _as_parts_of(term: Node, model: Node) -> list[Sequence[Node]]:
    """The ways to write the term with the model's operator, as `x` is `x^1`, and 9 is `3^2`."""
    one = number(1)
    if isinstance(model, Name):
        return [term.args] if isinstance(term, Name) and term.symbol is model.symbol and model.args else []
    if isinstance(model, Binder) and isinstance(term, Binder):
        renamed: dict[Node, Node] = {Bound(term.variable): Bound(model.variable)}
        is_alike = term.op is model.op and len(term.args) == len(model.args)
        return [[substituted(each, renamed) for each in term.args]] if is_alike else []
    if not isinstance(model, Op):
        return []
    is_same = isinstance(term, Op) and term.op is model.op
    ways: list[Sequence[Node]] = [term.args] if is_same and len(term.args) == len(model.args) else []
    if model.op in (POWER, MATRIX_POWER):
        base, exponent = model.args
        ways += [(base, number(0))] * (
            latex(term) in ("1", "I") or (term.shape[0] == term.shape[1] != 1 and not term.args and term != base)
        )
        ways += [(base, one)] * (term == base)
        if isinstance(term, Number) and term.value > 0 and not ways:
            ways += _as_power(term.value, base, exponent)
    if model.op is PRODUCT:
        factors = term.args if is_same else (term,)
        missing = len(model.args) - len(factors)
        ways += [(*factors[:at], *[one] * missing, *factors[at:]) for at in range(len(factors) + 1) if missing > 0]
    ways += [(term, one)] * (model.op is QUOTIENT and not is_same)
    ways += [(term,)] * (model.op is FACTORIAL and latex(term) in ("1", "2"))
    return ways


def _as_power(value: Fraction, base: Node, exponent: Node) -> list[Sequence[Node]]:
    if isinstance(base, Number) and 1 < base.value < 100 and value < 10**9:
        count = round(log(value) / log(base.value))
        return [(base, number(count))] * (base.value**count == value)
    if isinstance(exponent, Number) and exponent.value in range(2, 6) and value < 10**9:
        root = round(float(value) ** (1 / int(exponent.value)))
        return [(number(root), exponent)] * (root**exponent.value == value)
    return []


def _at(node: Node, path: _Path) -> Node:
    return _at(node.args[path[0]], path[1:]) if path else node


def _filled(model: Node, holes: _Holes, path: _Path = ()) -> Node:
    if path in holes or not model.args:
        return holes.get(path, model)
    return replace(model, args=tuple(_filled(each, holes, (*path, at)) for at, each in enumerate(model.args)))


class _Pattern:
    """Term 0 is the last one before the dots."""

    def __init__(self, leading: Sequence[Node], last: Node | None) -> None:
        self._model = last or leading[-1]
        laid = [_laid_over(term, self._model) for term in leading[::-1]]
        places = list((laid[0] if last else laid[1] if laid[1:] else None) or ())
        if not places:
            raise Unreadable(TreeFault.DOTS)
        self._values = self._alike(laid, places)
        # The first terms of a long run may be special, as the 1 of the exponential's series is.
        if not last:
            del self._values[3:]
        self.written = len(self._values)
        """How many of the leading terms have the pattern's form."""
        self._ratios: dict[_Path, Fraction] = {}
        self._steps = {place: self._step(place, has_last=last is not None) for place in places}
        self.count: Node | None = None
        """The number of the last term."""
        if last:
            counts = [_gap(_at(last, place), self._values[0][place], step) for place, step in self._steps.items()]
            if any(each != counts[0] for each in counts) or any(value.denominator != 1 for value in counts[0].values()):
                raise Unreadable(TreeFault.DOTS)
            self.count = _node(counts[0])

    def _alike(self, laid: Sequence[_Holes | None], places: Sequence[_Path]) -> list[_Holes]:
        found = []
        for holes in laid:
            if holes is None or not set(holes) <= set(places):
                break
            found.append({place: holes.get(place, _at(self._model, place)) for place in places})
        return found

    def _step(self, place: _Path, *, has_last: bool) -> Fraction:
        values = [holes[place] for holes in self._values]
        gaps = [_gap(later, earlier) for later, earlier in pairwise(values)]
        if not gaps:
            # One term and the last: it counts by ones, up to a symbol or down from one.
            rest = {value for key, value in _gap(_at(self._model, place), values[0]).items() if key is not None}
            may_skip = isinstance(values[0], Number) and values[0].value != 1
            if not may_skip or {abs(each) for each in rest} <= {1}:
                is_down = max(rest, default=0) < 0 or (not rest and _gap(_at(self._model, place), values[0])[None] < 0)
                return Fraction(-1 if is_down else 1)
        elif all(each == gaps[0] for each in gaps) and set(gaps[0]) == {None}:
            if has_last or gaps[1:] or abs(gaps[0][None]) == 1:
                return gaps[0][None]
        elif not has_last and len(values) > 2 and all(isinstance(each, Number) and each.value for each in values):
            ratios = {_linear(a)[None] / _linear(b)[None] for a, b in pairwise(values)}
            if len(ratios) == 1:
                self._ratios[place] = ratios.pop()
                return Fraction(0)
        raise Unreadable(TreeFault.DOTS)

    def term(self, index: Node) -> Node:
        holes = {
            place: ops.multiply(self._values[0][place], ops.power(number(self._ratios[place]), index))
            if place in self._ratios
            else ops.add([self._values[0][place], ops.multiply(number(step), index)])
            for place, step in self._steps.items()
        }
        return _filled(self._model, holes)


def _continued(operator: Operator, variable: str, count: Node, term: Node, undo: Callable[[Node, Node], Node]) -> Node:
    """Terms 1 to `count`. Where that is below 0, as for `1 + 2 + … + n` at n = 1, written terms are taken back."""
    ends = (number(1), count), (ops.add([count, number(1)]), number(0))
    return undo(*(Binder(operator, variable, (*pair, term), term.shape) for pair in ends))


def _unsigned(node: Node) -> Node:
    return node.args[0] if is_op(node, NEGATIVE) else node


def dotted_sum(context: Context, leading: Sequence[Node], following: Sequence[Node]) -> list[Node]:
    """The terms of a sum with dots between `leading` and `following`. With nothing after them it is a series."""
    pattern, used = _pattern([*map(_unsigned, leading)], [*map(_unsigned, following)])
    index = Bound(context.fresh("k"))
    signs = [is_op(term, NEGATIVE) for term in leading[-pattern.written :]]
    alternates = len(signs) > 1 and all(a != b for a, b in pairwise(signs))
    is_steady = len({*signs, *(is_op(term, NEGATIVE) for term in following[:used])}) == 1
    if not (is_steady or (alternates and not following)):
        raise Unreadable(TreeFault.DOTS)
    term = ops.multiply(ops.power(number(-1), index), pattern.term(index)) if alternates else pattern.term(index)
    if pattern.count is None:
        node: Node = Binder(SERIES, index.name, (number(1), term), term.shape)
    else:
        node = _continued(SUM, index.name, pattern.count, term, ops.difference)
    text = (" - " if signs[-1] else " + ").join(
        [r"\dots", *(above(Precedence.SUM, _unsigned(each)) for each in following[:used])]
    )
    node = abbreviated(text, node)
    return [*leading, ops.negated(node) if signs[-1] else node, *following[used:]]


def _pattern(leading: Sequence[Node], following: Sequence[Node]) -> tuple[_Pattern, int]:
    """Also how many of the following terms it covers: one, since those after it are simply written out."""
    if not leading:
        raise Unreadable(TreeFault.DOTS)
    return _Pattern(leading, following[0] if following else None), len(following[:1])


def dotted_product(context: Context, leading: Sequence[Node], following: Sequence[Node]) -> list[Node]:
    pattern, _ = _pattern(leading, following)
    index = Bound(context.fresh("k"))
    if pattern.count is None or not ops.is_scalar(term := pattern.term(index)):
        raise Unreadable(TreeFault.DOTS)
    # A factor that would be taken back may be 0, so written factors join the pattern instead.
    first = number(1 - pattern.written)
    node = Binder(PROD, index.name, (first, pattern.count, term), SCALAR)
    factors = [*leading[-pattern.written :], None, following[0]]
    text = r" \cdot ".join(r"\dots" if each is None else rf"\left({latex(each)}\right)" for each in factors)
    return [*leading[: -pattern.written], abbreviated(text, node), *following[1:]]


def general_item(context: Context, items: Sequence[Node | None], index: Bound) -> tuple[Dim, Node]:
    """The length of a list in which None stands for dots, and its item at `index`.

    Items that are all the same fill whatever length fits.
    """
    written, cut = [each for each in items if each], items.index(None)
    leading, following = written[:cut], written[cut:]
    if len(written) != len(items) - 1 or not leading or not following:
        raise Unreadable(TreeFault.DOTS)
    if len(set(map(latex, written))) == 1 and context.sizes:
        return context.choices.only(context.sizes, TreeFault.OPEN_SIZE), leading[0]
    patterns = [_Pattern(leading, last) for last in following]
    counts = [pattern.count or number(0) for pattern in patterns]
    lengths = {as_size(ops.add([count, number(len(written) - 1 - at)])) for at, count in enumerate(counts)}
    length = lengths.pop()
    if lengths or length is None or not is_length(length) or patterns[0].written < len(leading):
        raise Unreadable(TreeFault.DOTS)
    if isinstance(length, int) and not len(written) < length <= _LONGEST_LIST:
        raise Unreadable(TreeFault.DOTS)
    return length, patterns[0].term(ops.difference(index, number(len(leading))))


def dotted_list(context: Context, items: Sequence[Node | None]) -> Node:
    """An array with a row for each item or, if the items are columns, a column."""
    length, item = general_item(context, items, index := Bound(context.fresh("k")))
    if 1 not in item.shape:
        raise Unreadable(TreeFault.DOTS)
    rows = Binder(STACK, index.name, (number(1), size_node(length), item), (length, (ops.dims(item.shape) or [1])[0]))
    shown = [latex(each) if each else r"\dots" for each in items]
    if item.shape[0] != 1:
        return abbreviated(rf"\left[{', '.join(shown)}\right]", ops.transposed(rows))
    return abbreviated(r"\begin{pmatrix} " + r" \\ ".join(shown) + r" \end{pmatrix}", rows)


def _diagonal(rows: Sequence[Sequence[Node | None] | None]) -> list[Node | None]:
    """The cells on the diagonal, if all the others are zeros or dots. Else nothing."""
    if any(row and len(row) != len(rows) for row in rows):
        return []
    others = (cell for i, row in enumerate(rows) for j, cell in enumerate(row or ()) if i != j)
    is_diagonal = all(cell is None or ops.is_zero(cell) for cell in others)
    return [row[at] if row else None for at, row in enumerate(rows)] if is_diagonal else []


def dotted_matrix(context: Context, rows: Sequence[Sequence[Node | None] | None]) -> Node:
    """One of numbers, with dots both in its rows and between them."""
    full = [row for row in rows if row]
    if diagonal := _diagonal(rows):
        return DIAGONAL(dotted_list(context, diagonal))
    if len({tuple(each is None for each in row) for row in full}) != 1:
        raise Unreadable(TreeFault.DOTS)
    i, j = Bound(context.fresh("i")), Bound(context.fresh("j"))
    columns = [
        general_item(context, [row and row[at] for row in rows], i) if cell else None  # type: ignore[misc]
        for at, cell in enumerate(full[0])
    ]
    heights = {column[0] for column in columns if column}
    width, entry = general_item(context, [column[1] if column else None for column in columns], j)
    if len(heights) != 1 or not ops.is_scalar(entry):
        raise Unreadable(TreeFault.DOTS)
    height, row = heights.pop(), Binder(STACK, j.name, (number(1), size_node(width), entry), (width, 1))
    node = Binder(STACK, i.name, (number(1), size_node(height), ops.transposed(row)), (height, width))
    lines = (" & ".join(latex(each) if each else r"\dots" for each in row or [None]) for row in rows)
    return abbreviated(r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}", node)
