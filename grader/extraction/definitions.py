"""Finding a student's own definitions, such as "where $u = x + 1$", among the statements."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from grader.expr.errors import NotationError, PastLimit
from grader.expr.symbols import SCALAR, Range, Spelling, Symbol, Table
from grader.extraction.asked import is_topic
from grader.extraction.descriptions import with_descriptions_spelt
from grader.extraction.faults import ExtractionFault
from grader.extraction.statements import Definitions, Statement
from grader.language.lexicon import words
from grader.lexing.heads import head_of, is_bare_name
from grader.lexing.lexemes import Lexeme, joined_text, mark, split
from grader.lexing.names import greek_at, letters, symbol_at

_INDEX_LETTERS = frozenset("ijklm")
_MOST_USERS = 4
_MOST_NAMES = 100
"""Each new name is looked for in the whole answer, so their number is bounded."""


def take_definitions(
    found: Sequence[Statement], table: Table, *, only_announced: bool
) -> tuple[list[Statement], Definitions]:
    """Part the statements that define a name from the others.

    `u = x + 1` defines `u` if the name is new and another statement uses it. With `only_announced`, a word such as
    "where" must also bring it in.
    """
    kept, taken, new, restated = [], [], [], []
    if not table.open and 1 < len(found) <= _MOST_NAMES * 2:
        found = _with_spoken_definitions(with_descriptions_spelt(found, table), table)
        found = [_with_name_first(each, found, table) for each in found]
    uses, is_announced = _Uses(found, table), False
    previous: Statement | None = None
    for statement in found:
        # A line under the same name is work on it, and no further definition.
        is_renewed = previous is not None and joined_text(previous.chain.members[0]) == joined_text(
            statement.chain.members[0]
        )
        goes_on, previous = is_announced and words.lists.covers(statement.before) and not is_renewed, statement
        is_announced = goes_on or (statement.is_aside and words.defines.among(statement.clause))
        macro = _macro(statement, table) if len(found) > 1 and (is_announced or not only_announced) else None
        known = macro and table.by_spelling.get(macro.spellings[0])
        if macro and known and is_announced and known.shape == SCALAR and 0 < len(macro.over) < len(known.over):
            # As `r_k` is beside the problem's `r_{ik}`.
            known = None
        if macro and not known and uses.is_used(macro, statement, is_announced=is_announced):
            new.append(macro)
        elif macro and known and known.role == "defined" and is_announced and _may_restate(macro, known, found[0]):
            restated.append(macro)
        else:
            kept.append(replace(statement, before=(words.explains.plainest,)) if goes_on else statement)
            continue
        taken.append(statement)
    off_diagonal = [each for each in new if _is_zero_off_diagonal(each, new)]
    taken = [each for each in taken if not any(each.chain.members[-1] is zero.source for zero in off_diagonal)]
    return kept, Definitions(taken, [each for each in new if each not in off_diagonal], restated)


def _is_zero_off_diagonal(macro: Symbol, macros: Sequence[Symbol]) -> bool:
    """`D_{ij} = 0` adds nothing to `D_{ii} = …`."""
    is_zero = len(set(macro.parameters)) == 2 and joined_text(macro.source) == "0"
    return is_zero and any(
        each.name == macro.name and len(set(each.parameters)) == 1 < len(each.over) for each in macros
    )


def _with_spoken_definitions(found: Sequence[Statement], table: Table) -> list[Statement]:
    """Make `u = x + 1` of "let u be x + 1", "writing u for x + 1" and "denote x + 1 by u", if u is new and used."""
    out: list[Statement] = []
    for second in found:
        first = out[-1] if out else second
        link = " ".join(second.before)
        is_forward = _stands_for(second) or (link in words.for_range and first.previous_word in words.writes)
        is_backward = link in words.stands_for_previous and first.previous_word in words.denotes
        name, body = (second, first) if is_backward else (first, second)
        is_whole = second.next_word in ("", ".", ";") or second.next_word in words.lists
        is_announced = words.defines.among(first.clause[-1:]) or (len(out) > 1 and _follows_definition(first, out[-2]))
        if (
            out
            and (is_forward or is_backward)
            and is_whole
            and is_announced
            and not any(each.text == "×" for each in body.lexemes)
        ):
            lexemes = [*name.lexemes, mark("=", name.lexemes[-1]), *body.lexemes]
            joined = replace(first, lexemes=lexemes, after=second.after)
            macro = _macro(joined, table)
            others = [each for each in found if each not in (first, second)]
            if macro and macro.spellings[0] not in table.by_spelling and _Uses(others, table).is_used(macro, joined):
                out[-1] = joined
                continue
        out.append(second)
    return out


def _with_name_first(statement: Statement, found: Sequence[Statement], table: Table) -> Statement:
    """Turn "putting A B = C" round, if C is a new letter that the page has not given a value, and uses further on."""
    if not words.names_anew.among(statement.before[-2:]):
        return statement
    members, signs = statement.chain.members, statement.chain.signs
    if len(members) != 2 or signs[0].text != "=" or len(members[0]) < 2 or is_bare_name(members[0]):
        return statement
    name = [each for each in members[1] if each.text not in "{}"]
    if len(name) != 1 or not is_bare_name(name) or any(each.label == (name[0].text,) for each in found):
        return statement
    turned = replace(statement, lexemes=[*name, signs[0], *members[0]])
    macro, later = _macro(turned, table), [each for each in found if each.span > statement.span]
    is_new = macro and macro.spellings[0] not in table.by_spelling
    return turned if macro and is_new and _Uses(later, table).is_used(macro, turned) else statement


def _stands_for(body: Statement) -> bool:
    """Whether "be" brings it in, or "is the predicted probability", whose nouns only describe it."""
    at = next((at for at, word in enumerate(body.before) if word in words.article), len(body.before))
    link, phrase = body.before[:at], body.before[at:]
    changes = (words.changes_what_follows, words.changes_what_precedes, words.function_name)
    is_plain = all(is_topic(word) or word in words.value_noun or word == "-" for word in phrase[1:])
    is_described = is_plain and len(body.lexemes) > 1 and not any(each.among(phrase) for each in changes)
    return " ".join(link) in words.stands_for_next and (not phrase or is_described)


def _follows_definition(statement: Statement, previous: Statement) -> bool:
    return bool(statement.before) and words.lists.covers(statement.before) and words.defines.among(previous.clause)


def _macro(statement: Statement, table: Table) -> Symbol | None:
    """Return the symbol that the statement would define, if it has the form `name = … = body`."""
    members, signs = statement.chain.members, statement.chain.signs
    if statement.previous_word in words.tests_next or statement.only_names_entries:
        return None
    if not signs or any(sign.text != "=" for sign in signs) or not is_bare_name(members[0]) or not members[-1]:
        return None
    try:
        head = head_of(members[0], _INDEX_LETTERS | {each.name for each in table.symbols if each.dummy}, call=True)
    except NotationError:
        return None
    family = table.letter(head.spelling[0])
    is_number = family and not (family.over or family.callable) and family.shape == SCALAR
    if head.indices and len(head.spelling) == 1 and is_number:
        # `N_k` is a name of its own beside the number N.
        head = head_of(members[0], "", call=True)
    if (table.open and head.spelling == ("e",)) or (family and family.role == "free" and family.style == "("):
        return None
    parameters = tuple((letter, SCALAR) for letter in (*head.indices, *head.parameters))
    over = (Range(1, 1),) * len(head.indices)
    return Symbol(
        "".join(head.spelling), (head.spelling,), "macro", over=over, parameters=parameters, source=members[-1]
    )


def _may_restate(macro: Symbol, known: Symbol, use: Statement) -> bool:
    """A given function may be restated with no arguments only if it is also used with none."""
    is_applied = any(lexeme.text == macro.name and after.text in "(_" for lexeme, after in pairwise(use.lexemes))
    return len(known.parameters) == len(macro.parameters) or not (macro.parameters or is_applied)


class _Uses:
    """Which statements use a name, other than as their label."""

    def __init__(self, found: Sequence[Statement], table: Table) -> None:
        self._found, self._table = found, table
        self._users: dict[Spelling, list[Statement]] = {}

    def is_used(self, macro: Symbol, definition: Statement, *, is_announced: bool = True) -> bool:
        """In "we call it $u$, and $u = x + 1$" the name is only brought in, unless a word such as "where" follows."""
        spelling = macro.spellings[0]
        if spelling not in self._users:
            if len(self._users) == _MOST_NAMES:
                raise PastLimit(ExtractionFault.TOO_MANY_DEFINITIONS, definition.span, limit=_MOST_NAMES)
            self._users[spelling] = self._first_users(macro)
        others = [user for user in self._users[spelling] if user is not definition]
        return any(is_announced or not user.is_name or user.span > definition.span for user in others)

    def _first_users(self, macro: Symbol) -> list[Statement]:
        """A few are enough, and looking for all would take long."""
        users: list[Statement] = []
        table = self._table.with_symbols([macro])
        for statement, cut, index in self._starts.get(macro.spellings[0][0].lower(), ()):
            if statement not in users and (match := symbol_at(cut, index, table)) and match.symbol is macro:
                users.append(statement)
                if len(users) == _MOST_USERS:
                    break
        return users

    @cached_property
    def _starts(self) -> dict[str, list[tuple[Statement, list[Lexeme], int]]]:
        """The places where a name may start, by its first letter in lower case."""
        starts = defaultdict(list)
        for statement in self._found:
            members = split(statement.lexemes, "=")[0]
            is_labelled = len(members) > 1 and is_bare_name(members[0])
            cut = letters([lexeme for member in members[is_labelled:] for lexeme in member])
            for index, letter in enumerate(cut):
                if letter.kind == "letter" and _may_start_name(cut, index):
                    for first in {letter.text, *(greek for greek, _ in greek_at(cut, index))}:
                        starts[first.lower()].append((statement, cut, index))
        return dict(starts)


def _may_start_name(cut: Sequence[Lexeme], index: int) -> bool:
    """A letter deep in a long word does not, and nor does a capital that tags a name, as in `w_A`."""
    letter = cut[index]
    is_tag = letter.text.isupper() and index > 0 and cut[index - 1].text == "_"
    return not is_tag and (len(letter.word) <= 3 or letter.word.startswith(letter.text))
