"""Finding a question's options in a text, by name, other name or value. The text is plain and in lower case."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from grader.expr.laws import BY_WORD
from grader.language.lexicon import words
from grader.lexing.plain import plain

_NUMBER = r"(?<![\w.^-])[-+]?(?:10\^\(?-\d\)?|\d+/[1-9]\d*|(?:0,\d+(?!\.)|\d*\.?\d+)(?:e-\d)?(?:\s*\\?%)?)"
_PIECE = re.compile(r"(?P<joint>(?<=[^\W_])(?:-|[\s_]+)(?=[^\W_])|(?<=[a-z])[\s_-]+(?=[a-z]))|\d[\d.,]*\d|[^\W\d_]+|\S")
_OPERATOR_BEFORE = re.compile(r"(?:[\d^*±∓—]|\\pm\s*|\\mp\s*|\+/?-\s*|\d/|(?<![\w-])-|\d ?[-+] ?)\Z")
_OPERATOR_AFTER = re.compile(r"\^|/\d|[-+]\d(?!\w)| ?\+ ?\d(?!\w)")
_VECTOR = re.compile(r"\[[-+\d. ]+(?:,[-+\d. ]+){1,99}\]|\\begin.?matrix[-+\d. &\\\n]{1,999}\\end.?matrix")
_INFLECTED = re.compile(r"\b[a-z]{4,20}[sd]\b(?=(?P<gap>,? *)(?P<end>[.;!\n]|\Z)?)")
_SHORT_WORD = 3
_INSIDE_NAME = re.compile(r"(?:\w_[{(]?|\w\([^()]*\| ?)\Z")
_DASH_BEFORE = re.compile(r"[-—] +\Z")


class OptionNames:
    def __init__(self, options: Mapping[str, Sequence[str]]) -> None:
        self._numbers = {_value(name): name for name in options if re.fullmatch(_NUMBER, name)}
        spellings = [
            (spelling, name)
            for name, others in options.items()
            for each in (name, *others)
            if not re.fullmatch(_NUMBER, each) and (spelling := _spelling(each))
        ]
        self._spellings = sorted(spellings, key=lambda pair: -len(pair[0]))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """One group for each spelling, and a last one for any number."""
        groups = [f"({_loosely(spelling)})" for spelling, _ in self._spellings]
        return re.compile("|".join([*groups, *[f"({_NUMBER})"] * bool(self._numbers)]))

    def name(self, match: re.Match[str]) -> str | None:
        group = (match.lastindex or 1) - 1
        return self._spellings[group][1] if group < len(self._spellings) else self._numbers.get(_value(match[0][:40]))

    def without_emphasis(self, text: str) -> str:
        """Drop Markdown's stars, but for single ones where an option has one, as `A*` does."""
        return text.replace("**" if any("*" in spelling for spelling, _ in self._spellings) else "*", " ")

    def with_verbs_plain(self, text: str, question: str) -> str:
        """Read "It improves." as the option "improve", where no option is named as it stands.

        The verb must end its clause, and not be the question's own, as that of "as n increases" is.
        """
        if self.pattern.search(text):
            return text
        verbs = {spelling for spelling, _ in self._spellings if len(spelling) > _SHORT_WORD}

        def uninflected(word: re.Match[str]) -> str:
            stems = verbs & {word[0][:-1], word[0][:-2] * word[0].endswith(("es", "ed"))}
            ends_clause = word["end"] is not None or words.own_reason.at(text, word.end("gap"))
            return stems.pop() if stems and ends_clause and word[0] not in question.lower() else word[0]

        return _INFLECTED.sub(uninflected, text)

    def without_data(self, text: str) -> str:
        """Drop vectors such as `[1, 1, 0]`, which list no options if they repeat a number or have another."""

        def kept(vector: re.Match[str]) -> str:
            values = [_value(each[:40]) for each in re.findall(_NUMBER, vector[0].replace(",", ", "))]
            return vector[0] if len(set(values)) == len(values) and set(values) <= set(self._numbers) else " "

        return _VECTOR.sub(kept, text) if self._numbers else text

    def is_lone_number(self, text: str) -> bool:
        return bool(self._numbers and re.fullmatch(rf"\W*{_NUMBER}\W*", text))

    def may_be_other(self, match: re.Match[str], before: str, after: str) -> bool:
        """Whether it may be part of a formula, as in `2n`, `c_{pos}` and `P(x|pos)`, or another option's name."""
        named = {name for spelling, name in self._spellings if spelling == match[0]}
        if len(named) > 1 or (_DASH_BEFORE.search(before) and self._is_option(f"-{match[0]}")):
            return True
        if _INSIDE_NAME.search(before) or (match[0].startswith("-") and before.endswith(("+", "+/"))):
            return True
        is_word = re.search(r"[^\W\d_]{2}", match[0])
        return not is_word and bool(_OPERATOR_BEFORE.search(before) or _OPERATOR_AFTER.match(after))

    def _is_option(self, text: str) -> bool:
        return bool((match := self.pattern.fullmatch(text)) and self.name(match))


def _spelling(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", plain(name)).lower().strip()


def _loosely(spelling: str) -> str:
    """Return a pattern for a name. Spaces, hyphens and underscores that join are all the same, but a minus counts."""
    if spelling == "-":
        return r"(?<!\w)-(?= *(?:[.,;)\n]|\Z))"
    body, last = "", ""
    for piece in _PIECE.finditer(spelling):
        if piece["joint"]:
            body, last = body + (r"(?:-|[\s_]*)" if spelling[piece.end()].isdigit() else r"[\s_-]*"), ""
            continue
        gap = "_?" if last[-1:].isalnum() and piece[0][0].isalnum() else r" *\^?" if piece[0] == "*" else " *"
        # After a space, a dash that opens a name may as well be a bullet.
        body, last = body + gap * (bool(last) and body != re.escape("-")) + re.escape(piece[0]), piece[0]
    # The distribution "Beta" is not the letter `\beta`.
    start = r"(?<![a-z\\])" if spelling in map(str.lower, BY_WORD) else "(?<![a-z])" * spelling.isascii()
    start += r"(?<!\d)(?<!\d\.)" * spelling[0].isdigit() + r"(?<!\w)" * (spelling[0] in "+-")
    return start + body + "(?![a-z])" * spelling.isascii() + r"(?!\.?\d)" * spelling[-1].isdigit()


def _value(text: str) -> Fraction:
    if text.startswith(("+", "-")):
        return _value(text[1:]) * (-1 if text[0] == "-" else 1)
    if text.startswith("10^"):
        return Fraction(10) ** int(text[3:].strip("()"))
    digits = text.rstrip("\\% ").replace(",", ".")
    return Fraction(digits) / (100 if text.endswith("%") else 1)
