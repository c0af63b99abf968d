"""Whose numbers each student on a roster gets."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.platforms.rosters import read_roster
from grader.platforms.sheet import SheetError
from grader.submissions.names import shown
from grader.submissions.owners import owner_of, owner_on_a_roster

_NAME_OF_A_FOLDER = re.compile(r"\w[\w .@+-]{0,99}(?<![ .])")


class Owners:
    def __init__(self, roster: Path) -> None:
        """Raises SheetError."""
        self.by_folder: dict[str, str] = {}
        """A student's folder is named by their id, or else by their address."""
        claims: dict[str, set[str]] = {}
        for student in read_roster(roster).students:
            folder, owner = student.id or student.email, owner_on_a_roster(student)
            if not folder:
                raise SheetError(f"{roster} has no id or address for {shown(student.name)}, whose numbers need one.")
            if not _NAME_OF_A_FOLDER.fullmatch(folder):
                raise SheetError(f"{roster} has the id `{shown(folder)}`, which cannot name a folder.")
            self.by_folder[folder] = owner
            for each in filter(None, (*student.ids.values(), student.email)):
                claims.setdefault(owner_of(each), set()).add(owner)
        self.by_id = {key: min(owners) for key, owners in claims.items() if len(owners) == 1}
        """By each id and address that tells, as `owner_of` spells it."""


def owner_among(students: Sequence[Sequence[str]], by_id: Mapping[str, str]) -> str:
    """Of work by students who each have these ids and addresses. It is empty unless they all point to one."""
    owners = [{by_id[key] for each in ids if (key := owner_of(each)) in by_id} for ids in students]
    return min(owners[0]) if owners and all(len(each) == 1 and each == owners[0] for each in owners) else ""
