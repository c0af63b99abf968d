"""A loaded assignment."""

from datetime import datetime
from pathlib import Path

from grader.course.lateness import Lateness
from grader.course.settings import Fields
from grader.course.tasks import CodeTask
from grader.expr.symbols import Spelling, Symbol, Table
from grader.extraction.asked import Asked
from grader.immutable import immutable
from grader.limits import Limits
from grader.report import Visibility


@immutable
class Part:
    id: str
    kind: str
    points: float
    bonus: bool
    table: Table
    """The symbols that an answer may use."""
    names: tuple[Spelling, ...]
    """What the thing asked for is called."""
    question: Fields
    """The public fields that belong to its kind."""
    secret: Fields
    plugin: Path
    """Where its problem's Python is, if it has any."""
    definition: str
    """All that the two files say about how it is checked, as text."""
    secret_symbols: tuple[Symbol, ...]
    visibility: Visibility
    key_is_given: bool
    asked: Asked
    """Its names and its words in the statement, by which its answer is found on a page."""
    headings: tuple[tuple[str, ...], ...] = ()
    """Where a course's own template has its answer, each as a path such as `("1", "a")`."""


@immutable
class Problem:
    id: str
    title: str
    statement: str
    parts: tuple[Part, ...]
    code: CodeTask | None
    solution: str
    """The worked solution, once the assignment releases it."""


@immutable
class Assignment:
    folder: Path
    title: str
    device: str
    limits: Limits
    proofs: bool
    diagnoses: bool
    problems: tuple[Problem, ...]
    introduction: str
    late: Lateness | None
    points: float | None
    """What the author says that the parts add up to."""
    file_names: frozenset[str]
    """Of everything in its public folder."""
    due: datetime | None = None
    """In the course's time zone."""

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def course(self) -> Path:
        """The folder that holds `assignments/` and `reference/`."""
        return self.folder.parent.parent

    @property
    def reference(self) -> Path:
        return self.course / "reference" / self.name

    @property
    def parts(self) -> list[Part]:
        return [part for problem in self.problems for part in problem.parts]
