"""Reading `assignments/<name>/` and `reference/<name>/`."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from grader.course.files import fields_of, text_of
from grader.course.model import Assignment, Part, Problem
from grader.course.settings import AssignmentError, Fields, Settings
from grader.course.tasks import CodeTask
from grader.limits import Limits
from grader.notation.declarations import Declaration, bar, declare, find
from grader.notation.symbols import Table

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]
_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n.*?\n)---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)

Symbols = dict[
    str,
    Annotated[Declaration, BeforeValidator(lambda value: {"type": value} if isinstance(value, str) else value)],
]


class _AssignmentFile(Settings):
    format: Literal["1"]
    title: str
    introduction: str = ""
    problems: list[_Id] = Field(min_length=1)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    limits: Limits = Limits()
    proofs: bool = True
    diagnoses: bool = True


class _ProblemFile(Settings):
    title: str
    symbols: Symbols = Field(default_factory=dict)
    loose_dot: bool = False
    code: CodeTask | None = None
    parts: dict[_Id, dict[str, Any]] = Field(min_length=1)


class _Secret(Settings):
    symbols: Symbols = Field(default_factory=dict)


class _Question(_Secret):
    kind: str
    points: float = Field(ge=0, allow_inf_nan=False)
    bonus: bool = False
    name: list[str] = Field(default_factory=list)
    barred: list[str] = Field(default_factory=list)


def builtin_course() -> Path:
    """A wheel carries the course inside the package; a checkout has it beside."""
    package = Path(__file__).resolve().parents[1]
    return package / "builtin" if (package / "builtin").is_dir() else package.parent


def load_assignment(name: str | Path) -> Assignment:
    folder = _folder(name)
    reference = folder.parent.parent / "reference" / folder.name
    fields = fields_of(folder / "assignment.yaml", text_of(folder / "assignment.yaml"))
    settings = fields.validated(_AssignmentFile)
    if len({problem.casefold() for problem in settings.problems}) < len(settings.problems):
        raise fields.error("problems", "a problem is listed twice")
    for limit, value in asdict(settings.limits).items():
        if value < 1:
            raise fields.error(f"limits.{limit}", "it must be at least 1")
    if absent := [problem for problem in settings.problems if not (folder / f"{problem}.md").is_file()]:
        raise fields.error("problems", f"`{absent[0]}` needs a file {absent[0]}.md beside this one")
    if not reference.is_dir():
        raise AssignmentError(f"{reference}: the keys of {folder} belong in this folder, which is missing")
    problems = tuple(_problem(problem, folder, reference, settings.limits) for problem in settings.problems)
    return Assignment(
        folder,
        settings.title,
        settings.device,
        settings.limits,
        settings.proofs,
        settings.diagnoses,
        problems,
    )


def _folder(name: str | Path) -> Path:
    builtin = builtin_course() / "assignments"
    for folder in (Path(name), builtin / name):
        if (folder / "assignment.yaml").is_file():
            return folder.resolve()
    names = ", ".join(sorted(file.parent.name for file in builtin.glob("*/assignment.yaml")))
    raise AssignmentError(f"{name} is neither a folder with an assignment.yaml nor a built-in assignment ({names})")


def _problem(name: str, folder: Path, reference: Path, limits: Limits) -> Problem:
    file, secret_file = folder / f"{name}.md", reference / f"{name}.yaml"
    if not (match := _FRONT_MATTER.fullmatch(text_of(file))):
        raise AssignmentError(f"{file}: it must start with its fields, between two lines of `---`")
    fields = fields_of(file, match[1])
    settings = fields.validated(_ProblemFile)
    if len({part.casefold() for part in settings.parts}) < len(settings.parts):
        raise fields.error("parts", "two ids differ only in case, which students' headings ignore")
    secrets = fields_of(secret_file, text_of(secret_file)) if secret_file.exists() else Fields(secret_file, (), {})
    for part, secret in secrets.values.items():
        if part not in settings.parts or not isinstance(secret, Mapping):
            raise secrets.error(part, f"expected the fields of one of the parts {', '.join(settings.parts)}")
    with fields.reading("symbols"):
        table = declare(Table(loose_dot=settings.loose_dot, limits=limits), settings.symbols)
    parts = tuple(
        _part(
            f"{name}.{part}",
            fields.within("parts", part, values=question),
            secrets.within(part, values=secrets.values.get(part, {})),
            table,
            reference / f"{name}.py",
            repr((fields.values.get("symbols"), settings.loose_dot, question, secrets.values.get(part))),
        )
        for part, question in settings.parts.items()
    )
    if unasked := [part.id for part in parts if not re.search(rf"{re.escape(part.id)}(?![^\W_])", match[2])]:
        raise fields.error("parts", f"the statement never names `{unasked[0]}`, so students cannot answer it")
    kinds = [part.kind for part in parts if part.kind in ("code", "speed")]
    if sorted(kinds) not in ([["code"], ["code", "speed"]] if settings.code else [[]]):
        raise fields.error("code", "it goes with one part of kind `code`, and at most one of kind `speed`")
    if settings.code and not parts[0].plugin.is_file():
        raise fields.error("code", f"its task belongs in {parts[0].plugin}, which is missing")
    return Problem(name, settings.title, match[2].strip(), parts, settings.code)


def _part(name: str, public: Fields, private: Fields, table: Table, plugin: Path, definition: str) -> Part:
    question, public = public.split(_Question)
    secret, private = private.split(_Secret)
    with public.reading("symbols"):
        table = declare(table, question.symbols)
    with private.reading("symbols"):
        table = declare(table, secret.symbols)
    with public.reading("barred"):
        table = replace(bar(table, [*question.name, *question.barred]), calculus=question.kind == "derivation")
    names = tuple(spelling for each in question.name if (symbol := find(table, each)) for spelling in symbol.spellings)
    return Part(name, question.kind, question.points, question.bonus, table, names, public, private, plugin, definition)
