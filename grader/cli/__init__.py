"""The `grader` command. Each command imports what it needs when it runs, so that none waits for the others."""

import gc
import sys

import typer

from grader.cli import authors, instructors, students

app = typer.Typer(
    help="An autograder for machine-learning courses.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command(epilog=instructors.EXIT_CODES)(instructors.grade)
for _command in (
    students.check,
    authors.release,
    authors.bundle,
    instructors.export,
    instructors.review,
    authors.new,
    authors.validate,
    instructors.doctor,
):
    app.command()(_command)


def main() -> None:
    # Grading makes many small objects and few cycles, so the collector need not look often.
    gc.set_threshold(500_000)
    try:
        app(prog_name="grader")
    finally:
        # Otherwise Python's exit searches all that was loaded for cycles, several times over. Triton would call
        # what is then left a leak, in fifty lines.
        if "triton" not in sys.modules:
            gc.freeze()
