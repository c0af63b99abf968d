"""When each student handed in, and their extension, from a roster's columns or Moodle's worksheet."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Literal

from grader.course.times import Order, Span, TimeError, between, has_zone, order_shown_by, read_time
from grader.course.zones import zone_named
from grader.immutable import immutable
from grader.platforms.rosters import Roster, plain_title
from grader.platforms.sheet import SheetError, cell, folded

_SUBMITTED = re.compile(
    r"(?:date|time)?(?:submitted|handedin|turnedin)(?:at|on|time|date)?|submission(?:date|time|stamp)+|timestamp"
    r"|lastmodifiedsubmission|提交时间|提交時間"
)
_EXTENSION = re.compile(
    r"(?:days|hours)?(?:extensions?|extended|extra(?=days|hours))(?:due|deadline)?(?:in)?(?:days?|hours?|date|until|to)?"
    r"|(?:new|own)?(?:due(?:date|at)?|deadline)|延期"
)
_MAY_BE_MEANT = re.compile(r"exten[ds]|submitted|deadline|latedays")
_NOTHING = {"", "-", "–", "—", "no", "none", "n/a", "na", "false"}
_UNITS = {
    timedelta(weeks=1): "w wk wks week weeks 周",
    timedelta(days=1): "d day days 天",
    timedelta(hours=1): "h hr hrs hour hours 小时",
    timedelta(minutes=1): "min mins minute minutes 分钟",
}
_NUMBER = r"\d{1,4}(?:[.,]\d+)?(?:e[-+]0[0-2])?"
_AMOUNT = re.compile(rf"({_NUMBER}) ?([^\W\d_]+)[ ,]*(?:and )?")
_LONGEST_EXTENSION = timedelta(days=366)


@immutable
class _Column:
    at: int
    role: Literal["submitted", "extension", "status"]
    """Moodle tells of an extension at the end of a student's status."""
    zone: tzinfo | None = None
    unit: timedelta | None = None
    """Of a bare number, where the title gives one."""


@immutable
class Times:
    submitted: Span | None
    extended_to: datetime | None


def times_in(file: Path, roster: Roster, due: datetime, names: Sequence[str]) -> tuple[list[Times], list[str]]:
    """For each row, and what the instructor should check. `names` are the assignment's. Raises SheetError."""
    columns, notes = _columns(roster, names)
    submitted: list[list[Span]] = [[] for _ in roster.rows]
    dates: list[list[datetime]] = [[] for _ in roster.rows]
    amounts = [(timedelta(), timedelta()) for _ in roster.rows]
    for column in columns:
        title = roster.sheet.titles[column.at].strip()
        texts = [_text(row, column) for row in roster.rows]
        # One date that can be read in only one way settles its column.
        orders: set[Order] = {order for text in texts if (order := order_shown_by(text))}
        takes_the_courses_zone = False
        order = next(iter(orders)) if len(orders) == 1 else None
        for row, text in enumerate(texts):
            if folded(text) in _NOTHING:
                continue
            try:
                if column.role == "extension" and (amount := _amount(text, column.unit)):
                    amounts[row] = (amounts[row][0] + amount[0], amounts[row][1] + amount[1])
                    continue
                takes_the_courses_zone |= not (column.zone or has_zone(text))
                if column.role == "submitted":
                    submitted[row].append(read_time(text, column.zone or due.tzinfo, order))
                else:
                    dates[row].append(read_time(text, column.zone or due.tzinfo, order).last)
            except TimeError as error:
                other = ". An extension may also be a length, such as `2 days`" * (column.role == "extension")
                line = next(at for at, each in enumerate(roster.sheet.rows, 1) if each is roster.rows[row])
                raise SheetError(f"{file}, row {line}, column `{title}`: {error}{other}.") from None
        if takes_the_courses_zone and isinstance(due.tzinfo, timezone):
            # A deadline in UTC or AoE does not say where the course is.
            notes.append(f"The times in `{title}` were taken for {due.tzname()}. If they are local, set `timezone`.")
        if not column.unit and any(re.fullmatch(rf"\+?{_NUMBER}", text) and text.strip("+0.,") for text in texts):
            notes.append(f"The bare numbers in `{title}` were taken for days. For hours, call it `extension hours`.")
    for own, (days, hours) in zip(dates, amounts, strict=True):
        if days or hours:
            # Days keep the time of day when the clocks change, and hours do not.
            own.append(((due + days).astimezone(timezone.utc) + hours).astimezone(due.tzinfo))
    return [Times(last_of(spans), latest(own)) for spans, own in zip(submitted, dates, strict=True)], notes


def last_of(spans: Sequence[Span]) -> Span | None:
    return max(spans, key=lambda span: span.first.timestamp(), default=None)


def latest(instants: Sequence[datetime]) -> datetime | None:
    return max(instants, key=datetime.timestamp, default=None)


def is_far_from(due: datetime, instant: datetime) -> bool:
    return abs(between(due, instant)) > _LONGEST_EXTENSION


def has_extensions(roster: Roster, names: Sequence[str]) -> bool:
    columns = [each for each in _columns(roster, names)[0] if each.role == "extension"]
    return any(folded(cell(row, each.at)) not in _NOTHING for each in columns for row in roster.rows)


def _columns(roster: Roster, names: Sequence[str]) -> tuple[list[_Column], list[str]]:
    titles = roster.sheet.titles
    found = {at: column for at, title in enumerate(titles) if (column := _column(at, title, names))}
    if any("moodle" in each.ids for each in roster.students):
        found = {each.at: each for each in _moodles_columns(roster)} | found
    unused = [
        f"`{title.strip()}`"
        for at, title in enumerate(titles)
        if at not in found and _MAY_BE_MEANT.search(plain_title(title))
    ]
    advice = "Times are taken from `submitted` and `extension`, alone or with this assignment's name."
    return list(found.values()), [f"Not used: {', '.join(unused)}. {advice}"] * bool(unused)


def _column(at: int, title: str, names: Sequence[str]) -> _Column | None:
    """One roster may serve a whole term, with columns such as `hw2 extension`."""
    zone = None
    if (named := re.fullmatch(r"(.+?)(?: ?\((.+)\)|[ _](utc|gmt))", folded(title))) and (
        zone := zone_named(named[2] or named[3])
    ):
        title = named[1]
    whole = plain_title(title)
    for own in (whole, *(whole.replace(plain_title(name), "", 1) for name in names)):
        if _SUBMITTED.fullmatch(own):
            return _Column(at, "submitted", zone)
        if _EXTENSION.fullmatch(own):
            unit = timedelta(hours=1) if "hour" in own else timedelta(days=1) if "day" in own else None
            return _Column(at, "extension", zone, unit)
    return None


def _moodles_columns(roster: Roster) -> Iterator[_Column]:
    """In any language, the submission's time and the grade's have one title up to a bracket, and come in that order."""
    titles = roster.sheet.titles
    stems = [found[1] if (found := re.fullmatch(r"(.+?)[(（].+[)）]", folded(each))) else None for each in titles]
    submitted = next((at for at, stem in enumerate(stems) if stem and stems.count(stem) == 2), None)
    if submitted is not None:
        yield _Column(submitted, "submitted")
    for at in range(len(titles) if submitted is None else submitted):
        if at not in roster.columns and any(_granted(cell(row, at)) for row in roster.rows):
            yield _Column(at, "status")


def _granted(status: str) -> str:
    found = re.fullmatch(r".* - [^\d:：]+[:：] ?(.*\d{4}.*)", status)
    return found[1] if found else ""


def _text(row: Sequence[str], column: _Column) -> str:
    text = unicodedata.normalize("NFKC", cell(row, column.at))
    return _granted(text) if column.role == "status" else text


def _amount(text: str, unit: timedelta | None) -> tuple[timedelta, timedelta] | None:
    """What is given in days or weeks, and what in hours or minutes. None if the text is no length of time."""
    own = folded(text).removeprefix("+").strip()
    amounts: list[tuple[str, timedelta | None]] = [(own, unit or timedelta(days=1))]
    if not re.fullmatch(_NUMBER, own):
        if _AMOUNT.sub("", own):
            return None
        amounts = [
            (number, next((each for each, words in _UNITS.items() if word in words.split()), None))
            for number, word in _AMOUNT.findall(own)
        ]
    days = hours = timedelta()
    for number, size in amounts:
        if size is None:
            return None
        length = float(number.replace(",", ".")) * size
        days, hours = (days + length, hours) if size.days else (days, hours + length)
    if days + hours > _LONGEST_EXTENSION:
        raise TimeError(f"`{text}` is more than a year")
    return (days, hours) if amounts else None
