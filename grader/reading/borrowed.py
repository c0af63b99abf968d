"""What a result borrows without defining it: a quantity that the page works out.

These are guesses, so a value that needs one may be right, and is never called wrong.
"""

from collections.abc import Sequence

from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document
from grader.lexing.lexemes import Lexeme, mark

_MOST_RESULTS = 20
_LONGEST_FORMULA = 2000
"""In lexemes."""


def with_results_put_in(lexemes: Sequence[Lexeme], document: Document) -> list[Lexeme]:
    """Replace each derivative, probability or moment that another statement works out by its result there."""
    out, start = list(lexemes), min(each.start for each in lexemes)
    page = sorted([*document.statements, *document.definitions.statements], key=lambda each: each.span)
    worked = [each for each in page if each.has_relation and not each.equals_zero]
    earlier = [each for each in worked if each.span.end <= start][-_MOST_RESULTS:]
    later = [each for each in worked if each.span.start > start][:_MOST_RESULTS]
    for statement in (*reversed(earlier), *later):
        label, *_, result = statement.chain.members
        is_quantity = (quantity := quantity_of(label)).by or quantity.statistic
        if result and is_quantity and not statement.has_sign("<>≤≥≠") and len(out) < _LONGEST_FORMULA:
            out = _replaced(out, [each.text for each in label], result)
    return out


def _replaced(lexemes: Sequence[Lexeme], label: Sequence[str], result: Sequence[Lexeme]) -> list[Lexeme]:
    texts, out, at = [each.text for each in lexemes], [], 0
    while at < len(lexemes):
        end = at + len(label)
        # A subscript or an argument would make it another quantity.
        if texts[at:end] == label and (texts[end : end + 1] not in (["_"], ["("]) or label[-1] == "}"):
            out += [mark("(", lexemes[at]), *result, mark(")", lexemes[at])]
            at = end
        else:
            out.append(lexemes[at])
            at += 1
    return out
