"""`report.html` for a student and `instructor.html` for the class. Both open offline."""

import base64
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from grader.limits import Limits
from grader.report import Report
from grader.submissions.model import Upload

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
        "points": lambda value: f"{round(value, 2):g}",
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return environment


def student_page(report: Report, limits: Limits) -> str:
    return _environment().get_template("student.html").render(report=report, limits=limits)


def instructor_page(graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> str:
    template = _environment().get_template("instructor.html")
    return template.render(graded=graded, warnings=warnings, limits=limits)
