"""Reading an answer's equations and inequalities as one condition, with what else it may mean."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.expr.errors import Misfit, NotationError, Span, UnknownSymbol, Unreadable
from grader.expr.members import always, is_member
from grader.expr.operators.conditions import OR
from grader.expr.symbols import Table
from grader.expr.tree import Name, Node, is_op, number
from grader.extraction.asked import NOTHING_KNOWN, Asked
from grader.extraction.leftovers import left_over
from grader.extraction.sets import other_conventions
from grader.immutable import immutable
from grader.lexing.answers import Lexed
from grader.lexing.lexemes import split
from grader.lexing.sets import has_both_signs, may_be_set, with_sign
from grader.lexing.vocabulary import RELATIONS
from grader.parsing.parser import Parser
from grader.parsing.relations.conditions import compared, joined, links
from grader.reading.conjunctions import Conjunction, as_list, doubtful_readings, gives_value, quantified_over, readings
from grader.reading.faults import ReadingFault
from grader.reading.outlines import document_of, lexed_with_sets
from grader.reading.own_unknowns import with_own_unknowns
from grader.selection.faults import SelectionFault
from grader.selection.qualifiers import may_state_bound
from grader.selection.relations import Assertion, Bystander, select_relations
from grader.selection.solutions import with_results_undefined


@immutable
class Relations:
    condition: Node
    ignored: tuple[str, ...]
    others: Sequence[Node]
    """What it may mean instead: with a side remark left out, say."""
    says_more_in_words: bool
    """Whether the text that was set aside may add a condition."""
    doubt: Unreadable | None
    """Why a person must say whether it is claimed at all."""
    skips_work: bool
    """Whether something was taken for work that may be meant as the answer."""
    listed: Node | None = None
    """For `x = a, x = b`, that `x` is one of those. Only a key tells whether both are to hold instead."""
    conclusion: Node | None = None
    """What is claimed after the last word such as "so", if more is claimed before it."""
    by_other_conventions: Sequence[Node] = ()
    """What it means to one for whom `(±1, ±1)` is two points, or `ℝ^+` holds zero."""
    undeclared: UnknownSymbol | None = None
    """Set if it names an unknown of its own. That is no fault where a set is asked for."""


def read_relations(
    text: str, table: Table, subject: Node | None = None, *, whole: bool = False, asked: Asked = NOTHING_KNOWN
) -> Relations:
    """A bare formula is what `subject` equals, and a bare set what it lies in.

    If the subject is the stand-in for a set's members, the values of one unknown are asked for, under any name.
    A relation that does not fit the part is work, and is skipped. With `whole`, as for a key, it is a fault.
    """
    lexed = lexed_with_sets(text, table)
    reading = _read(lexed, table, subject, whole=whole, asked=asked)
    variants = []
    for other in other_conventions(lexed):
        with suppress(NotationError):
            variants.append(_read(other, table, subject, whole=whole).condition)
    return replace(reading, by_other_conventions=variants)


def _read(lexed: Lexed, table: Table, subject: Node | None, *, whole: bool, asked: Asked = NOTHING_KNOWN) -> Relations:
    document = document_of(lexed, table)
    is_solving = subject is not None and is_member(subject)
    document = with_results_undefined(document) if is_solving else document
    claim = select_relations(document, has_subject=subject is not None, is_solving=is_solving, asked=asked)
    parser = Parser.with_definitions(table, document.definitions.new, document.definitions.restated)
    parser, undeclared = with_own_unknowns(parser, claim, subject) if subject and is_solving else (parser, None)
    if claim.fault:
        for bystander in claim.bystanders:
            _said_of(parser, bystander)
        raise claim.fault

    alternatives: list[Conjunction] = [[]]
    used: set[Span] = set()
    misfits, cuts, skips_work, concluded = [], [], not claim.is_sure, None
    commas: list[int] = []
    for assertion in _with_signs_linked(claim.assertions):
        commas += [len(alternatives[0])] if used else []
        if used and assertion.starts_passage:
            cuts.append(len(alternatives[0]))
        if assertion.is_alternative and alternatives[-1]:
            alternatives.append([])
        if is_solving and alternatives[-1] and _is_result(assertion, alternatives[-1]):
            concluded = len(alternatives) - 1, len(alternatives[-1])
        try:
            alternatives[-1] += [(link, assertion.is_remark) for link in _links(parser, assertion, subject)]
            used.update(assertion.spans)
        except Misfit as misfit:
            misfits.append(misfit)
        except Unreadable:
            if whole or table.open or not assertion.may_be_work or assertion.spans == claim.assertions[-1].spans:
                raise
            skips_work = True
    if is_solving and subject and used and alternatives == [[]] and not misfits:
        # All that was said is that the unknown is real.
        alternatives = [[(always(subject), False)]]
    if not all(alternatives) and misfits and not whole and document.has_words and document.statements[1:]:
        raise Unreadable(ReadingFault.MAY_BE_WORK, misfits[0].span, cause=misfits[0].message)
    if not all(alternatives) or (whole and misfits):
        raise misfits[0] if misfits else Misfit(SelectionFault.NO_RELATION)
    for bystander in claim.bystanders:
        if bystander.span not in used:
            alternatives[-1] += [(link, True) for link in _said_of(parser, bystander)]
    for name in claim.quantified:
        with suppress(NotationError):
            alternatives = [quantified_over(parser.formula(name), each) for each in alternatives]
    is_list = is_solving and all(each.is_listed for each in claim.assertions[1:])
    last = [alternatives[concluded[0]][concluded[1] :], *alternatives[concluded[0] + 1 :]] if concluded else [[]]
    conclusion = next(readings(last)) if all(last) else None
    doubtful = [*doubtful_readings(alternatives, cuts, commas if is_list else []), *filter(None, [conclusion])]
    condition, *others = dict.fromkeys([*readings(alternatives), *doubtful])
    ignored = left_over(document, used)
    return Relations(
        condition,
        ignored,
        others,
        any(map(may_state_bound, ignored)),
        claim.doubt,
        skips_work,
        listed=as_list(alternatives),
        conclusion=conclusion,
        undeclared=undeclared,
    )


def _is_result(assertion: Assertion, before: Conjunction) -> bool:
    """Whether it says what all the solutions are, and does not add to a list as in `x = 0, x = ±1`."""
    relation = assertion.variants[0]
    gives_several = bool(assertion.variants[1:]) or has_both_signs(relation) or may_be_set(relation)
    adds_to_list = all(is_op(link, OR) or gives_value(link) for link, _ in before)
    return assertion.is_concluded or (gives_several and not assertion.all_hold and not adds_to_list)


def _with_signs_linked(assertions: Sequence[Assertion]) -> Sequence[Assertion]:
    """Rewrite `x = ±1, y = ∓1` as `x = 1, y = -1 or x = -1, y = 1`."""
    relations = [each.variants[0] for each in assertions]
    signs = [[lexeme.word for lexeme in each if lexeme.text == "±"] for each in relations]
    are_equations = all(
        [sign.text for sign in split(each, RELATIONS)[1]] == ["="] for each in relations if has_both_signs(each)
    )
    is_one_system = not any(each.is_alternative or each.variants[1:] for each in assertions)
    if not (sum(map(bool, signs)) > 1 and any(map(any, signs)) and are_equations and is_one_system):
        return assertions
    return [
        replace(each, variants=[with_sign(each.variants[0], is_upper=is_upper)], is_alternative=not (is_upper or at))
        for is_upper in (True, False)
        for at, each in enumerate(assertions)
    ]


def _links(parser: Parser, assertion: Assertion, subject: Node | None) -> list[Node]:
    if assertion.fault:
        raise assertion.fault
    first, *rest = assertion.variants
    found = links(parser, first, subject)
    if not rest:
        return found
    if assertion.doubt:
        raise assertion.doubt
    variants = [joined("∧", each) for each in [found, *(links(parser, variant, subject) for variant in rest)]]
    return [joined("∧" if assertion.all_hold else "∨", variants)]


def _said_of(parser: Parser, bystander: Bystander) -> list[Node]:
    """Return the comparison that words such as "is positive" make, if there are any."""
    value = parser.formula(bystander.lexemes)
    if bystander.sign:
        return compared(value, bystander.sign, number(0), parser.table)
    if bystander.sign is not None and isinstance(value, Name) and value.symbol.domain.kind == "real":
        raise Unreadable(ReadingFault.CONDITION_IN_WORDS, bystander.span)
    return []
