"""Reading an answer that gives a value: a number, a formula, a tuple or a matrix."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from grader.expr import operations as ops
from grader.expr.errors import Misfit, NotationError, PastLimit, ShapeError, Span, UnknownSymbol, Unreadable
from grader.expr.faults import OperandFault
from grader.expr.laws import BY_WORD
from grader.expr.operators.arrays import ARRAY, TRANSPOSE, TUPLE
from grader.expr.operators.basic import PRODUCT
from grader.expr.operators.conditions import INDICATOR
from grader.expr.symbols import SCALAR, Shape, Table, described
from grader.expr.tree import Node, Op, count_uses, is_op, number, walk
from grader.extraction.braces import with_braced_part_stated
from grader.extraction.cells import with_cell_announced
from grader.extraction.extract import extract_for_value
from grader.extraction.form import DIMENSION_LABELS as DIMENSION_LABELS
from grader.extraction.form import Form as Form
from grader.extraction.leftovers import left_over
from grader.extraction.numerals import (
    is_one_grouped_number,
    with_other_separators,
    with_spaced_groups_joined,
    with_whole_denominators,
    without_dollars_of_prices,
)
from grader.extraction.programs import without_program_at
from grader.extraction.shorthands import subscripted_functions
from grader.extraction.statements import Document
from grader.extraction.tables import with_tables_listed
from grader.immutable import immutable
from grader.lexing.answers import lex
from grader.lexing.lexemes import Lexeme, split
from grader.lexing.macro_names import without_style_macros
from grader.lexing.vocabulary import FUNCTIONS
from grader.parsing.guesses import guesses
from grader.parsing.parser import Parser
from grader.parsing.relations.conditions import joined, links
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tree_faults import TreeFault
from grader.reading.borrowed import with_results_put_in
from grader.reading.customs import customary, means
from grader.reading.faults import ReadingFault
from grader.reading.labelled import as_labelled, loose_indices
from grader.reading.macros import with_macros_expanded
from grader.reading.other_meanings import by_other_conventions, in_other_orders
from grader.reading.own_letters import (
    with_asked_variable,
    with_declared_accents,
    with_declared_case,
    with_declared_counts,
)
from grader.reading.reach import with_longer_reach
from grader.reading.repairs import repairs
from grader.reading.strained import is_strained
from grader.reading.units import Unit
from grader.selection.captions import order_of_headings
from grader.selection.faults import SelectionFault
from grader.selection.labels import Fit, Label, label_of
from grader.selection.values import Candidate, Side, ValueClaim, select_value

_MOST_STEPS = 6
_SIZES = ("KB", "MB", "GB", "TB")


@immutable
class Value:
    node: Node
    unit: Unit | None = None
    may_repeat: bool = False
    """Whether it is written as `0.75 (3/4)` is, which may be one value twice and no product."""
    is_guessed: bool = False
    """Whether a letter had to be taken for another. That is safe only if the value then turns out right."""
    is_approximate: bool = False
    """Whether `≈`, `~` or a word such as "about" brings it in."""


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


class WrongShape(Misfit):
    def __init__(self, node: Node, wanted: Shape) -> None:
        super().__init__(ReadingFault.WRONG_SHAPE, found=described(node.shape), wanted=described(wanted))
        self.node = node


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
    own = _ValueParser(parser, form)
    try:
        found = own.values(claim)
    except ShapeError as error:
        is_claimed = len(claim.candidates) == 1 and claim.candidates[0].label.fit is Fit.EXACT and not claim.doubt
        if is_claimed and _is_no_convention(error):
            raise Misfit(error.kind, error.span, **error.details) from None
        raise
    except Misfit as misfit:
        # Under a bare ∇ the whole gradient may stand, where one entry of it is asked for.
        may_fit = (
            isinstance(misfit, WrongShape) and form.shape == SCALAR and claim.candidates[-1].label.fit is Fit.LOOSE
        )
        # The sizes of `(a + 1) × (b + 1)` have been multiplied.
        may_fit |= form.is_dimensions and any(
            each.text == "×" for a in claim.candidates[-1].sides for each in a.lexemes
        )
        # A shape may come from a definition that was misread.
        may_fit |= isinstance(misfit, WrongShape) and bool(document.definitions.new) and not _is_turned(misfit, form)
        may_fit |= any(
            misfit.span and misfit.span.start in range(*each.span)
            for each in document.definitions.statements
            if each.is_aside
        )
        # To write f' for a given function is no restating, unless f' is what is asked for.
        if misfit.kind is TreeFault.UNWORKED_DERIVATIVE and misfit.span:
            is_factor = any(_goes_beyond_call(side, misfit.span) for side in claim.candidates[-1].sides[-1:])
            may_fit |= is_factor and _is_only_given(document.text[slice(*misfit.span)], form)
        if (
            may_fit
            or _may_be_work(claim, has_words=document.has_words)
            or ((_is_unnamed(claim) or claim.candidates[-1].label.fit is Fit.LOOSE) and any(own.others(claim)))
            or any(own.others(claim, after=claim.candidates[-1].sides[:1]))
        ):
            raise Unreadable(ReadingFault.MAY_BE_WORK, misfit.span, cause=misfit.message) from None
        raise
    last = max((side for each in found for side in each.sides), key=lambda side: side.span.end)
    if objection := last.objection:
        raise objection
    units = [side.unit_span for each in found for side in each.sides if side.unit_span]
    ignored = left_over(document, [*(each.span for each in found), *units])
    values = [each.value for each in found]
    return Reading(
        values,
        claim.hedged,
        ignored,
        last.may_be_completed,
        _condition(claim.proviso, parser),
        claim.doubt or found[-1].doubt or _doubt_of_product(values[-1], last),
        claim.is_sure and not any(each.is_unsure(table) for each in found) and not _has_odd_definition(document, table),
        lambda: chain(
            own.others(claim),
            own.numerals(claim),
            own.otherwise_separated(last, document.text),
            _in_other_multiples(values[-1]),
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


def _has_odd_definition(document: Document, table: Table) -> bool:
    return any(any(subscripted_functions(each.source, table)) for each in document.definitions.new)


def _is_one_number(head: str) -> bool:
    """As `max(a, b)` is. The arguments of a law, such as `Beta(3, 7)`, may be the entries that are asked for."""
    return head in FUNCTIONS and head.capitalize() not in BY_WORD


def _is_turned(misfit: WrongShape, form: Form) -> bool:
    return misfit.node.shape[::-1] == form.shape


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


def _reordered(value: Value) -> Iterator[Value]:
    return (replace(value, node=node) for node in in_other_orders(value.node))


def _in_other_multiples(value: Value) -> Iterator[Value]:
    """The key and the answer may both be in GB, one in 1000s and the other in 1024s."""
    written = value.unit.written.upper() if value.unit else ""
    if written in _SIZES:
        for base in (1000, 1024):
            size = number(base ** (_SIZES.index(written) + 1))
            yield replace(value, node=ops.multiply(value.node, size), unit=Unit("B"))


def _condition(lexemes: Sequence[Lexeme], parser: Parser) -> Node | None:
    with contextlib.suppress(NotationError):
        return joined("∧", links(parser, lexemes, None)) if lexemes else None
    return None


def _doubt_of_product(value: Value, side: Side) -> Unreadable | None:
    """Square matrices can be multiplied both ways, so words such as "elementwise" may choose the other."""
    if not (word := side.entrywise_word):
        return None
    products = (
        [each.shape for each in node.args if each.shape != SCALAR] for node in walk(value.node) if is_op(node, PRODUCT)
    )
    is_open = any(one == other for shapes in products for one, other in pairwise(shapes))
    return Unreadable(SelectionFault.NOT_PLAIN, word=word) if is_open else None


@immutable
class _Found:
    """A value, and the formulas that it was parsed from."""

    value: Value
    sides: Sequence[Side]
    doubt: Unreadable | None = None

    @property
    def span(self) -> Span:
        return Span(min(side.span.start for side in self.sides), max(side.span.end for side in self.sides))

    def is_unsure(self, table: Table) -> bool:
        return self.value.is_guessed or any(
            is_strained(self.value.node, side.lexemes, table, is_worked=side.is_worked) for side in self.sides
        )


@immutable
class _ValueParser:
    parser: Parser
    form: Form

    def values(self, claim: ValueClaim) -> list[_Found]:
        if whole := self._from_entries(claim):
            return [whole]
        try:
            found = self._from_candidates(claim.candidates)
        except WrongShape as error:
            # One number was found where several are asked for, and the others may be in the prose.
            has_entries = self.form.shape is not None and isinstance(self.form.shape[0], int)
            # So may `32 × 32` and `Beta(3, 7)` hold them.
            marks = [each.text for side in claim.candidates[-1].sides[:1] for each in side.lexemes]
            joints = sum(map(marks.count, ",×x*" if self.form.numeric else ","))
            may_hold_entries = 1 < joints + 1 == self.form.entry_count and not _is_one_number(marks[0])
            if has_entries and error.node.shape == SCALAR and (claim.has_other_statements or may_hold_entries):
                raise Unreadable(ReadingFault.ENTRIES_MISSING) from None
            raise
        if found[-1].sides[0].is_reordered:
            raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)
        return found

    def others(self, claim: ValueClaim, after: Sequence[Side] = ()) -> Iterator[Value]:
        for candidate in claim.others():
            if any(side.span < each.span for side in candidate.sides[:1] for each in after):
                continue
            with contextlib.suppress(NotationError):
                yield self._from_chain(candidate, self.form.shape).value

    def numerals(self, claim: ValueClaim) -> Iterator[Value]:
        for numeral in claim.numerals() if self.form.shape == SCALAR else ():
            with contextlib.suppress(NotationError):
                yield Value(self.parser.formula([numeral]))

    def on_support(self, claim: ValueClaim, value: Value) -> Iterator[Value]:
        """The value as one who writes a density means it: 0 wherever the condition after it fails."""
        if value.node.shape == SCALAR and (condition := _condition(claim.support, self.parser)):
            yield replace(value, node=PRODUCT(value.node, Op(INDICATOR, (condition,))))

    def otherwise_separated(self, side: Side, text: str) -> Iterator[Value]:
        """The value of `590.080` or `4,913` in a country that uses points and commas the other way round."""
        if self.form.numeric and (lexemes := with_other_separators(side.lexemes, text)):
            with contextlib.suppress(NotationError):
                yield self._from_side(replace(side, lexemes=lexemes), self.form.shape, Label(Fit.UNKNOWN)).value

    def otherwise_divided(self, claim: ValueClaim) -> Iterator[Value]:
        """The value if each `1/2v` is meant as `1/(2v)`."""

        def rewritten(side: Side) -> Side:
            return replace(side, lexemes=with_whole_denominators(side.lexemes) or side.lexemes)

        if any(with_whole_denominators(side.lexemes) for each in claim.candidates for side in each.sides):
            candidates = [replace(each, sides=list(map(rewritten, each.sides))) for each in claim.candidates]
            with contextlib.suppress(NotationError):
                yield self.values(replace(claim, candidates=candidates))[-1].value

    def reaching_further(self, claim: ValueClaim, last: Side) -> Iterator[Value]:
        """The values if a sum or an expectation is meant to take in the terms after it."""
        candidate = _earlier_sides(claim, last)[0]
        for lexemes in with_longer_reach(last.lexemes, of_sums=last.is_worked) if claim.entries is None else ():
            with contextlib.suppress(NotationError):
                yield self._from_side(replace(last, lexemes=lexemes), self.form.shape, candidate.label).value

    def steps(self, claim: ValueClaim, last: Side) -> list[Value | None]:
        # With no label, `a = b` may be the question's expression and its result, as when a derivative is asked for.
        is_chain = self.form.numeric or len(_earlier_sides(claim, last)[1]) > 1
        return self.members(claim, last) if is_chain and claim.entries is None else []

    def members(self, claim: ValueClaim, last: Side) -> list[Value | None]:
        if claim.entries is not None:
            return self._before_rounding(claim)
        candidate, earlier = _earlier_sides(claim, last)
        steps: list[Value | None] = []
        for side in earlier[:_MOST_STEPS]:
            try:
                steps += [] if side.is_label else [self._from_side(side, self.form.shape, candidate.label).value]
            except NotationError:
                steps.append(None)
        return steps

    def _before_rounding(self, claim: ValueClaim) -> list[Value | None]:
        """`(3/7, 4/7)`, for `a = 3/7 ≈ 0.43, b = 4/7 ≈ 0.57`."""
        exact = [
            replace(each, sides=each.sides[1:]) if each.sides[1:] and not each.sides[1].is_label else each
            for each in claim.candidates
        ]
        with contextlib.suppress(NotationError):
            if exact != list(claim.candidates) and (whole := self._from_entries(replace(claim, candidates=exact))):
                return [whole.value]
        return []

    def _from_entries(self, claim: ValueClaim) -> _Found | None:
        """Put together a tuple or a matrix that is given entry by entry, or row by row."""
        if claim.entries is None:
            return None
        columns = self.form.shape[1] if self.form.shape else 1
        try:
            entries = [self._from_chain(each, (columns, 1)) for each in claim.candidates]
        except WrongShape:
            return None
        if isinstance(claim.entries, Unreadable):
            raise claim.entries
        node = ops.listed([entries[index].value.node for index in claim.entries])
        is_about = any(each.value.is_approximate for each in entries)
        return _Found(
            Value(_fitted(node, self.form.shape), is_approximate=is_about), [each.sides[0] for each in entries]
        )

    def _from_candidates(self, candidates: Sequence[Candidate]) -> list[_Found]:
        """A candidate that is another kind of thing is work, and is skipped if any other fits."""
        found, misfits, passed_over = [], [], []
        last_misfit, has_unread_rival = None, False
        for candidate in candidates:
            try:
                found.append(self._from_chain(candidate, self.form.shape))
            except Misfit as misfit:
                if candidate.is_offered:
                    raise Misfit(ReadingFault.SEVERAL_OFFERED) from misfit
                misfits.append(misfit)
                last_misfit = candidate
            except Unreadable as error:
                if not candidate.is_optional:
                    raise
                passed_over.append(error)
                has_unread_rival |= not any(side.is_name for side in candidate.sides[:1])
        if not found:
            raise (passed_over or misfits)[-1]
        if has_unread_rival:
            found[-1] = replace(found[-1], value=replace(found[-1].value, is_guessed=True))
        if misfits and last_misfit is candidates[-1]:
            found[-1] = replace(found[-1], doubt=_doubt_from(misfits[-1:]))
        return found

    def _from_chain(self, candidate: Candidate, shape: Shape | None) -> _Found:
        """Take the last side that has the form asked for. If none has, the last side's fault is the answer's."""
        if candidate.fault:
            raise candidate.fault
        faults: list[NotationError] = []
        for side in candidate.sides:
            if faults and side.is_label and isinstance(faults[0], Misfit):
                # A label is the value only if the chain was written backwards, and so ends in a name too.
                with contextlib.suppress(NotationError):
                    if candidate.sides[0].is_name:
                        return self._from_side(side, shape, candidate.label)
                break
            try:
                found = self._from_side(side, shape, candidate.label)
                is_guessed = found.value.is_guessed or (bool(faults) and candidate.sides[0].is_sketch)
                return _Found(replace(found.value, is_guessed=is_guessed), found.sides, _doubt_from(faults))
            except Unreadable as error:
                if not faults and not side.is_sketch and not (isinstance(error, UnknownSymbol) and side.is_name):
                    raise
                faults.append(error)
            except Misfit as misfit:
                faults.append(misfit)
        raise faults[0]

    def _from_side(self, side: Side, shape: Shape | None, label: Label) -> _Found:
        if side.fault:
            raise side.fault
        if shape == SCALAR and split(side.lexemes, ":")[1]:
            raise Unreadable(ReadingFault.RATIO_OR_PAIR, side.span)
        node, is_guessed = self._parsed(side, shape, label)
        if side.doubt:
            raise side.doubt
        needed = self.form.in_terms_of
        if needed and not any(count_uses(node, symbol) for symbol in needed):
            raise Misfit(ReadingFault.LACKS_SYMBOLS, symbols=", ".join(f"${symbol.name}$" for symbol in needed))
        unit = Unit(side.unit) if side.unit else None
        return _Found(Value(node, unit, side.may_repeat, is_guessed, side.is_approximate), [side])

    def _parsed(self, side: Side, shape: Shape | None, label: Label) -> tuple[Node, bool]:
        """The tree, and whether the meaning of a letter had to be guessed."""
        # A label may turn the value, or give only an entry of it.
        own = replace(self.parser, shape=None if label.indices or label.is_transposed else shape)
        try:
            return _fitted(as_labelled(own, side.lexemes, label, shape), shape), False
        except NotationError as error:
            if self.form.numeric and shape == SCALAR and (one_number := with_spaced_groups_joined(side.lexemes)):
                return own.formula(one_number), True
            borrowed = with_results_put_in(side.lexemes, side.setting.document) if side.lexemes else []
            is_unknown = isinstance(error, UnknownSymbol)
            is_borrowed = borrowed != list(side.lexemes) and not isinstance(error, (WrongShape, PastLimit))
            if is_unknown or is_borrowed:
                with contextlib.suppress(NotationError):
                    known = customary(own.table) if side.is_worked else means(own.table)
                    parser = replace(own, table=own.table.with_symbols(known))
                    return _fitted(as_labelled(parser, borrowed, label, shape), shape), True
            is_loose = (
                is_unknown or error.kind is TreeFault.NOT_A_SET or (side.is_worked and isinstance(error, ShapeError))
            )
            for table, letters in guesses(self.parser.table) if is_loose and not side.is_name else ():
                with contextlib.suppress(NotationError):
                    parser = replace(own, table=table, restating=None)
                    return _fitted(as_labelled(parser, side.lexemes, label, shape, letters), shape), True
            for rename in (with_declared_accents, with_declared_counts) if is_unknown else ():
                with contextlib.suppress(NotationError):
                    if respelt := rename(side.lexemes, own.table):
                        return _fitted(as_labelled(own, respelt, label, shape), shape), True
            if is_unknown and not label.asked_indices and (indices := loose_indices(side.lexemes, own.table, shape)):
                with contextlib.suppress(NotationError):
                    entrywise = Label(label.fit, indices=indices)
                    return _fitted(as_labelled(replace(own, shape=None), side.lexemes, entrywise, shape), shape), True
            renamed = [with_declared_case(side.lexemes, own.table)] if is_unknown else []
            for mended in (*repairs(side.lexemes, error), *filter(None, renamed)) if side.is_worked else ():
                with contextlib.suppress(NotationError):
                    return _fitted(as_labelled(own, mended, label, shape), shape), True
            if is_borrowed and isinstance(error, Misfit):
                raise Unreadable(ReadingFault.MAY_BE_WORK, error.span, cause=error.message) from None
            raise


def _earlier_sides(claim: ValueClaim, last: Side) -> tuple[Candidate, Sequence[Side]]:
    """The chain that a side stands in, and its members before that side, nearest first."""
    candidate = next(each for each in claim.candidates if any(side is last for side in each.sides))
    return candidate, candidate.sides[[side is last for side in candidate.sides].index(True) + 1 :]


def _doubt_from(faults: Sequence[NotationError]) -> Unreadable | None:
    """An array of another shape, after the value, may be what the student finally claims."""
    is_array = any(isinstance(fault, WrongShape) and fault.node.shape != SCALAR for fault in faults)
    return Unreadable(ReadingFault.ENDS_IN_OTHER_SHAPE) if is_array else None


def _fitted(node: Node, shape: Shape | None) -> Node:
    """A vector that is written out entry by entry is a row or a column, whichever is asked for."""
    if is_op(node, ARRAY, TRANSPOSE) and ops.is_vector(node) and (shape is None or isinstance(shape[0], int)):
        literal = node.args[0] if is_op(node, TRANSPOSE) else node
        node = Op(TUPLE, literal.args, (len(literal.args), 1)) if is_op(literal, ARRAY) else node
    if shape is None or node.shape == shape:
        return node
    if not (is_op(node, TUPLE) and node.shape[::-1] == shape):
        raise WrongShape(node, shape)
    return ops.as_row(node)
