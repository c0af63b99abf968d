"""What is looked for in a submission, and what is found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from pathlib import Path
from typing import Literal

from grader.immutable import immutable
from grader.markup.signs import SetLine

MOST_WARNINGS = 50

IdKind = Literal["canvas", "moodle", "anonymous", "number", "login", "roster"]
"""Canvas's user id, Moodle's participant or group, Canvas's stand-in for a hidden name, the school's student number,
a login, or an id of unknown kind from a roster. Ids of two kinds may be equal by chance."""


class UnreadableFile(Exception):
    """A student's file cannot be read. The message gives the cause and the fix, without the file's name."""


@immutable
class Source:
    """A file or a folder that was handed in."""

    name: str
    """Its path within the submission."""
    path: Path
    entry: int | None = None
    """Where `path` is a whole class's zip, the file's position in it."""


@immutable
class Student:
    name: str = ""
    id: str = ""
    """The one that the gradebook shows: the platform's, or else the roster's."""
    email: str = ""
    group: str = ""
    ids: Mapping[IdKind, str] = field(default_factory=dict, hash=False)


@immutable
class Upload:
    """A submission that has not been read yet, with what its platform says about it."""

    name: str
    """It names the row in the gradebook, and the folder of results."""
    sources: tuple[Source, ...]
    students: tuple[Student, ...] = ()
    late: bool | None = None
    """None where the platform does not say."""
    submitted: str = ""
    file_keys: tuple[str, ...] = ()
    """What its files say of whose it is, apart from its students' ids."""
    extended_to: str = ""
    """Its own deadline in ISO 8601, where a roster or the platform grants an extension."""
    owner: str | None = None
    """Whose draw of the parameters it gets. It is empty if a roster does not tell, and None with no roster."""


@immutable
class WantedModule:
    file: str
    names: tuple[str, ...]
    """Of the functions and classes that the student writes in it."""
    mentions: tuple[str, ...] = ()
    """The other names and modules that its tests may reach for."""


@immutable
class Outline:
    """As much of an assignment as it takes to find its answers."""

    parts: tuple[str, ...] = ()
    """The ids of the written parts."""
    essays: frozenset[str] = frozenset()
    """Those of them that a person reads."""
    problems: Mapping[str, str] = field(default_factory=dict)
    """Each problem's title, by its id."""
    functions: Mapping[str, str] = field(default_factory=dict)
    """The file asked for, by the name of the function that it defines."""
    choices: frozenset[str] = frozenset()
    """The written parts that a word or a letter answers."""
    given_files: frozenset[str] = frozenset()
    """The names of the assignment's own files, such as its figures, which students hand back."""
    headings: Mapping[tuple[str, ...], str] = field(default_factory=dict)
    """The part that each of a template's own headings stands for, by the heading's path, such as `("1", "a")`."""
    modules: Mapping[str, WantedModule] = field(default_factory=dict)
    """By the id of the part whose tests are run on it."""
    starters: Mapping[str, str] = field(default_factory=dict)
    """The Python that was handed out for those, by its path."""

    @property
    def code_files(self) -> list[str]:
        """The paths of the Python files that are asked for."""
        return list(dict.fromkeys([*self.functions.values(), *(each.file for each in self.modules.values())]))


@immutable
class Cell:
    """A notebook's cell, or the whole of another document."""

    kind: Literal["text", "code"]
    source: str
    number: int | None = None
    """Its position in the notebook, from 1."""
    set_lines: Sequence[SetLine] = ()
    """Where the source was converted from LaTeX or Word, what is known of each of its lines."""


@immutable
class Answer:
    text: str
    place: str
    """Where it stands, such as `answers.md, line 12`."""
    ignored: tuple[str, ...] = ()
    """What stands with it and is not part of it."""
    fault: str = ""
    """Why it cannot be graded, if it cannot."""
    tentative: bool = False
    """It may be an example or a draft, so it counts only where there is no other."""
    doubt: str = ""
    """Why it may not be the student's answer to this part. A person then confirms any verdict."""
    unseen: str = ""
    """Why more of it may stand where it was not read, as in a picture. A person then confirms any loss of points."""
    alternative: str | None = None
    """Its text without the passages that its markup may hide. The verdict must hold for both."""
    files: str = ""
    """For a part with tests, all that is run: the sources by their paths, as JSON, with the tested one first."""

    @property
    def says_something(self) -> bool:
        return bool(self.text.strip() or self.fault)


@immutable
class Findings:
    """What one file holds: any number of answers to each part."""

    answers: tuple[tuple[str, Answer], ...] = ()
    warnings: tuple[str, ...] = ()
    is_partial: bool = False
    """The file may hold answers besides these."""


@immutable
class Submission:
    answers: Mapping[str, Answer]
    """By part id."""
    programs: Mapping[str, Answer]
    """Python source, by the name of the kernel that it defines or by the id of the part that tests it."""
    warnings: tuple[str, ...]
    unreadable: tuple[str, ...] = ()
    """The names of the files that could not be read. The first warnings give the causes."""
    unread: tuple[str, ...] = ()
    """The names of other files that may hold the answers that were not found, such as a PDF."""
    unread_digest: str = ""
    """Of the content of both."""
    to_keep: Mapping[str, Callable[[int], bytes]] = field(default_factory=dict, compare=False)
    """The files that a person may need to see, each with what gives at most so many of its bytes."""
    stamps: tuple[str, ...] = ()
    """The owners of the numbers that its answer sheets say they were made with."""
