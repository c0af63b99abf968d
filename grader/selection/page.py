"""A page of statements beside the question that it answers, and what is found on it."""

from collections.abc import Sequence
from dataclasses import field

from grader.expr.symbols import Table
from grader.extraction.form import Form
from grader.extraction.statements import Document, Statement
from grader.extraction.units import stands_for_unit
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.lexemes import split
from grader.lexing.vocabulary import FUNCTIONS
from grader.selection import subjects
from grader.selection.assertions import clause_before, is_linked
from grader.selection.candidates import is_an_order, works_out_a_bound
from grader.selection.labels import Label

_IN_NUMBERS = ("e", "π", "pi", "x", "X", "T", "R", "C")
"""Constants, a typed ×, a transpose, the reals and a binomial coefficient."""


@immutable
class Finding:
    statements: Sequence[Statement]
    """Those that give the value, or its entries."""
    final: Statement | None = None
    """The one that the page ends in, if the others only compete with it. Those need not be readable."""
    labels: dict[Statement, Label] = field(default_factory=dict)
    others: Sequence[Statement] = ()
    """Those that were passed over. If one of them is right, the answer is not called wrong."""
    is_sure: bool = True
    """Whether nothing later on the page could be meant as the answer."""
    is_by_words: bool = False
    """Whether it was chosen with no exact label, no box and no word such as "answer"."""
    is_ordered: bool = False
    """Whether the statements are a tuple's entries, in the order that is asked for."""
    is_solved: bool = False
    """Whether an "or" before it only leads from an equation to its solution."""
    is_misnamed: bool = False
    """Whether the value is given for something other than what is asked for."""


@immutable
class Page:
    document: Document
    table: Table
    form: Form
    labels: dict[Statement, Label]

    def are_entries(self, found: Sequence[Statement]) -> bool:
        """Whether they may be the entries of one tuple."""
        rows = self.form.shape[0] if self.form.shape else len(found)
        if len(found) < 2 or not isinstance(rows, int) or rows == 1:
            return False
        last = found[-1].chain.members[-1]
        if self.form.is_dimensions and last and last[0].text == "(" and split(last[1:-1], ",")[1]:
            return False
        return all(each.is_listed for each in found[1:]) or (self.form.shape is not None and len(found) == rows)

    def is_put_forward(self, statement: Statement) -> bool:
        if not self.may_be_value(statement):
            return False
        sentence = self.document.sentence(statement)
        if statement.is_name and not is_an_order(statement, self.table) and not clause_before(sentence):
            return not sentence.after
        if statement.is_name and statement.is_aside and statement.next_word in words.copula:
            return False
        if self.is_given(statement) and words.links_noun.among(sentence.before[-1:]):
            return False
        return statement.has_relation or is_linked(sentence, self.form.asked)

    def may_be_value(self, statement: Statement) -> bool:
        """An inequality is none, and where a number is asked for, nor is a formula in letters that have no value."""
        if any(sign.text != "=" for sign in statement.chain.signs[:1]) and not works_out_a_bound(statement, self.form):
            return False
        if not self.form.numeric:
            return True
        if statement.lexemes[-1].text == "%" and self.form.is_count:
            return False
        # A number in brackets, in the middle of a sentence, explains what stands before it.
        is_bracketed = statement.lexemes[0].text == "(" and stands_for_unit(statement.lexemes[-2:][0])
        if statement.inline and (is_bracketed or self.document.sentence(statement).before[-1:] == ("(",)):
            return False
        # A name that is solved for further down is still unknown here.
        latest = {each.label: each for each in self.document.definitions.statements if each.label}
        defined = {name[0] for name, each in latest.items() if each.is_aside or each.span < statement.span}
        letters = [each.text for each in statement.chain.members[-1] if each.kind in ("word", "letter")]
        return all(
            each in defined or each in FUNCTIONS or each in _IN_NUMBERS or self.table.letter(each) for each in letters
        )

    def is_given(self, statement: Statement) -> bool:
        return len(statement.lexemes) <= 2 and statement.lexemes[0].text in self.form.asked.numerals

    def is_turn(self, later: Statement) -> bool:
        """Whether a word such as "so" or "but" brings it in, so that it may replace what went before."""
        before = self.document.sentence(later).before
        return words.sums_up.among(before) or words.turns.among(before)

    def relevance(self, statement: Statement) -> int:
        """A unit of the kind that is asked for counts as much as the question's own noun, and another rules it out."""
        of_words = subjects.relevance(statement, self.document, self.form.asked)
        if units := list(filter(stands_for_unit, statement.lexemes)):
            return of_words + 2 if self.form.may_be_its_unit(self.document.units[units[-1].start]) else 0
        return of_words
