"""Parsing the statements that an answer puts forward: a chain's value, or a tuple from its entries."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.expr import operations as ops
from grader.expr.errors import Misfit, NotationError, Span, UnknownSymbol, Unreadable
from grader.expr.laws import BY_WORD
from grader.expr.operators.basic import PRODUCT
from grader.expr.operators.conditions import INDICATOR
from grader.expr.symbols import SCALAR, Shape, Table
from grader.expr.tree import Node, Op, count_uses
from grader.extraction.form import Form
from grader.extraction.numerals import (
    with_other_separators,
    with_whole_denominators,
)
from grader.immutable import immutable
from grader.lexing.lexemes import Lexeme, split
from grader.lexing.vocabulary import FUNCTIONS
from grader.parsing.parser import Parser
from grader.parsing.relations.conditions import joined, links
from grader.reading.faults import ReadingFault
from grader.reading.fitting import WrongShape, fitted
from grader.reading.reach import with_longer_argument, with_longer_reach
from grader.reading.sides import parsed_side
from grader.reading.strained import is_strained
from grader.reading.units import Unit
from grader.selection.faults import SelectionFault
from grader.selection.labels import Fit, Label
from grader.selection.values import Candidate, Side, ValueClaim

_MOST_STEPS = 6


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
class Found:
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
class ClaimParser:
    """Gives the values of a claim, and what else its page may mean."""

    parser: Parser
    form: Form

    def values(self, claim: ValueClaim) -> list[Found]:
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

    def last_words(self, claim: ValueClaim) -> Iterator[Value]:
        """One of another shape answers another question."""
        for candidate in claim.last_words:
            with contextlib.suppress(NotationError if candidate.is_optional else Misfit):
                yield self._from_chain(candidate, self.form.shape).value

    def numerals(self, claim: ValueClaim) -> Iterator[Value]:
        for numeral in claim.numerals() if self.form.shape == SCALAR else ():
            with contextlib.suppress(NotationError):
                yield Value(self.parser.formula([numeral]))

    def on_support(self, claim: ValueClaim, value: Value) -> Iterator[Value]:
        """The value as one who writes a density means it: 0 wherever the condition after it fails."""
        if value.node.shape == SCALAR and (condition := condition_of(claim.support, self.parser)):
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
        """The values if a sum, an expectation or a logarithm is meant to take in what follows it."""
        candidate = _earlier_sides(claim, last)[0]
        longer = [*with_longer_reach(last.lexemes, of_sums=last.is_worked), with_longer_argument(last.lexemes)]
        for lexemes in filter(None, longer) if claim.entries is None else ():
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

    def _from_entries(self, claim: ValueClaim) -> Found | None:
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
        return Found(Value(fitted(node, self.form.shape), is_approximate=is_about), [each.sides[0] for each in entries])

    def _from_candidates(self, candidates: Sequence[Candidate]) -> list[Found]:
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

    def _from_chain(self, candidate: Candidate, shape: Shape | None) -> Found:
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
                return Found(replace(found.value, is_guessed=is_guessed), found.sides, _doubt_from(faults))
            except Unreadable as error:
                if not faults and not side.is_sketch and not (isinstance(error, UnknownSymbol) and side.is_name):
                    raise
                faults.append(error)
            except Misfit as misfit:
                faults.append(misfit)
        raise faults[0]

    def _from_side(self, side: Side, shape: Shape | None, label: Label) -> Found:
        if side.fault:
            raise side.fault
        if shape == SCALAR and split(side.lexemes, ":")[1]:
            raise Unreadable(ReadingFault.RATIO_OR_PAIR, side.span)
        node, is_guessed = parsed_side(self.parser, side, shape, label, is_number=self.form.numeric)
        if side.doubt:
            raise side.doubt
        needed = self.form.in_terms_of
        if needed and not any(count_uses(node, symbol) for symbol in needed):
            raise Misfit(ReadingFault.LACKS_SYMBOLS, symbols=", ".join(f"${symbol.name}$" for symbol in needed))
        unit = Unit(side.unit) if side.unit else None
        return Found(Value(node, unit, side.may_repeat, is_guessed, side.is_approximate), [side])


def condition_of(lexemes: Sequence[Lexeme], parser: Parser) -> Node | None:
    with contextlib.suppress(NotationError):
        return joined("∧", links(parser, lexemes, None)) if lexemes else None
    return None


def _is_one_number(head: str) -> bool:
    """As `max(a, b)` is. The arguments of a law, such as `Beta(3, 7)`, may be the entries that are asked for."""
    return head in FUNCTIONS and head.capitalize() not in BY_WORD


def _earlier_sides(claim: ValueClaim, last: Side) -> tuple[Candidate, Sequence[Side]]:
    """The chain that a side stands in, and its members before that side, nearest first."""
    candidate = next(each for each in claim.candidates if any(side is last for side in each.sides))
    return candidate, candidate.sides[[side is last for side in candidate.sides].index(True) + 1 :]


def _doubt_from(faults: Sequence[NotationError]) -> Unreadable | None:
    """An array of another shape, after the value, may be what the student finally claims."""
    is_array = any(isinstance(fault, WrongShape) and fault.node.shape != SCALAR for fault in faults)
    return Unreadable(ReadingFault.ENDS_IN_OTHER_SHAPE) if is_array else None
