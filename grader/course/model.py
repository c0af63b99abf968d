"""A loaded assignment."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from datetime import datetime
from pathlib import Path

from grader.course.lateness import Lateness
from grader.course.parameters import Given, Parameters, Values
from grader.course.settings import Fields
from grader.course.suites import Suite
from grader.course.tasks import CodeTask
from grader.expr.symbols import Spelling, Symbol, Table
from grader.extraction.asked import Asked
from grader.immutable import immutable
from grader.limits import Limits
from grader.report import Variant, Visibility
from grader.submissions.owners import COMMON, EXAMPLE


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
    given: Given | None = None
    """Its problem's parameters with their values, if its key may depend on them."""
    parameters: tuple[Symbol, ...] = ()
    """The same, as symbols of its table. A number's key may use them, and its answer may not."""


@immutable
class Problem:
    id: str
    title: str
    statement: str
    parts: tuple[Part, ...]
    code: CodeTask | None
    solution: str
    """The worked solution, once the assignment releases it."""
    parameters: Parameters | None = None
    with_values: Callable[[Values], "Problem"] | None = None
    """Where it has parameters. It is itself loaded with their common values, or else with an example."""
    given: Given | None = None
    worded_with: Callable[[Values], tuple[str, str]] | None = None
    """Its title and its statement alone, which is far quicker."""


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
    def has_parameters(self) -> bool:
        return any(problem.parameters for problem in self.problems)

    @property
    def has_common_numbers(self) -> bool:
        return all(problem.parameters.common for problem in self.problems if problem.parameters)

    @property
    def loaded_for(self) -> str:
        """The owner of the numbers that its own problems show."""
        return COMMON if self.has_common_numbers else EXAMPLE

    def variant_of(self, owner: str) -> Variant:
        drawn = ((problem.id, problem.parameters) for problem in self.problems if problem.parameters)
        return Variant(owner, {name: each.common if owner == COMMON else each.drawn(owner) for name, each in drawn})

    def with_variant(self, variant: Variant | None) -> "Assignment":
        """As that student has it, with no parameters left to draw. Parts that do not vary stay the same objects."""
        if not self.has_parameters:
            return self
        return replace(self, problems=tuple(_with_values(each, variant) for each in self.problems))

    def worded_for(self, variant: Variant | None) -> "Assignment":
        """With that student's statements. Its parts are still the example's, so it is for showing alone."""

        def worded(problem: Problem) -> Problem:
            if not (variant and problem.worded_with):
                return problem
            title, statement = problem.worded_with(variant.values[problem.id])
            return replace(problem, title=title, statement=statement)

        return replace(self, problems=tuple(map(worded, self.problems)))

    @property
    def has_kernels(self) -> bool:
        return any(problem.code for problem in self.problems)


def _with_values(problem: Problem, variant: Variant | None) -> Problem:
    if not (problem.with_values and variant and problem.id in variant.values):
        return replace(problem, parameters=None, with_values=None)
    own = problem.with_values(variant.values[problem.id])
    return replace(
        own, parts=tuple(new if old.given else old for old, new in zip(problem.parts, own.parts, strict=True))
    )
