"""Finding what each sentence of an answer says of a question's options. It is in words, so it has no statements."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from grader.extraction.asked import Asked
from grader.extraction.cells import TABLE
from grader.extraction.echoes import Echo
from grader.extraction.option_clauses import NEAR, WORD, Clause, ClauseReader
from grader.extraction.option_names import OptionNames
from grader.extraction.option_settings import Settings
from grader.extraction.option_verdicts import called_true, ticked
from grader.extraction.wording import words_of
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.plain import boxed, plain

_OPENING = re.compile(r"\s*(?P<option>[^,.:!\n]{1,40})(?P<mark>[,.:!\n]|\Z)")
_DISPLAY = re.compile(
    r"\\begin\{(equation|align|gather|eqnarray)\*?\}(?s:.{0,2000}?)\\end\{\1\*?\}"
    r"|(?<=\n)[ \t]*(?:\$\$[^$]{0,2000}=[^$]{0,2000}\$\$|\\\[(?s:.{0,2000}?)\\\])"
)
_ASIDE = re.compile(r"(?<=\S) \((?:[^()\s]+\s){3}[^()]{1,300}\)")
_BREAK = re.compile(r"<br\s*/?>")
_BOLD = re.compile(r"\*\*[^*\n]{1,60}\*\*|\\textbf\{[^{}]{1,60}\}")
_MARKUP = re.compile(r"\*|__|==|<[a-z]|\\(?!boxed)[a-z]")
_SHORT = 8
"""In words."""
_MOST_CONCLUSIONS = 2


@immutable
class Mentions:
    clauses: Sequence[Clause]
    """If a conclusion such as "so …" chooses an option, only its sentences."""
    whole: Clause
    """All of them as one, with the reasons that lead a sentence."""
    later_sentences: Sequence[Sequence[str]]
    """The words of each sentence after the first that names no option."""
    may_be_no_choice: bool
    """Whether the options may only be spoken of: late, in a sentence that concludes nothing, or in a copied list."""
    is_lone_number: bool
    """Whether the options are numbers, and the answer is a number and no more."""


@immutable
class _Patterns:
    """The places where a list of words and the punctuation beside it decide together."""

    reason: re.Pattern[str]
    trailing_reason: re.Pattern[str]
    sentence_start: re.Pattern[str]
    sentence_end: re.Pattern[str]
    bracket_before_or: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    refuses = words.refuses.pattern
    return _Patterns(
        reason=re.compile(rf"{words.choice_reason.pattern}|—| - |(?<=\S)\s*\((?![a-z]\))"),
        trailing_reason=re.compile(rf"(?<=\S)\s+{words.own_reason.pattern}[^,.;]*"),
        sentence_start=re.compile(rf"(?:\A|[.:\n]|{words.concludes.pattern},?)\s*\Z"),
        sentence_end=re.compile(rf"(?<!\.[a-z])(?<!^[a-z])[.!;](?:\s|$)|\?(?!\s*{refuses})(?:\s|$)|\n\s*\n"),
        bracket_before_or=re.compile(rf"\((?={words.keyword_or.pattern})"),
    )


class Options:
    """A question's options, and how to find them in a text by name, alias, value or letter."""

    def __init__(self, options: Mapping[str, Sequence[str]], asked: Asked) -> None:
        self.names = list(options)
        self._question = asked.text
        self._echo = Echo(asked.text)
        self._named = OptionNames(options)
        self._settings = Settings(asked, self._named.pattern)
        self._reader = ClauseReader(self.names, self._named, asked.text)

    def extract(self, text: str) -> Mentions:
        patterns = _patterns()
        typed = text
        text = plain(boxed(_without_exhibits(self._from_emphasis(_BREAK.sub("\n", text))))).lower()
        text = self._named.without_data(self._named.without_emphasis(text))
        marked = ticked(text, self._question, self.names, self._named)
        if (true := marked or called_true(text, self._question, self.names, self._named)) or marked is not None:
            unclear = frozenset(() if true else self.names)
            listed = Clause(frozenset(true), frozenset(), unclear, True, False, False, "")
            return Mentions([listed], listed, [], may_be_no_choice=False, is_lone_number=False)
        text = words.copula.plainest.join(words.named_as.split(text.lstrip(" \t\n:>\\")))
        text = self._without_asides(self._with_verdict_named(self._named.with_verbs_plain(text, self._question)))
        text = ". ".join(self._settings.own_passages(patterns.sentence_end.split(text))) or text
        text = whole_text = self._with_opening_apart(text) or self._echoed(text) or self._from_own_choice(text) or text
        conclusion = words.choice_conclusion.split(text)[-1]
        if conclusion != text and self._reader.clause(patterns.reason.split(conclusion, 1)[0]).chosen:
            # In "a, so b" the option before the conclusion is no reason but a second choice.
            *earlier, premise = map(self._reader.clause, words.choice_conclusion.split(text)[:-1][-_MOST_CONCLUSIONS:])
            is_second_choice = premise.chosen and not premise.other_words
            # An answer may also go through several settings, and draw a conclusion for each.
            has_other_conclusions = bool(earlier and premise.chosen) and "\n" in text and words.case_word.find(text)
            text = text if is_second_choice or has_other_conclusions else conclusion
        sentences = [patterns.bracket_before_or.sub(" ", each) for each in patterns.sentence_end.split(text)]
        sentences = list(map(self._reader.about_subject, sentences))
        clauses = [self._reader.clause(patterns.reason.split(each.lstrip("( "), 1)[0]) for each in sentences]
        first = next((at for at, clause in enumerate(clauses) if clause.chosen), 0)
        may_be_no_choice = (
            text is whole_text
            and any(each.other_words > 2 for each in clauses[:first])
            and clauses[first].other_words > 2
            and not self._reader.answers_in_full(clauses[first], clauses)
        )
        later = [list(words_of(each)) for each in sentences[first + 1 :] if not self._any_option.search(each)]
        is_lone_number = self._named.is_lone_number(text)
        may_be_no_choice |= self._is_copied_list(clauses[first], typed)
        return Mentions(
            clauses,
            self._reader.clause(patterns.trailing_reason.sub(" ", text)),
            later,
            may_be_no_choice,
            is_lone_number,
        )

    def _without_asides(self, text: str) -> str:
        """Drop a long remark in brackets, if its sentence goes on after it to name an option."""

        def kept(aside: re.Match[str]) -> str:
            rest = _patterns().sentence_end.split(text[aside.end() : aside.end() + 2 * NEAR], 1)[0]
            return " " if self._any_option.search(rest) else aside[0]

        return _ASIDE.sub(kept, text)

    def _is_copied_list(self, clause: Clause, typed: str) -> bool:
        """Whether all options stand as the question set them, and something that is not read may mark one."""
        is_set_out = "\n" in typed.strip() or bool(_MARKUP.search(typed))
        return len(clause.chosen) == len(self.names) and is_set_out and not clause.is_hedged

    def _from_emphasis(self, text: str) -> str:
        """Where one option alone is in bold, late in the work, the text from its sentence on."""
        bold = [each for each in _BOLD.finditer(text) if self._any_option.search(plain(each[0]).lower())]
        if len(bold) != 1 or not self._any_option.fullmatch(plain(bold[0][0]).lower().strip(" *.!")):
            return text
        *earlier, lead = _patterns().sentence_end.split(text[: bold[0].start()])
        clauses = [self._reader.clause(plain(each).lower()) for each in earlier]
        is_answered = any(
            each.chosen and (not each.other_words or self._reader.answers_in_full(each, ())) for each in clauses
        )
        return text if is_answered or lead.rstrip().endswith(":") else lead + text[bold[0].start() :]

    def _with_verdict_named(self, text: str) -> str:
        """Put the option in the place of a whole sentence such as "This is wrong" or "The fourth one is correct"."""
        patterns = _patterns()
        for found in (
            *words.calls_true.find_all(text),
            *words.calls_false.find_all(text),
            *words.picks_nth.find_all(text),
        ):
            is_whole = patterns.sentence_start.search(text[max(found.start() - NEAR, 0) : found.start()]) and re.match(
                r" *(?:[.:!]|\Z|\n)", text[found.end() :]
            )
            said = found[0].split()
            if is_whole and (name := self._called(said, is_first=not self._any_option.search(text[: found.start()]))):
                return f"{text[: found.start()]}{name}{text[found.end() :]}"
        return text

    def _called(self, said: Sequence[str], *, is_first: bool) -> str:
        """After an option has been named, "this is wrong" may be said of that."""
        places = [at for at, word in enumerate(words.ordinal) if word in said and at < len(self.names)]
        if places or not is_first:
            return self.names[places[0]].lower() if places and not self._yes_or_no(words.affirmative.plainest) else ""
        return self._yes_or_no((words.negatory if words.calls_false.ends(said) else words.affirmative).plainest)

    def _with_opening_apart(self, text: str) -> str:
        """If a lone option opens the text, as in "False, since …", make it a sentence. Else return the empty string."""
        first, _, rest = text.partition(" ")
        if words.pronoun_subject.at(rest) and self._yes_or_no(first) and len(first) > 1:
            text = f"{first}, {rest}"
        found = _OPENING.match(text)
        if found and (same := self._yes_or_no(found["option"].strip())):
            text = same + text[found.end("option") :]
            found = _OPENING.match(text)
        if not found or not self._any_option.fullmatch(found["option"].strip()):
            return ""
        if found["mark"] == ":" and not self._yes_or_no(found["option"].strip()):
            # "Ridge: 0.3" may be the first of several captions.
            return ""
        if found["mark"] not in (",", ":"):
            return text
        rest = _patterns().sentence_end.split(text[found.end() :], 1)[0]
        said = re.findall(r"[a-z']+", rest)
        is_limited = words.limits_choice.among(said[:1]) or words.distances.among(said) or words.disowns.find(rest)
        # In an explanation "true" and "no" are only words. Any other option is a rival.
        has_rival = self._any_option.match(rest.strip()) or (
            self._any_option.search(rest) and not self._yes_or_no(found["option"].strip())
        )
        # "No, it is not."
        is_echo = words.negatory.among([found["option"].strip()]) and words.short_denial.at(rest.strip())
        is_comment = (self._reader.clause(rest).is_comment or is_echo) and not has_rival
        return f"{found['option']}. {text[found.end() :]}" if is_comment and not is_limited else text

    def _from_own_choice(self, text: str) -> str:
        """After work, the text from "I choose B" on, with that sentence as the bare option. Else the empty string."""
        sentences = _patterns().sentence_end.split(text)
        places = [at for at, each in enumerate(sentences) if words.chooses.find(each)]
        if len(places) != 1 or not places[0]:
            return ""
        sentence = words.passes_over.split(sentences[places[0]])[0]
        named = [found[0] for found in self._any_option.finditer(sentence) if self._named.name(found)]
        said = list(words_of(sentence))
        is_plain = not any(each.among(said) for each in (words.doubts, words.offers, words.distances, words.case_word))
        earlier = [self._reader.clause(each) for each in sentences[: places[0]] if not words.conditional.find(each)]
        is_plain &= not any(each.chosen and self._reader.answers_in_full(each, ()) for each in earlier)
        return ". ".join([*named, *sentences[places[0] + 1 :]]) if is_plain and len(named) == 1 else ""

    def _echoed(self, text: str) -> str:
        """Return `yes` or `no` for an answer in the question's own words, or the empty string."""
        if len(self.names) != 2 or (affirms := self._echo.affirms(text)) is None:
            return ""
        # An option that ends a clause is named, as in "so the answer is no".
        ends = (word for each in re.split(r"[.,;:!\n]", text) for word in each.split()[-1:])
        is_named = any(map(self._any_option.fullmatch, ends))
        sentences = (list(words_of(each)) for each in _patterns().sentence_end.split(text))
        if is_named or any(len(each) < _SHORT and words.disowns.find(" ".join(each)) for each in sentences):
            return ""
        return self._yes_or_no((words.affirmative if affirms else words.negatory).plainest)

    def _yes_or_no(self, word: str) -> str:
        """Where the options are true and false, or yes and no, the one that a word such as "F" or "no" means."""
        names = [name.lower() for name in self.names]
        is_pair = len(names) == 2 and words.affirmative.among(names) and words.negatory.among(names)
        roles = [role for role in (words.affirmative, words.negatory) if word in role and is_pair]
        return next((name for role in roles for name in names if name in role), "")

    @property
    def _any_option(self) -> re.Pattern[str]:
        return self._named.pattern


def _without_exhibits(text: str) -> str:
    """A table or a display beside sentences names options without choosing."""
    prose = _DISPLAY.sub("\n\n", TABLE.sub("\n\n", text))
    return prose if len(re.findall(WORD, prose)) > _SHORT // 2 and "\\boxed" not in text else text
