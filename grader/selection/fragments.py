"""What looks like a formula, but is only a piece of a sentence: "the 2nd step", "the 0-1 loss", "a d × n matrix"."""

import re

from grader.extraction.asked import is_topic
from grader.extraction.form import Form
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import FORMULA, LINE, STOP
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import group_end, split, text_at


def is_fragment(statement: Statement, document: Document, form: Form) -> bool:
    if statement.has_relation or document.is_boxed(statement.lexemes):
        return False
    return (
        _says_nothing(statement)
        or _is_reference(statement)
        or (len(document.statements) > 1 and _is_membership(statement))
        or _is_from_question(statement, document, form)
        or _is_plain_text(statement, document, form)
        or (not (form.is_dimensions or form.labels) and _is_spoken_of(statement, document, form))
    )


def _says_nothing(statement: Statement) -> bool:
    """An ordinal, a row of dots, or an inequality in a sentence's brackets."""
    first, last = statement.lexemes[0], statement.lexemes[-1]
    if last.text in words.ordinal_ending and not last.maths and is_topic(statement.next_word):
        is_counted = first.kind == "number" and statement.previous_word in ("", STOP, *words.determiner)
        return is_counted or any(each.text == "-" for each in statement.lexemes[-2:])
    if first.text == "(" and not first.maths and group_end(statement.lexemes, 0) == len(statement.lexemes) - 1:
        return statement.previous_word == STOP and bool(split(statement.lexemes[1:-1], "<>≤≥")[1])
    return all(each.text == "…" for each in statement.lexemes) and statement.previous_word == STOP


def _is_reference(statement: Statement) -> bool:
    """As in "the terms of (2.6)"."""
    kinds = [each.kind if each.kind == "number" else each.text for each in statement.lexemes]
    return kinds == ["(", "number", ")"] and statement.previous_word in words.cites


def _is_membership(statement: Statement) -> bool:
    """As `x ∈ R^d` is, where a sentence goes on to say something of x."""
    members, signs = split(statement.lexemes, "∈")
    is_brought_in = statement.previous_word in words.introduces and text_at(members[-1], 0) != "R"
    return len(signs) == 1 and is_bare_name(members[0]) and statement.inline and not is_brought_in


def _is_from_question(statement: Statement, document: Document, form: Form) -> bool:
    """As the number of "for strategy 2" is, where the question has those words too."""
    noun = statement.previous_word
    if not is_topic(noun) or (not is_topic(statement.next_word) and statement.next_word not in words.copula):
        return False
    written = re.escape(document.text[slice(*statement.span)])
    return bool(re.search(rf"\b{re.escape(noun)} {written}(?![.,]?\d)", form.asked.text, re.IGNORECASE))


def _is_plain_text(statement: Statement, document: Document, form: Form) -> bool:
    """On a page that marks its formulas, what stands unmarked between two words of substance is prose."""
    if form.numeric or not document.has_delimiters or any(each.maths for each in statement.lexemes):
        return False
    is_between = is_topic(statement.next_word) and is_topic(statement.previous_word)
    later = (each for each in document.statements if each.span > statement.span)
    return is_between and any(each.lexemes[0].maths for each in later)


def _is_spoken_of(statement: Statement, document: Document, form: Form) -> bool:
    """As both formulas in "X is a d × n matrix" are."""
    sentence = document.sentence(statement)
    *_, previous = STOP, *(word for word in sentence.before if word != LINE)
    following, next_one, *_ = *sentence.after, STOP, STOP
    if previous in words.indefinite and is_topic(following) | (following in words.value_noun):
        return not form.numeric or len(statement.lexemes) > 1
    has_property = is_topic(next_one) and next_one not in words.confirms and not statement.is_name
    is_described = next_one in words.indefinite or next_one == FORMULA or has_property
    return following in words.describes_next and is_described and not form.numeric
