"""Remarks after a result, whose formulas are not results: a reason, a special case, a limit, a comparison."""

from collections.abc import Sequence

from grader.extraction.asked import Asked, is_topic, topics_of
from grader.extraction.statements import Statement
from grader.extraction.wording import FORMULA, LINE
from grader.language.lexicon import words
from grader.selection.assertions import clause_before, is_linked
from grader.selection.labels import Fit
from grader.selection.page import Page

_LONGEST_SETTING = 10
"""In characters, of a question's `λ = 0.5`. A longer equation is a definition."""
_SUBJECT = 4
"""How many words before a value may say what it is."""


def remarks_among(page: Page, statements: Sequence[Statement]) -> list[Statement]:
    """Those that stand in a remark, after the page's last other value."""
    found: list[Statement] = []
    for at, statement in reversed(list(enumerate(statements))):
        sentence = page.document.sentence(statement)
        if _is_remark(page, statements[max(at - sentence.before.count(FORMULA), 0) : at + 1]):
            found.append(statement)
        elif not statement.is_aside and (statement.has_relation or is_linked(sentence, page.form.asked)):
            return found
    return []


def _is_remark(page: Page, in_sentence: Sequence[Statement]) -> bool:
    """Of the last of these statements. The others stand before it in its sentence."""
    statement, asked = in_sentence[-1], page.form.asked
    sentence = page.document.sentence(statement)
    lead = [word for word in sentence.before if word != LINE]
    said = [*lead, FORMULA, *(word for word in sentence.after if word != LINE)]
    if not statement.inline or page.document.is_boxed(statement.lexemes):
        return False
    if words.answer_noun.among(said[-1:]) or words.offers.among(said) or words.turns.among(lead):
        return False
    is_asked = page.labels[statement].fit > Fit.UNKNOWN or (
        is_linked(sentence, asked)
        and bool(topics_of(clause_before(sentence)[-_SUBJECT:]) & asked.focus)
        and words.links.among(clause_before(sentence))
    )
    if _is_what_if(page, statement, lead) and not words.unreal.among(asked.words):
        return True
    if _is_in_limit(lead, sentence.after, statement) and not _asks_for_limit(asked):
        return True
    if _is_at_a_number(page, in_sentence) and not _asks_for_special_case(asked):
        return True
    steps = [word for word in lead[1:] if not (word in words.consequent and words.conditional.starts(lead[:1]))]
    if words.sums_up.among(steps) and not words.in_the_limit.starts(lead[:1]):
        return False
    is_comparison = words.compares_with.starts(said) and not words.chooser.among(lead)
    return (
        (_explains(sentence.before, asked) and not is_asked and not page.form.labels)
        or (_is_special_case(page, said, in_sentence) and not _asks_for_special_case(asked))
        or (words.unreal.among(lead) and words.without.among(lead[:1]) and not words.without.among(asked.words))
        or (is_comparison and not words.compares_with.among(asked.words))
    )


def _is_what_if(page: Page, statement: Statement, lead: Sequence[str]) -> bool:
    """As the number in "A single card would take 9 days" is."""
    if not page.form.numeric or statement.has_relation:
        return False
    has_other_subject = words.indefinite.starts(lead[:1]) or lead[:1] == [FORMULA]
    return (
        has_other_subject
        and words.unreal.among(lead[:_SUBJECT])
        and topics_of(lead).isdisjoint(page.form.asked.subject)
    )


def _explains(lead: Sequence[str], asked: Asked) -> bool:
    """Whether the words since a value open a clause such as "since …" or "which is a … with", and have not left it."""
    first = lead.index(FORMULA) if FORMULA in lead else len(lead)
    if words.explains_why.among(lead[:first]):
        return False
    for at in range(first + 1, len(lead)):
        word, rest = lead[at], lead[at + 1 :]
        if words.sums_up.among(rest) or words.total.among(rest) or words.answer_noun.among(rest):
            continue
        is_counted = at <= first + 3 and bool(topics_of(lead[first:at]) & asked.focus) and words.how.among(asked.words)
        follows_opening = (
            word == ":"
            and LINE not in lead[first:at]
            and (is_counted or (first == 0 and at <= 2 and any(map(is_topic, rest))))
        )
        is_reason = word in words.opens_reason or (word in words.in_the_limit and lead[at - 1] == "," and len(rest) > 2)
        # "…, which is 8" and "…, which gives a margin of 8" go on with the work.
        is_aside = word in words.which and words.describes_result.starts(rest) and not topics_of(rest) & asked.focus
        if follows_opening or is_reason or is_aside:
            return True
    return False


def _is_special_case(page: Page, said: Sequence[str], in_sentence: Sequence[Statement]) -> bool:
    """As in "As λ grows, …", "If λ = 0 this reduces to …" and "With a = 1 we get …"."""
    if (
        words.in_the_limit.starts(said[:1])
        and said[1:2] == [FORMULA]
        and (said[2:3] == [FORMULA] or words.moves.among(said[2:3]))
    ):
        return True
    if words.conditional.starts(said[:1]) and said[1:2] == [FORMULA] and words.copula.among(said[2:3]):
        # "If A is symmetric, …" names a property. "If y is 1, …" may be one case of the answer.
        return (
            any(map(is_topic, said[3:4]))
            and not topics_of(said[3:4]) & page.form.asked.topics
            and not page.form.numeric
        )
    is_set = any(each.previous_word in words.sets_value and _sets_symbol(page, each) for each in in_sentence)
    return is_set or (words.conditional.among(said) and words.specialises.among(said))


def _is_at_a_number(page: Page, in_sentence: Sequence[Statement]) -> bool:
    """As in "If c = 0.9, it is 10", where c is any real number and a formula in it is asked for."""
    first = in_sentence[0]
    symbol = page.table.letter(first.lexemes[0].text)
    is_set = first.previous_word in words.conditional and _sets_symbol(page, first)
    return is_set and not page.form.numeric and symbol is not None and symbol.domain.kind == "real"


def _is_in_limit(lead: Sequence[str], after: Sequence[str], statement: Statement) -> bool:
    """As all three formulas in "it tends to 0 as n → ∞" are."""
    is_limit = words.tends_to.ends(lead) and words.in_the_limit.starts(after) and FORMULA in after[1:2]
    is_variable = words.in_the_limit.ends(lead) and statement.next_word == "⇒"
    return is_limit or is_variable or (statement.previous_word == "⇒" and words.in_the_limit.among(lead[-3:-1]))


def _sets_symbol(page: Page, statement: Statement) -> bool:
    symbol, value = page.table.letter(statement.lexemes[0].text), statement.chain.members[-1]
    is_number = len(value) == 1 and value[0].kind == "number"
    return bool(symbol and symbol.role == "free" and statement.label and is_number and not page.table.open)


def _asks_for_special_case(asked: Asked) -> bool:
    return any(len(each) <= _LONGEST_SETTING for each in asked.conditions) or _asks_for_limit(asked)


def _asks_for_limit(asked: Asked) -> bool:
    return (
        words.tends_to.find(asked.text) is not None or words.specialises.among(asked.words) or "\\infty" in asked.text
    )
