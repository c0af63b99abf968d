"""Choosing where no label names what is asked for.

The statement whose words are nearest to the question's counts, or a later one that goes on with its calculation.
"""

from collections.abc import Sequence

from grader.expr.symbols import SCALAR
from grader.extraction.asked import is_topic, topics_of
from grader.extraction.statements import Statement
from grader.extraction.units import stands_for_unit
from grader.extraction.wording import FORMULA, STOP
from grader.language.lexicon import words
from grader.lexing.lexemes import joined_text
from grader.selection import subjects
from grader.selection.assertions import clause_before
from grader.selection.candidates import candidates_among
from grader.selection.inputs import without_inputs
from grader.selection.lists import joins_list, labelled_entries, listed_entries, respective_value, worked_entries
from grader.selection.page import Finding, Page
from grader.selection.parallels import by_caption, by_setting, by_subject, in_case_asked_for
from grader.selection.passages import entries_by_passage


def by_words(page: Page, pool: Sequence[Statement]) -> Finding:
    labelled = labelled_entries(page, pool) if len(pool) > len(page.form.labels) else []
    if entries := labelled or listed_entries(page, pool) or worked_entries(page, pool):
        return Finding(entries, is_sure=False)
    if len(pool) > len(page.form.labels) and (entries := entries_by_passage(page, pool)):
        return Finding(entries, is_sure=False, is_ordered=True)
    if respective := respective_value(page, pool):
        return Finding([respective], is_sure=False)
    if own := in_case_asked_for(page, pool):
        return by_words(page, own) if own[1:] else Finding(own, is_sure=False)
    # An inequality in a sentence is a remark, unless it is the condition of a case.
    values = [each for each in pool if page.form.numeric or page.may_be_value(each) or not each.inline or each.is_aside]
    found = _without_work(page, candidates_among(values or pool, page.document, page.table, page.form))
    found = found if page.are_entries(found) else without_inputs(page, found)
    if len(found) > 1 and _are_boxed_apart(page, found) and _are_steps(page, found):
        return Finding(found[-1:], is_sure=False)
    if len(found) < 2 or page.are_entries(found) or _are_boxed_apart(page, found):
        return Finding(found, is_sure=not found or not _has_result_after(page, found[-1], pool))
    forward = [each for each in found if page.is_put_forward(each)] or found
    if captioned := by_caption(page, forward) or by_subject(page, forward) or by_setting(page, forward):
        return Finding([captioned])
    best = max(reversed(forward), key=page.relevance)
    final = best = next((each for each in reversed(forward) if _is_nearer(page, each, best)), best)
    for later in forward[forward.index(best) + 1 :]:
        final = later if _goes_on(page, later, best) else final
    follows_work = final is found[-1] and all(each.has_relation for each in found[:-1]) and not final.is_listed
    follows_work &= page.form.shape == SCALAR and not subjects.has_subject(final, page.document)
    if not (
        page.relevance(best) or subjects.is_concluded(final, page.document) or _ends_work(page, final) or follows_work
    ):
        return Finding(found)
    at = found.index(final)
    earlier = [each for each in found[:at] if each in forward and _competes(page, each, final)]
    rivals = [
        each
        for each in found[at + 1 :]
        if _may_replace(page, each, final) or (each in forward and _competes(page, each, final))
    ]
    if (opening := found[0]) not in (*earlier, final) and _answers_at_once(page, opening, final):
        earlier.insert(0, opening)
    is_prominent = (
        page.relevance(best)
        or page.document.sentence(final).starts_line
        or (subjects.is_concluded(final, page.document) and not final.label)
    )
    is_one_case = any(
        each.previous_word in words.opens_condition and each.has_relation for each in _before(page, final)
    )
    is_sure = bool(is_prominent) and not is_one_case and not _has_result_after(page, final, pool)
    return Finding([*earlier, final, *rivals], final, is_sure=is_sure)


def _without_work(page: Page, found: list[Statement]) -> list[Statement]:
    """Before a number, an inequality or a formula in letters is work."""
    last = max((at for at, each in enumerate(found) if page.is_put_forward(each)), default=0)
    if not page.form.numeric or any(each.is_alternative for each in found):
        return found
    return [each for at, each in enumerate(found) if at >= last or page.may_be_value(each) or not each.lexemes[0].maths]


def _is_full_answer(page: Page, statement: Statement) -> bool:
    """Whether its sentence repeats the question, as "The VC dimension is 3" does."""
    clause = clause_before(page.document.sentence(statement))
    is_repeated = page.form.asked.focus <= topics_of(clause) <= page.form.asked.topics
    return (
        bool(page.form.asked.focus) and is_repeated and words.copula.among(clause[-2:]) and not statement.has_relation
    )


def _before(page: Page, statement: Statement) -> list[Statement]:
    """The statements that stand before it in its sentence."""
    count = page.document.sentence(statement).before.count(FORMULA)
    return [each for each in page.labels if each.span < statement.span][-count:] if count else []


def _is_nearer(page: Page, one: Statement, other: Statement) -> bool:
    """As "the test error" is than "the training error", where the question has "test" and no "training"."""
    ours, theirs = (subjects.subject_of(each, page.document) for each in (one, other))
    topics = page.form.asked.topics
    is_tie = page.relevance(one) == page.relevance(other) > 1 and not subjects.is_concluded(other, page.document)
    is_tie &= not words.corrects.among(subjects.said_of(other, page.document))
    return is_tie and ours & topics > theirs & topics and bool(theirs - topics - ours)


def _goes_on(page: Page, later: Statement, best: Statement) -> bool:
    """Whether a later line goes on with the same calculation: it concludes it, or has no subject of its own."""
    if page.form.has_unit and any(map(stands_for_unit, later.lexemes)) and not page.relevance(later):
        return False
    is_same_subject = subjects.subject_of(later, page.document) <= subjects.subject_of(best, page.document)
    if is_same_subject and _is_scaled_by(best, later) and not words.per.among(page.form.asked.words):
        return True
    if subjects.has_subject(later, page.document):
        return subjects.is_concluded(later, page.document) and page.relevance(later) >= min(page.relevance(best), 2) > 0
    if (_is_full_answer(page, best) and later.label) or _is_item_asked_for(page, best, later):
        return False
    if page.form.has_unit and any(map(stands_for_unit, best.lexemes)):
        return page.relevance(later) > 0
    return (
        subjects.is_concluded(later, page.document)
        or page.document.sentence(later).starts_line
        or words.total.among(subjects.said_of(later, page.document))
        or not page.relevance(best)
    )


def _is_item_asked_for(page: Page, item: Statement, total: Statement) -> bool:
    """Whether a list adds up several things, and the question asks for this one of them."""
    asked, document = page.form.asked, page.document
    if words.total.among(asked.words) or not words.total.among(subjects.said_of(total, document)):
        return False
    items = [each for each in document.statements if each.span < total.span and each.previous_word == ":"]
    topics = [subjects.subject_of(each, document) for each in items]
    own = [each for each, subject in zip(items, topics, strict=True) if subject & asked.focus]
    is_named = own == [item] and subjects.subject_of(item, document) <= asked.topics
    return is_named and sum(map(bool, topics)) > 2


def _ends_work(page: Page, final: Statement) -> bool:
    """Whether it is an equation or a displayed formula, as the last line of a calculation is."""
    return not final.is_listed and (final.has_relation or (not final.inline and final.lexemes[0].maths))


def _competes(page: Page, other: Statement, final: Statement) -> bool:
    """Whether nothing says that it is anything else than the answer, or it is said of the same thing."""
    if other.span < final.span and (words.opens_reason.among(other.clause) or _is_scaled_by(other, final)):
        return False
    if other.has_relation:
        return other.label is not None and other.label == final.label and len(other.lexemes) <= 4
    if subject := subjects.subject_of(other, page.document):
        # "The gradient of the first term" has no topic that "the gradient" lacks.
        is_piece = subjects.is_concluded(final, page.document) and words.piece.among(
            subjects.said_of(other, page.document)
        )
        return subject == subjects.subject_of(final, page.document) and not (final.has_relation or is_piece)
    if other.span < final.span and _is_a_piece(page, other, final):
        return False
    # An answer may come first and its work after it. Any other value with no subject is part of the work.
    is_first = page.form.numeric and other is page.document.statements[0]
    is_first &= not (page.relevance(final) > 1 and any(each.text == "+" for each in other.lexemes))
    if other.span < final.span and words.total.among(subjects.said_of(final, page.document)) and not is_first:
        return False
    is_later = (
        other.span > final.span
        and not joins_list(other)
        and not words.links.among(subjects.said_of(other, page.document))
    )
    return is_first or (not final.has_relation and (other.span < final.span or is_later))


def _is_scaled_by(earlier: Statement, final: Statement) -> bool:
    """As "one block has a + b" is by "L blocks have L (a + b)"."""
    return f"({joined_text(earlier.chain.members[-1])})" in joined_text(final.lexemes)[1:]


def _is_a_piece(page: Page, earlier: Statement, final: Statement) -> bool:
    """As "the first term gives a" is, before "so we get a + b"."""
    is_inside = joined_text(earlier.chain.members[-1]) in joined_text(final.lexemes)
    return is_inside and words.piece.among(subjects.said_of(earlier, page.document))


def _may_replace(page: Page, later: Statement, final: Statement) -> bool:
    if page.is_given(later) or not page.may_be_value(later) or (later.is_name and later.next_word in words.copula):
        return False
    # After a full answer, its proof may name any number of things.
    if _is_full_answer(page, final) and (later.label or not page.is_put_forward(later)) and not page.relevance(later):
        return False
    has_other_unit = not page.relevance(later) and any(map(stands_for_unit, later.lexemes))
    is_unlinked = page.relevance(later) >= max(page.relevance(final), 1) and not page.is_put_forward(later)
    return is_unlinked or (page.is_turn(later) and not has_other_unit)


def _answers_at_once(page: Page, first: Statement, final: Statement) -> bool:
    """Whether a page opens with a number for what is asked for, so that the rest may only be its reasons."""
    document = page.document
    is_opening = page.form.numeric and STOP not in document.wording.words[: document.wording.place(first.span)]
    said = subjects.said_of(final, document)
    if subjects.is_concluded(final, document) or words.total.among(said) or words.answer_noun.among(said):
        return False
    has_own_subject = any(is_topic(word) and word.isascii() for word in clause_before(document.sentence(first)))
    is_relevant = page.relevance(first) >= min(page.relevance(final), 3 if has_own_subject else 1)
    return (
        is_opening
        and is_relevant
        and not _is_nearer(page, final, first)
        and not (first.has_relation or words.opens_reason.among(first.clause))
        and page.is_put_forward(first)
    )


def _has_result_after(page: Page, final: Statement, pool: Sequence[Statement]) -> bool:
    later = pool[pool.index(final) + 1 :] if final in pool else ()
    return any(not (each.is_aside or each.is_name) and page.is_put_forward(each) for each in later)


def _are_boxed_apart(page: Page, found: Sequence[Statement]) -> bool:
    return len(page.document.boxes) > 1 and page.document.is_boxed(found[-1].lexemes)


def _are_steps(page: Page, boxed: Sequence[Statement]) -> bool:
    """Whether each box ends the work on a thing of its own, and the last one's work takes in an earlier result."""
    names = {joined_text(each.chain.members[0]) for each in boxed if each.chain.members[2:]}
    work = "".join(map(joined_text, boxed[-1].chain.members[1:-1]))
    is_used = any(joined_text(each.chain.members[-1]) in work for each in boxed[:-1])
    return len(names) == len(boxed) and is_used and not page.are_entries(boxed)
