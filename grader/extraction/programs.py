"""A program that stands beside the mathematics of an answer, and only carries it out."""

import re

from grader.expr.errors import Span
from grader.lexing.answers import Lexed
from grader.lexing.lexemes import Lexeme

_BLOCK = re.compile(r"```[^`]*```")
_PROGRAM = re.compile(r"\A```py|^\s*(?:def|import|from|for|while|return|print)\b", re.MULTILINE)


def without_program_at(fault: Span | None, lexed: Lexed) -> list[Lexeme]:
    """The answer without its programs, if one of them cannot be read and a formula stands outside. Else nothing."""
    programs = [range(*block.span()) for block in _BLOCK.finditer(lexed.text) if _PROGRAM.search(block[0])]
    if not (fault and any(fault.start in each for each in programs)):
        return []
    rest = [lexeme for lexeme in lexed.lexemes if not any(lexeme.start in each for each in programs)]
    return rest if any(each.maths for each in rest) else []
