"""What stands right after a value and may keep it from being the answer: `(+ 128 biases)`, or "per epoch"."""

import re

from grader.extraction.form import Form
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import words_of
from grader.language.lexicon import words
from grader.language.units import is_unit

_BRACKET = re.compile(r"[$*\s]*(?:[A-Za-z]+ ?){0,2}\((?P<inside>[^()\n]{1,200})\)")
_ARITHMETIC = re.compile(r"\s*\$?\s*(?:[-+*/×·]|x(?= ?\d)|\\times|\\cdot)\s*[\d\\A-Za-z]")
_SCOPE = re.compile(rf"[$*\s]*(?:[A-Za-z]+ )?(?P<scope>{words.per_thing.pattern})")


def bracket_after(statement: Statement, document: Document) -> str:
    """The inside of the bracket that follows it and its unit, if one does."""
    found = _BRACKET.match(document.text, statement.span.end)
    return found["inside"] if found else ""


def further_arithmetic(statement: Statement, document: Document) -> str | None:
    """A bracket that starts with an operator may be still to be applied, or may tell what was."""
    inside = bracket_after(statement, document)
    return f"({inside})" if _ARITHMETIC.match(inside) else None


def other_scope(statement: Statement, document: Document, form: Form) -> str | None:
    """As "per epoch" is, where the question counts what ten epochs take."""
    found = _SCOPE.match(document.text, statement.span.end) if form.is_count and not form.per else None
    if not found or "/" in form.unit:
        return None
    said = list(words_of(found["scope"]))
    is_asked = not said or said[-1] in form.asked.last_sentence or is_unit(said[-1])
    return None if is_asked or words.each.among(form.asked.last_sentence) else found["scope"]
