"""Cutting lexemes into statements, at prose, at punctuation, and where a line does not go on from the last."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from grader.expr.symbols import Table
from grader.extraction.asked import is_topic
from grader.extraction.prose import INDEX_RANGE, JOINING, Item, items_of, prose_flags
from grader.extraction.statements import Statement, last_clause, sets_aside
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, split, top_level, without_scripts
from grader.lexing.names import is_known
from grader.lexing.vocabulary import FUNCTIONS, RELATIONS

_PUNCTUATION = (",", ";", ".", ":")
_LONGEST_RANGE = 12
"""In items."""


def cut(lexemes: Sequence[Lexeme], table: Table) -> list[Statement]:
    """Return the statements. What is in none of them is prose or a remark."""
    found = []
    for passage in _Cutter(items_of(lexemes), table).passages():
        pieces = [piece for piece in split(passage.lexemes, (",", ";"))[0] if piece]
        for position, piece in enumerate(pieces):
            before = (",",) if position else tuple(passage.before)
            after = (",",) if position + 1 < len(pieces) else tuple(passage.after)
            found.append(Statement(piece, before, after, passage.inline))
    return found


@dataclass
class _Passage:
    """Mathematics with no prose in it, while it is being collected. Commas later cut it into statements."""

    before: list[str]
    after: list[str]
    inline: bool
    is_aside: bool
    lexemes: list[Lexeme] = field(default_factory=list)
    signs: set[str] = field(default_factory=set)

    @property
    def is_in_passing(self) -> bool:
        """Whether a sentence names it, or gives it as a reason, and then goes on."""
        is_minor = self.is_aside or not self.signs or words.lists.among(self.before[-1:])
        return self.inline and bool(self.after) and (is_minor or "." in self.after)

    @property
    def is_bare_operator(self) -> bool:
        """Whether it is only `\\min_w` so far, which a wide space may part from its objective."""
        heads = [each.text.removeprefix("arg")[:3] for _, each in top_level(self.lexemes[:40]) if each.text != "arg"]
        return heads[:-1] in (["min", "_"], ["max", "_"])


class _Cutter:
    def __init__(self, items: Sequence[Item], table: Table) -> None:
        self._items, self._prose, self._table = items, _with_short_words(items, prose_flags(items, table), table), table
        self._passages: list[_Passage] = []
        self._open: _Passage | None = None
        """The passage that the next item joins, if no prose has closed it."""
        self._main: _Passage | None = None
        """The passage that a line starting with `=` goes on from."""
        self._words: list[str] = []
        """The words since the last passage. It is that passage's `after`, and becomes the next one's `before`."""
        self._gap: list[Lexeme] = []
        """The line ends and delimiters since the last mathematics."""
        self._line_has_maths = False
        self._line_words: list[str] = []
        self._in_code = False

    def passages(self) -> list[_Passage]:
        index = 0
        while index < len(self._items):
            index = self._take(index)
        return self._passages

    def _take(self, index: int) -> int:
        """Deal with the item at `index`, and return the index of the next."""
        item, head = self._items[index], self._items[index][0]
        if head.kind in ("span", "break"):
            self._gap.append(head)
            self._in_code ^= head.text.startswith("`")
            self._line_has_maths &= head.kind != "break"
            self._line_words = [] if head.kind == "break" else self._line_words
        elif head.kind == "remark" or (self._prose[index] and len(item) > 1):
            if self._open and (word := _changing_word(item)):
                self._add_word(word)
        elif end := self._range_end(index):
            self._add_word(words.for_range.plainest)
            self._add_word(",")
            return end
        elif self._prose[index]:
            self._add_word(words.in_english(head.text))
        elif head.text in ("∧", "∨"):
            self._add_word((words.conjunction if head.text == "∧" else words.hedge).plainest)
        elif self._is_punctuation(index):
            self._add_word(words.for_range.plainest if head.text == "∀" else head.text)
        else:
            self._add_maths(index)
        return index + 1

    def _add_word(self, word: str) -> None:
        if self._open and self._open.lexemes[-1].text in ",;":
            self._words.append(",")
        self._open = None
        self._line_words.append(word)
        self._words.append(word)

    def _add_maths(self, index: int) -> None:
        item, sign = self._items[index], self._items[index][0].text
        new_line = any(lexeme.kind == "break" for lexeme in self._gap)
        # In "Total = 5" the words are the left side.
        has_word_label = (
            bool(self._line_words)
            and not self._line_has_maths
            and (not item[0].maths or self._is_caption())
            and self._open is None
            and self._words[-1:] not in ([":"], [","])
        )
        if sign in RELATIONS and self._main and not has_word_label and (new_line or (self._gap and not self._words)):
            self._open = self._chain_to_continue(self._main) if new_line or not self._open else self._open
            self._words = self._open.after = []
            # A line of a chain may end in a comma, before a reason or by habit.
            if new_line and self._open.lexemes[1:] and self._open.lexemes[-1].text in ",;":
                self._open.lexemes.pop()
            if new_line and item[0].is_aligned:
                self._part_reason(self._open)
        elif self._open is None or (self._gap and not self._goes_on(index, self._open)):
            before, self._words = self._words, []
            self._open = _Passage(before, self._words, bool(self._line_words), sets_aside(last_clause(before)))
            self._passages.append(self._open)
            if not (self._line_has_maths and self._main and self._main.signs):
                self._main = self._open
        self._open.lexemes += item
        if sign in RELATIONS:
            self._open.signs.add(sign)
            if not (self._main and self._open.is_aside):
                self._main = self._open
        self._gap, self._line_has_maths = [], True

    def _part_reason(self, chain: _Passage) -> None:
        """In `&= a, \\quad b = c`, with `&=` on the next row, the chain goes on from a, and `b = c` is a reason."""
        start = next((at for at in reversed(range(len(chain.lexemes))) if chain.lexemes[at].is_aligned), None)
        if start is None or chain.lexemes[start].text not in RELATIONS:
            return
        (own, *reasons), _ = split(chain.lexemes[start:], ",")
        if reasons and all(split(each, RELATIONS)[1] for each in reasons):
            reason = chain.lexemes[start + len(own) + 1 :]
            self._passages.append(_Passage([words.opens_reason.plainest], [], True, True, reason, {"="}))
            del chain.lexemes[start + len(own) :]

    def _is_caption(self) -> bool:
        """Whether the line's words name a quantity, as "Total hosts" does and "which gives" does not."""
        first, last = self._line_words[0], self._line_words[-1]
        is_reason = first in words.leads_step or first.endswith("ing")
        is_noun = last in words.value_noun or (is_topic(last) and last not in words.links)
        return is_noun and not is_reason and not words.asserts.among(self._line_words)

    def _is_punctuation(self, index: int) -> bool:
        head = self._items[index][0]
        if head.text in ("⇒", "∀") or (self._open is None and head.text in (*_PUNCTUATION, "!")):
            return True
        following = self._items[index + 1][0] if index + 1 < len(self._items) else None
        if head.text == ":":
            is_ratio = self._open and following and self._open.lexemes[-1].kind == following.kind == "number"
            is_ratio = is_ratio and self._items[index - 1][0].kind != "span" and not self._ends_caption(index)
            return not is_ratio
        if head.text != ".":
            return False
        if head.spaced and following and following.kind in ("word", "letter"):
            return self._prose[index + 1]
        return following is None or following.spaced or following.kind in ("span", "break", "prose", "remark")

    def _ends_caption(self, colon: int) -> bool:
        """Whether it is spaced as in "Set 1: 5" and "k = 1: 5", and not as in `1:5` or `1 : 5`."""
        is_setting = self._open is not None and len(self._open.lexemes) == 3 and "=" in self._open.signs
        is_lopsided = self._items[colon + 1][0].spaced and not self._items[colon][0].spaced
        return is_lopsided and (bool(self._line_words) or is_setting)

    def _range_end(self, index: int) -> int | None:
        """Return where `i = 1, …, n` ends, if it starts here as a clause of its own."""
        if self._open and not self._gap and self._open.lexemes[-1].text not in ",;":
            return None
        if len(self._items[index][0].text) > 4:
            return None
        heads = (item[0] for item in self._items[index : index + _LONGEST_RANGE])
        texts = ["∈" if head.keyword == "in" else head.text for head in heads]
        if not INDEX_RANGE.match("".join(texts)):
            return None
        for count in range(3, len(texts) + 1):
            if INDEX_RANGE.fullmatch("".join(texts[:count])) and self._may_be_index(texts[2 * (texts[1] == "≤")]):
                last = self._items[index + count - 1]
                is_whole = texts[count - 1] not in "⦃[" or any(lexeme.text == "…" for lexeme in last)
                return index + count if is_whole or len(last) == 3 else None
        return None

    def _may_be_index(self, letter: str) -> bool:
        """`0 ≤ x ≤ a` is a claim about a real number, and no range."""
        symbol = self._table.letter(letter)
        if symbol is None:
            return not self._table.open or letter in "ijklmnt"
        return symbol.role != "free" or symbol.domain.kind in ("index", "integer", "size")

    def _chain_to_continue(self, latest: _Passage) -> _Passage:
        """A sentence between two lines of a chain may hold mathematics of its own, which is skipped."""
        if not latest.is_in_passing:
            return latest
        return next((each for each in reversed(self._passages) if each.signs and not each.is_in_passing), latest)

    def _goes_on(self, index: int, passage: _Passage) -> bool:
        """Whether the item at `index` belongs to the passage, although a line end or a delimiter parts them."""
        head, last = self._items[index][0], passage.lexemes[-1]
        if last.text in ",;" and not last.maths and head.maths and any(each.kind == "break" for each in self._gap):
            # The comma is the sentence's, and a display follows.
            return False
        if last.text in JOINING or (head.text in JOINING and head.text != "-") or passage.is_bare_operator:
            return True
        if self._are_factors(last, head) or self._is_last_factor(index):
            return True
        if head.text == "-":
            is_aligned = "=" in passage.signs and self._starts_left_side(index)
            return not (is_aligned or (passage.signs - {"="} and self._line_has_relation(index)))
        if all(other.kind == "span" and other.text != "quad" for other in self._gap):
            return not (head.maths and last.maths) and not head.spaced and len(self._gap) == 1
        # Within `$$` a line's end is only a space, unless each line is a relation.
        is_space = all(other.text == "\n" and other.maths for other in self._gap) and not self._in_code
        if not is_space or not (passage.signs and self._line_has_relation(index)):
            return is_space
        return (last.kind == "end" and head.kind == "begin") or _ends_in_operator(passage.lexemes)

    def _are_factors(self, last: Lexeme, head: Lexeme) -> bool:
        """Whether a matrix stands beside another or a bracket, each between dollar signs of its own."""
        gap = [each.text for each in self._gap]
        is_beside = set(gap) <= {"$", "\n"} and gap.count("\n") < 2 and "$" in gap
        return is_beside and last.kind == "end" and (head.kind == "begin" or head.text == "(")

    def _is_last_factor(self, index: int) -> bool:
        """Whether a row of an alignment starts with a bracket, set in from the signs, and has no sign itself."""
        head, gap = self._items[index][0], [each.text for each in self._gap if each.text != "\n"]
        is_set_in = gap[:1] == ["\\\\"] and set(gap[1:]) == {"quad"} and head.maths
        return is_set_in and head.text in "([" and len(self._items[index]) > 3 and not self._line_has_relation(index)

    def _starts_left_side(self, index: int) -> bool:
        """Whether a row of an alignment starts here, and has its `&` only before a sign further on."""
        heads = takewhile(lambda head: head.kind not in ("span", "break"), (item[0] for item in self._items[index:]))
        return next((head.text in RELATIONS for head in heads if head.is_aligned), False)

    def _line_has_relation(self, start: int) -> bool:
        for index in range(start, len(self._items)):
            head = self._items[index][0]
            if head.text in RELATIONS or head.kind in ("span", "break"):
                return head.text in RELATIONS
        return False


def _with_short_words(items: Sequence[Item], flags: list[bool], table: Table) -> list[bool]:
    """Also flag the "us" of "gives us" and the "mm" of "5 mm", which could be products but for what they follow.

    So are the words of a caption in a program's output.
    """
    in_code = False
    for index in range(1, len(items)):
        before, word = items[index - 1][0], items[index][0]
        in_code ^= before.kind == "span" and before.text.startswith("```")
        if in_code and word.kind == "word" and word.text.istitle() and len(word.text) > 3 and not is_known(word, table):
            following = items[index + 1][0] if index + 1 < len(items) else word
            flags[index] |= following.kind == "word" and following.spaced
        if word.kind == "word" and word.spaced and not word.maths and not table.by_spelling.get(tuple(word.text)):
            is_pronoun = flags[index - 1] and before.kind == "word" and word.text in words.object_pronoun
            is_unit = word.text in words.short_unit and not table.open and not all(map(table.letter, word.text))
            flags[index] |= is_pronoun or is_unit
    return flags


def _changing_word(remark: Item) -> str | None:
    """Return the word of a remark such as `(in millions)` or `(transposed)`, which must not be dropped."""
    inside = [lexeme.text.lower() for lexeme in remark[1:-1]]
    is_alone = bool(inside) and len(inside) == 1 + (inside[0] in words.in_unit)
    return inside[-1] if is_alone and inside[-1] in words.changes_what_precedes else None


def _ends_in_operator(lexemes: Sequence[Lexeme]) -> bool:
    """Whether a sum or a function, with its scripts, still waits for what it applies to."""
    heads = without_scripts([each for _, each in top_level(lexemes)])
    return any(each.text in ("∑", "∏", "∫") or each.text in FUNCTIONS for each in heads[-1:])
