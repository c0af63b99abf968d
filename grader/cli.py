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
from grader.submissions.uploads import Upload, find_uploads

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


def _refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


@app.command("grade")
def _grade(
    assignment: Annotated[str, typer.Argument(help="A folder, or the name of a built-in assignment.")],
    submissions: Annotated[
        Path,
        typer.Argument(exists=True, help="A folder with a sub-folder, archive or file for each student."),
    ],
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the results go.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes for written answers. By default, up to one a core.")
    ] = None,
    device: Annotated[
        _Device, typer.Option(help="Where code runs. `auto` follows the assignment.")
    ] = _Device.auto,
) -> None:
    """Grade a class. Exits 0 whatever the scores, 1 after a fault of the grader's, 2 on bad usage or a broken assignment."""
    try:
        grader = Grader(load_assignment(assignment), device.value)
    except AssignmentError as error:
        _refuse(str(error))
    if out.resolve().is_relative_to(submissions.resolve()):
        _refuse("--out must lie outside the submissions, or the results would be graded next time.")
    uploads = (
        find_uploads(submissions, folder.CLASS_FILES)
        if submissions.is_dir()
        else [Upload.at(submissions.resolve())]
    )
    if not uploads:
        _refuse(f"{submissions} holds no submissions.")
    jobs = jobs or max(1, min(os.cpu_count() or 1, len(uploads) // _SUBMISSIONS_A_JOB))
    console = Console(markup=False, highlight=False)
    if hasattr(console.file, "reconfigure"):
        console.file.reconfigure(errors="replace")
    reports = []
    try:
        out.mkdir(parents=True, exist_ok=True)
        graded = grade_class(grader, uploads, jobs)
        # Drawing only between submissions leaves the processor to the kernel that is being timed.
        for report in track(graded, "Grading", len(uploads), auto_refresh=False, console=console):
            folder.write_submission(out, report, grader.assignment.limits)
            reports.append(report)
        folder.write_class(out, reports)
    except OSError as error:
        _refuse(f"{error.filename or out}: {error.strerror}")
    terminal.summarise(console, reports, out)
    if any(part.verdict == "error" for report in reports for part in report.parts):
        raise typer.Exit(1)


def main() -> None:
    app(prog_name="grader")
