"""Tokens to a syntax tree, by recursive descent. `_Parser` has a method for each rule of this grammar:

    items     choice (COMMA choice)*
    choice    logic [IF logic ELSE choice]
    logic     relation (LOGIC relation)*
    relation  span (RELATION span)*
    span      sum [DOTS sum] | DOTS
    sum       SIGN* term (SIGN+ (term | DOTS [term]))*
    term      factor (factor | TIMES SIGN* (factor | DOTS))*
    factor    primary (POSTFIX | SCRIPT group)*
    primary   NUMBER | FUNCTION | NAME index* | group | PAIR group group | ROOT group | BEGIN row+ CLOSE
    group     OPEN items CLOSE
    index     INDEX items CLOSE
    row       group+ ROW

A term stays a flat run of factors and signs. What is a call, what a product and how far a sum reaches is settled
later, by types.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.expr.errors import Span, Unreadable
from grader.immutable import immutable_with_slots
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens.stream import Token

_STARTS_A_FACTOR = frozenset(["NUMBER", "FUNCTION", "NAME", "OPEN", "PAIR", "ROOT", "BEGIN"])


@immutable_with_slots
class Syntax:
    """A rule of the grammar with its parts, or a token alone, under its type in lower case."""

    rule: str
    token: Token
    """The token that tells its kind or, failing that, its first."""
    parts: tuple[Syntax, ...] = ()
    separators: tuple[str, ...] = ()
    """What stands between a bracket's items: `,`, `;`, `:`, `|` or `‖`."""

    @property
    def text(self) -> str:
        return self.token.text

    @property
    def start(self) -> int:
        return self.token.start

    @property
    def span(self) -> Span:
        return self.token.span

    def walk(self) -> Iterator[Syntax]:
        waiting = [self]
        while waiting:
            yield (syntax := waiting.pop())
            waiting += syntax.parts[::-1]


def peeled(syntax: Syntax) -> tuple[Syntax, list[Syntax]]:
    """A factor's head, and its suffixes from the innermost on."""
    suffixes = []
    while syntax.rule in ("postfix", "script"):
        suffixes.append(syntax)
        syntax = syntax.parts[0]
    return syntax, suffixes[::-1]


def parse(tokens: Sequence[Token]) -> tuple[Syntax, ...]:
    """The items of a list, of which there is usually one."""
    if not tokens:
        raise Unreadable(SyntaxFault.FORMULA_MISSING)
    parser = _Parser(tokens)
    items, _ = parser.items()
    if parser.next:
        raise parser.fault()
    return items


def _joined(rule: str, parts: list[Syntax]) -> Syntax:
    return parts[0] if len(parts) == 1 else Syntax(rule, parts[0].token, tuple(parts))


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._at = 0
        self.next = tokens[0].type
        """The type of the next token. It is empty at the end."""

    def fault(self) -> Unreadable:
        """Why the next token cannot stand where it does."""
        if not self.next:
            return Unreadable(SyntaxFault.ENDS_EARLY, self._tokens[-1].span, last=self._tokens[-1].text)
        found = self._tokens[self._at]
        if found.type == "CLOSE":
            return Unreadable(SyntaxFault.BRACKET_ENDS_EARLY, found.span)
        return Unreadable(SyntaxFault.MISPLACED, found.span, token=found.text)

    def _take(self, kind: str) -> Token:
        if self.next != kind:
            raise self.fault()
        self._at += 1
        self.next = self._tokens[self._at].type if self._at < len(self._tokens) else ""
        return self._tokens[self._at - 1]

    def _leaf(self, kind: str) -> Syntax:
        return Syntax(kind.lower(), self._take(kind))

    def items(self) -> tuple[tuple[Syntax, ...], tuple[str, ...]]:
        """Also what stands between them."""
        items, separators = [self._choice()], []
        while self.next == "COMMA":
            comma = self._take("COMMA")
            separators.append(comma.word or comma.text)
            items.append(self._choice())
        return tuple(items), tuple(separators)

    def _choice(self) -> Syntax:
        parts = [self._logic()]
        if self.next == "IF":
            parts += self._leaf("IF"), self._logic(), self._leaf("ELSE"), self._choice()
        return _joined("choice", parts)

    def _logic(self) -> Syntax:
        parts = [self._relation()]
        while self.next == "LOGIC":
            parts += self._leaf("LOGIC"), self._relation()
        return _joined("logic", parts)

    def _relation(self) -> Syntax:
        parts = [self._span()]
        while self.next == "RELATION":
            parts += self._leaf("RELATION"), self._span()
        return _joined("relation", parts)

    def _span(self) -> Syntax:
        if self.next == "DOTS":
            return self._leaf("DOTS")
        parts = [self._sum()]
        if self.next == "DOTS":
            parts += self._leaf("DOTS"), self._sum()
        return _joined("span", parts)

    def _sum(self) -> Syntax:
        parts: list[Syntax] = []
        while not parts or self.next == "SIGN":
            parts += self._signs()
            parts.append(self._leaf("DOTS") if parts and self.next == "DOTS" else self._term())
            if parts[-1].rule == "dots" and self.next in _STARTS_A_FACTOR:
                # The sign after the dots goes without saying.
                parts += parts[-2], self._term()
        return _joined("sum", parts)

    def _signs(self) -> list[Syntax]:
        signs = []
        while self.next == "SIGN":
            signs.append(self._leaf("SIGN"))
        return signs

    def _term(self) -> Syntax:
        parts = [self._factor()]
        while self.next in _STARTS_A_FACTOR or self.next == "TIMES":
            if self.next == "TIMES":
                parts += self._leaf("TIMES"), *self._signs()
            parts.append(self._leaf("DOTS") if self.next == "DOTS" else self._factor())
        return _joined("term", parts)

    def _factor(self) -> Syntax:
        factor = self._primary()
        while self.next in ("POSTFIX", "SCRIPT"):
            if self.next == "POSTFIX":
                factor = Syntax("postfix", self._take("POSTFIX"), (factor,))
            else:
                factor = Syntax("script", self._take("SCRIPT"), (factor, self._group()))
        return factor

    def _primary(self) -> Syntax:
        kind = self.next
        match kind:
            case "NUMBER" | "FUNCTION":
                return self._leaf(kind)
            case "NAME":
                name, indices = self._take("NAME"), []
                while self.next == "INDEX":
                    indices.append(self._group("index", "INDEX"))
                return Syntax("name", name, tuple(indices))
            case "PAIR":
                return Syntax("pair", self._take("PAIR"), (self._group(), self._group()))
            case "ROOT":
                return Syntax("root", self._take("ROOT"), (self._group(),))
            case "BEGIN":
                begin, rows = self._take("BEGIN"), [self._row()]
                while self.next == "OPEN":
                    rows.append(self._row())
                self._take("CLOSE")
                return Syntax("array", begin, tuple(rows))
        return self._group()

    def _group(self, rule: str = "group", opener: str = "OPEN") -> Syntax:
        group = Syntax(rule, self._take(opener), *self.items())
        self._take("CLOSE")
        return group

    def _row(self) -> Syntax:
        cells = [self._group()]
        while self.next == "OPEN":
            cells.append(self._group())
        self._take("ROW")
        return Syntax("row", cells[0].token, tuple(cells))
