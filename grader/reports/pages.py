"""`report.html` for a student and `index.html` for the class. Both open offline."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.course.model import Assignment
from grader.limits import Limits
from grader.report import NEED_A_PERSON, PartReport, Report
from grader.reports import markup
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


def student_page(report: Report, limits: Limits) -> str:
    return environment().get_template("student.html").render(report=report, limits=limits)


def instructor_page(graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> str:
    reports = [report for _, report in graded]
    wrong = _grouped(reports, lambda part: part.verdict in ("wrong", "partial"))
    sections = [
        ("Needs a person", _grouped(reports, lambda part: part.verdict in NEED_A_PERSON)),
        (
            f"The commonest wrong answers, up to {_MOST_GROUPS} a part",
            {part: groups[:_MOST_GROUPS] for part, groups in wrong.items()},
        ),
        ("Programs that passed", _grouped(reports, lambda part: part.kind == "code" and part.verdict == "correct")),
    ]
    template = environment().get_template("index.html")
    return template.render(graded=graded, warnings=warnings, sections=sections, limits=limits)


@dataclass(frozen=True)
class _Group:
    part: PartReport
    submissions: list[str]


def _grouped(reports: Sequence[Report], is_wanted: Callable[[PartReport], bool]) -> dict[str, list[_Group]]:
    """By part, the answers that were read alike and got the same feedback, largest group first."""
    found: dict[str, dict[tuple[str, ...], _Group]] = {part.id: {} for part in reports[0].parts}
    for report in reports:
        for part in filter(is_wanted, report.parts):
            alike = (part.result.read_as or part.answer, part.result.message, part.result.instructor_note)
            found[part.id].setdefault(alike, _Group(part, [])).submissions.append(report.submission)
    return {
        part: sorted(groups.values(), key=lambda group: -len(group.submissions))
        for part, groups in found.items()
        if groups
    }
