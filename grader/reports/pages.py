"""`report.html` for a student and `instructor.html` for the class. Both open offline."""

import base64
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from grader.limits import Limits
from grader.report import Report

_LONGEST_TYPESET = 3000
_DEEPEST_TYPESET = 30


@lru_cache(maxsize=4096)
def _mathml(latex: str) -> Markup:
    if len(latex) > _LONGEST_TYPESET or latex.count(r"\left") + latex.count(r"\frac") > _DEEPEST_TYPESET * 2:
        return Markup("<code>{}</code>").format(latex)
    # The converter's own serialiser unescapes everything. Here only its character references are let through.
    xml = ElementTree.tostring(convert_to_element(rf"\displaystyle {latex}"), encoding="unicode")
    return Markup(re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", xml))


def _with_code(message: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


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
        "with_code": _with_code,
        "points": lambda value: f"{round(value, 2):g}",
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return environment


def student_page(report: Report, limits: Limits) -> str:
    return _environment().get_template("student.html").render(report=report, longest=limits.answer_characters)


def instructor_page(reports: Sequence[Report]) -> str:
    return (
        _environment()
        .get_template("instructor.html")
        .render(reports=reports, longest=Limits().answer_characters)
    )
