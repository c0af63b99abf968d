"""`report.html` for a student, `index.html` for the class, and the statements. Each is one file that opens offline."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from statistics import median

from markupsafe import Markup

from grader.course import times
from grader.course.model import Assignment
from grader.limits import Limits
from grader.report import PartReport, Report, Result, Verdict
from grader.reports import gradebook, markup, statistics
from grader.reports.environment import environment
from grader.submissions.model import Upload


def statements_page(assignment: Assignment) -> str:
    return _page("statements.html", assignment=assignment, due=assignment.due and times.shown(assignment.due))


def part_html(part: PartReport, limits: Limits) -> str:
    """For a notebook's output, which brings no style sheet."""
    return _page("checked.html", part=part, limits=limits)


def student_page(report: Report, assignment: Assignment, withheld: Collection[str] = ()) -> str:
    """The parts whose ids are `withheld` are left out, also from the totals, and so are their worked solutions."""
    unknown = {problem.id for problem in assignment.problems if problem.parameters and not report.variant}
    assignment = assignment.with_variant(report.variant)
    shown = replace(report, parts=tuple(part for part in report.parts if part.id not in withheld))
    sections = {
        name: _by_problem(part for part in shown.parts if _section(part) == name)
        for name in ("lost", "pending", "settled")
    }
    unreleased = set(map(_problem, withheld))
    problems = {
        problem.id: replace(problem, solution="") if problem.id in unreleased else problem
        for problem in assignment.problems
        if problem.id not in unknown
    }
    # A statement stands once, in the first section that has any of its parts.
    homes = {problem: name for name in reversed(sections) for problem in sections[name]}
    return _page(
        "student.html",
        report=shown,
        withheld=len(report.parts) - len(shown.parts),
        sections=sections,
        problems=problems,
        unknown=unknown,
        homes=homes,
        question=lambda part: (
            markup.questions(problem.statement, assignment.folder).get(part.id)
            if (problem := problems.get(_problem(part.id)))
            else None
        ),
        settled_card=partial(_settled_card, limits=assignment.limits),
        lost=_lost,
        runs=_runs,
        assignment=assignment,
        limits=assignment.limits,
    )


def _settled_card(part: PartReport, limits: Limits) -> Markup:
    """Most of a report is right answers, and a class repeats those, so each is rendered once."""
    result = part.result
    if result.marked or result.tests or result.figures or result.pictures:
        return _card(part, limits)
    asked = (part.id, part.title, part.kind, part.max_points, part.bonus, part.answer)
    return _plain_card(asked, result.verdict, result.message, result.read_as, result.ignored, limits)


@lru_cache(maxsize=4096)
def _plain_card(
    asked: tuple[str, str, str, float, bool, str],
    verdict: Verdict,
    message: str,
    read_as: str,
    ignored: tuple[str, ...],
    limits: Limits,
) -> Markup:
    return _card(PartReport(*asked, Result(verdict, message, read_as=read_as, ignored=ignored)), limits)


def _card(part: PartReport, limits: Limits) -> Markup:
    return Markup(vars(environment().get_template("card.html").module)["card"](part, limits))


def _problem(part: str) -> str:
    return part.partition(".")[0]


def _section(part: PartReport) -> str:
    if part.verdict in ("review", "error"):
        return "pending"
    return "settled" if part.verdict in ("correct", "unchecked") else "lost"


def _by_problem(parts: Iterable[PartReport]) -> dict[str, list[PartReport]]:
    problems: dict[str, list[PartReport]] = {}
    for part in parts:
        problems.setdefault(_problem(part.id), []).append(part)
    return problems


def _lost(*problems: Sequence[PartReport]) -> float:
    """A bonus that was not earned is no loss."""
    return sum(part.max_points - part.points for parts in problems for part in parts if not part.bonus)


def _runs(parts: Sequence[PartReport]) -> list[list[PartReport]]:
    """Parts in a row that have no answer, for one and the same reason, are told of once."""
    runs: list[list[PartReport]] = []
    for part in parts:
        last = runs[-1][-1] if runs else None
        is_blank = part.verdict == "missing" or (part.is_in_unread_file and not part.result.marked)
        if last and is_blank and not (last.answer or part.answer) and last.result == part.result:
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


def instructor_page(graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> str:
    reports = [report for _, report in graded]
    summaries = statistics.summaries(reports)
    unread = {
        report.submission: count
        for report in reports
        if (count := sum(part.is_in_unread_file and part.needs_a_person for part in report.parts))
    }
    waiting = [
        (each, Counter(part.verdict for group in each.waiting for _, part in group.answers))
        for each in summaries
        if each.waiting
    ]
    programs = [at for at, part in enumerate(reports[0].parts) if part.kind == "code"]
    return _page(
        "index.html",
        first=reports[0],
        rows=[
            (upload, report, Counter(part.verdict for part in report.parts), gradebook.is_late(upload, report))
            for upload, report in graded
        ],
        has_deadline=any(report.timeliness for report in reports),
        hours_late=gradebook.hours_late,
        warnings=warnings,
        doubts=statistics.doubts(reports),
        waiting=sorted(waiting, key=lambda each: (-each[1]["error"], -each[1].total())),
        total=sum((count for _, count in waiting), Counter[str]()),
        unread=[(report, unread[report.submission]) for report in reports if report.submission in unread],
        warned=[report for report in reports if report.warnings and report.submission not in unread],
        median=median(report.score for report in reports),
        histogram=statistics.histogram(reports),
        summaries=summaries,
        hardest=sorted(summaries, key=lambda each: 1 if each.difficulty is None else -each.difficulty),
        passed=[group for at in programs for group in statistics.groups_at(reports, at, _has_passed)],
        limits=limits,
    )


def _has_passed(part: PartReport) -> bool:
    return part.verdict == "correct" and bool(part.result.instructor_note)


def _page(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)
