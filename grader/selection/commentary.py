"""What the words on a page say of the derivation on it."""

import re
from collections.abc import Sequence
from functools import cached_property

from grader.expr.errors import Span
from grader.immutable import immutable
from grader.language.lexicon import words

_MARKUP = re.compile(r"\\(?:begin|end|label|ref|eqref)\{[^{}]*\}|\\[A-Za-z]+|[$*{}&\\]")
_CLAUSE_END = re.compile(r"[.,;:!?。，；：]")
_WORD = re.compile(r"[a-z]{2,}|[^\W\d_a-z]+")
_LONGEST_CLAUSE = 200
_SHORT_CLAUSE = 5
_OPTIMA = (("≤", words.is_maximum), ("≥", words.is_minimum))


@immutable
class Commentary:
    text: str
    """The page in lower case, with spaces in place of its mathematics and its markup."""
    formulas: Sequence[int] = ()
    """Where each piece of mathematics starts."""

    @classmethod
    def around(cls, text: str, mathematics: Sequence[Span]) -> "Commentary":
        characters = [lower if len(lower := each.lower()) == 1 else each for each in text.replace("’", "'")]
        for start, end in [*mathematics, *(found.span() for found in _MARKUP.finditer(text))]:
            characters[start:end] = " " * len(characters[start:end])
        return cls("".join(characters), [each.start for each in mathematics])

    def objection(self, start: int) -> str | None:
        """Words that may take back a derivation that begins at `start`.

        From the clause that brings it in onwards, a negation is such a word unless it is known to be harmless.
        """
        if found := words.disowns.find(self.text):
            return found[0]
        lead = self.text[:start].rstrip(" \n\t.,;:!?。，；：")
        first = len(lead) - len(_CLAUSE_END.split(lead)[-1])
        for found in words.negates.find_all(self.text):
            if found.start() < first:
                continue
            clause = _CLAUSE_END.split(self.text[max(found.start() - _LONGEST_CLAUSE, 0) : found.start()])[-1]
            is_harmless = words.gives_reason.find(clause) or words.harmless_denial.at(self.text, found.start())
            if not (is_harmless or self._is_of_something_else(found.start() - len(clause), found.end())):
                return found[0]
        return None

    def _is_of_something_else(self, start: int, negation_end: int) -> bool:
        """Whether a clause denies something in words of its own, with no formula and no word for the work."""
        end = _CLAUSE_END.search(self.text, negation_end, negation_end + _LONGEST_CLAUSE)
        last = max((each for each in self.formulas if start <= each < negation_end), default=start)
        # After a display, "we" starts a sentence whether or not a full stop has ended the last.
        start = last + (last in self.formulas) if words.chooser.find(self.text, last, negation_end) else start
        if not end or end[0] in ":：" or any(start <= each < end.start() for each in self.formulas):
            return False
        said, denied = (_WORD.findall(self.text, at, end.start()) for at in (start, negation_end))
        is_english = all(map(str.isascii, said))
        return is_english and len(denied) > 2 and len(said) > _SHORT_CLAUSE and not words.names_the_work.among(said)

    def changing_word(self, end: int) -> str | None:
        """A word such as "squared", right after the line that ends there."""
        found = words.changes_what_precedes.at(self.text[end:].lstrip(" "))
        return found[0] if found else None

    def calls_it_the_mean(self, end: int) -> str | None:
        """As ", which is the sample mean" does right after the line that ends there."""
        rest = " ".join(self.text[end:].split()).lstrip(",. ")
        found = words.is_the_mean.at(rest)
        return found[0] if found and _CLAUSE_END.match(f"{rest[found.end() :]}.") else None

    def optimum(self, end: int) -> tuple[str, str] | None:
        """Words such as "is a maximum" after a line, and the sign that they give the second derivative."""
        said = [(found[0], sign) for sign, phrases in _OPTIMA if (found := phrases.find(self.text, end))]
        # The opposite of the objective has the other optimum.
        return said[0] if len(said) == 1 and not words.flipped.find(self.text[:end]) else None

    @cached_property
    def says_nothing(self) -> bool:
        """Whether it has only such words as "hence" and "obviously", so that no argument can be in them."""
        return words.empty_word.covers(_WORD.findall(self.text))

    def calls_nonnegative(self, after: int) -> bool:
        """Whether it goes on to say that something is a square, or is never negative."""
        return bool(words.says_nonnegative.find(self.text, after)) and not words.says_other_sign.find(self.text, after)
