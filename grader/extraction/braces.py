r"""A part of a formula that a brace names, as `\underbrace{a + b}_{\eta}` does. It says that `η = a + b`."""

import re
from collections.abc import Iterator

from grader.expr.errors import NotationError
from grader.extraction.asked import Asked
from grader.extraction.quantities import quantity_of
from grader.lexing.scanner import scan

_BRACE = re.compile(r"\\(?:under|over)brace\s*(?=\{)")
_SCRIPT = re.compile(r"\s*[_^]\s*(?:(?=\{)|(?P<bare>\\[A-Za-z]+|[A-Za-z]))")
_DEFINING_SIGN = re.compile(r"\A\s*(?::?=:?|\\(?:equiv|triangleq|coloneqq)\b)")
_MOST_BRACES = 20


def with_braced_part_stated(text: str, asked: Asked) -> str:
    """Add the equation of the last brace that names what is asked for. With no such brace, the text is unchanged."""
    wanted = {(each.name, each.by) for each in asked.quantities if each.name}
    named = [(name, part) for name, part in _braces(text) if _named_by(name) in wanted] if wanted else []
    return "{}\n\n$${} = {}$$".format(text, *named[-1]) if named else text


def _named_by(name: str) -> object:
    try:
        quantity = quantity_of(scan(f"${name}$"))
    except NotationError:
        return None
    return quantity.name, quantity.by


def _braces(text: str) -> Iterator[tuple[str, str]]:
    """Each one's name, and the formula under it."""
    for brace in list(_BRACE.finditer(text))[-_MOST_BRACES:]:
        end = _group_end(text, brace.end())
        if script := _SCRIPT.match(text, end):
            name = script["bare"] or text[script.end() + 1 : _group_end(text, script.end()) - 1]
            yield _DEFINING_SIGN.sub("", name), text[brace.end() + 1 : end - 1]


def _group_end(text: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)
