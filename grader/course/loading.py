"""Reading `assignments/<name>/` and `reference/<name>/`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from grader.course.files import fields_of, files_in, text_of
from grader.course.lateness import Lateness, due_time
from grader.course.model import Assignment, Part, Problem
from grader.course.settings import AssignmentError, Fields, Settings
from grader.course.suites import Package, python_in, suite_of
from grader.course.tasks import CodeTask
from grader.expr.symbols import Symbol, Table
from grader.extraction.asked import Asked
from grader.limits import Limits
from grader.reading.declarations import Declaration, bar, declare, find
from grader.report import Visibility
from grader.submissions.labels import path_of
from grader.submissions.modules import definitions_of

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]
_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n.*?\n)---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)
_QUESTION = re.compile(r"\**(?: *\([^()]*\)\.?)?(.*?)(?:\n\s*\n|\n[-*] |\Z)", re.DOTALL)
"""What follows a part's id."""
_KERNEL_PARTS = "it goes with one part of kind `code`, and at most one of kind `speed`"
_NO_KERNEL = "a kernel's parts need it. For a part of kind `code` that tests judge, give that part `file` and `defines`"

Symbols = dict[
    str,
    Annotated[Declaration, BeforeValidator(lambda value: {"type": value} if isinstance(value, str) else value)],
]
StandIns = Callable[[str, Table], Sequence[Symbol]]
"""From a part's id and its public symbols."""


class AssignmentFile(Settings):
    format: Literal["1"]
    title: str
    introduction: str = ""
    problems: list[_Id] = Field(min_length=1)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    limits: Limits = Limits()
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


def builtin_course() -> Path:
    """A wheel carries the course inside the package; a checkout has it beside."""
    package = Path(__file__).resolve().parents[1]
    return package / "builtin" if (package / "builtin").is_dir() else package.parent


def builtin_names() -> list[str]:
    return sorted(file.parent.name for file in (builtin_course() / "assignments").glob("*/assignment.yaml"))


def load_assignment(name: str | Path, stand_ins: StandIns | None = None) -> Assignment:
    """With `stand_ins` for its secret symbols, only the public half is read."""
    folder = _folder(name)
    reference = folder.parent.parent / "reference" / folder.name
    fields = fields_of(folder / "assignment.yaml", text_of(folder / "assignment.yaml"))
    settings = fields.validated(AssignmentFile)
    if len({problem.casefold() for problem in settings.problems}) < len(settings.problems):
        raise fields.error("problems", "a problem is listed twice")
    for limit, value in asdict(settings.limits).items():
        if value < 1:
            raise fields.error(f"limits.{limit}", "it must be at least 1")
    if absent := [problem for problem in settings.problems if not (folder / f"{problem}.md").is_file()]:
        raise fields.error("problems", f"`{absent[0]}` needs a file {absent[0]}.md beside this one")
    if stand_ins is None and not reference.is_dir():
        raise AssignmentError(f"{reference}: the keys of {folder} belong in this folder, which is missing")
    problems = tuple(_problem(problem, folder, reference, settings, stand_ins) for problem in settings.problems)
    _check_headings([part for problem in problems for part in problem.parts])
    return Assignment(
        folder,
        settings.title,
        settings.device,
        settings.limits,
        settings.proofs,
        settings.diagnoses,
        problems,
        settings.introduction.strip(),
        settings.late,
        settings.points,
        frozenset(file.name for file in files_in(folder)),
        due=due_time(fields, settings.due, settings.timezone, settings.late),
        packages=tuple(settings.packages),
        starters=python_in(folder / "starter") if any(part.suite for each in problems for part in each.parts) else {},
    )


def _check_headings(parts: Sequence[Part]) -> None:
    """Each heading must point to one part's answer, and to nothing of another's."""
    headed = [(path, part) for part in parts for path in part.headings]
    for at, (path, part) in enumerate(headed):
        if part.kind in ("code", "speed"):
            raise part.question.error("headings", "code is found by its function's name, and has no heading")
        if not all(path):
            raise part.question.error("headings", "each must have a number or words, as `1(a)` or `Gradient` has")
        for other, owner in headed[:at]:
            if owner is not part and (path[: len(other)] == other or other[: len(path)] == path):
                clash = (
                    f"`{'.'.join(path)}` and {owner.id}'s `{'.'.join(other)}` are the same, or one lies in the other"
                )
                raise part.question.error(
                    "headings", f"{clash}. Give each part a heading of its own, as `1(a)` and `1(b)`"
                )


def _folder(name: str | Path) -> Path:
    builtin = builtin_course() / "assignments"
    for folder in (Path(name), builtin / name):
        if (folder / "assignment.yaml").is_file():
            return folder.resolve()
    names = ", ".join(builtin_names())
    raise AssignmentError(f"{name} is neither a folder with an assignment.yaml nor a built-in assignment ({names})")


def _problem(name: str, folder: Path, reference: Path, whole: AssignmentFile, stand_ins: StandIns | None) -> Problem:
    file, secret_file = folder / f"{name}.md", reference / f"{name}.yaml"
    if not (match := _FRONT_MATTER.fullmatch(text_of(file))):
        raise AssignmentError(f"{file}: it must start with its fields, between two lines of `---`")
    fields = fields_of(file, match[1])
    settings = fields.validated(ProblemFile)
    if len({part.casefold() for part in settings.parts}) < len(settings.parts):
        raise fields.error("parts", "two ids differ only in case, which students' headings ignore")
    has_secrets = stand_ins is None and secret_file.exists()
    secrets = fields_of(secret_file, text_of(secret_file)) if has_secrets else Fields(secret_file, (), {})
    for part, secret in secrets.values.items():
        if part not in settings.parts or not isinstance(secret, Mapping):
            raise secrets.error(part, f"expected the fields of one of the parts {', '.join(settings.parts)}")
    with fields.reading("symbols"):
        table = declare(Table(loose_dot=settings.loose_dot, limits=whole.limits), settings.symbols)
    parts = tuple(
        _part(
            f"{name}.{part}",
            fields.within("parts", part, values=question),
            secrets.within(part, values=secrets.values.get(part, {})),
            table,
            settings.symbols,
            (reference if stand_ins is None else folder / "public") / f"{name}.py",
            repr((fields.values.get("symbols"), settings.loose_dot, question, secrets.values.get(part))),
            whole.visibility,
            stand_ins,
        )
        for part, question in settings.parts.items()
    )
    parts = _with_their_words(parts, match[2])
    if unasked := [part.id for part in parts if not list(_places(part.id, match[2]))]:
        raise fields.error("parts", f"the statement never names `{unasked[0]}`, so students cannot answer it")
    parts = tuple(
        replace(part, suite=suite_of(part.question, name, folder, None if stand_ins else reference))
        if part.kind == "code" and part.question.values
        else part
        for part in parts
    )
    kinds = [part.kind for part in parts if part.kind in ("code", "speed") and not part.suite]
    if sorted(kinds) not in ([["code"], ["code", "speed"]] if settings.code else [[]]):
        raise fields.error("code", _KERNEL_PARTS if settings.code else _NO_KERNEL)
    if settings.code and stand_ins is None and not parts[0].plugin.is_file():
        raise fields.error("code", f"its task belongs in {parts[0].plugin}, which is missing")
    solution = _solution(name, reference, settings.code, parts) if whole.show_solutions and stand_ins is None else ""
    return Problem(name, settings.title, match[2].strip(), parts, settings.code, solution)


def _places(part: str, statement: str) -> Iterator[int]:
    """Where an id stands, and not only as the start of a longer one. Compiling a pattern for each id is slower."""
    at = -1
    while (at := statement.find(part, at + 1)) >= 0:
        if not statement[at + len(part) : at + len(part) + 1].isalnum():
            yield at


def _solution(name: str, reference: Path, code: CodeTask | None, parts: Sequence[Part]) -> str:
    """As Markdown, without the heading that repeats the problem's."""
    file = reference / "solutions" / f"{name}.md"
    pieces = [re.sub(r"\A\s*##? .*\n", "", text_of(file))] if file.is_file() else []
    for device in (code.speed or ("cpu", "cuda")) if code else ():
        if code and (file := reference / device / f"{code.function}.py").is_file():
            pieces.append(f"### For the {device}\n\n````python\n{text_of(file)}\n````")
    for suite in filter(None, (part.suite for part in parts)):
        pieces.append(f"````python\n{definitions_of(text_of(reference / 'solutions' / suite.file), suite.defines)}````")
    return "\n\n".join(dict.fromkeys(pieces))


def _with_their_words(parts: tuple[Part, ...], statement: str) -> tuple[Part, ...]:
    """A part's question runs from its id to the end of its paragraph or item."""
    questions = []
    for part in parts:
        matches = (_QUESTION.match(statement, at + len(part.id)) for at in _places(part.id, statement))
        found = next(filter(None, matches), None)
        questions.append(replace(part.asked, text=found[1] if found else ""))
    return tuple(
        replace(
            part,
            asked=replace(own, siblings=[each for each in questions if each is not own]),
            definition=part.definition + repr(questions),
        )
        for part, own in zip(parts, questions, strict=True)
    )


def _part(
    name: str,
    public: Fields,
    private: Fields,
    table: Table,
    problem_symbols: Mapping[str, Declaration],
    plugin: Path,
    definition: str,
    visibility: Visibility,
    stand_ins: StandIns | None,
) -> Part:
    question, public = public.split(PartFields)
    secret, private = private.split(SecretFields)
    with public.reading("symbols"):
        table = declare(table, question.symbols)
    shown = len(table.symbols)
    with private.reading("symbols"):
        table = table.with_symbols(stand_ins(name, table)) if stand_ins else declare(table, secret.symbols)
    hidden = table.symbols[shown:]
    declared = {**problem_symbols, **question.symbols}
    spellings = [other for each in question.name if each in declared for other in declared[each].also]
    with public.reading("barred"):
        table = replace(bar(table, [*question.name, *question.barred]), calculus=question.kind == "derivation")
    names = tuple(spelling for each in question.name if (symbol := find(table, each)) for spelling in symbol.spellings)
    return Part(
        name,
        question.kind,
        question.points,
        question.bonus,
        table,
        names,
        public,
        private,
        plugin,
        definition,
        hidden,
        question.visibility or visibility,
        question.key_is_given,
        Asked(name.partition(".")[2], [*question.name, *spellings]),
        headings=tuple(map(path_of, question.headings)),
    )
