"""Choices: one option or several, by name, alias or letter."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_lowercase

from pydantic import Field

from grader.checks.check import Check, Known, Numbers, Preview, unchecked
from grader.checks.plain import boxed, plain
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.notation.errors import Unreadable
from grader.report import Result

_NUMBER = r"(?<![\w.^-])(?:10\^\(?-\d\)?|\d+/[1-9]\d*|(?:0,\d+(?!\.)|\d*\.?\d+)(?:e-\d)?(?:\s*\\?%)?)"
_REASON = re.compile(
    r"\b(?:because|since|as|while|whereas|which|where|due|with)\b|因为|由于|—| - |(?<=\S)\s*\((?![a-z]\))"
)
_CONCLUSION = re.compile(r"\b(?:so|therefore|hence|thus|answer(?: is)?)\b|所以|因此|答案|=>|⇒|→|\\rightarrow|\\implies")
_SENTENCE_END = re.compile(r"(?<!\b[a-z])[.!?;](?:\s|$)|\n\s*\n")
_DENIAL_BEFORE = re.compile(
    r"(?:\b(?:not|never|no|nor|except|than|instead of|without|unlike|but)|n['’]t|[不没无][\u3400-\u9fff]{0,4}|非|除了?)"
    r"(?:\s+(?:the|to|on|an?|be|is|for|applied|rotated?))*\W*$"
)
_DENIAL_AFTER = re.compile(
    r"^(?:\W*(?:is|are|does|do|stays?|remains?|gets?)\s*(?:not\b|n['’]t|never|un\w+|left|wrong|incorrect)|\s*[则并却]?[不没无])"
)
_DOUBT = re.compile(r"\b(?:not|no|never|wrong|worst|worse|least|except|neither|none)\b|n['’]t|[不没无非]")
_LETTER_WORDS = {
    "and",
    "or",
    "option",
    "options",
    "choice",
    "answer",
    "is",
    "are",
    "the",
    "my",
    "it",
    "i",
    "choose",
    "pick",
    "correct",
}
_LISTING_WORDS = _LETTER_WORDS | {"both", "all", "also", "too", "of", "them"}


class Question(Settings):
    options: dict[str, list[str]] = Field(min_length=2, max_length=26)
    """Each option's other names."""
    several: bool = False


class Secret(Settings):
    key: str | list[str]


@dataclass(frozen=True)
class _Mentions:
    chosen: frozenset[str]
    denied: frozenset[str]
    rest: str


def _value(text: str) -> Fraction:
    if text.startswith("10^"):
        return Fraction(10) ** int(text[3:].strip("()"))
    digits = text.rstrip("\\% ").replace(",", ".")
    return Fraction(digits) / (100 if text.endswith("%") else 1)


class _Options:
    def __init__(self, options: Mapping[str, Sequence[str]]) -> None:
        self.names = list(options)
        self._numbers = {_value(name): name for name in options if re.fullmatch(_NUMBER, name)}
        spellings = [
            (each.lower(), name)
            for name, others in options.items()
            for each in (name, *others)
            if not re.fullmatch(_NUMBER, each)
        ]
        self._spellings = sorted(spellings, key=lambda pair: -len(pair[0]))
        patterns = [f"({self._pattern(spelling)})" for spelling, _ in self._spellings]
        self._names = re.compile("|".join([*patterns, *[f"({_NUMBER})"] * bool(self._numbers)]))

    @staticmethod
    def _pattern(spelling: str) -> str:
        body = r"[\s_-]*".join(map(re.escape, re.split(r"[\s_-]+", spelling)))
        return rf"(?<![a-z]){body}(?![a-z])" if spelling.isascii() else body

    def mentions(self, text: str) -> _Mentions:
        chosen: set[str] = set()
        denied: set[str] = set()
        for match in self._names.finditer(text):
            position = (match.lastindex or 1) - 1
            name = (
                self._spellings[position][1]
                if position < len(self._spellings)
                else self._numbers.get(_value(match[0][:40]))
            )
            if name:
                is_denied = _DENIAL_BEFORE.search(
                    text[max(match.start() - 40, 0) : match.start()]
                ) or _DENIAL_AFTER.match(text[match.end() :])
                (denied if is_denied else chosen).add(name)
        rest = self._names.sub(" ", text)
        return _Mentions(frozenset(chosen | self._lettered(text, rest, named=bool(chosen))), frozenset(denied), rest)

    def _lettered(self, text: str, rest: str, *, named: bool) -> set[str]:
        letters = ascii_lowercase[: len(self.names)]
        words = [word for word in re.findall(r"[a-z]+", rest) if word not in _LETTER_WORDS]
        found = "".join(words)
        if not (set(found) <= set(letters) and len(set(found)) == len(found)) or (
            named and re.search(r"\ba [a-z]", text)
        ):
            # Among other words, `a` is an option only where it is marked as one.
            found = "".join(re.findall(rf"(?:^\s*|\(|option )([{letters}])(?:[).:,]|\s*$)", text))
        return {self.names[letters.index(letter)] for letter in found}

    def chosen(self, text: str, *, several: bool) -> frozenset[str]:
        """The first clause that names an option decides, unless a conclusion follows. A reason may name any."""
        text = plain(boxed(text)).lower().replace("*", " ")
        conclusion = _CONCLUSION.split(text)[-1]
        text = conclusion if self.mentions(_REASON.split(conclusion)[0]).chosen else text
        clauses = [
            self.mentions(re.split(_REASON, re.sub(r"\((?=or\b)", " ", sentence).lstrip("( "))[0])
            for sentence in _SENTENCE_END.split(text)
        ]
        naming = [clause for clause in clauses if clause.chosen] or [
            clause for clause in [self.mentions(text)] if clause.chosen
        ]
        listed = ", ".join(self.names)
        if not naming:
            if self._numbers and re.fullmatch(rf"\W*{_NUMBER}\W*", text):
                return frozenset()
            raise Unreadable(f"No option is chosen here. The options are {listed}.")
        first = naming[0]
        is_contradicted = any(clause.chosen - first.chosen or clause.denied & first.chosen for clause in clauses)
        is_hedged = bool(re.search(r"\bor\b|或", first.rest))
        # In a whole sentence, the other options may only be spoken of.
        is_sentence = len([word for word in re.findall(r"[a-z]{2,}", first.rest) if word not in _LISTING_WORDS]) > 1
        is_unclear = len(first.chosen) > 1 and is_sentence and not (several or is_hedged)
        if is_contradicted or is_unclear or (_DOUBT.search(first.rest) and not first.denied):
            raise Unreadable(
                f"It is not clear which is chosen. Write just the option, or put it in `\\boxed{{…}}`: {listed}."
            )
        if several and is_hedged and len(first.chosen) > 1:
            return frozenset(self.names)
        return first.chosen


def _shown(chosen: frozenset[str], question: Question) -> Result:
    read_as = ", ".join(name for name in question.options if name in chosen)
    if len(chosen) > 1 and not question.several:
        return Result("wrong", "One option is asked for, and this names several.", read_as=read_as)
    return unchecked(read_as) if chosen else Result("wrong", "This is none of the options.")


def preview(part: Part, known: Known) -> Preview:
    question = part.question.validated(Question)
    options = _Options(question.options)
    return lambda text: _shown(options.chosen(text, several=question.several), question)


def prepare(part: Part, assignment: Assignment) -> Check:
    question, secret = part.question.validated(Question), part.secret.validated(Secret)
    options = _Options(question.options)
    key = frozenset([secret.key] if isinstance(secret.key, str) else secret.key)
    if not key or not key < set(options.names) or (len(key) > 1 and not question.several):
        raise part.secret.error(
            "key", f"it must be {'some' if question.several else 'one'} of {', '.join(options.names)}"
        )

    def judge(text: str, earlier: Sequence[Numbers | None]) -> Result:
        chosen = options.chosen(text, several=question.several)
        shown = _shown(chosen, question)
        if chosen == key:
            return replace(shown, verdict="correct", message="Right.")
        message = shown.message if shown.verdict == "wrong" else "Not right."
        return replace(shown, verdict="wrong", message=message, instructor_note=f"Key: {', '.join(sorted(key))}")

    return Check(judge)
