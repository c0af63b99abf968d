"""One matcher for every list of words.

An entry of a list is a word, or several with spaces between. It may use these forms:

    <hedge>      any entry of the list named `hedge`, in any language
    the?         an item that may be left out
    minimi~      `~` stands for any further letters, also at the start or alone
    _            any one word or, in a language without spaces, any one character

Matching is exact, so callers lower the case of a text where it should not matter.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from grader.immutable import immutable

# Bounded, so that a search stays linear in a text that is mostly spaces.
_SPACE = r"\s{0,20}"
_WORD_CHARACTER = "[A-Za-z0-9_]"
_FORMS = re.compile(r"<\w+>|~|\w\?|(?<!\S)_| ")
_INCLUDED = re.compile(r"<(\w+)>")
# A long text may be asked about at each of its places, and must not be searched whole each time.
_LONGEST_SCREENED = 2000
_CHINESE = "[\u3400-\u9fff]"
_NOTHING = re.compile("(?!)")


@lru_cache(maxsize=256)
def _has_chinese(text: str) -> bool:
    return any("\u3400" <= character <= "\u9fff" for character in text)


def _is_optional(item: str) -> bool:
    return len(item) > 1 and item.endswith("?")


@immutable
class Script:
    """How a language is written."""

    letters: str
    """As in a regular expression's brackets."""
    spaced: bool
    """Whether spaces part its words. If so, an entry never matches in the middle of one."""


@immutable
class Entry:
    text: str
    script: Script


class Phrases:
    """The words and phrases that play one role. `word in phrases` says whether the whole of `word` is one."""

    def __init__(self, entries: Sequence[Entry], named: Callable[[str], "Phrases"]) -> None:
        self._named = named
        self._entries: list[Entry] = []
        for entry in entries:
            included = _INCLUDED.fullmatch(entry.text)
            self._entries += named(included[1])._entries if included else [entry]
        self._words = frozenset(entry.text for entry in self._entries if not _FORMS.search(entry.text))
        phrases = [entry for entry in self._entries if entry.text not in self._words]
        self._has_phrases = bool(phrases)
        # A set finds the plain words, so `in` need not compile a pattern of them all.
        others = Phrases(phrases, named) if self._words and phrases else self
        self._is_phrase: Callable[[str], bool] = lru_cache(maxsize=2048)(others._fits)
        self._compiled: dict[bool, re.Pattern[str]] = {}
        """By whether the text has Chinese."""

    def __contains__(self, word: str) -> bool:
        return word in self._words or (self._has_phrases and self._is_phrase(word))

    def _fits(self, word: str) -> bool:
        if word.isascii() or not _has_chinese(word):
            return self._regex(word).fullmatch(word) is not None
        # A Chinese entry is slow to compile, so only those that may match are.
        likely = dict.fromkeys(entry for fragment, entry in self._entries_by_fragment if fragment in word)
        return any(re.fullmatch(self._entry_pattern(entry), word) for entry in likely)

    def __iter__(self) -> Iterator[str]:
        """The entries as they are written."""
        return (entry.text for entry in self._entries)

    @property
    def plainest(self) -> str:
        """The first entry, which stands for the role where a sign such as `∧` is taken as a word."""
        return self._entries[0].text

    def among(self, words: Iterable[str]) -> bool:
        """Whether any of these words is in the list."""
        return any(map(self.__contains__, words)) if self._has_phrases else not self._words.isdisjoint(words)

    def covers(self, words: Iterable[str]) -> bool:
        """Whether all of these words are in the list."""
        return all(map(self.__contains__, words))

    def starts(self, words: Sequence[str]) -> bool:
        """Whether these words start with an entry."""
        return any(" ".join(words[:count]) in self for count in range(1, min(len(words), self._most_words) + 1))

    def ends(self, words: Sequence[str]) -> bool:
        """Whether these words end with an entry."""
        return any(" ".join(words[-count:]) in self for count in range(1, min(len(words), self._most_words) + 1))

    def at(self, text: str, start: int = 0) -> re.Match[str] | None:
        """The entry that begins at `start` in a text."""
        return self._regex(text).match(text, start)

    def find(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        """The first entry anywhere in a text, or in a stretch of it."""
        return self._regex(text).search(text, start, len(text) if end is None else end)

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        return self._regex(text).finditer(text)

    def split(self, text: str) -> list[str]:
        """The stretches of a text between the entries."""
        return self._regex(text).split(text)

    @cached_property
    def pattern(self) -> str:
        """The list as a regular expression, for a reader that must also look at the punctuation beside it."""
        return self._pattern(self._entries)

    def _pattern(self, entries: Sequence[Entry]) -> str:
        longest_first = sorted(entries, key=lambda entry: -len(entry.text))
        return f"(?:{'|'.join(map(self._entry_pattern, longest_first))})" if entries else "(?!)"

    @cached_property
    def _most_words(self) -> int:
        def length(item: str) -> int:
            included = re.fullmatch(r"<(\w+)>\??", item)
            return self._named(included[1])._most_words if included else 1

        return max(sum(map(length, entry.text.split())) for entry in self._entries)

    def _regex(self, text: str) -> re.Pattern[str]:
        """Compiling a list takes as long as reading several answers, so it waits for a text that may match."""
        has_chinese = not text.isascii() and _has_chinese(text)
        if has_chinese not in self._compiled:
            if len(text) <= _LONGEST_SCREENED and not any(map(text.__contains__, self._fragments)):
                return _NOTHING
            self._compiled[has_chinese] = re.compile(self.pattern if has_chinese else self._narrow_pattern())
        return self._compiled[has_chinese]

    @cached_property
    def _fragments(self) -> frozenset[str]:
        """Any text that holds an entry holds one of these."""
        return frozenset(fragment for fragment, _ in self._entries_by_fragment)

    @cached_property
    def _entries_by_fragment(self) -> list[tuple[str, Entry]]:
        return [(fragment, entry) for entry in self._entries for fragment in self._entry_fragments(entry)]

    def _entry_fragments(self, entry: Entry) -> Iterable[str]:
        needed = [item for item in entry.text.split() if item != "_" and not _is_optional(item)]
        if literals := [
            piece for item in needed if not _INCLUDED.fullmatch(item) for piece in item.split("~") if piece
        ]:
            return [max(literals, key=len)]
        included = next(filter(None, map(_INCLUDED.fullmatch, needed)), None)
        return self._named(included[1])._fragments if included else [""]

    def _narrow_pattern(self) -> str:
        """For a text with no Chinese. Python takes milliseconds to compile each use of that range of characters."""
        entries = [entry for entry in self._entries if "?" in entry.text or not _has_chinese(entry.text)]
        return self._pattern(entries).replace(_CHINESE, "[\u3400]")

    def _entry_pattern(self, entry: Entry) -> str:
        pattern = ""
        for item in entry.text.split():
            is_optional = _is_optional(item)
            own = _SPACE * bool(pattern) + self._item_pattern(item[:-1] if is_optional else item, entry.script)
            pattern += f"(?:{own})?" if is_optional else own
        return pattern

    def _item_pattern(self, item: str, script: Script) -> str:
        if included := _INCLUDED.fullmatch(item):
            return self._named(included[1]).pattern
        letter = f"[{script.letters}]"
        if item == "_":
            return r"\b\w+\b" if script.spaced else letter
        body = f"{letter}+" if item == "~" else f"{letter}*".join(map(re.escape, item.split("~")))
        before = f"(?<!{_WORD_CHARACTER})" * (script.spaced and (item[0].isalnum() or item[0] == "~"))
        return before + body + f"(?!{_WORD_CHARACTER})" * (script.spaced and item[-1].isalnum())
