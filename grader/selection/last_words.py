"""Values that a page puts forward after the one that was chosen. However that was chosen, these must agree with it."""

from collections.abc import Sequence

from grader.extraction.statements import Document, Statement
from grader.language.lexicon import words
from grader.selection.assertions import clause_before
from grader.selection.candidates import is_announced
from grader.selection.subjects import has_subject


def last_words(found: Sequence[Statement], document: Document) -> list[Statement]:
    """As in "the answer is 3", a box on its own, "or it could be 3" and "actually, it is 3"."""
    end = max(each.span.end for each in found)
    later = (each for each in document.statements if each.span.start >= end and not (each.label or each.is_name))
    return [each for each in later if is_announced(each) or _is_put_in_its_place(each, document)]


def _is_put_in_its_place(statement: Statement, document: Document) -> bool:
    if statement.has_relation:
        return False
    sentence = document.sentence(statement)
    if document.is_boxed(statement.lexemes):
        return not has_subject(statement, document)
    clause = clause_before(sentence)
    is_pointed_at = words.refers_back.among(clause) and words.links.among(clause[-1:])
    is_second_thought = words.turns.among(sentence.before) or words.offers.among(sentence.before)
    return is_pointed_at and is_second_thought and not (statement.is_aside or has_subject(statement, document))
