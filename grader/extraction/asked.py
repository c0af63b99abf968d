"""What a question asks for, as far as its `name` and its own words tell."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, takewhile

from grader.expr.errors import NotationError
from grader.extraction.quantities import Named, Quantity, quantity_of, statistic_named, statistic_of
from grader.extraction.wording import FORMULA, STOP, words_of
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.lexemes import split
from grader.lexing.scanner import scan
from grader.lexing.vocabulary import LETTERS, RELATIONS

_MATHS = re.compile(r"\$+([^$]+)\$+(-|['’]s)?")
_APPOSITION = re.compile(r"[a-z],\s+(?:i\.e\.,?\s+)?\$([^$]+)\$\s*[.?]")
_WITH_RESPECT_TO = re.compile(r"(?:respect to|w\.?r\.?t\.?)(?:\s+[a-z]+){0,3}\s+\$([^$]+)\$(?!,?\s*(?:and|\$))")
_LIST = re.compile(r"\$[^$]+\$(?:(?:,? and|,)\s+\$[^$]+\$)+")
_LONGEST_LIST = 400
_STEM = 6
"""Two words count as one if this many of their letters agree."""
_MOST_MARKERS = 3
_COUNTED = {word: str(at) for at, word in enumerate(words.ordinal, 1)}


@immutable
class Asked:
    id: str = ""
    """The part's own, without its problem's."""
    names: Sequence[str] = ()
    """In LaTeX."""
    text: str = ""
    """The question, in Markdown."""
    siblings: Sequence["Asked"] = ()
    """The problem's other parts. An answer may give their results too."""

    @cached_property
    def quantities(self) -> list[Quantity]:
        named = [*_quantities(self.names), *(list(self._named_in_text()) or self._named_last())]
        # An id such as `mu0` may be all that says which of several it is.
        return named or list(_quantities([self.id] if self.id.rstrip("0123456789") in LETTERS else []))

    @cached_property
    def listed(self) -> list["Asked"]:
        """One for each formula of its last list, as in "Give $a$ and $b$ for this sample"."""
        lists = [_MATHS.findall(each) for each in _LIST.findall(self.text[-_LONGEST_LIST:])]
        lists = [each for each in lists if not any(_is_setting(formula) for formula, _ in each)]
        return [Asked(names=[formula]) for each in lists[-1:] for formula, _ in each]

    @cached_property
    def _said(self) -> list[str]:
        return list(words_of(_MATHS.sub(" ", self.text)))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self._said)

    @cached_property
    def conditions(self) -> frozenset[str]:
        """The comparisons that it states, such as `k ≠ j`, each as its joined lexemes."""
        formulas = (scan(formula) for formula in _MATHS.split(self.text)[1::3])
        return frozenset(quantity_of(lexemes).text for lexemes in formulas if split(lexemes, RELATIONS)[1])

    @cached_property
    def formulas(self) -> list[str]:
        """Each as its joined lexemes, once, in their order."""
        written = (scan(formula) for formula in _MATHS.split(self.text)[1::3])
        return list(dict.fromkeys(quantity_of(lexemes).text for lexemes in written if lexemes))

    @cached_property
    def numerals(self) -> frozenset[str]:
        return frozenset(re.findall(r"\d+(?:\.\d+)?", self.text))

    @cached_property
    def topics(self) -> frozenset[str]:
        """The stems of the words that say what it is about."""
        return topics_of([*self._said, STOP, *words_of(self.id.replace("_", " "))])

    @cached_property
    def last_sentence(self) -> list[str]:
        """The words of the sentence that asks, without those that only set the scene or say how to answer."""
        sentences = [list(group) for is_end, group in groupby(self._said, (STOP, "?").__contains__) if not is_end]
        asking = [
            each for each in sentences if words.asks.among(each) or words.how.among(each) or words.which.among(each)
        ]
        questions = [each for each in asking if words.how.among(each) or words.what.among(each)]
        return (questions or asking or [self._said])[-1]

    @cached_property
    def subject(self) -> frozenset[str]:
        """The topics of that sentence before any "including …", with the initials of two or three of its words."""
        said = list(takewhile(lambda word: word not in words.names_setting, self.last_sentence))
        runs = (said[at : at + length] for length in (2, 3) for at in range(len(said) - length + 1))
        initials = {"".join(word[0] for word in run) for run in runs if all(map(is_topic, run))}
        return topics_of(said) | initials

    @cached_property
    def focus(self) -> frozenset[str]:
        """The topics of the phrase that asks, such as "parameters" in "How many parameters has the block?"."""
        said = self._said
        start = max((at for at, word in enumerate(said) if word in words.asks or word in words.how), default=0)
        phrase: list[str] = []
        for word in said[start + 1 :]:
            ends = (
                not word[0].isalpha()
                or word in words.preposition
                or word in words.links
                or word in words.starts_comment
            )
            if phrase and (ends or word in words.starts_predicate):
                break
            is_counted = words.how.among(said[start : start + 1]) and word in words.value_noun
            phrase += [word] * (is_topic(word) or word in words.scales or is_counted)
        return topics_of(phrase) | {word for word in phrase if not is_topic(word)}

    @cached_property
    def markers(self) -> tuple[frozenset[str], frozenset[str]]:
        """The topics that tell it from its siblings, and those that tell them from it, as "train" and "test" may."""
        own: set[str] = set()
        others: set[str] = set()
        for sibling in self.siblings:
            own |= self._markers_against(sibling)
            others |= sibling._markers_against(self)
        return frozenset(own), frozenset(others)

    @cached_property
    def own_names(self) -> frozenset[str]:
        """The words of its id that no sibling's has."""
        return self._id_words.difference(*(sibling._id_words for sibling in self.siblings))

    @cached_property
    def rival_names(self) -> frozenset[str]:
        """Where parts ask one thing of several subjects, and are named after those, the names of the others."""
        alike = self.siblings if self._id_words else ()
        return frozenset(word for sibling in alike for word in sibling._id_words) - self.topics

    @cached_property
    def _id_words(self) -> frozenset[str]:
        """The words of its id that its question uses too, and its numbered things."""
        in_text = topics_of(self._said)
        numbered = {word for word in in_text if word[-1].isdigit() and self.id.endswith(word[-1])}
        return in_text & (topics_of(list(words_of(self.id.replace("_", " ")))) | numbered)

    def _markers_against(self, other: "Asked") -> frozenset[str]:
        """Between questions that differ in many words, only those of the id are trusted."""
        different = self.topics - other.topics
        return different if len(different) <= _MOST_MARKERS else different & self._id_words

    def _named_in_text(self) -> Iterator[Quantity]:
        """The formula in "Give the vector $w$", or the derivative in "Give the gradient of $L$"."""
        pieces = _MATHS.split(self.text)
        formulas = iter(zip(pieces[1::3], pieces[2::3], strict=True))
        said = [word for piece in pieces[::3] for word in (*words_of(piece), FORMULA)][:-1]
        is_open, order, statistic = False, 0, ""
        for previous, word, following in zip([STOP, *said], said, [*said[1:], STOP], strict=False):
            if word == FORMULA:
                formula, ending = next(formulas)
                # In "the $k$ nearest points" it only describes a noun, and in "which value of $k$ works" it does not.
                is_noun = is_topic(following) and not (previous in words.of and following.endswith(("ed", "ing")))
                describes = is_noun and not (previous in words.of and words.which.among(said))
                if is_open and statistic and previous in words.of and not ending and not is_topic(following):
                    yield statistic_of(statistic, split(scan(formula), "=")[0][0])
                    is_open = False
                elif is_open and not ending and previous not in words.numbered_thing and not describes:
                    found = list(_quantities([formula]))
                    yield from (each for each in found if not order or each.by or previous not in words.of)
                    is_open, order = False, order * (not any(each.by for each in found))
            elif word in words.asks and previous in words.permits:
                is_open = False
            elif word in words.asks or (word in words.which and following in words.value_noun):
                is_open, statistic = True, ""
            elif word in words.for_range and previous in words.asks_for:
                continue
            elif is_open and _is_derivative(word, following):
                order = 1 + (word in words.second_derivative or previous in words.second)
            elif word in words.of:
                is_open &= bool(order or statistic) or previous in words.gives_value_of or previous == FORMULA
            elif len(word) > 3 and statistic_named(word):
                statistic = statistic_named(word)
            elif not (
                is_topic(word)
                or (word.isdigit() and following != FORMULA)
                or word in words.inside_noun_phrase
                or (previous in words.article and word in words.links)
            ):
                is_open = False
            if is_topic(word) and not statistic_named(word):
                statistic = ""
        if order:
            yield Quantity("", None, (self._variable(),) * order)

    def _variable(self) -> Named | None:
        """The `w` of "with respect to the weights $w$", if the question has one such letter."""
        found = _WITH_RESPECT_TO.findall(self.text)
        return next((each.name for each in _quantities(found) if not each.by), None) if len(found) == 1 else None

    def _named_last(self) -> list[Quantity]:
        """The formula in "What is the chance that it rains, $P(R)$?" or, in any language, the only derivative."""
        found = _APPOSITION.search(self.text)
        formulas = [formula for formula, _ in _MATHS.findall(self.text) if "=" not in formula]
        derivatives = [each for each in _quantities(formulas) if each.by and each.name]
        is_foreign = self.words.isdisjoint(words.asks) and len(derivatives) == 1
        return [each for each in _quantities([found[1]] if found else []) if each.statistic] or derivatives * is_foreign


NOTHING_KNOWN = Asked()


def _is_setting(formula: str) -> bool:
    return bool(split(scan(formula), RELATIONS)[1])


def _is_derivative(word: str, following: str) -> bool:
    """In "gradient descent" the word only describes a noun."""
    return (word in words.first_derivative or word in words.second_derivative) and following not in words.uses_gradient


def _quantities(formulas: Sequence[str]) -> Iterator[Quantity]:
    return (quantity for formula in formulas if (quantity := _quantity(formula)))


@lru_cache(maxsize=1024)
def _quantity(formula: str) -> Quantity | None:
    try:
        return quantity_of(side) if (side := split(scan(formula), "=")[0][0]) else None
    except NotationError:
        return None


@lru_cache(maxsize=8192)
def is_topic(word: str) -> bool:
    """Whether it is a word of substance, such as a noun."""
    return len(word) > 1 and word[0].isalpha() and word not in words.small and word not in words.says_little


def topics_of(said: Sequence[str]) -> frozenset[str]:
    """A numbered thing, such as "player 2", is one topic."""
    numbered = [
        thing + number for thing, number in pairwise(said) if number.isdigit() and thing in words.numbered_thing
    ]
    numbered += [
        thing + _COUNTED[word] for word, thing in pairwise(said) if word in _COUNTED and thing in words.numbered_thing
    ]
    stems = [word if word[-1].isdigit() else _stem(word) for word in said if is_topic(word)]
    return frozenset([*numbered, *stems])


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """A long prefix does not count, or eigenvalues would be eigenvectors."""
    word = words.unabbreviated(word)
    prefix = next((each for each in words.long_prefix if word.startswith(each)), "")
    return word.removesuffix("s")[: len(prefix) + _STEM]
