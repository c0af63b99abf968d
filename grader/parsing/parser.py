"""The stage's entrance: a formula's lexemes to a typed tree. It knows no prose, and nothing of keys."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.expr.errors import NotationError, PastLimit, Unreadable
from grader.expr.operators.complex_numbers import AS_REAL
from grader.expr.symbols import Shape, Symbol, Table
from grader.expr.tree import Node, depth
from grader.immutable import immutable
from grader.lexing.lexemes import Lexeme
from grader.parsing import shorthand
from grader.parsing.complex_numbers import with_complex_operators
from grader.parsing.readings import best_reading
from grader.parsing.resolve import Resolver
from grader.parsing.syntax import parse
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens.tokenizer import tokenize

_NODES_A_LEVEL = 4
"""Enough nodes, one above another, for one level of brackets."""


def parse_formula(
    lexemes: Sequence[Lexeme], table: Table, scope: dict[str, Node] | None = None, shape: Shape | None = None
) -> Node:
    """`shape` is the one that is asked for. It only settles what the formula leaves open, such as the size of `I`."""
    node, is_complex = parse_definition(lexemes, table, scope, shape)
    return AS_REAL(node) if is_complex else node


def parse_definition(
    lexemes: Sequence[Lexeme], table: Table, scope: dict[str, Node] | None = None, shape: Shape | None = None
) -> tuple[Node, bool]:
    """The tree as other formulas use it, and whether its value may be complex."""
    try:
        node = best_reading(lexemes, table, scope, shape)
    except RecursionError:
        raise PastLimit(SyntaxFault.TOO_DEEP, limit=table.limits.nesting) from None
    if depth(node) > _NODES_A_LEVEL * table.limits.nesting:
        raise PastLimit(SyntaxFault.TOO_DEEP, limit=table.limits.nesting)
    return with_complex_operators(node) if table.has_complex else (node, False)


def parse_condition(lexemes: Sequence[Lexeme], table: Table) -> Node:
    """Parse what may stand in an indicator or a case, such as `a > 0 and b > 0`."""
    return Resolver(table).condition(parse(tokenize(lexemes, table))[0])


@immutable
class Parser:
    """Parses the formulas of one answer, with the names that the answer itself defines."""

    table: Table
    restating: Table | None = None
    """The same with the given names as the student restated them. It is tried first, since that may be done badly."""
    shape: Shape | None = None
    """The one that is asked for, if that is known."""

    @classmethod
    def with_definitions(cls, table: Table, new: Sequence[Symbol], restated: Sequence[Symbol]) -> "Parser":
        table = table.with_symbols(new) if new else table
        return cls(table, table.with_symbols(restated) if restated else None)

    def formula(self, lexemes: Sequence[Lexeme], scope: dict[str, Node] | None = None) -> Node:
        """`scope` says what some letters stand for, in place of the table."""
        if self.restating:
            try:
                return parse_formula(lexemes, self.restating, scope, self.shape)
            except Unreadable:
                pass
        try:
            return parse_formula(lexemes, self.table, scope, self.shape)
        except PastLimit:
            raise
        except Unreadable:
            if not self.table.open:
                with suppress(NotationError):
                    table, counts = replace(self.table, implies_indices=True), shorthand.own_counts(self.table)
                    spelt = shorthand.without_step_marks(shorthand.with_sigma_for_sum(lexemes, table), table)
                    spelt = shorthand.with_sample_index(spelt, table)
                    return parse_formula(spelt, table, counts | (scope or {}), self.shape)
            raise
