"""The lists of words of every language, loaded once. `words.hedge` is the list named `hedge` in all the files."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from grader.language.phrases import Entry, Phrases, Script

FILES = tuple(Path(__file__).with_name(name) for name in ("en.yaml", "zh.yaml"))
"""English comes first, since the others say which English word one of theirs stands for."""
_LONGEST_GLOSS = 5


class Lexicon:
    def __init__(self, languages: Sequence[Mapping[str, Any]]) -> None:
        self.roles: dict[str, list[Entry]] = {}
        self._stands_for: list[tuple[Phrases, str]] = []
        self._glosses: dict[str, str] = {}
        self._in_full: dict[str, str] = {}
        self._sides: dict[str, list[tuple[int, bool]]] = {}
        """The pairs of counterparts that a word belongs to, by number, and whether it is the second of each."""
        for at, pair in enumerate(pair for language in languages for pair in language.get("counterparts", ())):
            for word, side in ((word, bool(side)) for side, each in enumerate(pair) for word in each):
                self._sides.setdefault(word, []).append((at, side))
        for language in languages:
            self._in_full |= {short: full for full, each in language.get("shortened", {}).items() for short in each}
            self._glosses |= {own: english for english, each in language.get("glosses", {}).items() for own in each}
            script = Script(language["letters"], language["spaced"] == "yes")
            for role, texts in language["roles"].items():
                self.roles.setdefault(role, []).extend(Entry(text, script) for text in texts)
            for english, texts in language.get("stands_for", {}).items():
                self._stands_for.append((Phrases([Entry(text, script) for text in texts], self.named), english))
        self._translated = lru_cache(maxsize=4096)(self._translate)

    def __getattr__(self, role: str) -> Phrases:
        # Python calls this only for an attribute that is not set, so each list is built once, when first used.
        if role not in self.roles:
            raise AttributeError(f"No language has a list of words named {role!r}.")
        phrases = self.__dict__[role] = Phrases(self.roles[role], self.named)
        return phrases

    def named(self, role: str) -> Phrases:
        phrases: Phrases = getattr(self, role)
        return phrases

    def in_english(self, word: str) -> str:
        """Return a word in lower case or, for a run of Chinese, the English word that plays the same role."""
        return word.lower() if word.isascii() else self._translated(word)

    def unabbreviated(self, word: str) -> str:
        """Return "parameters" for "params", and any other word as it is."""
        return self._in_full.get(word, word)

    def are_counterparts(self, said: Iterable[str], asked: Iterable[str]) -> bool:
        """Whether the one has a word of a pair, such as "training", and the other has only its counterpart."""
        ours, theirs = (
            {side for word in each for side in self._sides.get(self.unabbreviated(word), ())} for each in (said, asked)
        )
        return any((pair, not side) in theirs - ours for pair, side in ours - theirs)

    def glossed(self, run: str) -> list[str]:
        """Cut a run of Chinese into English words where they are known, longest first, and what lies between them."""
        pieces, unknown, at = [], "", 0
        while at < len(run):
            own = next((run[at:end] for end in range(at + _LONGEST_GLOSS, at, -1) if run[at:end] in self._glosses), "")
            if own:
                pieces += [unknown, *self._glosses[own].split()]
            unknown, at = "" if own else unknown + run[at], at + max(len(own), 1)
        # A lone character is more often a particle than a noun.
        return [piece for piece in (*pieces, unknown) if len(piece) > 1 or (piece.isascii() and piece)]

    def _translate(self, run: str) -> str:
        return next((english for phrases, english in self._stands_for if run in phrases), run)


_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
words = Lexicon([yaml.load(file.read_text("utf-8"), _LOADER) for file in FILES])
