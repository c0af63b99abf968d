"""Reading the desk's forms. One that lacks the newer fields, as an earlier release's does, is read as it was then."""

import math
from collections.abc import Mapping, Sequence

from grader.classes.rubrics import Applied, Rubric
from grader.immutable import immutable
from grader.review.desk import DeskError

Form = Mapping[str, Sequence[str]]

_LONGEST_COMMENT = 5000
_LONGEST_CRITERION = 500


@immutable
class Mark:
    points: float
    items: tuple[Applied, ...] = ()
    adjustment: float = 0.0


def field(form: Form, name: str) -> str:
    return "".join(form.get(name, ())[-1:]).replace("\r\n", "\n").strip()


def counted(form: Form, name: str) -> int:
    """A whole number, such as that of the latest decision that the form's page knew of."""
    return int(text) if (text := field(form, name)).isdecimal() and len(text) < 16 else 0


def number(text: str, least: float, most: float, what: str) -> float:
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise DeskError(f"{what} must be a number from {least:g} to {most:g}.")
    return value


def comment_in(form: Form) -> str:
    if len(comment := field(form, "comment")) > _LONGEST_COMMENT:
        raise DeskError(f"A comment may have {_LONGEST_COMMENT:,} characters.")
    return comment


def item_in(form: Form, suffix: str, most: float) -> tuple[str, float]:
    """The criterion and the points of an item that a marker has typed."""
    criterion = " ".join(field(form, f"criterion-{suffix}").split())
    if not 0 < len(criterion) <= _LONGEST_CRITERION:
        raise DeskError(f"Say what the item is for, in at most {_LONGEST_CRITERION} characters.")
    return criterion, number(field(form, f"weight-{suffix}"), -most, most, "An item's points")


def mark_in(form: Form, rubric: Rubric, most: float) -> Mark:
    """Points that were typed over the rubric's sum count, and the difference is kept beside the items."""
    items = tuple(_applied(form, item.id, at) for at, item in enumerate(rubric, 1) if f"worth-{item.id}" in form)
    if len(items) != sum(name.startswith("worth-") for name in form):
        raise DeskError("The rubric has changed since the page was opened. Nothing was stored.")
    earned, typed = sum(each.earned for each in items), field(form, "points")
    adjustment = number(field(form, "adjustment") or "0", -1e6, 1e6, "The points beside the rubric")
    if any(each.earned for each in items):
        if typed not in ("", field(form, "shown")):
            adjustment = round(number(typed, 0, most, "The points") - earned, 4)
        return Mark(round(min(max(earned + adjustment, 0), most), 4), items, adjustment)
    if items and typed and typed == field(form, "shown"):
        # Without the page's script, the points are still those of the items that were cleared.
        typed = f"{min(max(adjustment, 0), most):g}"
    points = number(typed, 0, most, "The points")
    # Points that were only typed say nothing of the items.
    return Mark(points, () if points else items)


def _applied(form: Form, item: int, position: int) -> Applied:
    worth = number(field(form, f"worth-{item}"), -1e6, 1e6, "An item's weight")
    earned = number(field(form, f"item-{item}") or "0", min(worth, 0), max(worth, 0), f"The points of item {position}")
    return Applied(item, worth, earned)
