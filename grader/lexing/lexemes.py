r"""Lexemes, and how to walk them bracket by bracket.

A lexeme is the smallest piece of a text that has a meaning. `\le`, `<=` and `≤` are all the same one.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from grader.expr.errors import Span
from grader.lexing.vocabulary import CLOSERS

Kind = Literal[
    "word", "letter", "number", "mark", "command", "prose", "remark", "break", "span", "begin", "end", "stray"
]
r"""What a lexeme is.

word         a run of Latin letters, which may be prose, one name or a product of several
letter       one letter, such as `θ` or `ŷ`
mark         an operator, a bracket or punctuation
command      a LaTeX command that is no letter and no mark
prose        what cannot be mathematics, such as Chinese or "isn't"
remark       a comment, a tag or an annotation
break        the end of a line or of a row
span         an edge of a formula, such as `$`, a backtick or `\quad`
begin, end   an edge of a matrix or of `cases`
stray        a bracket that has no partner
"""
Keyword = Literal["", "and", "or", "if", "else", "in", "to", "when", "otherwise", "other", "all", "such", "end"]
"""What a word means inside a formula. The parser sees only this, whatever the word's language."""

# What `Lexeme.word` says of a mark.
RANGE = "range"
"""The bracket holds the arguments of Python's `range`."""
EVALUATED = "at"
"""The bracket was written `\\left. … \\right|`, and its subscript gives a variable its value."""
ENTRYWISE = ".*"
"""The `*` is NumPy's, and so no matrix product."""
APPROXIMATE = "≈"
"""The `=` was written as `≈`."""
DEFINITE = "⪰"
"""The inequality was written as `⪰`, `≻`, `⪯` or `≺`, which order matrices by definiteness."""
SIMILAR = "∼"
"""The `∝` was written as `∼`, which also means "is distributed as"."""
BOTH_WAYS = "⇔"
"""The `⇒` was written as `⇔`."""
MINUS_FIRST = "∓"
"""The `±` was written as `∓`."""
BOLD = "bold"
"""The 1 was written in a font, as a vector of ones is."""

INCOMPLETE = "⎕"
"""The mark that takes the place of a command that lacks its argument."""
UNCLEAR_NUMBER = "⍰"
"""The mark that takes the place of a number with two readings. It is a fault only in a formula that is parsed."""

_DEPTHS = dict.fromkeys(CLOSERS, 1) | dict.fromkeys(CLOSERS.values(), -1)
_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(slots=True)
class Lexeme:
    kind: Kind
    text: str
    start: int
    end: int
    spaced: bool = False
    """Whether a space stands before it."""
    maths: bool = False
    """Whether it stands between delimiters such as `$`, and not in `\\text`."""
    word: str = ""
    """For a letter, the word that it was cut from. For a mark, how it was written, where that matters."""
    keyword: Keyword = ""
    is_law: bool = False
    r"""Whether it is surely a distribution's name, as `\mathcal{N}` is, and the `Exp` of `X \sim Exp(1)`."""
    is_aligned: bool = False
    """Whether it follows the `&` of an alignment."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def mark(text: str, near: Lexeme) -> Lexeme:
    """Make a mark that the text does not have. A fault in it points at `near`."""
    return Lexeme("mark", text, near.start, near.end, maths=near.maths)


def span_of(lexemes: Sequence[Lexeme]) -> Span:
    """Return the stretch of the text that holds them all. Rewriting may have changed their order."""
    return Span(min(map(_START, lexemes)), max(map(_END, lexemes)))


def joined_text(lexemes: Sequence[Lexeme]) -> str:
    return "".join(lexeme.text for lexeme in lexemes)


def text_at(lexemes: Sequence[Lexeme], at: int) -> str:
    """Empty past the end."""
    return lexemes[at].text if at < len(lexemes) else ""


def opens(lexeme: Lexeme) -> bool:
    return lexeme.kind == "begin" or (lexeme.kind == "mark" and lexeme.text in CLOSERS)


def closes(lexeme: Lexeme) -> bool:
    return lexeme.kind == "end" or (lexeme.kind == "mark" and _DEPTHS.get(lexeme.text) == -1)


def group_end(lexemes: Sequence[Lexeme], start: int) -> int:
    """Return the index at which the bracket at `start` closes, or `len(lexemes)` if it never does."""
    depth = 0
    for index in range(start, len(lexemes)):
        # Every stage comes through here, so `opens` and `closes` are written out.
        kind = lexemes[index].kind
        if kind == "mark":
            depth += _DEPTHS.get(lexemes[index].text, 0)
        elif kind == "begin":
            depth += 1
        elif kind == "end":
            depth -= 1
        if not depth:
            return index
    return len(lexemes)


def top_level(lexemes: Sequence[Lexeme]) -> Iterator[tuple[int, Lexeme]]:
    """Yield the lexemes outside every bracket, and the outermost opening brackets, each with its index."""
    index, count = 0, len(lexemes)
    while index < count:
        lexeme = lexemes[index]
        yield index, lexeme
        if lexeme.kind == "begin" or (lexeme.kind == "mark" and lexeme.text in CLOSERS):
            index = group_end(lexemes, index)
        index += 1


def split(lexemes: Sequence[Lexeme], marks: Container[str]) -> tuple[list[list[Lexeme]], list[Lexeme]]:
    """Cut at each of `marks` that stands outside every bracket. Return the pieces, and the marks between them."""
    pieces, cuts, start = [], [], 0
    # Most formulas have none of the marks, even inside a bracket.
    for index, lexeme in top_level(lexemes) if [each for each in lexemes if each.text in marks] else ():
        if lexeme.text in marks and lexeme.kind in ("mark", "break"):
            pieces.append(list(lexemes[start:index]))
            cuts.append(lexeme)
            start = index + 1
    return [*pieces, list(lexemes[start:])], cuts


def without_scripts(heads: Sequence[Lexeme]) -> Sequence[Lexeme]:
    """Given a formula's lexemes at its top level, drop the scripts that it ends in."""
    while len(heads) > 1 and heads[-2].text in ("_", "^"):
        heads = heads[:-2]
    return heads
