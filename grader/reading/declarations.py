"""An author's symbols, such as `x^{(i)}: vector d`, become a table."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from grader.expr.errors import NotationError, Unreadable
from grader.expr.laws import FAMILIES
from grader.expr.operators.arrays import IDENTITY
from grader.expr.operators.basic import ADD, PRODUCT
from grader.expr.operators.complex_numbers import IMAGINARY
from grader.expr.operators.sizes import as_size, is_length
from grader.expr.symbols import HOLE, SCALAR, Dim, Domain, Range, Shape, Spelling, Symbol, Table
from grader.expr.tree import Bound, Name, Node, Op, number, walk
from grader.immutable import immutable
from grader.lexing.answers import lex
from grader.lexing.heads import Head, head_of, name_spelling
from grader.lexing.scanner import scan
from grader.lexing.vocabulary import LETTERS
from grader.parsing.parser import parse_definition, parse_formula
from grader.reading.faults import DeclarationFault
from grader.reading.macros import with_macros_expanded
from grader.reading.random_symbols import as_random

_TYPES = (
    "real, positive, nonnegative, nonzero, integer, count, natural, size, index 1..n, dummy 1..n, one of 0, 1, "
    "labels 0, 1, between a, b, strictly between a, b, at least a, integer at least a, vector d, row d, "
    "matrix n, d, random vector d, "
    "tensor B, n, d, positive definite d, positive semidefinite d, symmetric d, diagonal d, orthogonal d, identity d, "
    "unit vector d, distribution K, one-hot K, stochastic n, K, subset n, function, scalar function, "
    "entrywise function, complex, "
    "imaginary unit, event, joint x, y, = formula, and a law such as normal m, v: " + ", ".join(FAMILIES)
)
_LONG_KINDS = (
    "positive definite|positive semidefinite|strictly between|random vector|unit vector|at least|one of|one-hot|"
    "scalar function|entrywise function|imaginary unit|integer at least"
)
_FUNCTIONS: dict[str, Literal["", "scalar", "entrywise"]] = {
    "function": "",
    "scalar function": "scalar",
    "entrywise function": "entrywise",
}
_WEIGHTS = Domain("distribution", low=number(0), strict=True)
_STRUCTURES = {
    "positive definite": Domain("definite"),
    "positive semidefinite": Domain("semidefinite"),
    "symmetric": Domain("symmetric"),
    "diagonal": Domain("diagonal"),
    "orthogonal": Domain("orthogonal"),
    "unit vector": Domain("unit"),
    "subset": Domain("subset"),
    "one-hot": Domain("one-hot"),
    "distribution": _WEIGHTS,
    "stochastic": _WEIGHTS,
}


@immutable
class Declaration:
    """The long form of a symbol's declaration."""

    type: str
    also: Sequence[str] = ()
    """Other spellings."""
    marks: Sequence[str] = ()
    over: Sequence[str] = ()
    """A family's ranges, where its indices are not declared."""
    takes: Sequence[str] = ()
    """The types of a defined function's arguments, where they are not numbers."""


def declare(table: Table, declarations: Mapping[str, Declaration]) -> Table:
    """Return the table with these symbols added. Each declaration may use those before it."""
    own: dict[Symbol, str] = {}
    for written, declaration in declarations.items():
        try:
            symbol = _symbol(written, declaration, table)
        except Unreadable as error:
            raise Unreadable(DeclarationFault.IN_SYMBOL, name=written, cause=error) from error
        same = [each for each in own if each.spellings[0] == symbol.spellings[0] and len(each.over) == len(symbol.over)]
        table = replace(table, lookalikes=(own[same[0]], written)) if same else table
        table, own[symbol] = _with_symbol(table, symbol, own), written
    return table


def _with_symbol(table: Table, symbol: Symbol, beside: Container[Symbol]) -> Table:
    """It hides an earlier one with its spelling, unless the two are namesakes."""
    earlier = next((each for each in reversed(table.symbols) if each.spellings[:1] == symbol.spellings[:1]), None)
    if not earlier:
        return table.with_symbols([symbol])
    pairs = tuple(pair for pair in table.namesakes if earlier not in pair)
    plain, family = (earlier, symbol) if symbol.over else (symbol, earlier)
    are_alike = bool(family.over) and not plain.over and plain.shape == family.shape and not plain.callable
    # A part may declare anew what the problem has. Then `x_j` is an entry of its vector, and `x` a whole family.
    is_new = plain is symbol and (plain.shape == SCALAR or family.style == "^")
    if not (are_alike and (earlier in beside or is_new or plain.domain.kind == "size")):
        return replace(table, symbols=(*table.symbols, symbol), namesakes=pairs)
    others = (each for each in table.symbols if each is not earlier)
    return replace(table, symbols=(*others, family, plain), namesakes=(*pairs, (plain, family)))


def bar(table: Table, names: Sequence[str]) -> Table:
    """Forbid these names in an answer. One that is not declared is added, so that using it is wrong, not unreadable."""
    barred = []
    for name in names:
        known = find(table, name)
        barred.append(replace(known, role="barred") if known else Symbol(name, (_spelling(name),), "barred"))
    return table.with_symbols(barred)


def is_entry(table: Table, name: str) -> bool:
    """Whether it is an entry of a given vector, as `w_j` is in an update of w. An answer may need it."""
    first, *rest = _spelling(name)
    whole, index = table.letter(first), table.letter(rest[-1]) if len(rest) == 2 and rest[0] == "_" else None
    is_given = whole is not None and whole.role == "free" and whole.shape != SCALAR and not whole.over
    return is_given and index is not None and index.domain.kind == "index" and not find(table, name)


def find(table: Table, name: str) -> Symbol | None:
    return table.by_spelling.get(_spelling(name))


@lru_cache(maxsize=1024)
def _spelling(name: str) -> Spelling:
    return name_spelling(scan(name))


@lru_cache(maxsize=1024)
def _head(written: str, index_letters: str | frozenset[str], *, call: bool) -> Head:
    """An assignment's problems declare the same names over and over."""
    return head_of(scan(written), index_letters, call=call)


def _symbol(written: str, declaration: Declaration, table: Table, *, has_indices: bool = True) -> Symbol:
    defined = declaration.type.startswith("=")
    declared = frozenset(spelling[0] for spelling, symbol in table.by_spelling.items() if symbol.domain.kind == "index")
    index_letters = "abcdefghijklmnopqrstuvwxyz" if declaration.over else declared
    head = _head(written, index_letters if has_indices else "", call=defined)
    if declaration.type.strip() in _FUNCTIONS and not head.indices:
        # In `f(u): function` the bracket only shows an argument.
        head = _head(written, index_letters if has_indices else "", call=True)
    if not head.spelling or not head.spelling[0][0].isalpha():
        raise Unreadable(DeclarationFault.NAME_WITHOUT_LETTER)
    ranges = [_range(text, table) for text in declaration.over] or [
        index.domain.range for letter in head.indices if (index := table.letter(letter)) and index.domain.range
    ]
    if len(ranges) != len(head.indices):
        raise Unreadable(DeclarationFault.RANGES_AND_INDICES)
    others = [_head(text, index_letters if ranges else "", call=False).spelling for text in declaration.also]
    symbol = Symbol(
        _name(written, head),
        (head.spelling, *others),
        over=tuple(ranges),
        style=head.style,  # type: ignore[arg-type]
        marks=tuple(mark.strip("()") for mark in declaration.marks),
    )
    if not defined:
        indexed = replace(symbol, parameters=tuple((f"{letter}#", SCALAR) for letter in head.indices))
        return as_random(indexed, *_kind(declaration.type), table) or _typed(symbol, declaration.type, table)
    takes = [_typed(symbol, text, table).shape for text in declaration.takes] or [SCALAR] * len(head.parameters)
    if len(takes) != len(head.parameters):
        raise Unreadable(DeclarationFault.TYPES_AND_PARAMETERS)
    bound = dict(zip((*head.indices, *head.parameters), [SCALAR] * len(ranges) + takes, strict=True))
    scope: dict[str, Node] = {letter: Bound(f"{letter}#", shape) for letter, shape in bound.items()}
    body = parse_definition(lex(with_macros_expanded(declaration.type[1:]), table.limits).lexemes, table, scope)[0]
    is_free = all((index := table.letter(letter)) and not index.dummy for letter in head.indices)
    if head.indices and is_free and not declaration.over and not any(each in scope.values() for each in walk(body)):
        # `u_o: = U y` is about the one index o. As a family, `u_w` would silently mean the same.
        return _symbol(written, declaration, table, has_indices=False)
    parameters = tuple((f"{letter}#", shape) for letter, shape in bound.items())
    return replace(symbol, role="defined", shape=body.shape, body=body, parameters=parameters)


def _name(written: str, head: Head) -> str:
    """The name as it is printed."""
    if HOLE in head.spelling:
        return re.sub(f"(?<=_){head.indices[0]}", HOLE, written)
    if head.parameters:
        written = written.rpartition("(")[0]
    if head.indices:
        written = written.rpartition(head.style)[0]
    if written in LETTERS:
        return f"\\{written}"
    return rf"\operatorname{{{written}}}" if re.fullmatch("[A-Za-z]{2,}", written) else written


def _dim(text: str, table: Table) -> Dim:
    """A whole number, a size, or a sum or a product of those."""
    if text.strip().isdigit():
        return int(text)
    with suppress(NotationError):
        if (dim := as_size(parse_formula(scan(text), table))) is not None:
            return dim
    raise Unreadable(DeclarationFault.NOT_A_SIZE, text=text.strip())


def _length(text: str, table: Table) -> Dim:
    if not is_length(dim := _dim(text, table)):
        raise Unreadable(DeclarationFault.NOT_A_SIZE, text=text.strip())
    return dim


def _range(text: str, table: Table) -> Range:
    first, _, last = text.partition("..")
    if not first.strip() or not last:
        raise Unreadable(DeclarationFault.NOT_A_RANGE, text=text)
    count = find(table, last)
    is_natural = count is not None and count.domain == Domain("integer", low=number(1)) and not count.over
    return Range(_dim(first, table), count if count and is_natural else _dim(last, table))


def _kind(text: str) -> tuple[str, list[str]]:
    """A type's name, and what follows it, cut at the commas that stand outside brackets."""
    match = re.fullmatch(rf"({_LONG_KINDS}|[a-z]+)\s*(.*)", text.strip())
    details = re.split(r",(?![^()\[\]{}]*[)\]}])", match[2]) if match else []
    return match[1] if match else "", [detail for detail in details if detail]


def _typed(symbol: Symbol, text: str, table: Table) -> Symbol:
    kind, details = _kind(text)
    if kind == "tensor" and len(details) in (3, 4) and not symbol.over:
        *leading, rows, columns = (_length(detail, table) for detail in details)
        return replace(symbol, shape=(rows, columns), over=tuple(Range(1, dim) for dim in leading))
    if kind in ("imaginary unit", "complex") and not details and not symbol.over:
        real, imaginary = (Name(Symbol(rf"\{part} {symbol.name}", ()), (), SCALAR) for part in ("Re", "Im"))
        body = ADD(real, PRODUCT(IMAGINARY(), imaginary)) if kind == "complex" else IMAGINARY()
        return replace(symbol, role="defined", body=body, domain=Domain("complex"))
    if shape := _shape(kind, details, table):
        symbol = replace(symbol, shape=shape, random=kind == "random vector")
        if kind == "identity":
            return replace(symbol, role="defined", body=Op(IDENTITY, (), shape))
        return replace(symbol, domain=_STRUCTURES.get(kind, Domain()))
    if kind in _FUNCTIONS and not details:
        return replace(symbol, role="unknown", acts=_FUNCTIONS[kind])
    domain = _domain(kind, details, table)
    place = sum(other.domain.kind == domain.kind for other in table.symbols)
    return replace(symbol, domain=domain, dummy=kind == "dummy", place=place)


def _shape(kind: str, details: Sequence[str], table: Table) -> Shape | None:
    match kind, details:
        case "vector" | "random vector" | "unit vector" | "subset" | "distribution" | "one-hot", [length]:
            return _length(length, table), 1
        case "row", [length]:
            return 1, _length(length, table)
        case "matrix" | "stochastic", [rows, columns]:
            return _length(rows, table), _length(columns, table)
        case _, [side] if kind in _STRUCTURES or kind == "identity":
            return _length(side, table), _length(side, table)
    return None


def _domain(kind: str, details: Sequence[str], table: Table) -> Domain:
    match kind, details:
        case "real" | "nonzero" | "integer" | "size" as plain, []:
            return Domain(plain)
        case "positive" | "nonnegative", []:
            return Domain(low=number(0), strict=kind == "positive")
        case "count" | "natural", []:
            return Domain("integer", low=number(int(kind == "natural")))
        case "integer at least", [least]:
            return Domain("integer", low=parse_formula(scan(least), table))
        case "index" | "dummy", [whole]:
            return Domain("index", range=_range(whole, table))
        case "one of" | "labels", [_, _, *_] if all(re.fullmatch(r"\s*-?\d+\s*", detail) for detail in details):
            return Domain("choice" if kind == "one of" else "labels", choices=tuple(map(int, details)))
        case ("between" | "strictly between", [_, _]) | ("at least", [_]):
            low, *high = (parse_formula(scan(detail), table) for detail in details)
            return Domain(low=low, high=high[0] if high else None, strict=kind == "strictly between")
    raise Unreadable(DeclarationFault.NOT_A_TYPE, types=_TYPES)
