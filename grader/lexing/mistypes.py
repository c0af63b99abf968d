r"""Characters that are not what their writer meant: letters of another alphabet, and a `\t` that became a tab."""

import re

from grader.expr.errors import Span, Unreadable
from grader.language.lexicon import words
from grader.lexing.faults import LexingFault
from grader.lexing.vocabulary import ACCENT_COMMANDS, FUNCTIONS, LETTERS, MARKS

_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
_AFTER_CONTROL = re.compile(r"[\a\b\f\v\t\r\n]([a-z]{2,})")
_NEXT_WORD = re.compile(" [a-z]{3}")
_COMMANDS = {*LETTERS, *FUNCTIONS, *ACCENT_COMMANDS, *(mark[1:] for mark in MARKS), "text", "right", "begin", "boxed"}
_LOOKALIKES = dict(zip("аеорсухіјАВЕКМНОРСТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "aeopcyxijABEKMHOPCTXABEZHIKMNOPTYXo", strict=True))
_LONE_LOOKALIKE = re.compile(f"(?<![Ѐ-ӿ])[{''.join(_LOOKALIKES)}](?![Ѐ-ӿ])")


def check_escapes(text: str) -> None:
    r"""In a Python or JSON string that is not raw, `\theta` becomes a tab and `heta`."""
    for found in _AFTER_CONTROL.finditer(text):
        command = _ESCAPES[found[0][0]] + found[1]
        # A wrapped sentence may go on with "less than".
        is_prose = found[0][0] == "\n" and _NEXT_WORD.match(text, found.end()) and len(found[1]) > 3
        if command in _COMMANDS and found[1] not in words.common and not is_prose:
            raise Unreadable(LexingFault.LOST_BACKSLASH, Span(*found.span()), command=command)


def with_latin_letters(text: str) -> str:
    """A Cyrillic or Greek letter that looks like a Latin one, and is in no word of its own alphabet, is that one."""
    return text if text.isascii() else _LONE_LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], text)
