"""A value that is given for the counterpart of what is asked for, as the training error is of the test error."""

from grader.extraction.asked import Asked
from grader.extraction.quantities import SQUARED, quantity_of
from grader.extraction.statements import Document, Statement
from grader.language.lexicon import words
from grader.selection.assertions import clause_before

_MOMENTS = {"μ": "mean", "σ": "deviation", f"σ{SQUARED}": "variance"}


def is_of_counterpart(statement: Statement, document: Document, asked: Asked) -> bool:
    """Whether its clause or its label has one word of a pair, and the question has only the other."""
    label = statement.chain.members[0] if statement.has_relation else ()
    named = [each.text.lower() for each in label if each.kind in ("word", "command")] if len(label) < 3 else []
    if label:
        quantity = quantity_of(label)
        named += [quantity.statistic or _MOMENTS.get(quantity.name.base if quantity.name else "", "")]
    if not words.are_counterparts([*clause_before(document.sentence(statement)), *named], asked.words):
        return False
    return not words.respectively.among(word for each in document.statements for word in each.after[:3])
