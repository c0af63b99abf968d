"""The fields that an author's files may have, apart from those of each kind of part."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from grader.course.lateness import Lateness
from grader.course.settings import Settings
from grader.course.suites import Package
from grader.course.tasks import CodeTask
from grader.limits import Limits
from grader.reading.declarations import Declaration
from grader.report import Visibility

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]
Symbols = dict[
    str,
    Annotated[Declaration, BeforeValidator(lambda value: {"type": value} if isinstance(value, str) else value)],
]


class AssignmentFile(Settings):
    format: Literal["1"]
    title: str
    introduction: str = ""
    problems: list[_Id] = Field(min_length=1)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    limits: Limits = Limits()
    seed: str = ""
    proofs: bool = False
    diagnoses: bool = True
    visibility: Visibility = "after_published"
    due: str | None = None
    timezone: str | None = None
    late: Lateness | None = None
    show_solutions: bool = False
    points: float | None = None
    packages: list[Package] = Field(default_factory=list)


class ProblemFile(Settings):
    title: str
    symbols: Symbols = Field(default_factory=dict)
    loose_dot: bool = False
    code: CodeTask | None = None
    parts: dict[_Id, dict[str, Any]] = Field(min_length=1)


class SecretFields(Settings):
    symbols: Symbols = Field(default_factory=dict)


class PartFields(SecretFields):
    kind: str
    points: float = Field(ge=0, allow_inf_nan=False)
    bonus: bool = False
    visibility: Visibility | None = None
    key_is_given: bool = False
    """The statement has reason to show the key, so `grader validate` does not look for it there."""
    name: list[str] = Field(default_factory=list)
    barred: list[str] = Field(default_factory=list)
    headings: list[str] = Field(default_factory=list)
