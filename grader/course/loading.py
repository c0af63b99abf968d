"""Reading `assignments/<name>/` and `reference/<name>/`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from grader.course.files import fields_of, files_in, text_of
from grader.course.lateness import due_time
from grader.course.layouts import AssignmentFile
from grader.course.model import Assignment, Part
from grader.course.problems import StandIns, load_problem
from grader.course.settings import AssignmentError
from grader.course.suites import python_in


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
    problems = tuple(load_problem(problem, folder, reference, settings, stand_ins) for problem in settings.problems)
    if len({bool(each.parameters.common) for each in problems if each.parameters}) > 1:
        raise fields.error("problems", "either all of those with parameters have `common` values, or none has")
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
