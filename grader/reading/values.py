"""Reading an answer that gives a value: a number, a formula, a tuple or a matrix."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from grader.expr import operations as ops
from grader.expr.errors import Misfit, NotationError, ShapeError, UnknownSymbol, Unreadable
from grader.expr.operators.basic import PRODUCT
from grader.expr.symbols import SCALAR, Shape, Table
from grader.expr.tree import Node, is_op, number, walk
from grader.extraction.braces import with_braced_part_stated
from grader.extraction.cells import with_cell_announced
from grader.extraction.extract import extract_for_value
from grader.extraction.form import DIMENSION_LABELS as DIMENSION_LABELS
from grader.extraction.form import Form as Form
from grader.extraction.leftovers import left_over
from grader.extraction.numerals import is_one_grouped_number, without_dollars_of_prices
from grader.extraction.programs import without_program_at
from grader.extraction.shorthands import subscripted_functions
from grader.extraction.statements import Document
from grader.extraction.tables import with_tables_listed
from grader.immutable import immutable
from grader.lexing.answers import lex
from grader.lexing.lexemes import Lexeme
from grader.lexing.macro_names import without_style_macros
from grader.parsing.parser import Parser
from grader.parsing.syntax_faults import SyntaxFault
from grader.reading.claims import ClaimParser, condition_of
from grader.reading.claims import Value as Value
from grader.reading.faults import ReadingFault
from grader.reading.fitting import WrongShape as WrongShape
from grader.reading.macros import with_macros_expanded
from grader.reading.misfits import is_surely_ill_formed, may_fit
from grader.reading.other_meanings import by_other_conventions, in_other_orders
from grader.reading.own_letters import with_asked_variable, with_declared_case
from grader.reading.units import Unit
from grader.reading.updates import as_update_or_step, doubt_of_step
from grader.selection.captions import order_of_headings
from grader.selection.faults import SelectionFault
from grader.selection.labels import Fit, label_of
from grader.selection.values import Side, select_value

_SIZES = ("KB", "MB", "GB", "TB")
_PREFIXED = re.compile(r"[kKMGTP]i?(B|FLOPs?)")


@immutable
class Reading:
    values: Sequence[Value]
    """Each could be the answer, so they must agree."""
    hedged: bool
    """Whether they are offered as alternatives, and do not merely share a text."""
    ignored: tuple[str, ...]
    goes_on: bool = False
    """Whether the words after the value may complete it, as "clipped to [0, 1]" does."""
    proviso: Node | None = None
    """An inequality under which alone it is said to hold."""
    doubt: Unreadable | None = None
    """Why a person must say whether the value is claimed at all."""
    is_sure: bool = True
    """Whether nothing later on the page could be meant as the answer."""
    others: Callable[[], Iterable[Value]] = tuple
    """The values of the statements that were passed over."""
    steps: Callable[[], Sequence[Value | None]] = tuple
    """The earlier members of the value's chain, without its label. None stands for one that can't be read."""
    members: Callable[[], Sequence[Value | None]] = tuple
    """The same, also where the first of them may be the question's own expression."""
    is_worked: bool = False
    """Whether it ends written work, and is no bare result."""
    by_convention: Callable[[], Iterable[Value]] = tuple
    """What the value would mean by other conventions."""


class ValueAnswer:
    """An answer whose shape is not yet known, because the key is computed from the student's earlier answers."""

    def __init__(self, text: str, table: Table, form: Form) -> None:
        self._text, self._table, self._form = text, table, form
        self._readings: dict[Shape | None, Reading] = {}

    def in_shape(self, shape: Shape | None) -> Reading:
        if shape not in self._readings:
            self._readings[shape] = read_value(self._text, self._table, replace(self._form, shape=shape))
        return self._readings[shape]


def read_value(text: str, table: Table, form: Form) -> Reading:
    text = without_dollars_of_prices(text) if form.numeric else text
    if "brace" in text and (stated := with_braced_part_stated(text, form.asked)) != text:
        with contextlib.suppress(NotationError):
            if not _is_stated(text, table, form):
                # The braces may belong to a line of work.
                return replace(_read_value(stated, table, form), is_sure=False)
    if (form.shape != SCALAR and form.numeric) or (untabled := with_cell_announced(text, form.asked)) == text:
        return _read_value(text, table, form)
    try:
        # Another cell may be meant, so the value is never surely wrong.
        return replace(_read_value(untabled, table, form), is_sure=False)
    except NotationError as error:
        error.source = untabled
        if isinstance(error, Misfit):
            raise Unreadable(SelectionFault.IN_TABLE) from error
        raise


def read_key(text: str, table: Table, form: Form) -> Value:
    """An author's value, which tells the shape. `7,500` is one number, as it is in an answer."""
    text = with_macros_expanded(text)
    own = replace(form, shape=SCALAR, numeric=True) if is_one_grouped_number(text) and not form.labels else form
    return read_value(text, table, own).values[0]


def read_numbers(text: str, table: Table, form: Form) -> Reading:
    """The same, but a vector or a matrix of known size may also be lines of numbers or a Markdown table."""
    rows, columns = form.shape or SCALAR
    if not (isinstance(rows, int) and isinstance(columns, int)) or rows == columns == 1:
        return read_value(text, table, form)
    listed, is_order_assumed = with_tables_listed(text, (rows, columns), partial(order_of_headings, form=form))
    try:
        reading = read_value(listed, table, form)
    except NotationError as error:
        error.source = listed
        # One column of a table may be meant.
        if isinstance(error, WrongShape) and 1 in (rows, columns) and "|" in text and listed != text:
            raise Unreadable(SelectionFault.IN_TABLE) from error
        raise
    if not is_order_assumed:
        return reading
    return replace(reading, others=lambda: chain(reading.others(), _reordered(reading.values[-1])))


def _is_stated(text: str, table: Table, form: Form) -> bool:
    """Whether some equation of the page has the label of what is asked for."""
    document = extract_for_value(lex(text, table.limits), table, form)
    page = (*document.statements, *document.definitions.statements)
    return any(label_of(each, form.asked, table).fit > Fit.UNKNOWN for each in page)


def _read_value(text: str, table: Table, form: Form) -> Reading:
    lexed = lex(text, table.limits)
    document = extract_for_value(lexed, table, form)
    try:
        return _read_document(document, table, form)
    except Unreadable as error:
        if uncoded := without_program_at(error.span, lexed):
            renamed = uncoded
        elif error.kind in (SyntaxFault.UNKNOWN_COMMAND, SyntaxFault.MISSPELT_COMMAND):
            renamed = without_style_macros(lexed.lexemes)
        elif isinstance(error, UnknownSymbol):
            renamed = _with_declared_letters(lexed.lexemes, document, table, form)
        else:
            raise
        if renamed:
            with contextlib.suppress(NotationError):
                document = extract_for_value(replace(lexed, lexemes=renamed), table, form)
                return replace(_read_document(document, table, form), is_sure=False)
        raise


def _with_declared_letters(lexemes: Sequence[Lexeme], document: Document, table: Table, form: Form) -> list[Lexeme]:
    renamed = with_asked_variable(lexemes, document, table, form.asked)
    if not renamed and (document.statements[1:] or any(each.chain.signs[1:] for each in document.statements)):
        return with_declared_case(lexemes, table, [each.name[0] for each in document.definitions.new])
    return renamed


def _read_document(document: Document, table: Table, form: Form) -> Reading:
    claim = select_value(document, table, form)
    parser = Parser.with_definitions(table, document.definitions.new, document.definitions.restated)
    own = ClaimParser(parser, form)
    try:
        found = own.values(claim)
    except ShapeError as error:
        if is_surely_ill_formed(error, claim):
            raise Misfit(error.kind, error.span, **error.details) from None
        raise
    except Misfit as misfit:
        if may_fit(misfit, claim, document, own):
            raise Unreadable(ReadingFault.MAY_BE_WORK, misfit.span, cause=misfit.message) from None
        raise
    last = max((side for each in found for side in each.sides), key=lambda side: side.span.end)
    if objection := last.objection:
        raise objection
    units = [side.unit_span for each in found for side in each.sides if side.unit_span]
    ignored = left_over(document, [*(each.span for each in found), *units])
    values = [*own.last_words(claim), *(each.value for each in found)]
    return Reading(
        values,
        claim.hedged,
        ignored,
        last.may_be_completed,
        condition_of(claim.proviso, parser),
        claim.doubt
        or found[-1].doubt
        or _doubt_of_product(values[-1], last)
        or doubt_of_step(values[-1], claim, table),
        claim.is_sure
        and not any(each.is_unsure(table) for each in found)
        and not _has_odd_definition(document, table, last),
        lambda: chain(
            _from_others(values[-1], own.others(claim), form),
            as_update_or_step(values[-1], claim, table),
            own.numerals(claim),
            _of_remark(claim.remark, table, form),
            own.otherwise_separated(last, document.text),
            _in_other_multiples(values[-1], form),
            _factors_of(values[-1]) if form.numeric else (),
            _reordered(values[-1]) if claim.is_order_assumed() else (),
            own.otherwise_divided(claim),
            own.reaching_further(claim, last),
            own.on_support(claim, values[-1]),
        ),
        partial(own.steps, claim, last),
        partial(own.members, claim, last),
        last.is_worked,
        lambda: (replace(values[-1], node=each) for each in by_other_conventions(values[-1].node, document, form)),
    )


def _from_others(value: Value, others: Iterable[Value], form: Form) -> Iterator[Value]:
    """Each of the page's other values, and then sums with them, since a page may leave the adding to the reader."""
    terms = []
    for other in others:
        yield from (other, *_in_other_multiples(other, form))
        if other.unit == value.unit and other.node.shape == value.node.shape:
            terms.append(other.node)
    for count in {1, len(terms)} if terms else ():
        yield replace(value, node=ops.add([value.node, *terms[-count:]]))


def _factors_of(value: Value) -> Iterator[Value]:
    """A matrix that is written as a product may be a decomposition, of which one factor is asked for."""
    is_decomposed = is_op(value.node, PRODUCT) and sum(1 not in each.shape for each in value.node.args) > 1
    return (replace(value, node=each) for each in value.node.args if is_decomposed)


def _of_remark(remark: str, table: Table, form: Form) -> Iterator[Value]:
    with contextlib.suppress(NotationError):
        yield from _read_value(remark, table, form).values if remark else ()


def _has_odd_definition(document: Document, table: Table, claimed: Side) -> bool:
    """One that may be misread, or a second meaning for a name after the result."""
    later = [each.name for each in document.definitions.new if each.source[0].start > claimed.span.end]
    is_odd = any(any(subscripted_functions(each.source, table)) for each in document.definitions.new)
    return is_odd or len(set(later)) < len(later)


def _reordered(value: Value) -> Iterator[Value]:
    return (replace(value, node=node) for node in in_other_orders(value.node))


def _in_other_multiples(value: Value, form: Form) -> Iterator[Value]:
    """The key and the answer may both be in GB, one in 1000s and the other in 1024s."""
    written = (value.unit.written if value.unit else form.unit).upper()
    if written in _SIZES:
        for base in (1000, 1024):
            size = number(base ** (_SIZES.index(written) + 1))
            yield replace(value, node=ops.multiply(value.node, size), unit=Unit("B"))
    if form.numeric and not value.unit and (base_unit := _PREFIXED.fullmatch(form.unit)):
        # `8e10` and `80G` may be in FLOP, where GFLOP is asked for.
        yield replace(value, unit=Unit(base_unit[1]))


def _doubt_of_product(value: Value, side: Side) -> Unreadable | None:
    """Square matrices can be multiplied both ways, so words such as "elementwise" may choose the other."""
    if not (word := side.entrywise_word):
        return None
    products = (
        [each.shape for each in node.args if each.shape != SCALAR] for node in walk(value.node) if is_op(node, PRODUCT)
    )
    is_open = any(one == other for shapes in products for one, other in pairwise(shapes))
    return Unreadable(SelectionFault.NOT_PLAIN, word=word) if is_open else None
