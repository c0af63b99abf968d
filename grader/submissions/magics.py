"""Python as people type it in notebooks, without the lines that only IPython understands."""

import ast
import re
import textwrap
import warnings

_MAGIC = re.compile(r"([ \t]*)(?:(?:\w+\s*=\s*)?[%!]\s?[%A-Za-z./]|\?+\w|[\w.]+\?+\s*$|(?:pip3?|conda|cd|ls|pwd)\s)")
_TIMED = re.compile(r"([ \t]*)%time\s+")
# Each one costs a parse.
_MOST_MAGICS = 200


def parsed(source: str) -> ast.Module | SyntaxError:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error))


def without_magics(source: str) -> str:
    """Only lines that Python refuses are blanked, so a `%` in a string or a long formula stays."""
    lines = source.split("\n")
    for _ in range(_MOST_MAGICS):
        error = parsed("\n".join(lines))
        if not isinstance(error, SyntaxError):
            break
        index = min(error.lineno or 1, len(lines)) - 1
        if timed := _TIMED.match(lines[index]):
            lines[index] = timed[1] + lines[index][timed.end() :]
        elif magic := _MAGIC.match(lines[index]):
            last = next((at for at in range(index, len(lines)) if not lines[at].endswith("\\")), index)
            lines[index : last + 1] = [f"{magic[1]}pass" if magic[1] else "", *[""] * (last - index)]
        elif (dedented := textwrap.dedent("\n".join(lines)).split("\n")) != lines:
            lines = dedented
        else:
            break
    return "\n".join(lines)
