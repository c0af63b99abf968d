"""Whether an answer that is the wrong kind of thing is wrong for that, or may be work, or may have been misread."""

from itertools import pairwise

from grader.expr.errors import Misfit, ShapeError, Span
from grader.expr.faults import OperandFault
from grader.expr.symbols import SCALAR
from grader.extraction.form import Form
from grader.extraction.statements import Document
from grader.parsing.tree_faults import TreeFault
from grader.reading.claims import ClaimParser
from grader.reading.fitting import WrongShape
from grader.selection.labels import Fit
from grader.selection.values import Side, ValueClaim


def may_fit(misfit: Misfit, claim: ValueClaim, document: Document, parser: ClaimParser) -> bool:
    is_loose = claim.candidates[-1].label.fit is Fit.LOOSE
    return (
        _may_be_misread(misfit, claim, document, parser.form)
        or _may_be_work(claim, has_words=document.has_words)
        or ((_is_unnamed(claim) or is_loose) and any(parser.others(claim)))
        or any(parser.others(claim, after=claim.candidates[-1].sides[:1]))
    )


def is_surely_ill_formed(error: ShapeError, claim: ValueClaim) -> bool:
    is_claimed = len(claim.candidates) == 1 and claim.candidates[0].label.fit is Fit.EXACT and not claim.doubt
    return is_claimed and _is_no_convention(error)


def _may_be_misread(misfit: Misfit, claim: ValueClaim, document: Document, form: Form) -> bool:
    last, span, definitions = claim.candidates[-1], misfit.span, document.definitions
    if isinstance(misfit, WrongShape):
        # Under a bare ∇ the whole gradient may stand, where one entry of it is asked for.
        is_whole = form.shape == SCALAR and last.label.fit is Fit.LOOSE
        # Numbers above a rule are added up in a column.
        if is_whole or "\\hline" in document.text or (definitions.new and misfit.node.shape[::-1] != form.shape):
            return True
        # A square's size is often given as one number.
        if form.is_dimensions and misfit.node.shape == SCALAR and form.entry_count == 2:
            return True
        is_counted = form.shape != SCALAR and all(isinstance(size, int) for size in form.shape or ())
        if is_counted and any(map(_has_spaced_entries, last.sides[:1])):
            return True
    # The sizes of `(a + 1) × (b + 1)` have been multiplied.
    if form.is_dimensions and any(each.text == "×" for side in last.sides for each in side.lexemes):
        return True
    if span and any(each.is_aside and span.start in range(*each.span) for each in definitions.statements):
        return True
    # To write f' for a given function is no restating, unless f' is what is asked for.
    if misfit.kind is TreeFault.UNWORKED_DERIVATIVE and span:
        is_factor = any(_goes_beyond_call(side, span) for side in last.sides[-1:])
        return is_factor and _is_only_given(document.text[slice(*span)], form)
    return False


def _has_spaced_entries(side: Side) -> bool:
    """Whether mere spaces may divide the entries of an array, as in `[2x 2y]`."""
    is_array = side.lexemes[0].text in "([" or side.lexemes[0].kind == "begin"
    operands = ("letter", "word", "number")
    return is_array and any(
        other.text == "quad" or (other.spaced and one.kind in operands and other.kind == "number")
        for one, other in pairwise(side.lexemes)
    )


def _goes_beyond_call(side: Side, function: Span) -> bool:
    return side.span.start < function.start or side.lexemes[-1].text != ")"


def _is_only_given(function: str, form: Form) -> bool:
    return bool(form.asked.text) and function not in "".join([*form.asked.names, *form.asked.text.split("$")[1::2]])


def _is_unnamed(claim: ValueClaim) -> bool:
    """Whether it is one statement among others, with no label that makes it the answer."""
    is_offer = claim.hedged and len(claim.candidates) > 1
    return claim.has_other_statements and claim.candidates[-1].label.fit <= Fit.UNKNOWN and not is_offer


def _may_be_work(claim: ValueClaim, *, has_words: bool) -> bool:
    """Something of the wrong kind makes an answer wrong only if it is surely meant as the answer."""
    is_name = any(side.is_name for side in claim.candidates[-1].sides[:1])
    return bool(claim.doubt) or not claim.is_sure or (has_words and (is_name or _is_unnamed(claim)))


def _is_no_convention(error: ShapeError) -> bool:
    """Whether a product's factors would not fit even for someone who takes one of them the other way round."""
    match error.kind, error.details.get("shapes"):
        case OperandFault.NO_PRODUCT, ((rows, columns), (other_rows, other_columns)):
            return bool(rows != other_rows and columns != other_columns)
    return False
