"""A loaded assignment."""

from collections.abc import Mapping
from dataclasses import field
from datetime import datetime
from pathlib import Path

from grader.course.lateness import Lateness
from grader.course.settings import Fields
from grader.course.suites import Suite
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
    suite: Suite | None = None
    """For a code part that its author's tests judge."""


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
    packages: tuple[str, ...] = ()
    """What students' code may import, as pip takes it."""
    starters: Mapping[str, str] = field(default_factory=dict)
    """Where parts have tests, the Python that is handed out, by its path."""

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

    @property
    def tested(self) -> list[Part]:
        return [part for part in self.parts if part.suite]

    @property
    def has_kernels(self) -> bool:
        return any(problem.code for problem in self.problems)
