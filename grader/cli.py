"""The `grader` command."""

import gc
import sqlite3
from contextlib import closing
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.progress import track

from grader.checks.checker import Checker, CodeOptions
from grader.classes import progress
from grader.classes.pools import PoolError
from grader.classes.run import grade_class, pool_for
from grader.course.loading import load_assignment
from grader.course.model import Assignment
from grader.course.settings import AssignmentError
from grader.grading import outline_of
from grader.reports import folder, terminal
from grader.submissions.model import UnreadableFile
from grader.submissions.uploads import Class, find_class

_GO_ON = "The same command goes on from here."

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
    scheduler: Annotated[
        str | None, typer.Option(metavar="URL", help="Check on the workers of this Dask scheduler.")
    ] = None,
) -> None:
    """Grade a class into a gradebook, and a report and Gradescope results for each submission."""
    try:
        checker = Checker(
            load_assignment(assignment), CodeOptions(device.value, unconfined, [submissions.resolve(), out.resolve()])
        )
    except AssignmentError as error:
        _refuse(str(error))
    found = _class_at(submissions, out, checker.assignment)
    console = Console(markup=False, highlight=False, emoji=False)
    if hasattr(console.file, "reconfigure"):
        console.file.reconfigure(errors="replace")
    # Drawing only between submissions leaves the processor to the kernel that is being timed.
    bar = partial(track, description="Grading", total=len(found.uploads), auto_refresh=False, console=console)
    try:
        with closing(pool_for(checker, len(found.uploads), jobs, scheduler)) as pool:
            outcome = grade_class(checker, found, out, pool, bar)
    except PoolError as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename or out}: {error.strerror}. {_GO_ON}")
    except sqlite3.Error as error:
        _refuse(_about_progress(error, out))
    except KeyboardInterrupt:
        typer.echo(f"Stopped. {_GO_ON}", err=True)
        raise typer.Exit(130) from None
    terminal.summarise(console, outcome, out)
    if any(part.verdict == "error" for _, report in outcome.graded for part in report.parts):
        raise typer.Exit(1)


def _about_progress(error: sqlite3.Error, out: Path) -> str:
    if "locked" in str(error):
        return f"Another run is grading into {out}."
    if isinstance(error, sqlite3.OperationalError):
        return f"{out / progress.FILE}: {error}. {_GO_ON}"
    return f"{out / progress.FILE}: {error}. Delete it, and everything is graded anew."


@app.command("doctor")
def _doctor() -> None:
    """Say which layers confine students' code on this machine, and which devices and compilers it has."""
    from grader.doctor import diagnosis

    for line in diagnosis():
        typer.echo(line)


def _class_at(submissions: Path, out: Path, assignment: Assignment) -> Class:
    source, target = submissions.resolve(), out.resolve()
    if target.is_relative_to(source):
        _refuse("--out must lie outside the submissions, or the results would be graded next time.")
    # Where the submissions lie inside --out, nobody's results may land on them.
    in_the_way = source.relative_to(target).parts[:1] if source.is_relative_to(target) else ()
    try:
        found = find_class(source, outline_of(assignment), assignment.limits, (*folder.CLASS_FILES, *in_the_way))
    except UnreadableFile as error:
        _refuse(f"{submissions} could not be read: {error}")
    if not found.uploads:
        _refuse(f"{submissions} holds no submissions.")
    return found


def _refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


def main() -> None:
    # Grading makes many small objects and few cycles, so the collector need not look often.
    gc.set_threshold(50_000)
    app(prog_name="grader")
