"""The commands that make, try and publish an assignment."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.usage import AssignmentName, Device, DeviceOption, refuse, refusing
from grader.limits import MB

if TYPE_CHECKING:
    from grader.checks.checker import Checker
    from grader.platforms.owners import Owners

Roster = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="A CSV of the class, where each has their own numbers.")
]


def _checker(assignment: str, device: Device = Device.auto) -> "Checker":
    from grader.checks.checker import Checker, CodeOptions
    from grader.course.loading import load_assignment
    from grader.course.settings import AssignmentError

    with refusing(AssignmentError):
        return Checker(load_assignment(assignment), CodeOptions(device.value, unconfined=True, plots=False))


def _write_new_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Nothing is written over: the folder might hold someone's answers, or the keys of a practice handout."""
    with refusing():
        if folder.exists() and any(each.name != ".git" for each in folder.iterdir()):
            refuse(f"{folder} is not empty. Name a new folder.")
        large: dict[bytes, Path] = {}
        for name, content in files:
            (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if content in large:
                # A class's handouts share their data on disk, so none of them may change it.
                large[content].chmod(0o444)
                with suppress(OSError):
                    file.hardlink_to(large[content])
                    continue
            file.write_bytes(content)
            large |= {content: file} if len(content) > MB else {}


def _owners(roster: Path) -> "Owners":
    from grader.platforms.owners import Owners
    from grader.platforms.sheet import SheetError

    with refusing(SheetError):
        return Owners(roster)


def release(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(file_okay=False, help="A new folder.")],
    practice: Annotated[bool, typer.Option("--practice", help="Add the keys, which students can then read.")] = False,
    roster: Roster = None,
) -> None:
    """Write the students' handout: the statements, answer sheets, starter code and the self-check."""
    from grader.course.settings import AssignmentError
    from grader.publishing.handout import handout, personal_handouts

    checker = _checker(assignment)
    if out.resolve().is_relative_to(checker.assignment.folder):
        refuse("--out must lie outside the assignment, or the next handout would hold this one.")
    keys = "It holds the keys and worked solutions, and students can read them." if practice else "It holds no keys."
    has_parameters = checker.assignment.has_parameters
    if roster:
        folders = _owners(roster).by_folder
        with refusing(AssignmentError):
            _write_new_folder(out, personal_handouts(checker, folders, practice=practice))
        typer.echo(f"{out} has a handout for each of {len(folders)} students. {keys.replace('It holds', 'Each holds')}")
        typer.echo("Give each student their own folder, and all of them the .whl file, for the self-check.")
        if has_parameters:
            typer.echo(f"Their numbers differ, so pass --roster {roster} to `grade` and to `bundle` too.")
        return
    if not (checker.assignment.has_common_numbers or practice):
        refuse("Each student has their own numbers, so pass --roster, or give the problems `common` values.")
    _write_new_folder(out, handout(checker, practice=practice).items())
    typer.echo(f"The handout is in {out}. {keys}")
    if has_parameters:
        typer.echo("Everyone gets the same numbers. With --roster, each student gets their own.")


def bundle(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The zip to write.")],
    device: DeviceOption = Device.auto,
    minutes: Annotated[int, typer.Option(min=1, max=40, help="The timeout that is set on Gradescope.")] = 10,
    roster: Roster = None,
) -> None:
    """Write the autograder for Gradescope. It holds the keys."""
    from grader.publishing import bundle as bundling

    checker = _checker(assignment, device)
    if checker.tasks and checker.device == "auto":
        refuse("All students must be timed on one kind of device. Pass --device cpu, or cuda if you have GPU hosts.")
    owners = _owners(roster).by_id if roster else None
    with refusing():
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(bundling.bundle(checker, minutes, owners))
    typer.echo(f"Upload {out} under Configure Autograder. It holds the keys, so keep it from students.")
    for line in bundling.instructions(checker.assignment, checker.device, minutes):
        typer.echo(line)
    if checker.assignment.has_parameters and not roster:
        by = "the common numbers" if checker.assignment.has_common_numbers else "the numbers of their student id (SID)"
        typer.echo(f"Students are graded on {by}. If the handouts were made with --roster, pass that here too.")


def new(folder: Annotated[Path, typer.Argument(file_okay=False, help="A new folder.")]) -> None:
    """Start a course, with one example of each kind of part."""
    from grader.authoring.starting import new_course
    from grader.course.settings import AssignmentError

    with refusing(AssignmentError):
        _write_new_folder(folder, new_course().items())
    typer.echo(f"The course is in {folder}. Try: grader validate {folder / 'assignments' / 'quiz'}")


def validate(assignment: AssignmentName, device: DeviceOption = Device.auto) -> None:
    """Try an assignment's solutions, mistakes, tolerances, points and statements. Exits 1 if it has a fault."""
    from grader.authoring.draws import Draws
    from grader.authoring.validation import faults
    from grader.sandbox.system import NEEDS_WSL, can_run_code

    checker = _checker(assignment, device)
    if (checker.tasks or checker.tested) and not can_run_code():
        refuse(NEEDS_WSL)
    found, draws = 0, Draws(checker)
    for found, fault in enumerate(chain(faults(checker), draws.faults()), 1):
        typer.echo(f"{found}. {fault}\n")
    for line in draws.shares():
        typer.echo(line)
    parts = checker.assignment.parts
    points = sum(part.points for part in parts if not part.bonus)
    outcome = f"{found or 'no'} fault{'s' * (found != 1)} found"
    typer.echo(f"{checker.assignment.title}: {len(parts)} parts, {points:g} points, {outcome}.")
    raise typer.Exit(bool(found))
