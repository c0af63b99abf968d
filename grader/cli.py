"""The `grader` command."""

import os
from enum import Enum
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.progress import track

from grader.course.loading import load_assignment
from grader.course.settings import AssignmentError
from grader.grading import Grader, grade_class
from grader.reports import folder, terminal
from grader.submissions.model import UnreadableFile
from grader.submissions.uploads import Class, find_class

# A new process takes about as long to start as this many written exams take to grade.
_SUBMISSIONS_A_JOB = 4

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


class _Device(str, Enum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


@app.callback()
def _commands() -> None:
    """An autograder for machine-learning courses."""


@app.command(
    "grade",
    epilog="Exits 0 whatever the scores, 1 after a fault of the grader's, and 2 on bad usage or a broken assignment.",
)
def _grade(
    assignment: Annotated[str, typer.Argument(help="A folder, or the name of a built-in assignment.")],
    submissions: Annotated[
        Path,
        typer.Argument(
            exists=True,
            help="A folder with a sub-folder, archive or file for each student, "
            "or a download from Canvas, Moodle or Gradescope.",
        ),
    ],
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the results go.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes for written answers. By default, up to one a core.")
    ] = None,
    device: Annotated[_Device, typer.Option(help="Where code runs. With auto, the assignment decides.")] = _Device.auto,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run code even where it could read the keys. For code that you trust.")
    ] = False,
) -> None:
    """Grade a class into a gradebook, and a report and Gradescope results for each submission."""
    try:
        grader = Grader(load_assignment(assignment), device.value, private=[submissions, out], unconfined=unconfined)
    except AssignmentError as error:
        _refuse(str(error))
    found = _class_at(submissions, out, grader)
    uploads = found.uploads
    jobs = jobs or max(1, min(os.cpu_count() or 1, len(uploads) // _SUBMISSIONS_A_JOB))
    console = Console(markup=False, highlight=False, emoji=False)
    if hasattr(console.file, "reconfigure"):
        console.file.reconfigure(errors="replace")
    graded = []
    try:
        out.mkdir(parents=True, exist_ok=True)
        # Drawing only between submissions leaves the processor to the kernel that is being timed.
        reports = track(
            grade_class(grader, uploads, jobs), "Grading", len(uploads), auto_refresh=False, console=console
        )
        for upload, report in zip(uploads, reports, strict=True):
            folder.write_submission(out, report, grader.assignment.limits)
            graded.append((upload, report))
        folder.write_class(out, graded, found.warnings, grader.assignment.limits)
    except OSError as error:
        _refuse(f"{error.filename or out}: {error.strerror}")
    terminal.summarise(console, graded, found.warnings, out)
    if any(part.verdict == "error" for _, report in graded for part in report.parts):
        raise typer.Exit(1)


def _class_at(submissions: Path, out: Path, grader: Grader) -> Class:
    source, target = submissions.resolve(), out.resolve()
    if target.is_relative_to(source):
        _refuse("--out must lie outside the submissions, or the results would be graded next time.")
    # Where the submissions lie inside --out, nobody's results may land on them.
    in_the_way = source.relative_to(target).parts[:1] if source.is_relative_to(target) else ()
    try:
        found = find_class(source, grader.outline, grader.assignment.limits, (*folder.CLASS_FILES, *in_the_way))
    except UnreadableFile as error:
        _refuse(f"{submissions} could not be read: {error}")
    if not found.uploads:
        _refuse(f"{submissions} holds no submissions.")
    return found


def _refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


def main() -> None:
    app(prog_name="grader")
