"""`report.html` for a student and `index.html` for the class. Both open offline."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import quote
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from grader.limits import Limits
from grader.report import PartReport, Report
from grader.submissions.model import Upload

_MOST_GROUPS = 20
_LONGEST_TYPESET = 3000
_DEEPEST_TYPESET = 60
_POINTER = re.compile(r"(.*\n *\^+)\n")
# The converter's errors share no base class.
_NOT_TYPESET: tuple[type[Exception], ...] = (
    *(each for each in vars(exceptions).values() if isinstance(each, type) and issubclass(each, Exception)),
    LookupError,
    RecursionError,
    StopIteration,
    ValueError,
)


@lru_cache(maxsize=4096)
def _mathml(latex: str) -> Markup:
    source = Markup("<code>{}</code>").format(latex)
    if len(latex) > _LONGEST_TYPESET or latex.count(r"\left") + latex.count(r"\frac") > _DEEPEST_TYPESET:
        return source
    try:
        element = convert_to_element(rf"\displaystyle {latex}")
    except _NOT_TYPESET:
        return source
    # The converter's own serialiser unescapes everything. Here only its character references are let through.
    xml = ElementTree.tostring(element, encoding="unicode")
    return Markup(re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", xml))


def _with_code(message: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


def _with_pointer(message: str) -> Markup:
    """A caret finds its place only in a fixed-width font, on lines that do not wrap."""
    if not (pointer := _POINTER.match(message)):
        return _with_code(message)
    return Markup('<pre class="pointer">{}</pre>{}').format(pointer[1], _with_code(message[pointer.end() :]))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "mathml": _mathml,
        "with_pointer": _with_pointer,
        "with_code": _with_code,
        "in_a_link": lru_cache(maxsize=4096)(quote),
        "points": lambda value: f"{round(value, 2):g}",
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return environment


def student_page(report: Report, limits: Limits) -> str:
    return _environment().get_template("student.html").render(report=report, limits=limits)


def instructor_page(graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> str:
    reports = [report for _, report in graded]
    wrong = _grouped(reports, lambda part: part.verdict in ("wrong", "partial"))
    sections = [
        ("Needs a person", _grouped(reports, lambda part: part.verdict in ("error", "unreadable", "review"))),
        (
            f"The commonest wrong answers, up to {_MOST_GROUPS} a part",
            {part: groups[:_MOST_GROUPS] for part, groups in wrong.items()},
        ),
        ("Programs that passed", _grouped(reports, lambda part: part.kind == "code" and part.verdict == "correct")),
    ]
    template = _environment().get_template("index.html")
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
