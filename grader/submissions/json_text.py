"""JSON from a student's file, or the reason why it is none."""

import json
from typing import Any

from grader.submissions.model import UnreadableFile


def loaded(text: str, **hooks: Any) -> object:
    if not text.strip():
        raise UnreadableFile("it is empty. Save and upload it again.")
    try:
        return json.loads(text, strict=False, **hooks)
    except json.JSONDecodeError as error:
        raise UnreadableFile(_cause(error)) from error
    except (RecursionError, ValueError) as error:
        raise UnreadableFile("it is nested too deeply, or holds an endless number.") from error


def plain_text(text: str) -> str:
    """JSON's escapes can spell a Windows line end, and half a character, which no file can hold."""
    return text.replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if not rest.strip() or error.msg.startswith("Unterminated"):
        return f"it is cut short at line {error.lineno}. Save and upload it again."
    if "escape" in error.msg:
        fix = "Write each backslash twice, as in `\\\\sum`."
    elif rest.startswith("<<<<<<<"):
        fix = "Resolve the merge conflict."
    elif rest.startswith("<"):
        fix = "It looks like a web page. Download the file itself."
    elif rest.startswith(",") or (rest[0] in "}]" and error.doc[: error.pos].rstrip().endswith(",")):
        fix = "Remove the comma after the last entry."
    else:
        fix = "JSON has straight double quotes, a comma between entries, and no comments or fences."
    found = rest[:20].partition("\n")[0]
    return f"it is not valid JSON at line {error.lineno}, column {error.colno} (`{found}`). {fix}"
