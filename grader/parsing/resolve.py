"""The last stage of parsing: the grammar's untyped tree becomes a typed one, with names resolved and shapes checked."""

import itertools
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from grader.expr import operations as ops
from grader.expr.catalogue import applied
from grader.expr.errors import Misfit, NotationError, PastLimit, Unreadable
from grader.expr.operators.arrays import DETERMINANT, TOTAL, norm
from grader.expr.operators.basic import NEGATIVE, PRODUCT
from grader.expr.operators.binders import STACK
from grader.expr.operators.conditions import (
    AND,
    AT_MOST,
    CASES,
    COMPARISONS,
    CONNECTIVES,
    EQUAL,
    INDICATOR,
    LESS,
    MEMBER,
    NOT,
    OR,
)
from grader.expr.operators.functions import BINOMIAL, ROOT, SQRT
from grader.expr.operators.piecewise import ABS, CEILING, FLOOR
from grader.expr.symbols import SCALAR, Symbol, Table
from grader.expr.tree import Name, Node, Number, Op, is_op, number, reached
from grader.lexing.lexemes import Lexeme
from grader.parsing import arrays, axes, binders, calculus, dots, names, terms
from grader.parsing.context import Context
from grader.parsing.evaluation_bars import evaluated
from grader.parsing.runs import factors_of
from grader.parsing.scripts import scripted
from grader.parsing.sum_indices import bare_name, is_set_builder
from grader.parsing.syntax import Syntax, parse, peeled
from grader.parsing.tokens.tokenizer import tokenize
from grader.parsing.tree_faults import TreeFault

_HAVE_ROOTS = ("definite", "semidefinite", "diagonal")


class Resolver(Context):
    def __init__(self, table: Table, scope: dict[str, Node] | None = None) -> None:
        super().__init__(table, scope)
        self._expanding: list[Symbol] = []
        self._expanded = 0

    def read(self, lexemes: Sequence[Lexeme]) -> Node:
        """A value. Several, with commas between, are a tuple."""
        return self.listed(parse(tokenize(lexemes, self.table)))

    def listed(self, items: Sequence[Syntax]) -> Node:
        if len(items) == 1 and binders.infinite_sign(items[0]):
            raise Misfit(TreeFault.NOT_FINITE, items[0].span)
        if self.table.has_tensors and len(items) == 1 and axes.is_of_tensors(items[0]):
            return axes.of_tensors(self, items[0])
        return self.value(items[0]) if len(items) == 1 else ops.listed([self.value(item) for item in items])

    def value(self, syntax: Syntax) -> Node:
        try:
            match syntax.rule:
                case "sum":
                    return self._sum(calculus.with_bodies_extended(self, syntax.parts))
                case "choice":
                    yes, _, condition, _, no = syntax.parts
                    return self._cases([(yes, condition), (no,)])
                case "relation" | "logic":
                    raise Unreadable(TreeFault.CONDITION_AS_VALUE)
                case "span" if syntax.parts[0].rule != "number" and "sum" not in [each.rule for each in syntax.parts]:
                    return terms.term(self, [factor for part in syntax.parts for factor in factors_of(part)])
                case "span" | "dots":
                    raise Unreadable(TreeFault.DOTS)
            return terms.term(self, syntax.parts if syntax.rule == "term" else [syntax])
        except NotationError as error:
            error.locate(syntax.span)
            raise

    def condition(self, syntax: Syntax) -> Node:
        if syntax.rule == "group":
            return Op(AND, tuple(self.condition(item) for item in syntax.parts))
        if syntax.rule not in ("logic", "relation"):
            raise Unreadable(TreeFault.CONDITION_NEEDED, syntax.span)
        operands, signs = syntax.parts[::2], [sign.text for sign in syntax.parts[1::2]]
        if syntax.rule == "logic":
            if len(set(signs)) > 1:
                raise Unreadable(TreeFault.MIXED_LOGIC, syntax.span)
            return Op(CONNECTIVES[signs[0]], tuple(self.condition(operand) for operand in operands))
        links = [self._link(*link) for link in zip(operands, signs, operands[1:], strict=False)]
        return links[0] if len(links) == 1 else Op(AND, tuple(links))

    def factor(self, syntax: Syntax) -> Node:
        if (letter := bare_name(syntax)) in self.scope:
            return self.scope[letter]
        head, suffixes = peeled(syntax)
        if head.rule == "group" and head.text in ("‖", "|"):
            order = next((suffix for suffix in suffixes[:2] if suffix.text in "_∗"), None)
            return scripted(
                self, self._between_bars(head, order), [suffix for suffix in suffixes if suffix is not order]
            )
        if head.text == "⟨" and suffixes and [each.text for each in suffixes[0].walk()][-1] == "F":
            suffixes = suffixes[1:]
        if head.text == "⟨" and suffixes and suffixes[0].text == "_" and len(head.parts) == 2:
            left, right = map(self.value, head.parts)
            if ops.is_vector(right) and (metric := self._metric(suffixes[0].parts[1].parts[0], right)):
                return scripted(self, ops.dot(left, ops.multiply(metric, right)), suffixes[1:])
        if head.rule == "group" and suffixes and (node := evaluated(self, head, suffixes)):
            return node
        return scripted(self, self._primary(head), suffixes)

    def _sum(self, parts: Sequence[Syntax]) -> Node:
        found: list[Node] = []
        cuts: list[int] = []
        negative = False
        for part in parts:
            if part.rule == "sign":
                negative ^= part.text == "-"
            elif part.rule == "dots":
                negative, cuts = False, [*cuts, len(found)]
            else:
                if found and part.rule == "term" and any(each.token.word == "mod" for each in part.parts):
                    raise Unreadable(TreeFault.REMAINDER_REACH, part.span)
                node = self.value(part)
                if letter := binders.escaped_index(found, node):
                    raise Unreadable(TreeFault.ESCAPED_INDEX, part.span, letter=letter)
                found.append(ops.negated(node) if negative else node)
                negative = False
        # In `0 a_1 + … + b + … + 0 a_n` the dots stand for more zeros.
        is_padded = len(cuts) == 2 and 0 < cuts[0] < cuts[1] < len(found)
        is_padded = is_padded and all(map(_has_zero, (*found[: cuts[0]], *found[cuts[1] :])))
        for cut in cuts[::-1] if not is_padded else ():
            found = dots.dotted_sum(self, found[:cut], found[cut:])
        return ops.add(ops.with_numbers_spread(found))

    def _link(self, left: Syntax, sign: str, right: Syntax) -> Node:
        if sign in "∼→":
            raise Unreadable(TreeFault.CONDITION_NEEDED, left.span)
        if sign in COMPARISONS and (gap := binders.infinite_sign(left) - binders.infinite_sign(right)):
            return Op(COMPARISONS[sign], (number(gap), number(0)))
        value = ops.scalar(self.value(left), "What is compared")
        if sign not in "∈∉":
            return Op(COMPARISONS[sign], (value, ops.scalar(self.value(right), "What is compared")))
        if right.rule == "group" and right.text in ("⦃", "{") and not is_set_builder(right):
            inside = Op(OR, tuple(Op(EQUAL, (value, ops.scalar(self.value(item), "A member"))) for item in right.parts))
        elif right.rule == "group" and right.text in "[(" and len(right.parts) == 2:
            low, high = (binders.end(self, item) for item in right.parts)
            order = AT_MOST if right.text == "[" else LESS
            inside = Op(
                AND,
                tuple(
                    Op(order, pair) for pair in ((low, value), (value, high)) if not any(map(binders.is_infinite, pair))
                ),
            )
        elif _is_set(members := self.value(right)):
            inside = Op(MEMBER, (self.entry(members, [value]),))
        else:
            raise Unreadable(TreeFault.NOT_A_SET, right.span)
        return inside if sign == "∈" else Op(NOT, (inside,))

    def _primary(self, syntax: Syntax) -> Node:
        match syntax.rule, syntax.text:
            case "number", _:
                return self._number(syntax.text)
            case "name", _:
                return names.named(self, syntax)
            case "dots", _:
                raise Unreadable(TreeFault.DOTS, syntax.span)
            case "root", _:
                under = self.value(syntax.parts[0])
                if under.shape[0] == under.shape[1] != 1:
                    if not any(isinstance(a, Name) and a.symbol.domain.kind in _HAVE_ROOTS for a in reached(under)):
                        raise Unreadable(TreeFault.MATRIX_ROOT)
                    return ops.power(under, number(Fraction(1, 2)))
                return SQRT(under)
            case "pair", kind:
                first, second = (self.value(part) for part in syntax.parts)
                if kind == "root":
                    return ROOT(second, first)
                return ops.divide(first, second) if kind == "frac" else BINOMIAL(first, second)
            case "array", "cases":
                return self._cases([row.parts for row in syntax.parts])
            case "array", kind:
                node = arrays.matrix(self, [row.parts for row in syntax.parts])
                return DETERMINANT(node) if kind == "vmatrix" else node
        return self._group(syntax)

    def _number(self, text: str) -> Node:
        digits, _, exponent = text.lower().partition("e")
        most = self.table.limits.number_digits
        if len(exponent) > 9 or len(digits) + abs(int(exponent or 0)) > most + 1:
            raise PastLimit(TreeFault.LONG_NUMBER, most=f"{most:,}")
        return Number(Fraction(Decimal(text)), text)

    def _group(self, group: Syntax) -> Node:
        if group.parts[0].rule in ("relation", "logic"):
            is_one = len(group.parts) == 1
            return (is_one and arrays.mask(self, group.parts[0])) or Op(INDICATOR, (self.condition(group),))
        if is_set_builder(group):
            return binders.members(self, group)
        if group.text in ("[", "(") and group.parts[1:] and set(group.separators) == {","}:
            return arrays.bracketed_list(self, group.parts, may_be_product=group.text == "(")
        items = [self.value(item) for item in group.parts]
        if group.text == "⟨":
            if len(items) > 2 and all(map(ops.is_scalar, items)):
                return ops.listed(items)
            if len(items) != 2:
                raise Unreadable(TreeFault.INNER_PRODUCT)
            if 1 not in items[0].shape and items[0].shape == items[1].shape:
                return TOTAL(ops.hadamard(*items))
            # Some write a vector of numbers so.
            is_vector = not self.table.open and all(map(ops.is_scalar, items))
            return ops.listed(items) if is_vector else ops.dot(*items)
        if group.text in ("⌊", "⌈"):
            return applied(FLOOR if group.text == "⌊" else CEILING, items)
        return items[0] if len(items) == 1 else ops.listed(items)

    def _between_bars(self, group: Syntax, order: Syntax | None) -> Node:
        """Bars mean an absolute value, a norm, a determinant or a set's size, by what stands between them."""
        if len(group.parts) > 1:
            raise Unreadable(TreeFault.LIST_IN_BARS)
        self.is_adding_up = group.text == "‖" and group.parts[0].rule == "name"
        inside = self.value(group.parts[0])
        self.is_adding_up = False
        is_open = not order and group.text == "|" and ops.is_vector(inside) and not _is_set(inside)
        if is_open and self.choices.preferred([False, True]):
            return ABS(inside)
        if order and order.text == "∗":
            return norm(inside, "*")
        if order or group.text == "‖" or (ops.is_vector(inside) and not _is_set(inside)):
            script = order.parts[1].parts[0] if order else None
            if script and ops.is_vector(inside) and (metric := self._metric(script, inside)):
                return SQRT(ops.dot(inside, ops.multiply(metric, inside)))
            return norm(inside, "" if script is None else _order_of_norm(script))
        return (TOTAL if _is_set(inside) else ABS if ops.is_scalar(inside) else DETERMINANT)(inside)

    def _metric(self, script: Syntax, vector: Node) -> Node | None:
        """The matrix A of `‖x‖_A`, which is the root of `xᵀ A x`."""
        symbols = [each.token.symbol for each in script.walk() if each.rule == "name"]
        size = vector.shape[0]
        if not symbols or not symbols[0] or symbols[0].shape != (size, size) or size == 1:
            return None
        metric = self.value(script)
        return metric if metric.shape == (size, size) else None

    def _cases(self, rows: Sequence[Sequence[Syntax]]) -> Node:
        # `otherwise` is tried last, wherever it is written.
        rows = sorted(rows, key=len, reverse=True)
        values = [self.value(row[0]) for row in rows]
        shape = next((each.shape for each in values if not ops.is_zero(each)), SCALAR)
        values = [ops.broadcast(each, shape) if ops.is_zero(each) else each for each in values]
        conditions = [self.condition(row[1]) if len(row) > 1 else Op(AND, ()) for row in rows]
        return CASES(*itertools.chain(*zip(conditions, values, strict=True)))

    def expansion(self, macro: Symbol, values: Sequence[Node]) -> Node:
        if macro in self._expanding:
            raise Unreadable(TreeFault.CIRCULAR_DEFINITION, name=macro.name)
        if len(values) != len(macro.parameters):
            raise Unreadable(TreeFault.DEFINITION_ARGUMENTS, name=macro.name)
        self._expanded += len(macro.source)
        if self._expanded > self.table.limits.answer_characters:
            raise PastLimit(TreeFault.LONG_EXPANSION)
        outer = self.scope
        self.scope = outer | {name: value for (name, _), value in zip(macro.parameters, values, strict=True)}
        self._expanding.append(macro)
        node = self.read(macro.source)
        self._expanding.pop()
        self.scope = outer
        return node


def _has_zero(term: Node) -> bool:
    if is_op(term, NEGATIVE, PRODUCT):
        return any(map(_has_zero, term.args))
    return ops.is_zero(term)


def _order_of_norm(script: Syntax) -> str:
    """Also as `L2` and `ℓ_2`."""
    written = "".join(each.text for each in script.walk() if not each.parts)
    if written[1:] and written[0] in "Llℓ":
        return written[1:]
    return "".join(each.text for each in factors_of(script) if not each.parts) or "?"


def _is_set(node: Node) -> bool:
    if is_op(node, STACK):
        return is_op(node.args[2], INDICATOR)
    return isinstance(node, Name) and node.symbol.domain.kind == "subset"
