"""The commands that turn submissions into marks."""

import gc
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.usage import AssignmentName, Device, DeviceOption, console, refuse, refusing

if TYPE_CHECKING:
    from grader.course.model import Assignment
    from grader.platforms.feedback import Platform
    from grader.platforms.marks import Marks
    from grader.report import Report
    from grader.submissions.model import Student
    from grader.submissions.uploads import Class

EXIT_CODES = (
    "Exits 0 whatever the scores, 1 after a fault of the grader's, 2 on bad usage or a broken assignment, "
    "and 3 below --fail-under."
)
_GO_ON = "The same command goes on from here."

Results = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder that `grade` wrote.")]
MovedAssignment = Annotated[str | None, typer.Option(help="Where it is now, if it has moved since grading.")]


def grade(
    context: typer.Context,
    assignment: AssignmentName,
    submissions: Annotated[
        Path,
        typer.Argument(
            exists=True,
            help="A folder with a sub-folder, archive or file for each student, "
            "or a download from Canvas, Moodle or Gradescope.",
        ),
    ],
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the results go.")],
    roster: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="A CSV of the class, with id, name, and perhaps email, group, submitted and extension. "
            "Canvas's or Moodle's sheet will do.",
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes for written answers. By default, one a core.")
    ] = None,
    device: DeviceOption = Device.auto,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run code even where it could read the keys. For code that you trust.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="URL", help="Check on this Dask scheduler's workers.")
    ] = None,
    junit: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write JUnit XML here.")] = None,
    markdown: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write a Markdown summary here.")] = None,
    prairielearn: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write PrairieLearn's result here, for one submission.")
    ] = None,
    fail_under: Annotated[float | None, typer.Option(metavar="POINTS", help="Exit 3 if a score is lower.")] = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Whose the one submission is, where each has their own numbers.")
    ] = None,
    common_numbers: Annotated[
        bool, typer.Option("--common-numbers", help="Everyone had one handout, though the assignment has parameters.")
    ] = False,
) -> None:
    """Grade a class into a gradebook, and a report and Gradescope results for each submission."""
    from rich.progress import track

    from grader.checks.checker import Checker, CodeOptions
    from grader.classes.decisions import DecisionsError
    from grader.classes.pools import PoolError
    from grader.classes.run import grade_class, pool_for
    from grader.course.loading import load_assignment
    from grader.course.settings import AssignmentError
    from grader.reports import folder, terminal
    from grader.submissions.owners import COMMON

    with refusing(AssignmentError):
        options = CodeOptions(device.value, unconfined, [submissions.resolve(), out.resolve()])
        checker = Checker(load_assignment(assignment), options)
    # The modules and the keys stay to the end, so the collector need never search them, here or in a fork.
    gc.freeze()
    context.call_on_close(gc.unfreeze)
    found = _class_at(submissions, out, checker.assignment, is_one=bool(prairielearn or student))
    if student:
        found = _as_students(found, student)
    if roster:
        from grader.platforms.enrolment import with_roster
        from grader.platforms.sheet import SheetError

        with refusing(SheetError):
            found = with_roster(found, roster, checker.assignment)
    if common_numbers:
        if not checker.assignment.has_common_numbers:
            refuse("--common-numbers needs `common` values in each problem that has parameters.")
        found = replace(found, uploads=tuple(replace(each, owner=COMMON) for each in found.uploads))
    if checker.assignment.due or checker.assignment.late:
        from grader.platforms.deadlines import with_deadline_notes

        found = with_deadline_notes(found, checker.assignment)
    for file in filter(None, (junit, markdown, prairielearn)):
        if file.resolve().is_relative_to(submissions.resolve()) or folder.is_kept_there(out, file):
            refuse(f"{file} is among the submissions or the results. Name another file.")
    if prairielearn and len(found.uploads) > 1:
        refuse(f"--prairielearn takes one submission, and {submissions} holds {len(found.uploads)}.")
    screen = console()
    # Drawing only between submissions leaves the processor to the kernel that is being timed.
    bar = partial(track, description="Grading", total=len(found.uploads), auto_refresh=False, console=screen)
    with (
        refusing(PoolError, DecisionsError),
        _resumable(out),
        closing(pool_for(checker, len(found.uploads), jobs, scheduler)) as pool,
    ):
        outcome = grade_class(checker, found, out, pool, bar)
    reports = [report for _, report in outcome.graded]
    if junit or markdown or prairielearn:
        _write_for_ci(reports, junit, markdown, prairielearn)
    terminal.summarise(screen, outcome, out)
    if any(part.verdict == "error" for report in reports for part in report.parts):
        raise typer.Exit(1)
    if low := [report.submission for report in reports if fail_under is not None and report.score < fail_under]:
        screen.print(terminal.printable(f"Under {fail_under:g} points: {', '.join(low)}"))
        raise typer.Exit(3)


def _class_at(submissions: Path, out: Path, assignment: "Assignment", *, is_one: bool) -> "Class":
    from grader.grading import outline_of
    from grader.reports.folder import CLASS_FILES
    from grader.submissions.model import UnreadableFile
    from grader.submissions.uploads import find_class, one_submission

    source, target = submissions.resolve(), out.resolve()
    if target.is_relative_to(source):
        refuse("--out must lie outside the submissions, or the results would be graded next time.")
    # Where the submissions lie inside --out, nobody's results may land on them.
    in_the_way = source.relative_to(target).parts[:1] if source.is_relative_to(target) else ()
    try:
        find = one_submission if is_one else find_class
        found = find(source, outline_of(assignment), assignment.limits, (*CLASS_FILES, *in_the_way))
    except UnreadableFile as error:
        refuse(f"{submissions} could not be read: {error}")
    if not found.uploads:
        refuse(f"{submissions} holds no submissions.")
    return found


def _as_students(found: "Class", student: str) -> "Class":
    from grader.submissions.model import Student
    from grader.submissions.owners import owner_of

    who = Student(email=student) if "@" in student else Student(id=student, ids={"roster": student})
    return replace(found, uploads=(replace(found.uploads[0], students=(who,), owner=owner_of(student)),))


@contextmanager
def _resumable(out: Path) -> Iterator[None]:
    from grader.classes.progress import FILE, is_locked

    try:
        yield
    except OSError as error:
        refuse(f"{error.filename or out}: {error.strerror}. {_GO_ON}")
    except sqlite3.OperationalError as error:
        refuse(f"Another run is grading into {out}." if is_locked(error) else f"{out / FILE}: {error}. {_GO_ON}")
    except sqlite3.Error as error:
        refuse(f"{out / FILE}: {error}. Delete it, and everything is graded anew.")
    except KeyboardInterrupt:
        typer.echo(f"Stopped. {_GO_ON}", err=True)
        raise typer.Exit(130) from None


def _write_for_ci(reports: Sequence["Report"], junit: Path | None, markdown: Path | None, result: Path | None) -> None:
    from grader.reports import ci
    from grader.reports.files import write_whole

    writers = (
        (junit, ci.junit_xml),
        (markdown, ci.markdown_summary),
        (result, lambda one: ci.prairielearn_json(one[0])),
    )
    for file, text_of in writers:
        if file:
            with refusing():
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, text_of(reports))


def export(
    results: Results,
    canvas: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Canvas's gradebook export.")] = None,
    moodle: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Moodle's grading worksheet.")
    ] = None,
    column: Annotated[str | None, typer.Option(metavar="TITLE", help="The column that gets the marks.")] = None,
    scale: Annotated[bool, typer.Option("--scale", help="Convert the marks to the sheet's maximum.")] = False,
    by_id: Annotated[bool, typer.Option("--by-id", help="Trust matching ids although the names differ.")] = False,
    out: Annotated[
        Path | None, typer.Option(dir_okay=False, help="By default canvas.csv or moodle.csv in RESULTS.")
    ] = None,
    feedback: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            metavar="ZIP",
            help="The archive of reports. By default canvas-feedback.zip or moodle-feedback.zip in RESULTS. "
            "With no sheet, only this is written.",
        ),
    ] = None,
    assignment: MovedAssignment = None,
) -> None:
    """Fill the marks into a copy of your own Canvas or Moodle sheet, and pack the students' reports for upload."""
    from grader.classes.decisions import DecisionsError
    from grader.classes.graded import StoreError
    from grader.course.settings import AssignmentError
    from grader.platforms import export as lms
    from grader.platforms.feedback import holds_only_reports, platform_of
    from grader.platforms.marks import marks_in
    from grader.platforms.sheet import SheetError
    from grader.reports import exports, folder
    from grader.reports.files import write_whole
    from grader.reports.terminal import printable

    sheet = canvas or moodle
    if (canvas and moodle) or not (sheet or feedback):
        refuse("Pass either --canvas SHEET or --moodle SHEET, or --feedback ZIP for the reports alone.")
    platform: Platform | None = "canvas" if canvas else "moodle"
    out = out or results / exports.DEFAULT_NAMES["canvas" if canvas else "moodle"]
    if sheet and (out.resolve() == sheet.resolve() or folder.is_kept_there(results, out)):
        refuse(f"{out} would be written over. Name another file with --out.")
    if feedback and (feedback.suffix != ".zip" or feedback.resolve() == out.resolve()):
        refuse("--feedback must name a .zip file of its own.")
    if feedback and feedback.exists() and not holds_only_reports(feedback):
        refuse(f"{feedback} is not an archive of reports, and would be written over. Name another file.")
    screen = console()
    with _resumable(results), refusing(SheetError, StoreError, DecisionsError, AssignmentError):
        marks = marks_in(results, assignment)
        filled = lms.Filled([], {})
        if sheet:
            target = lms.canvas(sheet, column, marks.titles) if canvas else lms.moodle(sheet, column)
            filled = lms.fill(target, marks.rows, scale=scale, by_id=by_id)
            write_whole(out, target.sheet.content())
            exports.note_export(results, sheet, out, marks.gradebook)
        else:
            platform = platform_of(marks.graded)
        for line in (*filled.lines, *marks.notes, *[f"The sheet to import: {out}"] * bool(sheet)):
            screen.print(printable(line), soft_wrap=True)
        if not platform:
            refuse("What was graded is no download from Canvas or Moodle. For Moodle, pass its worksheet too.")
        archive = feedback or results / exports.DEFAULT_NAMES[f"{platform} feedback"]
        is_written, lines = _hand_back(platform, marks, filled.rows, archive, assignment)
        if is_written:
            exports.note_archive(results, archive, marks.gradebook)
    for line in lines:
        screen.print(printable(line), soft_wrap=True)
    if feedback and not is_written:
        raise typer.Exit(2)


def _hand_back(
    platform: "Platform", marks: "Marks", rows: Mapping[str, Sequence["Student"]], file: Path, moved_to: str | None
) -> tuple[bool, list[str]]:
    """Whether the archive was written, and what to say. The marks need no assignment, so its loss costs only this."""
    from grader.classes.graded import StoreError
    from grader.course.settings import AssignmentError
    from grader.platforms.feedback import UPLOAD_WITH, archive, holds_only_reports
    from grader.reports.files import write_whole

    try:
        if not marks.stored:
            raise StoreError("A gradebook alone has no reports. Run `grader grade` again.")
        content, lines = archive(platform, marks, marks.stored.assignment(moved_to)[0], rows)
    except (StoreError, AssignmentError) as error:
        content, lines = None, [f"No feedback archive was written. {error}"]
    if not content:
        if file.is_file() and holds_only_reports(file):
            lines.append(f"{file} is an earlier export's. Do not upload it.")
        return False, lines
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, content)
    return True, [*lines, f"The archive for {UPLOAD_WITH[platform]}: {file}"]


def review(
    results: Results,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any that is free.")] = 0,
    marker: Annotated[
        str | None, typer.Option(help="Who decisions are recorded under. By default, your login.")
    ] = None,
    assignment: MovedAssignment = None,
) -> None:
    """Serve the marking desk on this machine, for essays, unreadable answers, flagged kernels and appeals."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        refuse("The marking desk needs the extra `mlgrader[review]`.")
    from grader.classes.decisions import DecisionsError
    from grader.classes.graded import StoreError
    from grader.course.settings import AssignmentError
    from grader.review.desk import Desk, DeskError
    from grader.review.server import serve

    def announce(address: str) -> None:
        typer.echo(f"The marking desk is at {address}\nWhoever has that address can change marks. Ctrl-C stops it.")

    with (
        _resumable(results),
        refusing(DeskError, DecisionsError, StoreError, AssignmentError),
        suppress(KeyboardInterrupt),
    ):
        serve(Desk(results, assignment), port, marker, announce)


def doctor() -> None:
    """Say which layers confine students' code on this machine, and which devices and compilers it has."""
    from grader.doctor import diagnosis

    for line in diagnosis():
        typer.echo(line)
