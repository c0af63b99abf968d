"""What one sentence says of a question's options: which it chooses, rules out or only speaks of."""

import re
from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

from grader.extraction.asked import is_topic
from grader.extraction.option_names import OptionNames
from grader.extraction.wording import words_of
from grader.immutable import immutable
from grader.language.lexicon import words

_CHINESE = "[\u3400-\u9fff]"
WORD = f"[a-z]{{2,}}|{_CHINESE}{{2}}"
_STEM = 5
"""A word counts as one of the question's if this many of its letters agree."""
_LABEL = re.compile(r"\A\W*\w+ *=")
_OPENING_WORDS = 4
_RANKS = re.compile(r"[<>≤≥≪≫]|\\[gl][etgl]")
NEAR = 60
"""How many characters on each side of an option are looked at."""


@immutable
class Clause:
    """A sentence, up to its reason."""

    chosen: frozenset[str]
    denied: frozenset[str]
    spoken_of: frozenset[str]
    """The options that it says something unknown of, as "red is rare" does."""
    is_list: bool
    """Whether no other words stand between those that are chosen."""
    has_unknown_item: bool
    """Whether it lists something that is no option."""
    is_limited: bool
    """Whether it has a word such as "would" or "opposite" that the question lacks, or is about another setting."""
    rest: str
    """Its text without the options."""

    @property
    def other_words(self) -> int:
        """How many words it has besides the options and the words that list them."""
        return sum(word not in words.around_options for word in re.findall(WORD, _LABEL.sub("", self.rest)))

    @property
    def is_comment(self) -> bool:
        """Whether it says something of its own, and does not go back on a choice."""
        said = [word for word in re.findall(WORD, self.rest) if word not in words.harmless]
        # Deep in a sentence that names no option, "or" and "also" join other things.
        near = self.rest if self.chosen or self.spoken_of else " ".join(self.rest.split()[:_OPENING_WORDS])
        return len(said) > 1 and not words.second_thought.find(near)

    @property
    def has_figures(self) -> bool:
        return any(map(str.isdigit, self.rest))

    @property
    def is_hedged(self) -> bool:
        return bool(words.alternative.find(self.rest))

    @property
    def has_doubt(self) -> bool:
        return bool(words.doubts.find(self.rest))


@immutable
class _Patterns:
    denial_before: re.Pattern[str]
    denial_after: re.Pattern[str]
    item_after_last: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    refuses = words.refuses.pattern
    return _Patterns(
        denial_before=re.compile(rf"(?:{words.denies_next.pattern}|¬|~~)(?:\s+{words.after_denial.pattern})*\W*$"),
        denial_after=re.compile(
            rf"\W*{words.denies_previous.pattern}|\s*{words.denies_adjacent.pattern}|\s*[?:]\s*{refuses}"
        ),
        item_after_last=re.compile(f"{words.joins_last_item.pattern}[^,]*,"),
    )


class ClauseReader:
    def __init__(self, names: Sequence[str], named: OptionNames, question: str) -> None:
        self._names = names
        self._named = named
        self._asked = set(words_of(question))
        self._stems = {word[:_STEM] for word in re.findall(r"[a-z-]+", question.lower())}

    def clause(self, text: str) -> Clause:
        patterns = _patterns()
        chosen: set[str] = set()
        denied: set[str] = set()
        spoken_of: set[str] = set()
        places: list[tuple[int, int]] = []
        for match in self._named.pattern.finditer(text):
            if not (name := self._named.name(match)):
                continue
            before, after = text[max(match.start() - NEAR, 0) : match.start()], text[match.end() :]
            if _only_compares(before) or (match[0] in words.determiner_option and _is_in_sentence(before, after)):
                continue
            is_passed = bool(chosen) and words.outdoes.find(text, places[-1][1], match.start())
            if is_passed or patterns.denial_before.search(before[-40:]) or patterns.denial_after.match(after):
                denied.add(name)
            elif self._is_plainly_named(before, after[:NEAR]) and not self._named.may_be_other(match, before, after):
                chosen.add(name)
                places.append(match.span())
            else:
                spoken_of.add(name)
        rest = self._named.pattern.sub(" ", text)
        is_list = not places or _only_lists(self._named.pattern.sub(" ", text[places[0][0] : places[-1][1]]))
        chosen |= self._lettered(text, rest, named=bool(chosen))
        sets = frozenset(chosen), frozenset(denied), frozenset(spoken_of - chosen)
        is_limited = self._has_small_word(rest) or self._is_for_another_setting(rest)
        return Clause(*sets, is_list, self._has_unknown_item(rest), is_limited, rest)

    def _is_plainly_named(self, before: str, after: str) -> bool:
        """Whether the word before an option, and the first of substance after it, are known to leave it chosen."""
        following = re.findall(r"[a-z]+(?:-[a-z]+)*", re.split(r"[,:;(]", self._named.pattern.sub(",", after))[0])
        near = re.findall(r"([a-z]+)\s+$", self._named.pattern.sub(",", before))
        near += [word for word in following if word not in words.filler and not _is_adverb(word)][:1]
        if words.leads_to_outcome.among(near[-1:]):
            outcome = [word for word in following if is_topic(word) and word not in words.leads_to_outcome][:1]
            return all(map(self._is_harmless, near + outcome)) and not words.lessens.among(following)
        return all(map(self._is_harmless, near)) or (
            all(map(self._is_harmless, near[:-1])) and self._goes_on_as_asked(following)
        )

    def _goes_on_as_asked(self, following: Sequence[str]) -> bool:
        """As "the L1 penalty leads to sparse weights" does, and "it overfits the data"."""
        if words.lessens.among(following) or words.doubts.among(following):
            return False
        has_outcome = any(is_topic(word) and word[:_STEM] in self._stems for word in following[2:])
        return words.determiner.among(following[:1]) or (words.leads_to_outcome.among(following[1:2]) and has_outcome)

    def about_subject(self, sentence: str) -> str:
        """Of "the variance falls and the bias rises", the half whose subject is the question's."""
        halves = words.between_subjects.split(sentence)
        if len(halves) != 2 or not all(map(self._named.pattern.search, halves)):
            return sentence
        subjects = [list(filter(is_topic, words_of(self._named.pattern.split(each)[0]))) for each in halves]
        is_asked = [said[-1][:_STEM] in self._stems for said in subjects if said]
        return halves[is_asked.index(True)] if sorted(is_asked) == [False, True] else sentence

    def answers_in_full(self, clause: Clause, clauses: Sequence[Clause]) -> bool:
        """Whether most of its words are the question's, and the page speaks of no other option."""
        topics = {word[:_STEM] for word in re.findall("[a-z]+", _after_report(clause.rest)) if is_topic(word)}
        return len(topics & self._stems) > len(topics - self._stems) and all(
            each.chosen | each.spoken_of <= clause.chosen for each in clauses
        )

    def _is_harmless(self, word: str) -> bool:
        is_asked = word[:_STEM] in self._stems and "-" not in word
        return is_asked or len(word) == 1 or word in words.harmless or _is_adverb(word)

    def _has_small_word(self, rest: str) -> bool:
        said = [word for word in re.findall("[a-z]+", rest) if word[:_STEM] not in self._stems]
        is_polite = bool(words.would_choose.find(rest)) or words.filler.covers(said)
        is_polite |= bool(words.would_be.find(rest)) and words.names_winner.among(said) and len(said) < 6
        is_polite |= bool(words.would_do.find(rest))
        is_unreal = words.unreal.among(said) and (words.conditional.among(said) or not is_polite)
        is_unreal |= words.conditional.starts(said[:1]) and rest.lstrip().startswith(",")
        return is_unreal or words.distances.among(said) or words.weakens_choice.among(said)

    def _is_for_another_setting(self, rest: str) -> bool:
        return words.are_counterparts(filter(words.data_split.__contains__, words_of(rest)), self._asked)

    def _has_unknown_item(self, rest: str) -> bool:
        items = [re.findall("[a-z]+", item) for part in rest.split(",") for item in words.conjunction.split(part)]
        return len(items) > 1 and any(item and not any(map(self._is_harmless, item)) for item in items)

    def _lettered(self, text: str, rest: str, *, named: bool) -> set[str]:
        """Return the options that are given by their letters."""
        letters = ascii_lowercase[: len(self._names)]
        lettered = {name.lower(): own for name, own in zip(self._names, letters, strict=True) if len(name) == 1}
        if any(name in letters and name != own for name, own in lettered.items()):
            return set()
        found = "".join(word for word in re.findall(r"[a-z]+", rest) if word not in words.around_letters)
        is_only_letters = set(found) <= set(letters) and len(set(found)) == len(found)
        if not is_only_letters or (named and re.search(r"\ba [a-z]", text)):
            # Among other words, `a` is an option only where it is marked as one.
            found = "".join(re.findall(rf"(?:^\s*|\(|{words.option.pattern} )([{letters}])(?:[).:,]|\s*$)", text))
        return {self._names[letters.index(letter)] for letter in found}


def _after_report(text: str) -> str:
    """Without a lead such as "this shows that"."""
    *leads, last = words.reports_next.split(text)
    return last if leads and words.reports.ends(leads[-1].split()) else text


def _is_in_sentence(before: str, after: str) -> bool:
    """As the "no" of "it has no effect" is."""
    return bool(words.takes_object.at(before.rstrip().rpartition(" ")[2]) and re.match(r" [a-z]{3}", after))


def _only_compares(before: str) -> bool:
    """After "is lower than", an option is neither chosen nor ruled out."""
    return bool(words.falls_short_of.ends(before.split()))


def _is_adverb(word: str) -> bool:
    return word.rpartition("-")[2] in words.adverb


def _only_lists(between: str) -> bool:
    """Whether the text between options only lists them. A comma after the "and" starts something else."""
    return (
        words.between_items.covers(re.findall(_CHINESE, between))
        and all(len(word) == 1 or word in words.harmless for word in re.findall("[a-z]+", between))
        and not _patterns().item_after_last.search(between)
        and not _RANKS.search(between)
        and not (between.strip() in ("-", "..", "...", "~", *words.up_to) and "\n" not in between)
    )
