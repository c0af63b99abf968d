"""Which statements may give the value where no label says so: all but reasons, checks, work and mentions."""

from collections.abc import Sequence

from grader.expr.symbols import SCALAR, Table
from grader.extraction.asked import is_topic
from grader.extraction.form import Form
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import STOP
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import split
from grader.selection.assertions import is_counted, is_linked
from grader.selection.cases import as_cases
from grader.selection.subjects import is_concluded, relevance


def candidates_among(statements: Sequence[Statement], document: Document, table: Table, form: Form) -> list[Statement]:
    found = list(statements)
    if len(found) < 2 or (len(document.boxes) > 1 and document.is_boxed(found[-1].lexemes)):
        return found
    if any(each.is_alternative for each in found[1:]) and not any("." in each.before for each in found[1:]):
        return [each for each in found if not is_mention(each, table)] or found
    if cases := as_cases([each for each in found if not _is_subject(each)]):
        return [cases]
    found = _without_work(found, document, form)
    if form.labels:
        headed = [each for each in found if each.previous_word == ":" and each.label]
        if len(headed) == len(form.labels) and headed[-1] is found[-1]:
            return headed
        last = found[-1].lexemes
        is_whole_tuple = last[0].text == "(" and bool(split(last[1:-1], ",")[1])
        if len(found) == len(form.labels) and not is_whole_tuple:
            return found
    counts = [each for each in found if form.numeric and _is_the_count(each, document, form)]
    return _without_mentions(_narrowed(found, form), table, counts)


def _is_the_count(statement: Statement, document: Document, form: Form) -> bool:
    sentence, text = document.sentence(statement), statement.lexemes[0].text
    is_new = text.isdigit() and text not in form.asked.numerals
    return is_new and is_counted(sentence, form.asked) and is_linked(sentence, form.asked)


def after_the_last_arrow(found: Sequence[Statement]) -> list[Statement]:
    """What stands before a `⇒` is work."""
    arrows = [index for index, statement in enumerate(found) if "⇒" in statement.before]
    return list(found[max(arrows, default=0) :])


def starts_check(statement: Statement) -> bool:
    """Whether words such as "Check:" or "for example" bring it in."""
    return bool(statement.before and words.starts_check.find(" ".join(statement.before)))


def is_offered(statement: Statement) -> bool:
    """Whether a word such as "or" stands on either side of it."""
    return statement.is_alternative or words.hedge.among(statement.after[:2])


def is_comment(statement: Statement) -> bool:
    """Whether it is mathematics that its sentence does not put forward, or a formula in words."""
    if not statement.inline or is_offered(statement):
        return False
    if not statement.lexemes[0].maths:
        return sum(lexeme.kind == "word" and len(lexeme.text) > 6 for lexeme in statement.lexemes) > 1
    return statement.is_aside or not (statement.previous_word in words.introduces or statement.previous_word == ",")


def is_a_count(statement: Statement) -> bool:
    """As in "4 apples"."""
    return statement.next_word in words.plural_noun and statement.next_word not in words.common


def is_an_order(statement: Statement, table: Table) -> bool:
    """As `O(n)` is, which only looks like a name."""
    return table.growth and statement.lexemes[0].text in ("O", "Θ", "Theta")


def is_a_shape(statement: Statement) -> bool:
    """As "n × d" and "d-dimensional" are."""
    texts = [each.text for each in statement.lexemes]
    return (
        (len(texts) == 3 and texts[1] in "×x")
        or (len(texts) == 1 and statement.next_word.isalpha())
        or texts[-1] == "-"
    )


def _without_work(found: list[Statement], document: Document, form: Form) -> list[Statement]:
    """What stands before "Answer:" is work, and what follows "Check:" or "subject to" is no answer."""
    announced = [at for at, each in enumerate(found) if is_announced(each)]
    found = found[announced[0] :] if announced else found
    if len(announced) > 1:
        return found
    first = next((at for at, each in enumerate(found) if not each.is_aside), len(found))
    for at, each in enumerate(found):
        if at > first and (starts_check(each) or words.constrains.among(each.before[-3:])):
            return found[:at] + _after_example(found[:at], found[at:], document, form)
    return found


def _after_example(before: list[Statement], rest: list[Statement], document: Document, form: Form) -> list[Statement]:
    """An example on the way ends where a later sentence concludes with what is asked for, if none has yet."""
    if any(relevance(each, document, form.asked) > 1 and not each.is_name for each in before):
        return []
    for at, each in enumerate(rest):
        is_later = any(STOP in other.before for other in rest[1 : at + 1])
        if is_later and is_concluded(each, document) and relevance(each, document, form.asked) > 1:
            return rest[at:]
    return []


def _narrowed(found: list[Statement], form: Form) -> list[Statement]:
    """Drop side remarks and work. Each step keeps at least one statement."""
    found = [found[0], *(each for each in found[1:] if not (words.contrasts.ends(each.before) or _is_bound(each)))]
    if found[-1].previous_word in words.introduces:
        found = [*(each for each in found[:-1] if not _counts_cases(each)), found[-1]]
    # Bare numbers with arrows between them are a list of tries.
    if not all(len(each.lexemes) == 1 and each.lexemes[0].kind == "number" for each in found):
        found = after_the_last_arrow(found)
    named = [each for each in found if each.label in form.names]
    asserted = [each for each in found if not (each.is_aside and each.has_relation) or _is_a_result(each)]
    found = named or asserted or found
    return [each for each in found if not each.equals_zero] or found


def _without_mentions(found: list[Statement], table: Table, counts: Sequence[Statement]) -> list[Statement]:
    kept: list[Statement] = []
    for previous, statement in zip([None, *found], found, strict=False):
        follows_candidate = bool(kept) and kept[-1] is previous
        is_meant = statement in counts or (bool(kept) and _may_conclude(statement))
        if is_meant or not is_mention(statement, table, follows_candidate=follows_candidate):
            kept.append(statement)
    return kept or found


def is_announced(statement: Statement) -> bool:
    """By "the answer is", and not by "a common wrong answer is"."""
    return words.announces.ends(statement.before) and words.own.covers(statement.before[-3:-2])


def _is_subject(statement: Statement) -> bool:
    """As the first formula in "$f(x)$ is 1 if …"."""
    return statement.next_word in words.predicates and not statement.has_relation


def _is_a_result(aside: Statement) -> bool:
    """As a displayed formula after "Substituting this:" or "… with the density" is."""
    is_means = words.applies.among(aside.clause) and aside.previous_word == ":"
    is_described = words.adds_condition.among(aside.clause[-4:-1]) and is_topic(aside.previous_word)
    return not aside.inline and (is_means or is_described)


def _is_bound(statement: Statement) -> bool:
    """As the end of `…, c_k ≥ 0`."""
    if not statement.is_listed:
        return False
    members, signs = split(statement.lexemes, "<>≤≥≠")
    return len(signs) == 1 and is_bare_name(members[0])


def _counts_cases(statement: Statement) -> bool:
    """As in "over all 2 · 3 = 6 pairs"."""
    return statement.previous_word in words.counts_over and is_a_count(statement)


def is_mention(statement: Statement, table: Table, *, follows_candidate: bool = False) -> bool:
    """Whether it is a name or a whole number that the prose only speaks of, as in "the length of row 2 is"."""
    first, before, following = statement.lexemes[0], statement.before, statement.next_word
    is_name = (statement.is_name and not is_an_order(statement, table)) or (
        first.text in "∇∂" and not statement.has_relation
    )
    is_whole_number = len(statement.lexemes) == 1 and first.text.isdigit()
    if not (is_name or is_whole_number) or words.hedge.among([*before[-2:], *statement.after[:2]]):
        return False
    if is_name and following in words.predicates and statement.previous_word in words.of:
        return True
    if follows_candidate and not is_name and words.explains.among(statement.clause):
        return True
    if follows_candidate and words.continues_list.covers(before) and not (is_name and following in words.predicates):
        return False
    last = statement.previous_word
    if last == ":" or last in words.links or last in words.approximates:
        return False
    return bool(before) or (is_name and following not in ("", ",", ".")) or following == ":"


def _may_conclude(mention: Statement) -> bool:
    """After a value, "so the line has slope 1" may give another. "For row 1" and "where d is" do not."""
    first, last, following = mention.lexemes[0], mention.previous_word, mention.next_word
    is_spoken_of = last in words.preposition or last in words.numbered_thing
    if is_spoken_of or mention.is_aside or words.explains.among(mention.clause) or first.text in "∇∂":
        return False
    if first.text.isdigit():
        return following not in words.describes and last not in words.determiner
    is_word = first.kind == "word" and len(first.text) > 1 and not first.maths
    return not is_word and (following in ("", ".", ",", ";") or following in words.preposition)


def works_out_a_bound(statement: Statement, form: Form) -> bool:
    """As `P ≤ v/100 = 0.29` does, where an upper bound is asked for."""
    first, *later = [sign.text for sign in statement.chain.signs] or [""]
    asks = words.asks_for_upper_bound if first in ("≤", "<") else words.asks_for_lower_bound
    is_bound = first in ("≤", "<", "≥", ">") and set(later) <= {"=", first} and not statement.is_aside
    return is_bound and form.shape == SCALAR and asks.find(form.asked.text.lower()) is not None
