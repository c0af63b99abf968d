"""An answer to a yes-or-no question in the question's own words: "Is it convex?" "It is not convex."."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from grader.extraction.asked import is_topic
from grader.extraction.wording import LINE, STOP, words_of
from grader.language.lexicon import words
from grader.lexing.plain import plain

_STEM = 5
_QUESTION = re.compile(r"[^.?:,]*\?")
_LETTER = re.compile(r"(?<![\w\\'’])(?![aI]\s[a-z]{2})[A-Za-z](?![A-Za-z'’])")
_BEFORE_LETTER = re.compile(r"\b([a-z]+)\s+(?=[b-z]\s)")
_SUBSCRIPTED = re.compile(r"[a-z]_\w+(?:[-+]\d)?")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n\s*\n")
_CLAUSE_END = re.compile(r"[,;:]|\.(?!\d)|\n\s*\n")


class Echo:
    def __init__(self, asked: str) -> None:
        questions = [each for each in _QUESTION.findall(plain(asked)) if words.auxiliary.starts(list(words_of(each)))]
        self._question = questions[0] if len(questions) == 1 else ""
        sentences = _SENTENCE_END.split(plain(asked)) if self._question else []
        self._in_full = [word for each in sentences if self._question.strip(" ?") in each for word in words_of(each)]
        """The words of the question's whole sentence, with any "If …," that leads it."""
        said = self._said = list(words_of(self._question))
        self._topics = [] if words.denies.among(said) or words.hedge.among(said) else list(filter(is_topic, said))
        core = [
            word
            for word in takewhile(lambda word: not _ends_core(word), said)
            if is_topic(word) or word in words.kind_noun
        ]
        self._predicate = core[-1] if core and self._topics else ""
        """The word that the question turns on, as "exist" in "Does a minimum exist for f?"."""

    def affirms(self, text: str) -> bool | None:
        """Whether the text says that it is so. None unless some clause says either, and all that do agree."""
        text = _BEFORE_LETTER.sub(self._without_kind, text)
        if not (words.conditional.find(text) or words.supposes.find(text) or words.without.find(text)):
            # With nothing supposed, "it would be convex" only says that it is.
            text = "".join(words.unreal.split(text))
        said = set(self._polarities(text)) if self._predicate else set()
        if (opening := self._restated(text)) is not None and (not opening) not in said:
            # A page may first say it of something like what is asked about.
            later = (
                self._restated(" ".join(words.concludes.split(each))) for each in _SENTENCE_END.split(text.strip())[1:]
            )
            return None if (not opening) in later or self._has_other_subscript(text) else opening
        return said.pop() if len(said) == 1 else None

    def _has_other_subscript(self, text: str) -> bool:
        """Whether the first sentence is about `c_t`, and the question about `c_{t-1}`."""
        asked = set(_SUBSCRIPTED.findall(self._question.lower()))
        said = set(_SUBSCRIPTED.findall(_SENTENCE_END.split(text.strip())[0]))
        return any(each[0] == other[0] for each in said - asked for other in asked - said)

    def _without_kind(self, noun: re.Match[str]) -> str:
        """Of a question about X, "the matrix X" says no more than "X"."""
        return "" if noun[1] in words.kind_noun and noun[1] not in self._in_full else noun[0]

    def _restated(self, text: str) -> bool | None:
        """What the first sentence says, if it has all the question's words of substance and none that limits them."""
        first, *later = _SENTENCE_END.split(text.strip())
        said = list(takewhile(lambda word: word not in words.opens_reason, words_of(first)))
        wanted = [word for word in self._in_full if is_topic(word) and word not in words.adverb]
        extra = [word for word in said if word not in self._in_full]
        denials = [word for word in extra if word in words.plain_denial]
        lead = takewhile(lambda word: word not in wanted, said)
        is_limited = (
            words.limits_claim.among(extra)
            or not words.in_echo.covers(word for word in lead if word in extra and word not in denials and word != LINE)
            or any(word in words.denies and word not in denials for word in extra)
            or (not denials and words.scales.among(extra))
        )
        is_taken_back = any(
            words.hedge.starts(list(words_of(each))[:1]) or words.interjection.find(each) for each in later
        )
        is_whole = len(wanted) > 1 and all(any(_is_same(word, topic) for word in said) for topic in wanted)
        return (
            not denials
            if is_whole and self._topics and len(denials) < 2 and not (is_limited or is_taken_back)
            else None
        )

    def _polarities(self, text: str) -> Iterator[bool | None]:
        is_answered = False
        for clause, following in pairwise([*_CLAUSE_END.split(text), ""]):
            said = [word for word in words_of(clause) if word not in (LINE, STOP)]
            if is_answered and words.turns.among(said[:1]):
                yield None
            if not self._has_predicate(said):
                continue
            is_answered = True
            if f"{clause},{following}" in text and words.limits_choice.starts(list(words_of(following))[:1]):
                yield None
            if words.supposes_clause.among(said[:1]):
                continue
            if "?" in said or words.distances.among(said) or words.takes_back.among(said):
                yield None
            for is_joint, group in groupby(said, words.joins_clauses.__contains__):
                part = [] if is_joint else list(group)
                if self._has_predicate(part):
                    is_reported = not (_leaves_asserted(said[: _place(part, said)]) and self._has_its_letters(clause))
                    polarity = None if is_reported else self._polarity(part)
                    # A clause about something else, such as "a sum of convex functions", only matters if it objects.
                    if polarity is not None or any(
                        each.among(said) for each in (words.denies, words.offers, words.turns)
                    ):
                        yield polarity

    def _has_predicate(self, said: Sequence[str]) -> bool:
        """In "a convex function" the word only describes a noun, and counts only after "is"."""
        return any(
            _is_same(word, self._predicate) and (not is_topic(following) or words.copula.among(said[:at]))
            for at, (word, following) in enumerate(pairwise([*said, STOP]))
        )

    def _has_its_letters(self, clause: str) -> bool:
        """Whether it speaks of the question's own symbols, before any reason that it gives."""
        own = {letter.lower() for letter in _LETTER.findall(self._question)}
        return own.issuperset(_LETTER.findall(words.choice_reason.split(clause)[0].lower()))

    def _polarity(self, clause: Sequence[str]) -> bool | None:
        others = [
            word
            for word in clause
            if word not in self._said and not any(_is_same(word, topic) for topic in self._topics)
        ]
        denials = [word for word in others if word in words.plain_denial]
        rest = [word for word in others if word not in denials and word.isalpha()]
        if not words.kind_noun.among(self._in_full):
            # "The matrix" may stand for the question's Jacobian.
            rest = [word for word in rest if word not in words.kind_noun]
        return not denials if len(denials) < 2 and words.in_echo.covers(rest) else None


def _ends_core(word: str) -> bool:
    return word in words.conditional or (word in words.preposition and word not in words.lists)


def _place(part: Sequence[str], said: Sequence[str]) -> int:
    return next(at for at in range(len(said)) if said[at : at + len(part)] == part)


def _leaves_asserted(lead: Sequence[str]) -> bool:
    """As "we can see that" does, and "one might think that" does not."""
    if words.denies.among(lead) or words.offers.among(lead):
        return False
    return not words.reports_next.ends(lead) or words.reports.among(lead[-2:-1])


def _is_same(word: str, topic: str) -> bool:
    """As "exists" and "exist" are, and "dataset" and "data"."""
    length = min(len(word), len(topic), _STEM)
    return word == topic or (
        length >= _STEM - 1 and word[:length] == topic[:length] and abs(len(word) - len(topic)) < 4
    )
