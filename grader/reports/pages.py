"""`report.html` for a student, `index.html` for the class, and the statements. All open offline."""

import base64
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from statistics import median
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.course.model import Assignment
from grader.limits import Limits
from grader.report import PartReport, Report
from grader.reports import markup, statistics
from grader.submissions.model import Upload

_MOST_GROUPS = 20


@cache
def environment() -> Environment:
    pages = Environment(
        loader=PackageLoader("grader.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # The templates have no constants to fold, and looking for them slows their compiling.
        optimized=False,
    )
    pages.filters |= {
        "mathml": markup.mathml,
        "prose": markup.prose,
        "with_pointer": markup.with_pointer,
        "with_code": markup.with_code,
        "in_a_link": lru_cache(maxsize=4096)(quote),
        "points": lambda value: f"{round(value, 2):g}",
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return pages


def statements_page(assignment: Assignment) -> str:
    return environment().get_template("statements.html").render(assignment=assignment)


def part_html(part: PartReport, limits: Limits) -> str:
    """For a notebook's output, which brings no style sheet."""
    return environment().get_template("checked.html").render(part=part, limits=limits)


def student_page(report: Report, assignment: Assignment, withheld: Collection[str] = ()) -> str:
    """The parts whose ids are `withheld` are left out, also from the totals, and so are their worked solutions."""
    report = replace(report, parts=tuple(part for part in report.parts if part.id not in withheld))
    unreleased = {part.partition(".")[0] for part in withheld}
    statements = {
        each.id: replace(each, solution="") if each.id in unreleased else each for each in assignment.problems
    }
    problems: dict[str, list[PartReport]] = {}
    for part in report.parts:
        problems.setdefault(part.id.partition(".")[0], []).append(part)
    return (
        environment()
        .get_template("student.html")
        .render(
            report=report,
            problems=problems,
            statements=statements,
            assignment=assignment,
            limits=assignment.limits,
        )
    )


def instructor_page(graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> str:
    reports = [report for _, report in graded]
    summaries = statistics.summaries(reports)
    return (
        environment()
        .get_template("index.html")
        .render(
            first=reports[0],
            graded=graded,
            warnings=warnings,
            median=median(report.score for report in reports),
            histogram=statistics.histogram(reports),
            summaries=summaries,
            most_shared=sorted(
                (each for each in summaries if each.wrong), key=lambda each: -len(each.wrong[0].submissions)
            ),
            waiting=statistics.by_part(reports, lambda part: part.needs_a_person),
            programs=statistics.by_part(reports, lambda part: part.kind == "code" and part.verdict == "correct"),
            most_groups=_MOST_GROUPS,
            limits=limits,
        )
    )
