"""Lines that give a name another value, as `dW /= n`, `G[Z < 0] = 0` and `G = G * M` do in a program.

Formulas are read one at a time, so a value that such a line touches may not be what the page means.
"""

import re
from collections.abc import Container, Sequence

from grader.expr.symbols import Table
from grader.extraction.statements import Document, Statement
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, joined_text, top_level
from grader.lexing.vocabulary import OPERATORS

_DEEPEST_DEFINITION = 10
_MOST_LINES = 100
_METHOD_IN_PLACE = re.compile(r"\b(\w{1,30})\.\w{1,30}_\(")
"""As PyTorch's `G.mul_(M)` is."""


def changed_name(answer: Statement, document: Document, table: Table) -> str | None:
    """Return a name that a line changes, if the answer uses it or is given under it."""
    page = [each for each in (*document.statements, *document.definitions.statements) if each.has_sign("=")]
    assigned = {joined_text(each.chain.members[0]) for each in page}
    used = _with_definitions(answer.chain.members[-1], document)
    own = joined_text(answer.chain.members[0]) if answer.has_relation else None
    for statement in page[-_MOST_LINES:]:
        target, is_earlier = statement.chain.members[0], statement.span < answer.span
        if changed := _changed_in_place(statement, assigned):
            name = joined_text(changed)
            is_variable = name in assigned or (table.letter(name) and statement is not answer)
            if is_variable and (statement is answer or _holds(used, changed) or (name == own and not is_earlier)):
                return name
        name = joined_text(target)
        value = statement.chain.members[1]
        is_renewed = (
            table.letter(name) and _holds(value, target) and not (is_bare_name(value) or statement.only_names_entries)
        )
        if is_renewed and is_earlier and name != own and _holds(used, target):
            return name
    names = (found[1] for found in _METHOD_IN_PLACE.finditer(document.text))
    return next((name for name in names if name == own or name in joined_text(used)), None)


def has_own_meaning(answer: Statement, document: Document, table: Table) -> bool:
    """Whether "where" gives a formula for a symbol of the problem that the answer uses."""
    explained = (each for each in document.statements if each.previous_word in words.explains and each is not answer)
    return any(
        (symbol := table.letter(joined_text(each.chain.members[0])))
        and symbol.role == "free"
        and len(each.chain.members[-1]) > 1
        and _holds(answer.chain.members[-1], each.chain.members[0])
        for each in explained
        if each.label
    )


def _changed_in_place(statement: Statement, assigned: Container[str]) -> Sequence[Lexeme]:
    """The `a` of `a *= b` or `a[i] = b`. Empty for any other line."""
    target = statement.chain.members[0]
    if len(target) < 2 or statement.is_aside:
        return ()
    at, last = list(top_level(target))[-1]
    if last.text == "*":
        # The star of `w* = 3` is part of a name, and so is that of `w*=3` if w has no value yet.
        is_tight = joined_text(target[:at]) in assigned and not statement.chain.signs[0].spaced
        return target[:at] if (last.spaced or is_tight) and target[at - 1].text != "^" else ()
    return target[:at] if last.text in OPERATORS or last.text in ("[", "//", "^", "@") else ()


def _holds(formula: Sequence[Lexeme], name: Sequence[Lexeme]) -> bool:
    """Between dollar signs, `XG` holds G."""

    def spelt(lexemes: Sequence[Lexeme]) -> str:
        pieces = (" ".join(each.text) if each.maths and each.kind == "word" else each.text for each in lexemes)
        return f" {' '.join(pieces)} "

    return spelt(name) in spelt(formula) or any(each.text == joined_text(name) for each in formula)


def _with_definitions(formula: Sequence[Lexeme], document: Document) -> list[Lexeme]:
    """The formula, and after it the student's definitions of the names that it uses."""
    found, waiting = list(formula), document.definitions.statements[-_MOST_LINES:]
    for _ in range(_DEEPEST_DEFINITION):
        if not (needed := [each for each in waiting if _holds(found, each.chain.members[0])]):
            break
        found += [lexeme for each in needed for lexeme in each.chain.members[-1]]
        waiting = [each for each in waiting if each not in needed]
    return found
