"""Which statement on a page gives the answer: the last one about what is asked for.

Labels decide first, then boxes and words. The key plays no part, so a right line of work can't save a wrong result.
A statement that competes with that one stays in, and all that stay must later agree.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grader.expr.symbols import Table
from grader.extraction.asked import is_topic
from grader.extraction.form import Form
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import LINE, STOP
from grader.language.lexicon import words
from grader.language.units import is_memory_unit
from grader.lexing.names import letters
from grader.selection import subjects
from grader.selection.assertions import is_linked, offers_alternative
from grader.selection.by_label import by_label, named_among
from grader.selection.by_words import by_words
from grader.selection.candidates import is_a_shape, is_announced, is_mention
from grader.selection.entries import is_unsolved, listed_entries, numbered_entries, shared_statement
from grader.selection.fragments import is_fragment
from grader.selection.iterates import last_iterate
from grader.selection.labels import Fit, Label, is_adjoint, label_of, names_exactly, spoken_label, with_entry_indices
from grader.selection.lists import labelled_entries
from grader.selection.page import Finding, Page
from grader.selection.passages import entries_by_setting
from grader.selection.premises import premises_among
from grader.selection.remarks import remarks_among

_SHORT = 12
"""In lexemes. A longer line is no bare result."""


def find(document: Document, table: Table, form: Form) -> Finding:
    whole = everything = sorted([*document.statements, *document.definitions.statements], key=lambda each: each.span)
    labels = _labels(whole, document, table, form)
    whole = _without_definitions(whole, labels, document, form)
    if document.has_words:
        whole = [each for each in whole if not is_fragment(each, document, form)] or whole
    if not whole:
        return Finding([])
    page = Page(document, table, form, labels)
    remarks = remarks_among(page, whole) if document.has_words else []
    remarks += premises_among(page, [each for each in whole if each not in remarks]) if document.has_words else []
    if isinstance(form.entry_count, int) and form.entry_count > 1 and form.asked.conditions:
        # In "for k = 1 it is 3" the question's own setting is a caption, and no entry.
        settings = [each for each in whole if quantity_of(each.lexemes).text in form.asked.conditions]
        remarks = [*remarks, *settings] if len({*remarks, *settings}) < len(whole) else remarks
    whole = [each for each in whole if each not in remarks]
    whole = [each for each in whole if not (_only_names_derivative(each, form) or each.only_names_entries)] or whole
    claimed = [each for each in everything if each not in remarks]
    if shared := shared_statement(claimed, table, form):
        return Finding([shared], labels={shared: Label(Fit.UNKNOWN)}, is_sure=shared is everything[-1])
    if entries := listed_entries(claimed, table, form):
        is_sure = max(entries, key=lambda each: each.span) is everything[-1]
        return Finding(entries, labels=dict.fromkeys(entries, Label(Fit.UNKNOWN)), is_sure=is_sure, is_ordered=True)
    if entries := entries_by_setting(page, everything):
        return Finding(entries, labels=dict.fromkeys(entries, Label(Fit.UNKNOWN)), is_sure=False, is_ordered=True)
    if entries := numbered_entries(whole, form):
        return Finding(entries, labels=dict.fromkeys(entries, Label(Fit.UNKNOWN)), is_sure=whole[-1] in entries)
    unnamed = [each for each in whole if labels[each].fit is Fit.UNKNOWN]
    rivals = {each for each in unnamed if subjects.is_of_rival(each, document, form.asked)}
    rivals |= {each for each in unnamed if form.numeric and not form.has_unit and _is_memory(each)}
    own = [each for each in whole if labels[each].fit is not Fit.OTHER and each not in rivals]
    is_misnamed = False
    is_named = any(labels[each].fit > Fit.UNKNOWN for each in own)
    if len(own) < len(whole) and not is_named and all(is_mention(each, table) or each.is_aside for each in own):
        # A question that names nothing, such as "Give it for b", may well ask for what its sibling names.
        own, is_misnamed = whole, bool(rivals or form.asked.quantities)
    boxed = [each for each in own if document.is_boxed(each.lexemes)]
    pool = boxed or own
    if len(pool) > 1 and not form.labels:
        elsewhere = subjects.in_other_passages([each for each in pool if each in unnamed], document, form.asked)
        pool = [each for each in pool if each not in elsewhere or is_announced(each)]
    finding = _among(page, pool, own if boxed else pool)
    others = [each for each in whole if each not in finding.statements and _may_be_meant(labels[each], form)]
    if finding.statements and finding.statements[-1] is whole[-1] and labels[whole[-1]].fit is Fit.EXACT:
        # The page ends in the question's own name, so what has another name was work.
        others = [each for each in others if not each.label or labels[each].has_other_argument]
    # "It is greatest when p = 0.8" gives the result as a condition.
    last = max((each.span for each in finding.statements), default=whole[-1].span)
    others += [each for each in whole if each.span > last and labels[each].fit > Fit.UNKNOWN]
    following = [each for each in whole if each.span > last]
    is_work = not is_named and any(each.has_relation and page.is_turn(each) for each in following if not form.numeric)
    if is_work or any(map(_goes_on_from_nothing, following)) or any(map(_may_be_its_rest, following[:1])):
        finding = replace(finding, is_sure=False)
    if any(is_announced(each) or each in boxed for each in finding.statements):
        finding = replace(finding, is_sure=True)
        others = [each for each in others if each.span > finding.statements[0].span or each in boxed]
        others = [each for each in others if not is_mention(each, table)]
    elif not any(labels.get(each, Label(Fit.EXACT)).fit is Fit.EXACT for each in finding.statements):
        # Only words or a likeness chose it, and those may have been misjudged in any way.
        others = [each for each in everything if not _is_replaced(each, labels, finding)]
        finding = replace(finding, is_by_words=True)
    return replace(
        finding,
        labels=labels,
        others=[*others, *finding.others, *remarks],
        is_solved=any(pair[1] in finding.statements and _is_solved_by(*pair, page) for pair in pairwise(whole)),
        is_misnamed=is_misnamed and len(finding.statements) == 1,
    )


def _labels(whole: Sequence[Statement], document: Document, table: Table, form: Form) -> dict[Statement, Label]:
    """Where no equation names what is asked for, words may: "so $w$ is 3"."""
    labels = {each: label_of(each, form.asked, table) for each in whole}
    labels |= {each: Label(Fit.OTHER) for each in whole if not form.is_dimensions and is_unsolved(each, form.labels)}
    labels |= {each: Label(Fit.UNKNOWN) for each in whole[1:] if _explains_a_prime(each, labels[each], document)}
    if axes := sum(size != 1 for size in form.shape or ()):
        labels = {each: with_entry_indices(label, each, table, axes) for each, label in labels.items()}
    fits = [label.fit for each, label in labels.items() if each.previous_word not in words.opens_condition]
    if Fit.EXACT in fits:
        return {
            statement: replace(label, fit=Fit.OTHER, has_other_argument=True)
            if label.has_other_argument or (label.is_at_a_point and not form.numeric)
            else label
            for statement, label in labels.items()
        }
    if Fit.LOOSE in fits:
        return labels
    if last := last_iterate(whole, form.asked):
        return labels | {last: Label(Fit.LOOSE)}
    if all(each.has_relation or not is_linked(document.sentence(each), form.asked) for each in whole[-1:]):
        labels |= {each: Label(Fit.LOOSE) for each in whole if is_adjoint(each, form.asked)}
    for subject, value in pairwise(whole):
        between = document.wording.words[document.wording.place(subject.span) + 1 : document.wording.place(value.span)]
        link = " ".join(word for word in between if word not in (",", ":", LINE, STOP))
        is_heading = between[:1] == [":"] and not link and subject.previous_word in words.for_range
        is_named = link in words.names_value and (not subject.is_aside or words.respect.among(subject.before[-2:]))
        if (is_heading or is_named) and not (subject.has_relation or value.label):
            # "X is n × d" gives a shape.
            is_value = form.numeric or document.sentence(value).starts_line or not is_a_shape(value)
            labels[value] = spoken_label(subject, form.asked, table) if is_value else labels[value]
    return labels


def _explains_a_prime(statement: Statement, label: Label, document: Document) -> bool:
    """In "X G', where G' = …" the name with a prime is a piece of the result, and not the derivative asked for."""
    has_prime = "'" in (statement.label or ()) and label.fit is Fit.LOOSE
    is_explained = statement.is_aside or statement.is_listed or words.lists.covers(statement.before[-1:] or ("",))
    return has_prime and is_explained and statement in document.definitions.statements


def _may_be_meant(label: Label, form: Form) -> bool:
    """A question that names nothing may ask for the number that its sibling asks a formula for."""
    is_unnamed = form.numeric and not form.asked.quantities
    return label.fit is Fit.UNKNOWN or label.has_other_argument or (is_unnamed and label.fit is Fit.OTHER)


def _is_replaced(other: Statement, labels: dict[Statement, Label], finding: Finding) -> bool:
    """Whether it is one of those found, one that they are set against, or an earlier line under the same name."""
    is_renewed = any(each.label == other.label and other.span < each.span for each in finding.statements)
    is_rejected = words.contrasts.ends(other.before)
    is_next_line = any(other.label and each.label == other.label and not each.before for each in finding.statements)
    is_work = is_renewed and (labels[other].fit > Fit.UNKNOWN or (is_next_line and len(other.lexemes) > _SHORT))
    return other in finding.statements or is_rejected or is_work


def _only_names_derivative(statement: Statement, form: Form) -> bool:
    """As the first formula of "we get dL/dw from the chain rule: …" does."""
    is_asked = any(each.by for each in form.asked.quantities) and statement.inline and bool(statement.after)
    return is_asked and not statement.has_relation and names_exactly(statement.lexemes, form.asked)


def _is_memory(statement: Statement) -> bool:
    last = statement.lexemes[-1].text.lower() if len(statement.lexemes[-1].text) > 1 else ""
    return any(is_memory_unit(each) and each not in words.information_unit for each in (statement.next_word, last))


def _goes_on_from_nothing(statement: Statement) -> bool:
    """Whether it starts with `=` and no word names it, so that it may be the rest of an earlier chain."""
    return statement.lexemes[0].text == "=" and not is_topic(statement.previous_word)


def _may_be_its_rest(following: Statement) -> bool:
    """Whether a formula follows with no word and no sign of its own, as a product's last factor may."""
    return not following.before and not following.has_relation and following.lexemes[0].text in "(["


def _among(page: Page, pool: Sequence[Statement], whole: Sequence[Statement]) -> Finding:
    """The answer is looked for in `pool`, and its alternatives in `whole`."""
    if len(whole) == 1:
        return Finding(pool)
    named = named_among(page, pool)
    if page.form.numeric and named and not any(map(page.may_be_value, named)):
        # A rule in letters may stand above the numbers that come of it.
        numbers = [each for each in pool[pool.index(named[-1]) + 1 :] if page.is_put_forward(each)]
        if numbers and not any(each.is_aside or each.label for each in numbers) and not numbers[0].inline:
            return replace(by_words(page, numbers), is_sure=False)
    # The question may seem to name only a tuple's first entry.
    if len(named) == 1 and named[0] in (entries := labelled_entries(page, pool)):
        return Finding(entries, is_sure=len(entries) == len(pool))
    finding = by_label(page, named, whole) if named else by_words(page, pool)
    if finding.is_ordered or page.are_entries(finding.statements):
        return finding
    offered = [each for each in _alternatives(page, finding.statements, whole) if each not in finding.statements]
    return replace(
        finding,
        final=None if offered else finding.final,
        statements=sorted([*finding.statements, *offered], key=lambda each: each.span),
    )


def _alternatives(page: Page, found: Sequence[Statement], whole: Sequence[Statement]) -> list[Statement]:
    """The values that "or" joins to those found, and those that a word such as "maybe" offers anywhere."""
    joined, first = set(found), min((at for at, each in enumerate(whole) if each in found), default=0)
    pairs = list(pairwise(whole))
    for before, after in [*pairs, *pairs[::-1]]:
        if words.hedge.among(after.before[-3:]) and len(after.before) < 5 and {before, after} & joined:
            # "…, or equivalently" may sum up cases, of which the last is no other value.
            if page.labels[before].indices and not page.labels[after].indices and words.combines.among(after.before):
                continue
            if not _is_solved_by(before, after, page):
                joined |= {before, after}
    offered = [
        each
        for each in whole
        if (not each.has_relation or page.labels[each].fit > Fit.UNKNOWN)
        and offers_alternative(page.document.sentence(each))
        and is_linked(page.document.sentence(each), page.form.asked)
        and not subjects.has_subject(each, page.document)
        and whole.index(each) >= first - 1
    ]
    return [each for each in whole if (each in joined or each in offered) and not is_mention(each, page.table)]


def _is_solved_by(earlier: Statement, later: Statement, page: Page) -> bool:
    """In "2b = 6, or b = 3" the word offers no other value."""
    if page.labels[later].fit is not Fit.EXACT or page.labels[earlier].fit > Fit.UNKNOWN or not later.label:
        return False
    unsolved = [each for member in earlier.chain.members[:-1] for each in letters(member)]
    return any(each.text == later.label[0] for each in unsolved)


def _without_definitions(
    whole: Sequence[Statement], labels: dict[Statement, Label], document: Document, form: Form
) -> list[Statement]:
    kept: list[Statement] = []
    for previous, each in zip([None, *whole], whole, strict=False):
        goes_on_list = bool(form.labels) and each.is_listed and kept[-1:] == [previous] and not kept[-1].is_aside
        if each in document.statements or goes_on_list or _is_result(each, labels[each], document, form):
            kept.append(each)
    return kept


def _is_result(definition: Statement, label: Label, document: Document, form: Form) -> bool:
    """A name that a page also uses elsewhere may still be that of its result."""
    if label.fit > Fit.UNKNOWN:
        return True
    if definition.is_aside or definition.is_listed:
        return False
    is_last = all(each.span < definition.span or each.is_aside or _is_apposed(each) for each in document.statements)
    # A name on the left of an earlier equation was solved for.
    left_sides = (each.chain.members[0] for each in document.statements if each.has_relation)
    is_solved = any(lexeme.text == definition.lexemes[0].text for side in left_sides for lexeme in side[1:])
    is_worked = len(definition.chain.signs) > 1 and not definition.inline
    is_result = is_solved or is_worked or subjects.is_concluded(definition, document)
    return bool(form.numeric or form.labels) or (is_last and is_result)


def _is_apposed(statement: Statement) -> bool:
    """As the name in "…, which is the estimate $b$" is."""
    return statement.is_name and words.which.among(statement.before[:2])
