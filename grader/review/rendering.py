"""What all the desk's pages share: their addresses, their filters, and the state of the desk in their header."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from grader.course.model import Problem
from grader.immutable import immutable
from grader.report import PartReport
from grader.reports import markup
from grader.reports.environment import environment
from grader.review.claims import Marker
from grader.review.desk import Desk
from grader.review.hand_in import MOST_PAGES


@immutable
class Redirect:
    path: str


def address(part: str, alias: str = "", *, everything: bool = False, only: Sequence[str] = ()) -> str:
    """With `only`, those scripts are ticked, and not the whole of their group."""
    fields = {"at": alias, "all": "1" * everything, "only": ".".join(only)}
    query = urlencode({name: value for name, value in fields.items() if value})
    return f"part/{quote(part)}" + f"?{query}" * bool(query)


def _highlighted(part: PartReport) -> Markup:
    """The essay typeset, with the numbers of the rubric's items beside the sentences that seem to meet them."""
    items: dict[str, list[str]] = {}
    for number, item in enumerate(part.result.rubric, 1):
        for sentence in filter(None, item.sentences):
            items.setdefault(sentence, []).append(str(number))
    # Characters of the private use area carry the marks through Markdown.
    text = re.sub("[\ue000-\ue002]", "", part.answer)
    if pattern := "|".join(r"\s+".join(map(re.escape, each.split())) for each in sorted(items, key=len, reverse=True)):
        numbers = {sentence: " ".join(dict.fromkeys(own)) for sentence, own in items.items()}
        text = re.sub(pattern, lambda match: f"\ue000{match[0]}\ue001{numbers[' '.join(match[0].split())]}\ue002", text)
    return Markup(str(markup.essay(text)).translate({0xE000: "<mark>", 0xE001: "<sup>", 0xE002: "</sup></mark>"}))


def _question(problem: Problem, part: str) -> str:
    """The item of the statement's list that asks for the part, if it is written so."""
    item = re.search(rf"^[-*] (\W*{re.escape(part)}\b.*(?:\n +\S.*)*)", problem.statement, re.MULTILINE)
    return item[1] if item else ""


def exactly(points: float) -> str:
    """For a form's field, where rounding would change the mark at the next save."""
    return f"{points + 0.0:.10g}"


@cache
def _environment() -> Environment:
    shared = environment()
    assert shared.loader
    own = shared.overlay(loader=ChoiceLoader([PackageLoader("grader.review"), shared.loader]))
    own.filters = {
        **own.filters,
        "highlighted": _highlighted,
        "question": _question,
        "exactly": exactly,
        "when": lambda at: at[:16].replace("T", " "),
        "scripts": lambda count: f"{count} script{'s' * (count != 1)}",
    }
    return own


class Pages:
    """For one request."""

    def __init__(self, desk: Desk, marker: Marker, base: str) -> None:
        self._desk, self._marker, self._base = desk, marker, base
        self._refresh()

    def _refresh(self) -> None:
        """A page tells its forms how much it knew before it was drawn, never after."""
        self._desk.refresh()
        self._seen, self._ruled = self._desk.latest

    def _page(self, template: str, here: str, **values: Any) -> str:
        """`here` is the address at which the same page is found again."""
        desk = self._desk
        context = {
            "assignment": desk.assignment,
            "limits": desk.assignment.limits,
            "marker": self._marker,
            "base": self._base,
            "here": here,
            "address": address,
            "fault": desk.fault,
            "notes": desk.notes,
            "seen": self._seen,
            "ruled": self._ruled,
            "most_pages": MOST_PAGES,
            "for_instructor": True,
            "notice": "",
            "query": "",
        }
        return _environment().get_template(template).render(context | values)
