"""A page that gives one thing for several settings, of which the question names one."""

from collections.abc import Sequence

from grader.extraction.asked import is_topic, topics_of
from grader.extraction.cells import nearest_heading
from grader.extraction.statements import Statement
from grader.language.lexicon import words
from grader.selection import subjects
from grader.selection.assertions import clause_before
from grader.selection.cases import case_asked_for, conditions_of
from grader.selection.page import Page


def in_case_asked_for(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """The values under "for k = 2", if that is the question's case and the page has others."""
    values = [each for each in pool if not each.is_aside or not each.has_relation]
    conditions = conditions_of(values, page.labels, page.document) if page.form.asked.conditions else {}
    own = case_asked_for(conditions, page.form.asked)
    return own if len(own) < len(conditions) else []


def by_caption(page: Page, forward: Sequence[Statement]) -> Statement | None:
    """Of lines such as "Test error: 3" and "Training error: 2", the one whose caption is the question's."""
    lines = [each for each in forward if each.previous_word == ":" and page.relevance(each) > 1]
    captions = [topics_of(clause_before(page.document.sentence(each))) for each in lines]
    is_parallel = len(lines) > 1 and lines[-1] is forward[-1] and len({page.relevance(each) for each in lines}) == 1
    at = nearest_heading(captions, page.form.asked) if is_parallel and frozenset.intersection(*captions) else None
    return None if at is None else lines[at]


def by_subject(page: Page, forward: Sequence[Statement]) -> Statement | None:
    """Of values with one-word captions, the one that the asking sentence names."""
    asked = page.form.asked
    leads = [clause_before(page.document.sentence(each)) for each in forward]
    if len(forward) < 2 or not all(len(lead) == 2 and lead[1] == ":" and is_topic(lead[0]) for lead in leads):
        return None
    own = [each for each, lead in zip(forward, leads, strict=True) if topics_of(lead) <= asked.subject]
    return own[0] if len(own) == 1 and topics_of(leads[-1]) <= asked.topics | asked.subject else None


def captioned(page: Page, named: Sequence[Statement]) -> dict[frozenset[str], list[Statement]]:
    """Results with one label under captions that share a word, as "Exact inference:" and "Sampled inference:" do."""
    passages: dict[frozenset[str], list[Statement]] = {}
    current: list[Statement] = []
    for statement in named:
        lead = page.document.sentence(statement).before
        if lead[-1:] == (":",) and not (words.asserts.among(lead) or words.sums_up.among(lead) or words.we.among(lead)):
            current = passages.setdefault(topics_of(lead), [])
        current.append(statement)
    is_whole = sum(map(len, passages.values())) == len(named)
    return passages if len(passages) > 1 and is_whole and frozenset.intersection(*passages) else {}


def under_caption(page: Page, passages: dict[frozenset[str], list[Statement]]) -> list[Statement]:
    """The results whose caption differs from the others by words of the question. Empty if none does."""
    captions = list(passages)
    at = nearest_heading(captions, page.form.asked)
    return [] if at is None or captions[at] == frozenset.intersection(*captions) else passages[captions[at]]


def by_setting(page: Page, forward: Sequence[Statement]) -> Statement | None:
    """Of "For the clean data, the error is 3. For the noisy data, the error is 5.", the one that is asked for."""
    last = forward[-1]
    subject = subjects.subject_of(last, page.document)
    alike = [each for each in forward if subjects.subject_of(each, page.document) == subject]
    leads = [page.document.sentence(each).before for each in alike]
    if (
        len(alike) < 2
        or page.relevance(last) < 2
        or not all(words.opens_setting.starts(lead) and "," in lead for lead in leads)
    ):
        return None
    settings = [topics_of(lead[: lead.index(",")]) for lead in leads]
    at = nearest_heading(settings, page.form.asked) if frozenset.intersection(*settings) else None
    return None if at is None else alike[at]
