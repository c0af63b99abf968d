"""Who a draw of an assignment's parameters belongs to: a student by their id, or a group."""

import re
import unicodedata
from collections.abc import Iterable

from grader.submissions.identity import plain_id
from grader.submissions.model import Student
from grader.submissions.names import shown

COMMON = "*"
"""In an owner's place, for the numbers of a class that all gets one handout."""
EXAMPLE = "example"
"""The owner of the numbers that an assignment is loaded with, if it has no common ones."""

_STAMP = re.compile(r"These numbers were drawn for `([^`\n]{1,200})`")


def owner_of(written: str) -> str:
    """Draws are hashes of this, so it must stay as it is."""
    return plain_id(unicodedata.normalize("NFC", " ".join(written.split())))


def owner_on_a_roster(student: Student) -> str:
    """Empty for a row that has only a name."""
    return owner_of(shown(f"group {student.group}" if student.group else student.id or student.email))


def stamp_of(owner: str) -> str:
    return f"These numbers were drawn for `{owner}`."


def stamps_in(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(owner for text in texts for owner in _STAMP.findall(text)))
