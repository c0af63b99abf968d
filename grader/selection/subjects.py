"""What the words around a statement say that it is about: what is asked for, another part's result, or neither."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from grader.extraction.asked import Asked, is_topic, topics_of
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document, Statement
from grader.extraction.units import stands_for_unit
from grader.extraction.wording import FORMULA, LINE, Sentence
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, joined_text
from grader.selection.assertions import clause_after, clause_before

_LONGEST_TAG = 4
"""In words. A longer remark in brackets does not name the sentence's subject."""


def said_of(statement: Statement, document: Document) -> list[str]:
    """The words of its clause, and those of its label if that is made of words."""
    sentence, members = document.sentence(statement), statement.chain.members
    label = [each.text.lower() for each in members[0] if each.kind == "word" and len(each.text) > 3] * bool(members[1:])
    if statement.before == (":",) and (caption := document.before(statement)) and caption.is_name:
        # As in "hidden_bias: H".
        label += [each.text.lower() for each in caption.lexemes if each.kind == "word" and len(each.text) > 3]
    units = [document.units[each.start].lower() for each in statement.lexemes if stands_for_unit(each)]
    # `Var(X) = …` speaks of a variance. Nearly every line of a calculation of chances is a probability.
    if members[1:] and (statistic := _statistic(members[0])) not in ("", "probability"):
        label += [word for word in words.named(f"statistic_{statistic}") if len(word) > 3 and word.islower()]
    return [*clause_before(sentence), *label, *units, *clause_after(sentence)[:3]]


def _statistic(label: Sequence[Lexeme]) -> str:
    return "mean" if joined_text(label) == "μ" else quantity_of(label).statistic


def subject_of(statement: Statement, document: Document) -> frozenset[str]:
    return topics_of(_without_own_verbs(said_of(statement, document)))


def _without_own_verbs(said: Sequence[str]) -> list[str]:
    """What "we" do, as in "we arrive at", is no subject."""
    return [word for before, word in pairwise(["", *said]) if before not in words.chooser]


def relevance(statement: Statement, document: Document, asked: Asked) -> int:
    """How strongly its clause speaks of what is asked for. It is 0 if nothing in it does."""
    said = said_of(statement, document)
    topics = topics_of(said)
    is_focus = not asked.focus.isdisjoint([*topics, *said])
    as_total = _as_total(document.sentence(statement), asked) if words.total.among(said) else 0
    return bool(topics & asked.topics) + 2 * is_focus + as_total + 4 * words.answer_noun.among(said)


def _as_total(sentence: Sentence, asked: Asked) -> int:
    """A total outweighs its items if a total is asked for. "5 samples in total" may count anything."""
    after = clause_after(sentence)[:3]
    if words.total.among(after):
        return 2 * (not is_topic(after[0]) or bool(topics_of(after[:1]) & asked.topics))
    return 4 if words.total.among(asked.words) else 2


def is_concluded(statement: Statement, document: Document) -> bool:
    """Whether a word such as "therefore" leads up to it."""
    return words.sums_up.among(document.sentence(statement).before)


def is_of_rival(statement: Statement, document: Document, asked: Asked) -> bool:
    """Whether its own clause gives it to another part's subject, as "Train: 3" does where the test set is asked for."""
    if not asked.rival_names:
        return False
    before = document.sentence(statement).before
    # What stands before an earlier formula of the sentence is said of that one.
    lead = list(takewhile(FORMULA.__ne__, reversed(before)))[::-1]
    if FORMULA in before and "," in lead[:3] and words.which.among(lead[:4]):
        # In "7 apples, which weigh 2 kg" the apples are the first number's.
        lead = lead[lead.index(",") :]
    if "(" in lead and ")" in lead[lead.index("(") + _LONGEST_TAG :]:
        lead[lead.index("(") : lead.index(")", lead.index("("))] = []
    # "Using the table above, …" names a means, and no subject.
    is_means = words.uses_earlier.find(" ".join(lead)) and "," in lead
    said = topics_of(lead[lead.index(",") :] if is_means else lead) | subject_of(statement, document)
    after, members = document.sentence(statement).after, statement.chain.members
    said |= topics_of([each.text.lower() for each in members[0] if each.kind in ("word", "prose")] * bool(members[1:]))
    said |= {joined_text(members[0]).lower()} if members[1:] else set()
    said |= topics_of(after[1:2] if after[:3:2] == ("(", ")") else ())
    return bool(said & asked.rival_names) and not (said | topics_of(before)) & asked.own_names


def in_other_passages(statements: Sequence[Statement], document: Document, asked: Asked) -> set[Statement]:
    """A passage runs from a word that marks a part to the next such word. This part must have a passage too."""
    own, others = asked.markers
    said = document.wording.words
    is_own: list[bool | None] = []
    for at, word in enumerate(said if own and others else ()):
        topics = topics_of(said[max(at - 1, 0) : at + 1] if word.isdigit() else [word])
        is_own.append(True if topics & own else False if topics & others else is_own[-1] if is_own else None)
    if not any(is_own):
        return set()
    passages = {each: is_own[document.wording.place(each.span)] for each in statements}
    for statement in statements:
        if (subject := subject_of(statement, document)) & (own | others):
            passages[statement] = bool(subject & own)
    return {each for each in statements if passages[each] is False} if any(passages.values()) else set()


def has_subject(statement: Statement, document: Document) -> bool:
    return any(map(is_topic, _without_own_verbs(said_of(statement, document))))


def is_of_something_else(statement: Statement, document: Document, asked: Asked) -> bool:
    """Whether a bare value is said of a subject that shares no word with the question, as in "The odds are …"."""
    clause = clause_before(document.sentence(statement))
    if (
        statement.has_relation
        or document.is_boxed(statement.lexemes)
        or not asked.focus
        or not words.links.among(clause)
    ):
        return False
    said = document.wording.words
    # Only a few Chinese nouns are known, so in Chinese their absence says nothing.
    if not all(map(str.isascii, set(said) - {FORMULA, LINE})) or any(map(stands_for_unit, statement.lexemes)):
        return False
    is_foreign = not topics_of(said) & asked.topics and not relevance(statement, document, asked)
    subject = list(takewhile(lambda word: word not in words.links, clause))
    subject = (
        subject[max((at for at, word in enumerate(subject) if word in words.article), default=0) :]
        if FORMULA in subject
        else subject
    )
    return is_foreign and bool(topics_of(subject))
