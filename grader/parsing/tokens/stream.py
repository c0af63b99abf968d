"""The grammar's tokens, and the list that they are written to."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from grader.expr.errors import Span, Unreadable
from grader.expr.symbols import Symbol, Table
from grader.immutable import immutable_with_slots
from grader.lexing.lexemes import Lexeme
from grader.parsing.syntax_faults import SyntaxFault


@immutable_with_slots
class Token:
    type: str
    text: str
    start: int
    spaced: bool = False
    symbol: Symbol | None = None
    word: str = ""
    """The word that a name was typed in; for a function, the command."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + max(len(self.text), 1))


class Stream(ABC):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.tokens: list[Token] = []

    @abstractmethod
    def read(self, lexemes: Sequence[Lexeme]) -> None:
        """Add the tokens of these lexemes."""

    def emit(self, type: str, text: str, lexeme: Lexeme, symbol: Symbol | None = None) -> None:
        self.tokens.append(Token(type, text, lexeme.start, lexeme.spaced, symbol, lexeme.word))

    def group(self, opener: str, lexemes: Sequence[Lexeme], near: Lexeme, *, index: bool = False) -> None:
        if not lexemes:
            raise Unreadable(SyntaxFault.EMPTY_BRACKETS, near.span)
        self.emit("INDEX" if index else "OPEN", opener, near)
        self.read(lexemes)
        self.emit("CLOSE", "", lexemes[-1])
