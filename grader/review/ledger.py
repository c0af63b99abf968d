"""Who marked what."""

import csv
import io
from collections.abc import Iterator, Sequence
from statistics import fmean

from grader.classes import rubrics
from grader.classes.applying import is_about
from grader.classes.decisions import Decision, Ruling
from grader.immutable import immutable
from grader.reports.gradebook import as_text
from grader.review.desk import Desk
from grader.review.entry import Entry

_NUMBERS = ("points", "points_now")
_WHO = ("at", "marker", "part", "submission", "name", "id")
_COLUMNS = (*_WHO, "action", *_NUMBERS, "state", "items", "correction", "comment")


@immutable
class Share:
    """The answers to one part on which one marker's decisions stand."""

    part: str
    marker: str
    entries: Sequence[Entry]

    @property
    def mean(self) -> float:
        return fmean(entry.now.points for entry in self.entries)


def shares(desk: Desk) -> list[Share]:
    found: list[Share] = []
    for part in desk.assignment.parts:
        by_marker: dict[str, list[Entry]] = {}
        for entry in desk.answers_to(part.id):
            if entry.decision and not entry.is_outdated:
                by_marker.setdefault(entry.decision.marker, []).append(entry)
        found += (Share(part.id, marker, entries) for marker, entries in sorted(by_marker.items()))
    return found


def as_csv(desk: Desk) -> bytes:
    """Every decision on the class as it is now, oldest first, whether or not it still counts."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for row in sorted([*_of_answers(desk), *_of_parts(desk)], key=lambda row: row["at"]):
        writer.writerow({name: cell if name in _NUMBERS else as_text(cell) for name, cell in row.items()})
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    return text.getvalue().encode("utf-8-sig", "replace")


def _of_answers(desk: Desk) -> Iterator[dict[str, str]]:
    for part in desk.assignment.parts:
        criteria = {item.id: item.criterion for rubric in desk.rubrics(part.id) for item in rubric}
        for entry in desk.answers_to(part.id):
            for decision in desk.history(entry):
                state = _state(decision, entry, desk.layers(entry))
                applied = (each for each in decision.items if each.earned)
                action = "correction" if decision.points is None else "mark"
                yield {
                    "at": decision.at,
                    "marker": decision.marker,
                    "part": part.id,
                    "submission": entry.upload.name,
                    "name": "; ".join(student.name for student in entry.upload.students),
                    "id": "; ".join(student.id for student in entry.upload.students),
                    "action": "withdrawal" if decision.is_withdrawal else action,
                    "points": "" if decision.points is None else f"{decision.points:.10g}",
                    "points_now": f"{entry.now.points:.10g}" if state == "counts" else "",
                    "state": state,
                    "items": "; ".join(f"{criteria[each.id]} ({each.earned:g} of {each.worth:g})" for each in applied),
                    "correction": decision.correction,
                    "comment": decision.comment,
                }


def _state(decision: Decision, entry: Entry, layers: Sequence[Decision]) -> str:
    if not decision.counts:
        return "another came first"
    if decision.is_withdrawal:
        return ""
    if decision == entry.decision and not entry.is_outdated:
        return "overruled" if entry.is_overruled else "counts"
    if decision == entry.decision or not is_about(decision, entry.automatic):
        return "answer changed"
    return "replaced" if decision in layers else "taken back"


def _of_parts(desk: Desk) -> Iterator[dict[str, str]]:
    rulings = desk.rulings()
    for ruling in (each for each in rulings if each.marker):
        row = {"at": ruling.at, "marker": ruling.marker, "part": ruling.part, "action": ruling.kind}
        if ruling.kind == "rubric":
            items = "; ".join(f"{item.criterion} ({item.points:g})" for item in rubrics.loaded(ruling.content))
            yield row | {"items": items}
        else:
            yield row | {"state": _state_of_ruling(ruling, rulings), "comment": ruling.content}


def _state_of_ruling(ruling: Ruling, rulings: Sequence[Ruling]) -> str:
    if ruling.kind == "withdrawal":
        return ""
    return "taken back" if any(each.undoes == ruling.id for each in rulings) else "counts"
