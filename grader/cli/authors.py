"""The commands that make, try and publish an assignment."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.usage import AssignmentName, Device, DeviceOption, refuse, refusing

if TYPE_CHECKING:
    from grader.checks.checker import Checker


def _checker(assignment: str, device: Device = Device.auto) -> "Checker":
    from grader.checks.checker import Checker, CodeOptions
    from grader.course.loading import load_assignment
    from grader.course.settings import AssignmentError

    with refusing(AssignmentError):
        return Checker(load_assignment(assignment), CodeOptions(device.value, unconfined=True, plots=False))


def _write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Nothing is written over: the folder might hold someone's answers, or the keys of a practice handout."""
    with refusing():
        if folder.exists() and any(each.name != ".git" for each in folder.iterdir()):
            refuse(f"{folder} is not empty. Name a new folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def release(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(file_okay=False, help="A new folder.")],
    practice: Annotated[bool, typer.Option("--practice", help="Add the keys, which students can then read.")] = False,
) -> None:
    """Write the students' handout: the statements, answer sheets, starter code and the self-check."""
    from grader.publishing.handout import handout

    checker = _checker(assignment)
    if out.resolve().is_relative_to(checker.assignment.folder):
        refuse("--out must lie outside the assignment, or the next handout would hold this one.")
    _write_new_folder(out, handout(checker, practice=practice))
    keys = "It holds the keys and worked solutions, and students can read them." if practice else "It holds no keys."
    typer.echo(f"The handout is in {out}. {keys}")


def bundle(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The zip to write.")],
    device: DeviceOption = Device.auto,
    minutes: Annotated[int, typer.Option(min=1, max=40, help="The timeout that is set on Gradescope.")] = 10,
) -> None:
    """Write the autograder for Gradescope. It holds the keys."""
    from grader.publishing import bundle as bundling

    checker = _checker(assignment, device)
    if checker.tasks and checker.device == "auto":
        refuse("All students must be timed on one kind of device. Pass --device cpu, or cuda if you have GPU hosts.")
    with refusing():
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(bundling.bundle(checker, minutes))
    typer.echo(f"Upload {out} under Configure Autograder. It holds the keys, so keep it from students.")
    for line in bundling.instructions(checker.assignment, checker.device, minutes):
        typer.echo(line)


def new(folder: Annotated[Path, typer.Argument(file_okay=False, help="A new folder.")]) -> None:
    """Start a course, with one example of each kind of part."""
    from grader.authoring.starting import new_course
    from grader.course.settings import AssignmentError

    with refusing(AssignmentError):
        _write_new_folder(folder, new_course())
    typer.echo(f"The course is in {folder}. Try: grader validate {folder / 'assignments' / 'quiz'}")


def validate(assignment: AssignmentName, device: DeviceOption = Device.auto) -> None:
    """Try an assignment's solutions, mistakes, tolerances, points and statements. Exits 1 if it has a fault."""
    from grader.authoring.validation import faults
    from grader.sandbox.system import NEEDS_WSL, can_run_code

    checker = _checker(assignment, device)
    if (checker.tasks or checker.tested) and not can_run_code():
        refuse(NEEDS_WSL)
    found = 0
    for found, fault in enumerate(faults(checker), 1):
        typer.echo(f"{found}. {fault}\n")
    parts = checker.assignment.parts
    points = sum(part.points for part in parts if not part.bonus)
    outcome = f"{found or 'no'} fault{'s' * (found != 1)} found"
    typer.echo(f"{checker.assignment.title}: {len(parts)} parts, {points:g} points, {outcome}.")
    raise typer.Exit(bool(found))
