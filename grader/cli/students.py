"""The students' command."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.usage import Device, DeviceOption, console, refusing


def check(
    submission: Annotated[Path, typer.Argument(exists=True, help="Your folder, or one file.")] = Path(),
    only: Annotated[str | None, typer.Option(metavar="PART", help="One part, or one problem.")] = None,
    assignment: Annotated[str | None, typer.Option(help="With its keys, in place of the handout's.")] = None,
    device: DeviceOption = Device.auto,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Check against the numbers drawn for this id.")
    ] = None,
) -> None:
    """Show how your answers are read, and check what can be checked. Exits 1 if something needs fixing."""
    from grader.course.settings import AssignmentError
    from grader.selfcheck.checking import TO_FIX, SelfCheck, UnknownPart, parts_named
    from grader.selfcheck.terminal import show

    with refusing(AssignmentError, UnknownPart):
        own = SelfCheck(submission, assignment, device.value, student)
        parts = own.results(parts_named(only, own.assignment) if only else own.assignment.parts)
    show(console(), own, parts)
    if any(part.verdict in TO_FIX for part in parts):
        raise typer.Exit(1)
