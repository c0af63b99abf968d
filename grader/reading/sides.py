"""Parsing one member of a chain: as it is written or, failing that, by a guess at what is meant."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.expr.errors import Misfit, NotationError, PastLimit, ShapeError, UnknownSymbol, Unreadable
from grader.expr.faults import OperandFault
from grader.expr.laws import BY_WORD
from grader.expr.symbols import SCALAR, Shape
from grader.expr.tree import Node
from grader.extraction.numerals import (
    with_spaced_groups_joined,
)
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, group_end, text_at
from grader.parsing.guesses import guesses
from grader.parsing.parser import Parser
from grader.parsing.tree_faults import TreeFault
from grader.reading.borrowed import with_results_put_in
from grader.reading.customs import customary, means
from grader.reading.faults import ReadingFault
from grader.reading.fitting import WrongShape, fitted
from grader.reading.labelled import as_labelled, loose_indices
from grader.reading.own_letters import (
    with_declared_accents,
    with_declared_case,
    with_declared_counts,
)
from grader.reading.repairs import repairs
from grader.selection.labels import Label
from grader.selection.values import Side

_OF_LOOSE_WRITING = (TreeFault.NOT_A_SET, OperandFault.INDEX_COUNT, OperandFault.NOT_A_NUMBER)


def parsed_side(parser: Parser, side: Side, shape: Shape | None, label: Label, *, is_number: bool) -> tuple[Node, bool]:
    """The tree, and whether it took a guess."""
    # A label may turn the value, or give only an entry of it.
    own = replace(parser, shape=None if label.indices or label.is_transposed else shape)
    try:
        return fitted(as_labelled(own, side.lexemes, label, shape), shape), False
    except NotationError as error:
        if is_number and shape == SCALAR and (one_number := with_spaced_groups_joined(side.lexemes)):
            return own.formula(one_number), True
        borrowed = with_results_put_in(side.lexemes, side.setting.document) if side.lexemes else []
        is_borrowed = borrowed != list(side.lexemes) and not isinstance(error, (WrongShape, PastLimit))
        written = _Guess(own, side.lexemes, label)
        for guess in _guesses(written, side, shape, error, borrowed if is_borrowed else []):
            with contextlib.suppress(NotationError):
                return fitted(as_labelled(guess.parser, guess.lexemes, guess.label, shape, guess.meanings), shape), True
        if is_borrowed and isinstance(error, Misfit):
            raise Unreadable(ReadingFault.MAY_BE_WORK, error.span, cause=error.message) from None
        raise


@immutable
class _Guess:
    parser: Parser
    lexemes: Sequence[Lexeme]
    label: Label
    meanings: dict[str, Node] | None = None
    """What some undeclared letters stand for."""


def _guesses(
    written: _Guess, side: Side, shape: Shape | None, fault: NotationError, borrowed: Sequence[Lexeme]
) -> Iterator[_Guess]:
    """The likeliest comes first. `borrowed` is the formula with the page's other results put in, if it uses any."""
    parser, lexemes, label = written.parser, written.lexemes, written.label
    table, is_unknown = parser.table, isinstance(fault, UnknownSymbol)
    if is_unknown or borrowed:
        known = table.with_symbols(customary(table) if side.is_worked else means(table))
        yield _Guess(replace(parser, table=known), borrowed or lexemes, label)
    is_loose = is_unknown or fault.kind in _OF_LOOSE_WRITING or (side.is_worked and isinstance(fault, ShapeError))
    for lenient, meanings in guesses(table) if is_loose and not side.is_name else ():
        yield _Guess(replace(parser, table=lenient, restating=None), lexemes, label, meanings)
    if is_unknown:
        respelt = (rename(lexemes, table) for rename in (with_declared_accents, with_declared_counts))
        yield from (_Guess(parser, each, label) for each in respelt if each)
    if is_unknown and not label.asked_indices and (indices := loose_indices(lexemes, table, shape)):
        yield _Guess(replace(parser, shape=None), lexemes, Label(label.fit, indices=indices))
    if isinstance(fault, WrongShape) and (parameters := _parameters_of_law(side)):
        yield _Guess(parser, parameters, label)
    if side.is_worked:
        recased = with_declared_case(lexemes, table) if is_unknown else []
        yield from (_Guess(parser, each, label) for each in (*repairs(lexemes, fault), recased) if each)


def _parameters_of_law(side: Side) -> Sequence[Lexeme]:
    """The `(a, b)` of `Beta(a, b)`, where the question asks for parameters and gives them no order of its own."""
    law, *rest = side.lexemes
    form = side.setting.form
    is_asked = words.parameters.among(form.asked.words) and not (form.labels or form.asked.listed)
    is_call = text_at(rest, 0) == "(" and group_end(rest, 0) == len(rest) - 1
    return (
        rest
        if is_asked and is_call and law.text in BY_WORD and not words.statistic_mean.among(form.asked.words)
        else []
    )
