"""Whether a sentence plainly asserts the value in it.

No list could hold every way to negate, scale or bound a value. But nearly all of them need a small word, such as a
preposition, a modal or a number word, and those are a closed class. So beside a value only the small words that are
known to be harmless may stand, and the word that brings it in must be known to assert.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby, pairwise

from grader.expr.errors import Unreadable
from grader.extraction.asked import Asked, is_topic, topics_of
from grader.extraction.wording import FORMULA, LINE, STOP, Sentence, Words
from grader.language.lexicon import words
from grader.selection.faults import SelectionFault

_PAUSES = (",", ";", "(", ")", "?")
_ENDING = re.compile("(?:ed|es|s|e)$")
_FAR = 20
_NEAR = 4
"""An equation says itself what it is about, so only this many words before it can still scale it."""


def doubtful_word(sentence: Sentence, asked: Asked, *, is_equation: bool, is_number: bool = False) -> str | None:
    """Return a word that keeps the sentence from being a plain assertion of its formula, or None."""
    clause = clause_before(sentence)
    # An equation after a comma, or under a line that ends in a noun, has no words of its own.
    is_under_remark = sentence.starts_line and bool(clause) and is_topic(clause[-1]) and clause[-1] not in words.links
    if is_equation and (sentence.before[-1:] == (",",) or is_under_remark):
        clause = ()
    elif sentence.before[-1:] == (",",):
        # In "the squared error, …" the formula is the thing that the words describe.
        clause = tuple(
            word for word, following in pairwise([*clause, STOP]) if not (word in words.scales and is_topic(following))
        )
    is_brought_in = is_equation or is_linked(sentence, asked) or (not is_number and _is_plain_verb(clause[-1]))
    suspects = [
        *_taking_back([*sentence.before, FORMULA, *sentence.after], asked),
        *_distancing(sentence, asked),
        *_denied_belief(sentence.before),
        *_in_subject(clause, asked, is_equation=is_equation),
        *([] if is_brought_in else clause[-1:]),
        *_after_value(sentence.after, asked, is_equation=is_equation, is_number=is_number),
    ]
    return next(iter(suspects), None)


def taken_back(later: Sequence[str], asked: Asked) -> str | None:
    """Return a word by which a later sentence takes a value back, as in "That is wrong.", or None."""
    for is_stop, group in groupby(later, STOP.__eq__):
        said = [] if is_stop else list(group)
        word = _revising(_without_reasons(said), asked) or second_thought(_without_legend(said))
        if word and word not in asked.words:
            return word
        for word in _taking_back(said, asked):
            at = said.index(word)
            # Deep in a sentence, "that" starts a clause and points back to nothing.
            near = [each for each in said[max(at - _NEAR, 0) : at + 2] if at < _FAR or each not in words.reports_next]
            if len(said) <= _NEAR or words.refers_back.among(near):
                return word
    return None


def _without_reasons(said: Sequence[str]) -> list[str]:
    """A reason that leads its sentence ends at a comma, and any other where the sentence turns or concludes."""
    kept: list[str] = []
    start = None
    has_main_clause = "," in said and any(map(is_topic, said[said.index(",") :]))
    for at, word in enumerate(said):
        if start is None and word in words.explains_why and (at or has_main_clause):
            start = at
        elif start is not None and (word in words.turns or word in words.concludes or (word == "," and not start)):
            start = None
        is_pointed = word in words.revises and words.stands_for_value.among(said[at + 1 : at + 3])
        kept += said[at : at + 3] if is_pointed and start is not None else [word] * (start is None)
    return kept


def _without_legend(said: Sequence[str]) -> Sequence[str]:
    """As in "…, where the zeros are not shown"."""
    is_legend = words.explains.starts(said[:1]) and not words.names_the_work.among(said[1:3])
    return list(dropwhile(",".__ne__, said)) if is_legend and any(map(is_topic, said[1:4])) else said


def second_thought(said: Sequence[str]) -> str | None:
    """A few words with no formula, such as "Never mind." or "(I withdraw this)", rarely explain anything."""
    for is_pause, group in groupby(said, lambda word: word in ("(", ")", LINE)):
        remark = [] if is_pause else list(group)
        if FORMULA in remark or len(remark) > 2 * _NEAR or (remark and _is_of_a_prediction(remark[-_NEAR:])):
            continue
        if found := words.disowns.find(" ".join(remark)) or words.second_thoughts.find(" ".join(remark)):
            return found[0]
    return None


def _revising(said: Sequence[str], asked: Asked) -> str | None:
    """As in "so it is half of that" and "I could not finish". Before a formula, a word is said of that formula."""
    for at, word in enumerate(said):
        is_order = not words.we.among(said[max(at - 2, 0) : at])
        is_pointed = words.refers_back.among(said[at : at + 3]) or words.obliges.among(said) or is_order
        is_pointed |= words.answer_noun.among(said[at:])
        is_work = (word in words.reworks and not is_pointed) or _has_own_object(said[at + 1 :], said[:at], asked)
        # In "a reverse check" it only describes a noun.
        describes = words.indefinite.among(said[at - 1 : at]) and any(map(is_topic, said[at + 1 : at + 2]))
        is_work |= word in words.reworks and describes
        if word in words.revises and word not in asked.words and FORMULA not in said[at : at + _NEAR] and not is_work:
            return word
        if word in words.denies and words.gives_up.among(said[at + 1 : at + 3]):
            return word
        if word in words.concludes and words.number_word.among(said[at + 1 :][-1:]) and len(said) - at <= _NEAR:
            return said[-1]
        if words.scales_this.starts(said[at : at + _NEAR]) and word not in asked.words:
            return word
    return None


def _has_own_object(after: Sequence[str], before: Sequence[str], asked: Asked) -> bool:
    """As the word between them has in "the margin is half of the distance" and "of the negated likelihood"."""
    noun = next(dropwhile(lambda word: word in words.before_object, after), STOP)
    is_of_value = words.obliges.among(before) or words.corrects.among(before) or words.refers_back.among(before[:2])
    is_described = words.article.among(before[-1:]) or words.copula.among(before[-2:])
    has_subject = is_described and any(map(is_topic, before)) and not is_of_value
    return is_topic(noun) and noun not in words.adverb and has_subject and topics_of([noun]).isdisjoint(asked.focus)


def _distancing(sentence: Sentence, asked: Asked) -> list[str]:
    """A question, a report of what others say, and a supposition claim nothing."""
    said = [*sentence.before[-_FAR:], *sentence.after[:_FAR]]
    said = [word for at, word in enumerate(said) if not words.as_announced.ends(said[: at + 1])]
    found = [word for word in said if word in words.distances and word not in asked.words]
    found += [phrase[0] for phrase in words.distancing_phrase.find_all(" ".join(said))]
    if sentence.before[-2:-1] == (FORMULA,):
        found += [word for word in sentence.before[-3:-2] if word in words.opens_range]
    if words.conditional.among(sentence.before) and not words.conditional.among(asked.words):
        found += [word for word in sentence.before if word in words.unreal]
    return found + ["?"] * (sentence.after[len(clause_after(sentence)) :][:1] == ("?",) and bool(sentence.before))


def _taking_back(said: Sequence[str], asked: Asked) -> list[str]:
    """In "false positives" the word only describes a noun."""
    pairs = enumerate(zip(said, [*said[1:], STOP], strict=False))
    return [
        word
        for at, (word, following) in pairs
        if word in words.takes_back
        and word not in asked.words
        and not is_topic(following)
        and not _is_of_a_prediction(said[max(at - 3, 0) : at + 1])
    ]


def _is_of_a_prediction(phrase: Sequence[str]) -> bool:
    """As the last word of "point 3 is wrong" and of "1 mistake" is."""
    is_counted = phrase[-1] in words.counted_fault and FORMULA in phrase[-2:]
    return is_counted or (
        words.judged.among(phrase) and not (words.refers_back.among(phrase) or words.mine.among(phrase))
    )


def _is_plain_verb(word: str) -> bool:
    """Before a formula, unlike a number, a verb such as "contributes" is hardly ever a comparison."""
    return is_topic(word) and not word.endswith("ing")


def not_plain(word: str, text: str) -> Unreadable:
    # A Chinese word has been replaced by an English one, which the student would not find in the answer.
    return Unreadable(SelectionFault.NOT_PLAIN if word in text.lower() else SelectionFault.WORDS_NOT_PLAIN, word=word)


def clause_before(sentence: Sentence) -> Words:
    """The words of its own clause that stand before it, without remarks in brackets and line ends."""
    said = [word for word in sentence.before if word != LINE]
    # "It is, at most, 8" and "Twice this, namely 8" go on past the comma.
    if said[-1:] == [","]:
        said.pop()
    start = max((at + 1 for at, word in enumerate(said) if word in ",;?" or word in words.starts_own_clause), default=0)
    clause = [word for word in said[start:] if word not in "()"]
    return () if " ".join(clause) in words.points_back else tuple(clause)


def clause_after(sentence: Sentence) -> Words:
    return _clauses(sentence.after)[0]


def is_linked(sentence: Sentence, asked: Asked) -> bool:
    """Whether the word before a value puts it forward, as "is", "comes to" and a colon do."""
    clause = list(clause_before(sentence))
    if clause and is_asked_bound(clause[-1], asked):
        del clause[-2:]
    while clause and clause[-1] in words.before_value:
        clause.pop()
    if words.derivative_of.ends([word for word in clause[-3:] if word != ":"]):
        return False
    if not clause or clause[-1] in (":", FORMULA) or clause[-1] in words.links or words.linking_phrase.ends(clause):
        return True
    *_, previous, last = "", *clause
    if last.endswith("ing") and not previous and words.links.among([f"{last[:-3]}s", f"{last[:-3]}es"]):
        # As in "…, requiring 4 GB".
        return True
    is_noun = bool(topics_of([previous]) & asked.topics) or previous in words.value_noun
    if last in words.links_count and is_counted(sentence, asked):
        return True
    if last in words.links_amount:
        return any(_is_verb_of(word, asked) for word in clause[:-1])
    if last in words.links_noun:
        return is_noun
    if last in words.links_verb:
        return is_topic(previous) or previous in words.total
    if last in words.value_noun or last in words.optimises or not last.isascii():
        return True
    return is_topic(last) and (sentence.starts_line or bool(topics_of([last]) & asked.topics))


def _is_verb_of(word: str, asked: Asked) -> bool:
    """As "reduce" is of the reduction that is asked for, and "padded" of the padding."""
    root = _ENDING.sub("", word)
    nouns = (each for each in asked.last_sentence if each in words.action_noun and topics_of([each]) & asked.focus)
    is_verb = is_topic(word) and len(root) > 2 and word not in words.action_noun
    return is_verb and any(each.startswith(root) for each in nouns)


def is_asked_bound(word: str, asked: Asked) -> bool:
    """As the "least" of "at least 30" is where a least number is asked for, and "most" where a greatest."""
    asks = words.asks_for_least if word in words.at_least else words.asks_for_most if word in words.at_most else None
    return bool(asks and asks.find(asked.text.lower()))


def is_counted(sentence: Sentence, asked: Asked) -> bool:
    """Whether the question's own noun follows the value, as in "18 steps" for "How many steps?"."""
    return words.how.among(asked.words) and not asked.focus.isdisjoint(topics_of(clause_after(sentence)[:2]))


def offers_alternative(sentence: Sentence) -> bool:
    """Whether its clause puts it forward as only one possibility."""
    return words.offers.among(clause_before(sentence))


def _denied_belief(before: Words) -> list[str]:
    """As in "I do not think that we get", where the denial is in another clause."""
    return [
        word
        for at, word in enumerate(before)
        if word in words.denies and words.believes.among(before[at + 1 : at + 4]) and "," not in before[at:]
    ]


def _in_subject(clause: Words, asked: Asked, *, is_equation: bool) -> list[str]:
    # What stands before another formula is said of that one.
    if FORMULA in clause:
        clause = clause[len(clause) - clause[::-1].index(FORMULA) :]
    if not clause:
        return []
    # The words may tell of the work, as "Taking the square root gives" and "It halves to" do.
    has_worker = any(word.endswith("ing") or word in words.we for word in clause)
    tells_of_work = clause[-1] == ":" if is_equation else False
    tells_of_work |= words.linking_phrase.ends(clause) or (
        has_worker and (clause[-1] == ":" or clause[-1] in words.links)
    )
    scaling = [] if tells_of_work else clause[-_NEAR:] if is_equation else clause
    # A heading such as "No free lunch:" says nothing of the equation under it.
    is_heading = is_equation and clause[-1] == ":" and any(map(is_topic, clause[-2:]))
    denying = () if is_heading else clause[-_NEAR:] if is_equation and clause[-1] == ":" else clause[-2 * _NEAR :]
    # "The second ratio is also 8" offers no other value.
    if (words.likewise.ends(clause) and topics_of(clause) & asked.topics) or words.rewrites.find(" ".join(clause)):
        denying = tuple(word for word in denying if word not in words.also)
    if idiom := words.plain_idiom.find(" ".join(clause)):
        denying = tuple(word for word in denying if word not in idiom[0].split())
    if tells_of_work:
        denying = tuple(word for word, after in pairwise([*denying, STOP]) if not words.gathers.starts([word, after]))
    return [
        *(word for word in denying if word in words.denies or word in words.offers),
        *(word for word in scaling if word in words.scales and word not in asked.words),
    ]


def _after_value(after: Words, asked: Asked, *, is_equation: bool, is_number: bool) -> list[str]:
    after = tuple(word for at, word in enumerate(after) if not words.one_each.starts(after[at : at + 3]))
    own, *later = _clauses(after)
    found = _unknown_small_words(_without_other_bound(own), asked)
    if own and not is_equation:
        if own[0] in words.copula and not words.confirms.starts(own[1:]):
            found.append(own[0])
        if is_number and own[0] in words.joins_values and own[1:2] == (FORMULA,):
            found.append(own[0])
    if own and own[0] in words.participle and own[0] not in words.harmless_participle:
        found.append(own[0])
    is_in_comment = False
    for clause in filter(None, later):
        found += [word for word in clause[1:_NEAR] if word in words.hedge and not words.starts_comment.starts(clause)]
        # A clause of its own is a comment. A fragment, such as "at most" or "minus the bias", belongs to the value.
        is_fragment = (
            not any(map(is_topic, clause[:2]))
            or (clause[0] in words.denies and FORMULA not in clause[:2])
            or clause[0] in words.scales
            or words.offers.among(clause[:2])
        )
        is_fragment &= not (is_in_comment and words.compares_with.starts(clause))
        is_fragment &= not (words.sets_against.starts(clause) and clause[2:3] == (FORMULA,))
        is_in_comment = words.starts_comment.starts(clause) and any(map(is_topic, clause))
        if is_fragment and not (words.starts_comment.starts(clause) or words.links.among(clause[1:])):
            found += _unknown_small_words(clause, asked)
    return found


def _without_other_bound(phrase: Words) -> Words:
    """In "terms of degree at most two" the bound is the degree's."""
    for at in range(1, len(phrase) - 2):
        is_number = phrase[at + 2] == FORMULA or phrase[at + 2] in words.number_word
        if is_topic(phrase[at - 1]) and words.bounds.starts(phrase[at : at + 2]) and is_number and at > 1:
            return phrase[:at]
    return phrase


def _unknown_small_words(phrase: Sequence[str], asked: Asked) -> list[str]:
    """A word of the question, such as the "smaller" of "How many times smaller?", is harmless in its answer."""
    phrase = [word for at, word in enumerate(phrase) if not words.harmless_phrase.ends(phrase[: at + 1])]
    unknown = (word for word in phrase[: 2 * _NEAR] if word in words.small and word not in words.harmless_after)
    return [word for word in unknown if not (word in asked.words and word in words.scales)]


def _clauses(after: Words) -> list[Words]:
    """The words after a value, cut at pauses and where a reason or a new statement starts. The first may be empty."""
    clauses: list[list[str]] = [[]]
    for word in after:
        if word in _PAUSES or word == ":" or word in words.starts_comment:
            clauses.append([])
        if word not in _PAUSES and word not in (LINE, ":"):
            clauses[-1].append(word)
    return [tuple(clause) for clause in clauses]
