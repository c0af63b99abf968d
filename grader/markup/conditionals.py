"""TeX's conditionals, as far as a document's own switches decide them."""

import operator
import re
from collections.abc import Mapping

from grader.markup.macros import Macro
from grader.markup.stream import Stream

_TAKE_ARGUMENTS = "iff ifthenelse iftoggle ifbool ifdef ifundef ifstrempty ifstrequal ifblank ifdefempty ifnumcomp"
_NO_FI = frozenset(f"\\{name}" for name in _TAKE_ARGUMENTS.split())
_COMPARISON = re.compile(r" ?(-?\d{1,9}) ?([<=>]) ?(-?\d{1,9})")
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_LONGEST_TEST = 16
"""In tokens."""


def opens_conditional(token: str) -> bool:
    """Whether a command that is no macro will be closed by a `\\fi`."""
    return token.startswith("\\if") and token not in _NO_FI


def meaning_of(token: str, macros: Mapping[str, Macro]) -> str:
    """The built-in command that a switch made by `\\newif` or `\\let` stands for."""
    body = macros[token].body if token in macros else (token,)
    return body[0] if len(body) == 1 else ""


def decided(token: str, stream: Stream, macros: Mapping[str, Macro]) -> bool | None:
    """Take a conditional's test and return its outcome. If that is not known, nothing is taken."""
    if token in ("\\iftrue", "\\iffalse"):
        return token == "\\iftrue"
    if token == "\\ifmmode":
        # The two branches of a macro that asks this show the same.
        return True
    if token == "\\ifnum":
        return _compared(stream, macros)
    at = stream.blanks()
    first, second = stream.peek(at), stream.peek(at + 1)
    outcome, length = None, 2
    if first in macros and macros[first].is_assumed and token == "\\ifdefined":
        # The other branch has the page's own definition.
        outcome, length = False, 1
    elif token == "\\if" and first.isdigit():
        outcome = first == second
    elif token == "\\ifdefined" and first in macros:
        outcome, length = True, 1
    elif token == "\\ifcsname" and second == "\\endcsname":
        outcome = f"\\{first}" in macros
    elif token == "\\ifx" and first in macros and (second in macros or second == "\\undefined"):
        outcome = macros[first] == macros.get(second) or (macros[first].is_assumed and second not in macros)
    elif token == "\\ifx" and first in macros and not macros[first].is_constant:
        # A loop asks this of each of its arguments, to find its own name at the end.
        outcome, length = False, 1
    if outcome is not None:
        stream.take(at + length)
    return outcome


def _compared(stream: Stream, macros: Mapping[str, Macro]) -> bool | None:
    test, outcome, length = "", None, 0
    for at in range(_LONGEST_TEST):
        token = stream.peek(at)
        test += "".join(macros[token].body[:10]) if token in macros else " " if token.isspace() else token
        if found := _COMPARISON.fullmatch(test):
            outcome, length = _RELATIONS[found[2]](int(found[1]), int(found[3])), at + 1
        elif length:
            break
    if outcome is not None:
        stream.take(min(length, len(stream)))
    return outcome


def skip_branch(stream: Stream, macros: Mapping[str, Macro], *, to_else: bool) -> str:
    """Pass over a branch that is not taken, and return the `\\else` or `\\fi` that ends it."""
    depth, before = 0, ""
    while stream:
        token = stream.pop()
        if token[0] != "\\":
            continue
        if token == "\\fi" or (token == "\\else" and to_else):
            if not depth:
                return token
            depth -= token == "\\fi"
        elif before != "\\newif":
            depth += opens_conditional(meaning_of(token, macros))
        before = token
    return ""
