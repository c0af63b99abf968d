"""What extraction makes of a text: a document of statements.

In "So the loss is $L = a + b = 3$ if $a > 0$.", the first statement has the words `so the loss is` before it, the
label `L`, the chain `L`, `a + b`, `3`, and the second statement as its condition.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.expr.errors import Span, Unreadable
from grader.expr.symbols import Spelling, Symbol
from grader.extraction.wording import Sentence, Wording
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.heads import head_of, is_bare_name
from grader.lexing.lexemes import Lexeme, span_of, split
from grader.lexing.vocabulary import RELATIONS

Words = tuple[str, ...]
"""Words in lower case, and punctuation. A run of Chinese is the English word that plays its role, if there is one."""

_MOST_ENTRIES = 10


@immutable
class Chain:
    """`a = b ≤ c` has three members and two signs. A lone formula has one member, and a member may be empty."""

    members: Sequence[Sequence[Lexeme]]
    signs: Sequence[Lexeme]


@dataclass(frozen=True, eq=False)
class Statement:
    """One formula or chain, with the words between it and its neighbours."""

    lexemes: Sequence[Lexeme]
    before: Words = ()
    after: Words = ()
    inline: bool = False
    """Whether words stand before it on its line."""
    condition: Statement | None = field(default=None, repr=False)
    """The next statement, if that is a relation and only "if" or "when" stands between them."""
    parts: tuple[Statement, ...] = field(default=(), repr=False)
    """For a value by cases, the statements that it was put together from."""

    @cached_property
    def span(self) -> Span:
        return span_of(self.lexemes)

    @property
    def is_supposed(self) -> bool:
        """Whether it is an aside within a sentence, and not one that has a line of its own."""
        return self.is_aside and self.inline

    @cached_property
    def chain(self) -> Chain:
        return Chain(*split(self.lexemes, RELATIONS))

    @cached_property
    def label(self) -> Spelling | None:
        """The name before its first sign, if it starts as `f(x) = …` does."""
        members, signs = self.chain.members, self.chain.signs
        if not (signs and signs[0].text == "=" and is_bare_name(members[0])):
            return None
        try:
            return head_of(members[0], "", call=True).spelling
        except Unreadable:
            return None

    @cached_property
    def clause(self) -> Words:
        """The words before it, from the start of its own clause."""
        return last_clause(self.before)

    @cached_property
    def is_aside(self) -> bool:
        """Whether it is brought in as a reason, a definition or a condition, as after "since"."""
        # In "Recall = 0.5" the word is a label.
        return sets_aside(self.clause) and self.lexemes[0].text != "="

    @property
    def has_relation(self) -> bool:
        return bool(self.chain.signs)

    @cached_property
    def is_name(self) -> bool:
        return is_bare_name(self.lexemes) and not _is_product(self.lexemes)

    @property
    def only_names_entries(self) -> bool:
        """As `w = (w_1, w_2)` does."""
        if not self.label or len(self.label) != 1 or len(self.chain.members) != 2:
            return False
        texts = (each.text for each in self.chain.members[1] if each.kind not in ("begin", "end", "break"))
        entries = "".join(text for text in texts if text not in "()[]{},;&^T⊤")
        return entries in (_numbered(self.label[0], count) for count in range(2, _MOST_ENTRIES))

    @property
    def is_listed(self) -> bool:
        """Whether only a comma or a semicolon parts it from the statement before."""
        return self.before == (",",)

    @property
    def is_alternative(self) -> bool:
        """Whether a word such as "or" stands between it and the statement before."""
        return words.hedge.among(self.before)

    @property
    def equals_zero(self) -> bool:
        return [lexeme.text for lexeme in self.lexemes[-2:]] == ["=", "0"]

    @property
    def previous_word(self) -> str:
        return self.before[-1] if self.before else ""

    @property
    def next_word(self) -> str:
        return self.after[0] if self.after else ""

    def has_sign(self, signs: str) -> bool:
        return any(sign.text in signs for sign in self.chain.signs)


@immutable
class Definitions:
    """The names that a student defines, as in "where $u = x + 1$". Their bodies are parsed where they are used."""

    statements: Sequence[Statement] = ()
    new: Sequence[Symbol] = ()
    restated: Sequence[Symbol] = ()
    """Those that the problem has defined already."""


@immutable
class Document:
    text: str
    statements: Sequence[Statement]
    """In their order, without the definitions."""
    definitions: Definitions
    boxes: Sequence[Span] = ()
    has_delimiters: bool = False
    """Whether any mathematics is marked as such, as by `$`."""
    units: Mapping[int, str] = field(default_factory=dict)
    """The text of each unit, by where its lexeme starts."""
    common_unit: str = ""
    """A unit that is named once for all, as in "Memory (MB): 56"."""

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text, (each.span for each in (*self.statements, *self.definitions.statements)))

    @cached_property
    def has_words(self) -> bool:
        return any(len(word) > 1 for word in self.wording.words)

    def sentence(self, statement: Statement) -> Sentence:
        return self.wording.sentence(statement.span)

    def before(self, statement: Statement) -> Statement | None:
        return next((each for each in reversed(self.statements) if each.span < statement.span), None)

    def is_boxed(self, lexemes: Sequence[Lexeme]) -> bool:
        return bool(self.boxes) and any(lexeme.start in self._boxed for lexeme in lexemes)

    @cached_property
    def _boxed(self) -> frozenset[int]:
        return frozenset(offset for box in self.boxes for offset in range(*box))


def _is_product(lexemes: Sequence[Lexeme]) -> bool:
    """As `a(1 - b)` and `n(n + 1)` are, which look like a function and its argument."""
    head, *call = (each.text for each in lexemes[:4])
    return len(head) == 1 and call[:1] == ["("] and call[1:2] in (["1"], [head]) and call[2:] in (["-"], ["+"])


def last_clause(before: Sequence[str]) -> Words:
    start = max((index + 1 for index, word in enumerate(before[:-1]) if word in (".", ";", ",")), default=0)
    # A sentence that has ended says nothing of the next formula.
    return () if before[-1:] and before[-1] == "." else tuple(before[start:])


def sets_aside(clause: Words) -> bool:
    """Whether a word such as "since" governs the end of a clause, with no word such as "is" or "so" after it."""
    for word in reversed(clause):
        if word in words.sets_aside:
            return not words.only_seems_aside.ends(clause)
        if word in words.leaves_aside:
            return False
    return False


def _numbered(name: str, count: int) -> str:
    return "".join(f"{name}_{number}" for number in range(1, count + 1))
