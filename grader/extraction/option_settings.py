"""An answer that chooses for several settings, as in "A on the training set, and B on the test set"."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from grader.extraction.asked import Asked, topics_of
from grader.extraction.wording import words_of
from grader.language.lexicon import words

_PAUSE = re.compile(rf",?\s+{words.between_subjects.pattern}|[,\n]")
_MOST_PAUSES = 20


class _Setting(Enum):
    OWN = auto()
    OTHER = auto()
    BOTH = auto()
    NONE = auto()


class Settings:
    """Tells the question's own setting from a sibling part's, or from its counterpart."""

    def __init__(self, asked: Asked, any_option: re.Pattern[str]) -> None:
        self._asked, self._any_option = asked, any_option

    def own_passages(self, sentences: list[str]) -> list[str]:
        """Drop what is said of another setting, if an option is also named for this one. Else return nothing."""
        passages = [each for sentence in sentences for each in self._passages(sentence)]
        settings = list(map(self._setting, passages))
        own = (each for each, setting in zip(passages, settings, strict=True) if setting is _Setting.OWN)
        if _Setting.OTHER not in settings or not any(map(self._any_option.search, own)):
            return []
        return [each for each, setting in zip(passages, settings, strict=True) if setting is not _Setting.OTHER]

    def _passages(self, sentence: str) -> Iterator[str]:
        """Its halves, if each has an option and a setting of its own. Else the sentence."""
        pauses = list(_PAUSE.finditer(sentence))[:_MOST_PAUSES] if self._setting(sentence) is _Setting.BOTH else []
        for pause in pauses:
            halves = sentence[: pause.start()], sentence[pause.end() :]
            are_apart = set(map(self._setting, halves)) == {_Setting.OWN, _Setting.OTHER}
            if are_apart and all(map(self._any_option.search, halves)):
                yield from halves
                return
        yield sentence

    def _setting(self, text: str) -> _Setting:
        said = list(words_of(self._any_option.sub(" ", text)))
        own, others = self._asked.markers
        topics = topics_of(said) if own and others else frozenset()
        splits = {words.are_counterparts([word], self._asked.words) for word in said if word in words.data_split}
        splits = splits if words.data_split.among(self._asked.words) else set()
        is_own, is_other = bool(topics & own) or False in splits, bool(topics & others) or True in splits
        if is_own == is_other:
            return _Setting.BOTH if is_own else _Setting.NONE
        return _Setting.OWN if is_own else _Setting.OTHER
