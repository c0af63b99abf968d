"""Numbers that a sentence only starts from, as the 5 of "Since the kernel has size 5, we pad by 2" is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.extraction.asked import Asked, is_topic
from grader.extraction.statements import Statement
from grader.extraction.wording import FORMULA, LINE
from grader.language.lexicon import words
from grader.selection.candidates import is_announced, is_offered
from grader.selection.page import Page

_SHAPE = re.compile(r"\d+(?:\s*(?:\\times|[x×*])\s*\d+)+")
_MOST_STATEMENTS = 60


def premises_among(page: Page, statements: Sequence[Statement]) -> list[Statement]:
    """Those in a clause that depends on one with another number, and sizes that are quoted from the question."""
    if not page.form.numeric or not 1 < len(statements) <= _MOST_STATEMENTS:
        return []
    numbers = [each for each in statements if _numbers(each) and page.may_be_value(each)]
    found = [each for each in numbers if _is_bare(page, each) and _is_premise(page, each, numbers)]
    # The answer may happen to be a size that the problem has elsewhere.
    dependent = [each for each in found if _dependent_on(page.document.sentence(each).before)]
    return next((each for each in (found, dependent) if len(each) < len(numbers)), [])


def _is_bare(page: Page, statement: Statement) -> bool:
    is_marked = is_announced(statement) or is_offered(statement) or page.document.is_boxed(statement.lexemes)
    return statement.inline and not (statement.has_relation or is_marked)


def _is_premise(page: Page, statement: Statement, numbers: Sequence[Statement]) -> bool:
    asked, sentence = page.form.asked, page.document.sentence(statement)
    is_quoted = tuple(_numbers(statement)) in _shapes_in(asked)
    if not (opener := _dependent_on(sentence.before)):
        return is_quoted and page.relevance(statement) < 2
    # What is said under "if" may be one case of the answer, and a reason may repeat the answer.
    is_given = is_quoted or _numerals_in(asked).issuperset(_numbers(statement))
    if not is_given and (
        opener in words.conditional or (opener in words.opens_reason and page.relevance(statement) > 1)
    ):
        return False
    place = page.document.wording.place
    start = place(statement.span) - len(sentence.before)
    beside = (each for each in numbers if start <= place(each.span) <= place(statement.span) + len(sentence.after))
    return is_quoted or any(not _dependent_on(page.document.sentence(each).before) for each in beside)


def _dependent_on(lead: Sequence[str]) -> str:
    """The word that makes a dependent clause of where these words end, or the empty string."""
    opener, start, said = "", 0, [word for word in lead if word != LINE]
    for at, (word, following) in enumerate(pairwise([*said, FORMULA])):
        is_purpose = word in words.purpose and is_topic(following) and FORMULA in said[start:at]
        if word in words.opens_reason or word in words.conditional or is_purpose:
            opener = word
        elif word in words.sums_up or word in (":", ";") or (word == "," and following not in words.conjunction):
            opener, start = "", at
        elif word in words.copula and opener in words.purpose:
            opener = ""
        elif word in words.chooser and FORMULA in said[max(at - 2, 0) : at] and opener == said[0]:
            # A leading clause may lack its comma.
            opener, start = "", at
    return opener


def _numbers(statement: Statement) -> list[str]:
    return [each.text for each in statement.chain.members[-1] if each.kind == "number"]


def _shapes_in(asked: Asked) -> set[tuple[str, ...]]:
    shapes = (shape for each in (asked, *asked.siblings) for shape in _SHAPE.findall(each.text))
    return {tuple(re.findall(r"\d+", shape)) for shape in shapes}


def _numerals_in(asked: Asked) -> frozenset[str]:
    return asked.numerals.union(*(each.numerals for each in asked.siblings))
