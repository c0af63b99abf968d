"""Statements that together give one value by cases: "if c, it is a; otherwise b", or "a for c and b for d"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.extraction.asked import Asked
from grader.extraction.form import Form
from grader.extraction.piecewise import cases_environment, row_end
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document, Statement
from grader.extraction.wording import FORMULA, LINE
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, group_end, joined_text, mark, split
from grader.lexing.vocabulary import MEMBERSHIPS, RELATIONS
from grader.selection.labels import Fit, Label
from grader.selection.qualifiers import changing_word

_LONGEST_SIDE = 7
"""Of a condition, in lexemes."""


def as_cases(statements: Sequence[Statement]) -> Statement | None:
    """Join them into one `cases` environment, if values and conditions take turns. Else return None."""
    is_condition = [
        each.has_relation and (each.previous_word in words.opens_condition or each.after == (":",))
        for each in statements
    ]
    tests = [each.lexemes for each, is_test in zip(statements, is_condition, strict=True) if is_test]
    values = [each for each, is_test in zip(statements, is_condition, strict=True) if not is_test]
    if not tests or len(values) < 2:
        return None
    paired = is_condition[: 2 * len(tests)]
    if len(values) == len(tests) + 1 and words.otherwise.among(values[-1].before + values[-1].after):
        tests.append(_otherwise(values[-1]))
    if len(tests) != len(values) or any(one == other for one, other in zip(paired[::2], paired[1::2], strict=False)):
        return None
    rows: list[Lexeme] = []
    for value, test in zip(values, tests, strict=True):
        if changing_word(value.before, value.after) or value.is_alternative:
            return None
        rows += [*split(value.lexemes, "=")[0][-1], mark("&", test[0]), *test, row_end(test[-1])]
    return Statement(cases_environment(rows), parts=tuple(values))


def labelled_cases(
    named: Sequence[Statement], conditions: Mapping[Statement, Sequence[Lexeme]], document: Document
) -> Statement | None:
    """Join the last result of each case, on a page that works the cases out one by one. None if it does not."""
    results: dict[str, tuple[Statement, Sequence[Lexeme]]] = {}
    for statement in reversed(named):
        if statement not in conditions:
            if len(results) == 1 and not _is_by_cases(statement):
                results[""] = statement, _otherwise(statement)
            break
        results.setdefault(joined_text(conditions[statement]), (statement, conditions[statement]))
    rest = rest_after(named[-1], document) if named[-1] in conditions else None
    if len(results) + bool(rest) < 2:
        return None
    rows: list[Lexeme] = []
    for statement, test in reversed(results.values()):
        value = _without_conditions_in_subscripts(statement.chain.members[-1])
        rows += [*value, mark("&", test[0]), *test, row_end(test[-1])]
    if rest:
        rows += [*rest.lexemes, mark("&", rest.lexemes[-1]), *_otherwise(rest), row_end(rest.lexemes[-1])]
    return Statement(cases_environment(rows), parts=tuple(statement for statement, _ in results.values()))


def is_last_case(statement: Statement, document: Document) -> bool:
    """Whether "otherwise" stands beside it."""
    sentence = document.sentence(statement)
    closing = [word for word in sentence.after if word not in (",", "(", ")", LINE) and word not in words.everywhere]
    is_closed = words.otherwise.among(closing[:1]) and FORMULA not in closing[1:2]
    is_for_the_rest = words.for_the_rest.starts(sentence.before) and FORMULA not in sentence.before
    return is_closed or is_for_the_rest or words.otherwise.among(sentence.before[-3:])


def rest_after(case: Statement, document: Document) -> Statement | None:
    """The bare value that follows a case and its condition, as in "and 0 otherwise" and "It is zero elsewhere"."""
    later = [each for each in document.statements if each.span > case.span]
    if len(later) == 2 and not later[1].has_relation and is_last_case(later[1], document):
        return later[1] if words.leads_last_case.covers(later[1].before) and not later[1].is_name else None
    said = [word for word in later[0].after if word not in words.leads_last_case] if len(later) == 1 else []
    if len(said) == 1 and said[0] in words.nought and words.otherwise.among(later[0].after):
        return Statement([replace(later[0].lexemes[-1], kind="number", text="0")])
    return None


def proviso_of(statement: Statement, document: Document, form: Form) -> Sequence[Lexeme]:
    """The inequality or the interval for which alone it is given, if there is one."""
    if condition := statement.condition:
        return () if condition.has_sign("=≠") else condition.lexemes
    following = next((each for each in document.statements if each.span > statement.span), None)
    if form.numeric or statement.parts or not following:
        return ()
    return _range_of(statement, following) or _limit_on_argument(statement, following)


def support_of(statement: Statement, document: Document) -> Sequence[Lexeme]:
    """The inequality or the membership that follows it in its sentence, as in `a e^{-ax}, x ≥ 0`."""
    following = next((each for each in document.statements if each.span > statement.span), None)
    if not following or len(following.before) > 2 or "." in following.before or following.has_sign("="):
        return ()
    return following.lexemes if split(following.lexemes, RELATIONS | MEMBERSHIPS)[1] else ()


def may_have_other_case(statement: Statement, document: Document, form: Form) -> bool:
    """Whether a function is given for part of its domain only. That it is 0 elsewhere often goes without saying."""
    if not statement.parts:
        return bool(_argument_of(statement) and proviso_of(statement, document, form))
    has_range = any(each.text in "≤<∈" for each in statement.lexemes)
    is_closed = any(each.keyword == "otherwise" for each in statement.lexemes)
    return has_range and not is_closed


def _argument_of(statement: Statement) -> Lexeme | None:
    """The z of `h(z) = …`."""
    label = statement.chain.members[0] if statement.label else ()
    return label[-2] if [each.text for each in label[-3::2]] == ["(", ")"] else None


def _range_of(statement: Statement, following: Statement) -> list[Lexeme]:
    """`z ∈ [0, 1]`, for "h(z) = z on [0, 1]"."""
    argument, lexemes = _argument_of(statement), following.lexemes
    is_interval = lexemes[0].text in "[(" and lexemes[-1].text in "])" and any(each.text == "," for each in lexemes)
    if argument and is_interval and len(following.before) == 1 and following.previous_word in words.on_range:
        return [replace(argument, start=lexemes[0].start, end=lexemes[0].end), mark("∈", lexemes[0]), *lexemes]
    return []


def _limit_on_argument(statement: Statement, following: Statement) -> Sequence[Lexeme]:
    argument = _argument_of(statement)
    is_range = following.previous_word in words.for_range and following.before[:-1] in ((), (",",))
    is_about = argument and any(each.text == argument.text for each in following.lexemes)
    return following.lexemes if is_range and is_about and not following.has_sign("=≠") else ()


def conditions_of(
    named: Sequence[Statement], labels: Mapping[Statement, Label], document: Document
) -> dict[Statement, Sequence[Lexeme]]:
    """The condition in each one's label, or after it in its sentence, or else at the head of its passage."""
    found: dict[Statement, Sequence[Lexeme]] = {}
    heading: Sequence[Lexeme] = ()
    previous, headings = None, _bare_headings(named, labels, document)
    for statement in document.statements:
        sentence = document.sentence(statement)
        if statement in named:
            if is_last_case(statement, document):
                heading = _otherwise(statement)
            elif words.combines.among(sentence.before) or _is_by_cases(statement):
                heading = ()
            if condition := labels[statement].case or heading:
                found[statement] = condition
        elif previous and previous in named and (interval := _range_of(previous, statement)):
            found[previous] = interval
        elif previous and previous in named and (bracketed := _bracketed_condition(statement)):
            found[previous] = bracketed
        elif _is_condition(statement, labels):
            leads = sentence.after[:1] == (":",) or (FORMULA in sentence.after[:3] and LINE not in sentence.after[:1])
            trails = previous in named and FORMULA in sentence.before[-4:] and not sentence.starts_line
            # In "we integrate f(z) for z > 1" it only limits the formula before it.
            limits_mention = sentence.before[-2:-1] == (FORMULA,) and previous and not previous.has_relation
            limits_mention = limits_mention and sentence.before[-1:] != (":",)
            opens = words.opens_case.among(sentence.before[-3:]) and (leads or not limits_mention)
            if previous and trails and not (leads and previous in found):
                found[previous] = statement.lexemes
            elif opens or statement in headings or (leads and (sentence.starts_line or not statement.inline)):
                heading = statement.lexemes
        previous = statement
    return found


def _bare_headings(
    named: Sequence[Statement], labels: Mapping[Statement, Label], document: Document
) -> list[Statement]:
    """The conditions that stand alone on their lines, as `j = k` and `j ≠ k` may, if they divide one thing's values."""
    alone = [each for each in document.statements if not (each.inline or each in named) and _is_condition(each, labels)]
    alone = [each for each in alone if len(each.chain.members) == 2 and each.span < named[-1].span]
    sides = [sorted(map(joined_text, each.chain.members)) for each in alone]
    return [
        each
        for each, own in zip(alone, sides, strict=True)
        if any(
            own == theirs and other.chain.signs[0].text != each.chain.signs[0].text
            for other, theirs in zip(alone, sides, strict=True)
        )
    ]


def case_asked_for(conditions: Mapping[Statement, Sequence[Lexeme]], asked: Asked) -> list[Statement]:
    """The statements under the question's own condition, if it is about just one of the cases on the page."""
    own = {each: text for each in conditions if (text := quantity_of(conditions[each]).text) in asked.conditions}
    variables = {text[0] for text in own.values()}
    is_one = sum(text[:1] in variables for text in asked.conditions) == 1 and not words.otherwise.among(asked.words)
    return sorted(own, key=lambda each: each.span) if is_one else []


def _is_condition(statement: Statement, labels: Mapping[Statement, Label]) -> bool:
    """A short comparison, such as `j ≠ k` or `0 < z ≤ 1`."""
    members = split(statement.lexemes, RELATIONS | MEMBERSHIPS)[0]
    is_short = 1 < len(members) <= 3 and all(0 < len(member) <= _LONGEST_SIDE for member in members)
    has_dots = any(lexeme.text == "…" for lexeme in statement.lexemes)
    is_reason = statement.previous_word in words.opens_reason or statement.previous_word in words.lets
    return is_short and not has_dots and not is_reason and labels.get(statement, Label(Fit.UNKNOWN)).fit <= Fit.UNKNOWN


def _bracketed_condition(statement: Statement) -> Sequence[Lexeme]:
    """The inside of `(j ≠ k)`, where that follows a formula with no word between."""
    lexemes = statement.lexemes
    is_bracket = lexemes[0].text == "(" and group_end(lexemes, 0) == len(lexemes) - 1 and not statement.before
    return lexemes[1:-1] if is_bracket and len(lexemes) == 5 and lexemes[2].text in RELATIONS else ()


def _is_by_cases(statement: Statement) -> bool:
    return any(lexeme.kind == "begin" and lexeme.text == "cases" for lexeme in statement.chain.members[-1])


def _otherwise(near: Statement) -> list[Lexeme]:
    return [replace(near.lexemes[0], kind="prose", text=words.otherwise.plainest, keyword="otherwise")]


def _without_conditions_in_subscripts(value: Sequence[Lexeme]) -> list[Lexeme]:
    r"""Within its case, `y_{w \ne o}` is just `y_w`."""
    out: list[Lexeme] = []
    at = 0
    while at < len(value):
        is_subscript = len(out) > 1 and out[-1].text == "_" and out[-2].kind in ("word", "letter")
        if is_subscript and group_end(value, at) == at + 4 and value[at + 2].text in ("=", "≠"):
            out.append(value[at + 1])
            at += 4
        else:
            out.append(value[at])
        at += 1
    return out
