"""The claim of an answer that gives equations and inequalities: which of them it asserts, and how they are joined."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grader.expr.errors import Misfit, NotationError, Span, Unreadable
from grader.extraction.asked import NOTHING_KNOWN, Asked
from grader.extraction.statements import Document, Statement
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, mark, split, top_level
from grader.lexing.sets import has_both_signs, may_be_set
from grader.lexing.vocabulary import FUNCTIONS
from grader.selection import qualifiers
from grader.selection.assertions import doubtful_word, not_plain, taken_back
from grader.selection.candidates import after_the_last_arrow
from grader.selection.conventions import convention_of_bound
from grader.selection.counterparts import is_of_counterpart
from grader.selection.faults import SelectionFault
from grader.selection.solutions import (
    SIGNS,
    Group,
    bare_answers,
    before_any_check,
    doubt_of_further_values,
    doubt_of_values,
    gives_several,
    has_earlier_case,
    is_concluded,
    is_relation,
    result_passed_over,
    revises,
    without_work,
)

_DECIMAL_COMMA = re.compile(r"\d,\d")
_THOUSANDS_COMMA = re.compile(r"\d,\d{3}(?!\d)")
_LONGEST_PROPERTY = 80
"""In characters."""
_LONGEST_QUANTIFIER = 16


@immutable
class Assertion:
    variants: Sequence[Sequence[Lexeme]]
    """One relation or, for `x = 2 or 3`, one for each right side."""
    all_hold: bool
    """Whether every variant is claimed, as in `x ≠ 2, 3`, and not just one of them."""
    spans: Sequence[Span]
    is_alternative: bool
    """Whether "or" parts it from those before."""
    starts_passage: bool
    """Whether other words part it from those before."""
    is_remark: bool
    """Whether it only restricts the others, as "where x > 0" does."""
    may_be_work: bool
    """Whether it is an equation with a derivative, or one that defines a function."""
    fault: Unreadable | None
    """Why it can't be believed, whatever it holds."""
    doubt: Unreadable | None
    """Why its further right sides can't be read."""
    is_concluded: bool
    """Whether a word such as "so" brings it in, or it may otherwise take the place of those before."""
    is_listed: bool
    """Whether only a comma parts it from those before."""


@immutable
class Bystander:
    """A statement with no known sign, which still can't be ignored."""

    lexemes: Sequence[Lexeme]
    span: Span
    sign: str | None = None
    """How words compare it with zero: `>` for "x is positive", or empty for "x is odd". With None it must parse."""


@immutable
class RelationClaim:
    assertions: Sequence[Assertion]
    bystanders: Sequence[Bystander]
    fault: NotationError | None = None
    """Set if nothing is asserted. A bystander that can't be read explains that better."""
    doubt: Unreadable | None = None
    """Why a person must say whether the relations are claimed at all."""
    is_sure: bool = True
    """Whether nothing else on the page could be meant as the answer."""
    quantified: Sequence[Sequence[Lexeme]] = ()
    """What follows each "for all"."""


def select_relations(
    document: Document, *, has_subject: bool, is_solving: bool = False, asked: Asked = NOTHING_KNOWN
) -> RelationClaim:
    """With `has_subject`, the part gives the left side, so a bare formula is an equation too.

    With `is_solving`, it asks for the values of one unknown. Relations that only lead up to those are then work.
    """
    found = [each for each in document.statements if document.is_boxed(each.lexemes)] or document.statements
    has_cases = has_earlier_case(sorted([*found, *document.definitions.statements], key=lambda each: each.span))
    found = _with_memberships(after_the_last_arrow(found))
    is_sure = True
    if is_solving:
        found, is_sure = without_work(before_any_check(found))
        is_sure &= not has_cases
    groups = _grouped(before_any_check(found), takes_sets=is_solving)
    _refuse_cases(groups)
    labels = [each[0].label for each in groups if each[0].is_aside and not _restricts(each[0])]
    groups = [each for each in groups if not each[0].is_aside or _restricts(each[0])] or groups
    if not any(is_relation(each[0]) for each in groups):
        unsaid = [each for each in found if not (each.is_name and _bystander(each, document.text))]
        groups = [[each] for each in bare_answers(unsaid, has_subject=has_subject)]
    if not groups:
        is_understood = found and not qualifiers.may_state_bound(document.text) and not has_subject
        # A boundary is often given as the formula that is 0 on it.
        is_understood = is_understood and not words.locus.among(asked.words)
        fault = (Misfit if is_understood else Unreadable)(SelectionFault.NO_RELATION)
        return RelationClaim((), [Bystander(each.lexemes, each.span) for each in found], fault)
    is_sure &= not any(_follows_comma(_DECIMAL_COMMA, each, document.text) for group in groups for each in group)
    # A value that is given in passing may be one more solution.
    is_sure &= not (
        is_solving and any(each[0].label in labels for each in groups if each[0].label and not each[0].is_aside)
    )
    has_main = not all(each[0].is_aside for each in groups)
    bystanders = (_bystander(each, document.text) for each in found if not is_relation(each))
    assertions = [_assertion(each, document.text, has_main=has_main) for each in groups]
    for at in range(1, len(groups)):
        if revises(groups[at - 1], groups[at], found):
            assertions[at] = replace(assertions[at], is_concluded=True)
    asserted = [each[0] for each in groups if not (has_main and each[0].is_aside)]
    for at, (line, following) in enumerate(pairwise(each[0] for each in groups)):
        if _leads_to(line, following, document):
            assertions[at] = replace(assertions[at], may_be_work=True)
    doubt = _doubt(asserted, document, has_several=sum(map(len, groups)) > 1)
    if any(is_of_counterpart(each, document, asked) for each in asserted):
        doubt = doubt or Unreadable(SelectionFault.MISNAMED)
    doubt = doubt or result_passed_over(before_any_check(found), groups, is_solving=is_solving)
    if is_solving:
        doubt = doubt or doubt_of_further_values([each for each in groups if each[0] in asserted], document)
    if is_solving or any(gives_several(each[0]) for each in groups):
        doubt = doubt or doubt_of_values(groups, document)
    return RelationClaim(
        assertions,
        list(filter(None, bystanders)),
        doubt=doubt,
        is_sure=is_sure,
        quantified=[split(each.lexemes, SIGNS)[0][0] for each in found if _is_quantified(each, document.text)],
    )


def _leads_to(line: Statement, following: Statement, document: Document) -> bool:
    """Whether two equations are steps of work, and no system: the second is concluded, or both follow a "so"."""
    is_concluded_there = any(words.sums_up.among(document.sentence(each).before) for each in (line, following))
    return line.has_sign("=") and following.has_sign("=") and is_concluded_there and not following.is_listed


def _is_quantified(statement: Statement, text: str) -> bool:
    """After "for all", "for any nonzero vector" or `∀`."""
    lead = text[max(statement.span.start - _LONGEST_QUANTIFIER, 0) : statement.span.start]
    has_sign = statement.previous_word in words.for_range and ("∀" in lead or "\\forall" in lead)
    return has_sign or (words.universal.among(statement.clause[-3:]) and not words.denies.among(statement.clause))


def _doubt(asserted: Sequence[Statement], document: Document, *, has_several: bool) -> Unreadable | None:
    if not document.has_words:
        return None
    said = [doubtful_word(document.sentence(each), NOTHING_KNOWN, is_equation=True) for each in asserted]
    said.append(taken_back(document.wording.after(asserted[-1].span), NOTHING_KNOWN))
    said.append(convention_of_bound(asserted[-1], document.text))
    # Between relations, "or" and "also" are read as what they say.
    word = next((word for word in said if word and not (has_several and word in words.joins_relations)), None)
    return not_plain(word, document.text) if word else None


def _with_memberships(found: Sequence[Statement]) -> list[Statement]:
    """Join `x` and `(0, 1)` into one statement where "in" stands between them."""
    out: list[Statement] = []
    for statement in found:
        first, between = statement.lexemes[0], " ".join(statement.before)
        sign = "∈" if between in words.membership else "∉" if between in words.non_membership else ""
        if out and sign and (first.text in "([" or may_be_set(statement.lexemes)) and not is_relation(out[-1]):
            lexemes = [*out[-1].lexemes, mark(sign, first), *statement.lexemes]
            out[-1] = replace(out[-1], lexemes=lexemes, after=statement.after)
        else:
            out.append(statement)
    return out


def _with_signs_shared(found: Sequence[Statement]) -> list[Statement]:
    """Rewrite `a, b ≥ 0` as `a ≥ 0, b ≥ 0`."""
    shared = list(found)
    for index in range(len(shared) - 2, -1, -1):
        statement, following = shared[index : index + 2]
        if following.is_listed and statement.is_name and statement.previous_word not in words.quantifies:
            members, signs = split(following.lexemes, SIGNS)
            if len(signs) == 1 and is_bare_name(members[0]):
                shared[index] = replace(statement, lexemes=[*statement.lexemes, signs[0], *members[1]])
    return shared


def _grouped(found: Sequence[Statement], *, takes_sets: bool) -> list[list[Statement]]:
    def joins(word: str) -> bool:
        return word in words.hedge or word in words.lists

    groups: list[list[Statement]] = []
    shared = _with_signs_shared(found)
    for previous, statement in zip([None, *shared], shared, strict=False):
        if is_relation(statement):
            groups.append([statement])
        elif groups and groups[-1][-1] is previous and _goes_on(groups[-1][0], statement):
            ends_there = statement.next_word in ("", ".") or joins(statement.next_word)
            if (ends_there and all(map(joins, statement.before))) or (
                statement.is_alternative and not statement.is_name
            ):
                groups[-1].append(statement)
        is_taken = bool(groups) and groups[-1][-1] is statement
        if takes_sets and not is_taken and gives_several(statement):
            groups.append([statement])
    return groups


def _goes_on(relation: Statement, following: Statement) -> bool:
    """Whether what follows may be another right side of the relation."""
    is_membership = is_relation(relation) and may_be_set(following.lexemes)
    return bool(following.before) and (relation.has_relation or is_membership)


def _refuse_cases(groups: Sequence[Group]) -> None:
    """Dropping `if y = 1` would turn a claim about one case into a claim about all."""
    for at, (statement, *_) in enumerate(groups):
        if statement.previous_word in words.conditional and statement.has_sign("="):
            follows = at > 0 and set(statement.before[:-1]) <= {","}
            leads = at + 1 < len(groups) and words.consequent.covers(groups[at + 1][0].before)
            if follows or (leads and (at == 0 or at + 2 < len(groups))):
                raise Unreadable(SelectionFault.RELATION_BY_CASES, statement.lexemes[0].span)


def _restricts(aside: Statement) -> bool:
    """`where x ≥ 0` may be a condition. `where c = 3` and `since x ≥ 0` are none."""
    cue = [word for word in aside.clause if word in words.sets_aside][-1]
    return cue in words.adds_condition or (cue in words.restricts and not aside.has_sign("="))


def _assertion(group: Group, text: str, *, has_main: bool) -> Assertion:
    first, *rest = group
    said = qualifiers.withdrawal(first.clause, group[-1].after)
    members, signs = (first.chain.members, first.chain.signs) if first.has_relation else split(first.lexemes, SIGNS)
    # In `x = (5 ± 1)/2 = 2, 3` the middle is work for both values.
    has_work = rest and len(signs) > 1 and has_both_signs(members[1])
    own = [*members[0], signs[-1], *members[-1]] if has_work else first.lexemes
    is_punctuated = all(word in words.lists or word in (";", ".", ":") for word in first.before)
    return Assertion(
        variants=[own, *([*members[0], signs[-1], *each.lexemes] for each in rest)],
        all_hold=bool(rest) and signs[-1].text in "≠∉",
        spans=[each.span for each in group],
        is_alternative=first.is_alternative,
        starts_passage=not is_punctuated and not first.is_alternative,
        is_remark=first.is_aside and has_main,
        may_be_work=first.has_sign("=") and (any(each.text in "∇∂" for each in first.lexemes) or _is_call(members[0])),
        fault=_fault(first, said, text),
        doubt=_doubt_of_further_side(signs[-1], rest[0], text) if rest else None,
        is_concluded=is_concluded(first),
        is_listed=first.is_listed,
    )


def _fault(first: Statement, withdrawal: str | None, text: str) -> Unreadable | None:
    start = first.lexemes[0].span
    if withdrawal:
        return Unreadable(SelectionFault.WITHDRAWN, start, word=withdrawal)
    is_digits = not is_relation(first) and _follows_comma(_THOUSANDS_COMMA, first, text)
    return Unreadable(SelectionFault.ONE_NUMBER_OR_TWO, start) if is_digits else None


def _follows_comma(comma: re.Pattern[str], statement: Statement, text: str) -> bool:
    return not is_relation(statement) and bool(comma.match(text, max(statement.lexemes[0].start - 2, 0)))


def _is_call(member: Sequence[Lexeme]) -> bool:
    return is_bare_name(member) and member[-1].text == ")"


def _doubt_of_further_side(sign: Lexeme, side: Statement, text: str) -> Unreadable | None:
    start = side.lexemes[0]
    if _follows_comma(_THOUSANDS_COMMA, side, text):
        return Unreadable(SelectionFault.ONE_NUMBER_OR_TWO, start.span)
    if sign.text not in "=≠∈∉" and not side.is_alternative:
        return Unreadable(SelectionFault.VALUE_WITHOUT_SIGN, start.span)
    return None


def _bystander(statement: Statement, text: str) -> Bystander | None:
    """A name may be given a property in words. An unknown command inside a formula may be a sign."""
    lexemes, span = statement.lexemes, statement.span
    if statement.is_name:
        sign = qualifiers.stated_property(text[span.end : span.end + _LONGEST_PROPERTY])
        return None if sign is None else Bystander(lexemes, span, sign)
    inner = (lexeme for index, lexeme in top_level(lexemes[:-1]) if index)
    has_unknown_sign = any(lexeme.kind == "command" and lexeme.text not in FUNCTIONS for lexeme in inner)
    return Bystander(lexemes, span) if has_unknown_sign and not statement.is_aside else None
