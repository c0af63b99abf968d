"""Choosing among the statements whose label is that of what is asked for. The last one counts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grader.extraction.asked import is_topic, topics_of
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Statement
from grader.extraction.wording import FORMULA, LINE, STOP, words_of
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, joined_text, split
from grader.lexing.names import letters
from grader.lexing.vocabulary import RELATIONS
from grader.selection import subjects
from grader.selection.assertions import clause_before, is_linked
from grader.selection.by_words import by_words
from grader.selection.candidates import is_announced
from grader.selection.cases import case_asked_for, conditions_of, is_last_case, labelled_cases, rest_after
from grader.selection.labels import Fit
from grader.selection.page import Finding, Page
from grader.selection.parallels import captioned, under_caption


def named_among(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """The statements whose label is that of what is asked for, without conditions and equations to be solved."""
    named = [each for each in pool if page.labels[each].fit > Fit.UNKNOWN]
    named = [each for each in named if not words.starts_check.find(" ".join(page.document.sentence(each).before))]
    named = [each for each in named if each.previous_word not in words.conditional or is_optimum(page, each)]
    if not page.form.numeric:
        named = [each for each in named if not _is_to_be_solved(page, each)]
    # `θ = argmax ℓ` only says what is to be found.
    if not page.form.leading:
        named = [
            each for each in named if each is pool[-1] or not joined_text(each.chain.members[-1]).startswith("argm")
        ]
    if _are_pieces(page, named, pool):
        return []
    asserted = [
        each for each in named if not each.is_supposed or words.defines.among(each.clause) or is_optimum(page, each)
    ]
    return asserted or named


def is_optimum(page: Page, statement: Statement) -> bool:
    """As in "L is smallest when w = 2", where the question asks which value minimises or maximises something."""
    lead = page.document.sentence(statement).before
    return words.conditional.among(lead[-1:]) and any(
        each.among(lead[-3:-1]) and each.among(page.form.asked.words) for each in (words.at_minimum, words.at_maximum)
    )


def _is_to_be_solved(page: Page, statement: Statement) -> bool:
    """As `f(x) = 0` is, unless it is the last of several cases."""
    is_zero = statement.equals_zero and len(statement.chain.members) == 2
    return is_zero and not is_last_case(statement, page.document) and not _is_under_condition(page, statement)


def _is_under_condition(page: Page, statement: Statement) -> bool:
    """As the second formula of "If x > 1, g = 0" is."""
    lead = [word for word in page.document.sentence(statement).before if word not in (",", ":", *words.consequent)]
    return len(lead) == 2 and words.opens_condition.starts(lead) and lead[1] == FORMULA


def _are_pieces(page: Page, named: Sequence[Statement], pool: Sequence[Statement]) -> bool:
    """Whether they differentiate one term each, and a last formula puts those together."""
    labels = [quantity_of(each.chain.members[0]) for each in named]
    are_terms = all(each.by and not each.name for each in labels) and bool(labels)
    return are_terms and pool[-1] not in named and subjects.is_concluded(pool[-1], page.document)


def by_label(page: Page, named: Sequence[Statement], whole: Sequence[Statement]) -> Finding:
    if (described := _as_described(page, named)) != list(named):
        finding = by_label(page, described, [each for each in whole if each in described or each not in named])
        return replace(finding, others=[each for each in named if each not in described])
    if passages := captioned(page, named):
        own = under_caption(page, passages) or next(each for each in passages.values() if named[-1] in each)
        rest = [each for each in named if each not in own]
        end = min((each.span for each in rest if each.span > own[-1].span), default=None)
        kept = [each for each in whole if each not in rest and (end is None or each.span < end)]
        finding = by_label(page, own, kept)
        return replace(finding, others=[*rest, *finding.others])
    last = named[-1]
    if page.are_entries([each for each in named if not page.labels[each].indices] if page.form.labels else ()):
        return by_words(page, whole)
    has_rest = rest_after(last, page.document) is not None
    conditions = conditions_of(named, page.labels, page.document) if len(named) > 1 or has_rest else {}
    if own := case_asked_for(conditions, page.form.asked):
        return Finding(own[-1:], others=[each for each in conditions if each not in own])
    if len(set(map(joined_text, conditions.values()))) == 1 and not has_rest and named[0] not in conditions:
        if all(_is_special_case(page, test) for test in conditions.values()) and named[-len(conditions) :] == sorted(
            conditions, key=named.index
        ):
            general = [each for each in named if each not in conditions]
            finding = by_label(page, general, whole[: min(map(whole.index, conditions))])
            return replace(finding, others=[*conditions, *finding.others])
        conditions = {each: test for each, test in conditions.items() if _may_limit(page, each, test)}
    if cases := labelled_cases(named, conditions, page.document):
        return Finding([cases])
    later = [each for each in whole[whole.index(last) + 1 :] if not (each.is_aside or each.is_name)]
    if announced := [each for each in later if is_announced(each)]:
        return Finding([last, *announced])
    restating = [
        each for each in later if _restates(page, each) or (not last.has_relation and words.is_again.ends(each.before))
    ]
    restating += [each for each in later if _carries_on(last, each)]
    guesses = [each for each in whole[: whole.index(last)] if _is_headline(page, each)]
    guesses += [each for each in named[:-1] if each not in guesses and _is_second_guess(page, each, last, whole)]
    is_one_case = any(each in conditions for each in named[:-1]) or (
        _has_case_word(last) and any(map(_has_case_word, named[:-1]))
    )
    is_one_case |= len(named) > 1 and words.conditional.among(page.document.sentence(last).before)
    # Labels that differ in their case or their indices may each give a part of the result.
    is_one_case |= any(page.labels[each].case and not page.labels[last].case for each in named) or any(
        page.labels[each].asked_indices and page.labels[each].indices != page.labels[last].indices for each in named
    )
    is_sure = not is_one_case and len(set(map(_tag, named)) - {""}) < 2
    earlier = named[:-1] if _may_be_remark(page, last) else []
    return Finding([*guesses, last, *restating], None if restating else last, is_sure=is_sure, others=earlier)


def _may_be_remark(page: Page, last: Statement) -> bool:
    """Whether its sentence brings up something new, as "A flat prior gives θ = …" does, and concludes nothing."""
    lead = page.document.sentence(last).before
    is_step = words.sums_up.among(lead) or words.puts_in.among(lead) or words.answer_noun.among(lead)
    topics = topics_of([word for word in lead if word not in words.leads_to])
    return last.inline and not is_step and bool(topics - page.form.asked.topics or words.without.among(lead))


def _may_limit(page: Page, result: Statement, condition: Sequence[Lexeme]) -> bool:
    """A condition on letters that neither the problem nor the result has belongs to some step of the work."""
    own = {each.text for each in letters(result.chain.members[-1])}
    used = [each.text for each in letters(condition) if each.kind == "letter"]
    symbol = page.table.letter(used[0]) if used else None
    is_of_arrays = symbol is not None and 1 not in symbol.shape and not any(each.text == "_" for each in condition)
    return page.table.open or not used or ((used[0] in own or symbol is not None) and not is_of_arrays)


def _is_special_case(page: Page, condition: Sequence[Lexeme]) -> bool:
    """As `a = 1` and `a = b = 1` are, for numbers that may be anything."""
    (*names, value), signs = split(condition, RELATIONS)
    symbols = [page.table.letter(joined_text(each)) for each in names]
    is_number = len(value) == 1 and value[0].kind == "number" and {sign.text for sign in signs} == {"="}
    is_general = not page.form.asked.conditions and not page.table.open
    return is_general and is_number and all(each and each.domain.kind == "real" for each in symbols)


def _as_described(page: Page, named: Sequence[Statement]) -> list[Statement]:
    """Of `θ_{MAP}` and `θ_{MLE}`, those whose tag is in the question, as a word or as initials. Untagged ones stay."""
    said = [word for word in words_of(page.form.asked.text) if word.isalpha()]
    initials = "".join(word[0] for word in said)
    tags = {each: _tag(each) for each in named}
    asked = {tag for tag in tags.values() if tag and (tag in said or tag in initials or f"{tag}e" in said)}
    return [each for each in named if not (asked and tags[each]) or tags[each] in asked]


def _tag(statement: Statement) -> str:
    name = quantity_of(statement.chain.members[0]).name
    is_tag = name and name.subscript.isalpha() and (len(name.subscript) > 2 or name.subscript[1:].isupper())
    return name.subscript.lower() if name and is_tag else ""


def _restates(page: Page, later: Statement) -> bool:
    """As "so the result is …" does, with no label."""
    if later.has_relation or not is_linked(page.document.sentence(later), page.form.asked):
        return False
    said = subjects.said_of(later, page.document)
    sentence = page.document.sentence(later)
    # "Plugging w in gives …" goes on to something else.
    if words.puts_in.among(sentence.before) and FORMULA in sentence.before and not words.answer_noun.among(said):
        return False
    is_general = not words.opens_condition.among(sentence.before) and not _has_other_subject(page, later)
    if words.answer_noun.among(said) or (is_general and words.linking_phrase.ends(clause_before(sentence))):
        return True
    return page.is_turn(later) and not subjects.has_subject(later, page.document)


def _has_other_subject(page: Page, statement: Statement) -> bool:
    """As "the mean of a Gamma law is given by …" has, where no mean is asked for."""
    lead = page.document.sentence(statement).before
    nouns = [word for previous, word in pairwise(lead) if previous in words.article and is_topic(word)]
    return bool(nouns) and topics_of(nouns).isdisjoint(page.form.asked.topics)


def _carries_on(result: Statement, later: Statement) -> bool:
    """Whether it copies the result and rewrites it, as in "∇ = a + b. In matrix form, a + b = c"."""
    end, start = result.chain.members[-1], later.chain.members[0]
    is_copy = len(end) > 2 and joined_text(end) == joined_text(start)
    return is_copy and {sign.text for sign in later.chain.signs} == {"="} and not later.equals_zero


def _is_headline(page: Page, statement: Statement) -> bool:
    """As "Answer: 2x" is, on a line of its own above the work."""
    is_alone = not statement.has_relation and page.document.sentence(statement).after[:1] in ((), (STOP,), (LINE,))
    return is_alone and is_announced(statement)


def _is_second_guess(page: Page, earlier: Statement, last: Statement, whole: Sequence[Statement]) -> bool:
    """Two values for one label, with no work between them, are not a line of work and its result."""
    if len({joined_text(each.chain.members[0]) for each in (earlier, last)}) > 1 and _is_a_step(earlier):
        return False
    between = whole[whole.index(earlier) + 1 : whole.index(last) + 1]
    if not all(words.lists.covers(each.before) or each.before in ((".",), (";",)) for each in between):
        return False
    is_short = all(len(each.chain.members) == 2 and len(each.chain.members[1]) <= 2 for each in (earlier, last))
    return is_short or (last.is_listed and not page.document.sentence(last).starts_line)


def _is_a_step(statement: Statement) -> bool:
    """Whether its label is numbered, as `w^{(0)}` is."""
    name = quantity_of(statement.chain.members[0]).name
    return name is not None and any(map(str.isdigit, name.marks))


def _has_case_word(statement: Statement) -> bool:
    return words.opens_condition.among(statement.after[:1])
