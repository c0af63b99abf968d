"""The table of a problem's symbols, with the options that change how its answers are read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property

from grader.expr.shapes import described, named
from grader.expr.tree import HOLE, SCALAR, Dim, Domain, Node, Range, Shape, Spelling, Symbol
from grader.immutable import immutable
from grader.limits import Limits

__all__ = ["HOLE", "SCALAR", "Dim", "Domain", "Range", "Shape", "Spelling", "Symbol", "Table", "described", "named"]


@immutable
class Table:
    symbols: tuple[Symbol, ...] = ()
    """A later symbol hides an earlier one with the same spelling."""
    namesakes: tuple[tuple[Symbol, Symbol], ...] = ()
    """A symbol and a family that share a letter, as `x` and `x^{(i)}` may. An index tells them apart."""
    lookalikes: tuple[str, ...] = ()
    """Two declared names that nothing in an answer tells apart, such as a plain and a bold x."""
    open: bool = False
    """Whether every other letter, with its subscript, is a real number."""
    calculus: bool = True
    """Whether derivatives may be written."""
    variable: Node | None = None
    """What a bare ∇ differentiates by."""
    growth: bool = False
    """Whether `O(…)` may be written."""
    loose_dot: bool = False
    """Whether `a b^T` is a dot product as well."""
    implies_indices: bool = False
    """Whether a family may lack the index that the question is about."""
    is_lenient: bool = False
    """Whether loose writing is guessed at, as `W_1` for a declared `W^{(1)}` and `r^2` for a vector's `r^T r`."""
    limits: Limits = field(default_factory=Limits)

    def with_symbols(self, symbols: Iterable[Symbol]) -> Table:
        return replace(self, symbols=(*self.symbols, *symbols))

    @cached_property
    def by_first(self) -> dict[str, list[tuple[Spelling, Symbol]]]:
        """Each spelling, by its first letter in lower case."""
        found: dict[str, list[tuple[Spelling, Symbol]]] = {}
        for spelling, symbol in self.by_spelling.items():
            found.setdefault(spelling[0].lower(), []).append((spelling, symbol))
        return found

    @cached_property
    def by_spelling(self) -> dict[Spelling, Symbol]:
        return {spelling: symbol for symbol in self.symbols for spelling in symbol.spellings}

    @cached_property
    def families(self) -> dict[Spelling, dict[int, Symbol]]:
        """By their spelling and their number of indices, as `r_k` and `r_{ik}` are told apart."""
        found: dict[Spelling, dict[int, Symbol]] = {}
        for symbol in self.symbols:
            for spelling in symbol.spellings if symbol.over else ():
                found.setdefault(spelling, {})[len(symbol.over)] = symbol
        return found

    @cached_property
    def has_random(self) -> bool:
        return any(symbol.random for symbol in self.symbols)

    @cached_property
    def has_chance(self) -> bool:
        """Whether there is anything to take a probability or an expectation of, other than a `random vector`."""
        return any(symbol.law or symbol.domain.kind == "distribution" for symbol in self.symbols)

    @cached_property
    def has_complex(self) -> bool:
        return any(symbol.domain.kind == "complex" for symbol in self.symbols)

    @cached_property
    def has_tensors(self) -> bool:
        return any(symbol.is_tensor for symbol in self.symbols)

    @cached_property
    def lengths(self) -> list[Dim]:
        """Those that an axis has, or may have."""
        dims = [dim for symbol in self.symbols for dim in (*symbol.shape, *[symbol] * (symbol.domain.kind == "size"))]
        return [dim for dim in dict.fromkeys(dims) if dim != 1]

    def letter(self, text: str) -> Symbol | None:
        """Also one with primes."""
        return self.by_spelling.get(tuple(text) if text[1:2] == "'" else (text,))
