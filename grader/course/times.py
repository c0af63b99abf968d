"""Dates and times, as people type them and spreadsheets save them. What may mean two instants is refused."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Any, Literal

from grader.course.zones import is_seasonal, zone_named
from grader.immutable import immutable

Order = Literal["DMY", "MDY"]

_LONGEST = 100
_EXAMPLE = "Write it as year-month-day and a time of day"
_CLOCK = r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?)(?!\d)(?:[T ,]+{_CLOCK}$)?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
# An offset follows a time of day, or the `-05` of a date would be one.
_OFFSET = re.compile(r"(?i)(.*\d:\d\d(?:[.,]\d+)?(?: ?[ap]m)?) ?(Z|(?:UTC|GMT)?[-+−]\d\d?(?::?\d\d)?)")
_NO_SUCH_HOUR = re.compile(r"(?i)(?<![\d:.])(?:0?0(?:[:.]\d\d)+ ?p|(?:1[3-9]|2\d)(?:[:.]\d\d)* ?a)\.?m\b")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# With two figures for its year, a date that would be older than this more likely has its year first.
_EARLIEST_SHORT_YEAR = 20
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_A_RECENT_YEAR = 2025
# Trying all that the library knows takes seconds, and finds months in more mistyped words.
_LANGUAGES = "en de fr es it nl pt ca pl cs sv da nb fi hu ro el tr ru uk he ar id vi zh zh-Hant ja ko"
_UNIX = re.compile(r"(\d{10})(?:\d{3})?")


class TimeError(Exception):
    """The message starts with the text at fault, and gives the cause and the fix."""


class NoZone(TimeError):
    pass


@immutable
class Span:
    """The first and the last instant that a text may mean. They differ for a date with no time of day, and in the
    hour that comes twice when daylight saving ends."""

    first: datetime
    last: datetime
    is_day: bool = False


def read_time(text: str, zone: tzinfo | None, order: Order | None = None) -> Span:
    """`zone` serves where the text names none, and `order` where its day and month could be swapped."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if len(text) > _LONGEST:
        raise TimeError(f"`{text[:20]}…` is too long for a date. {_EXAMPLE}")
    if unix := _UNIX.fullmatch(text):
        instant = datetime.fromtimestamp(int(unix[1]), timezone.utc)
        return Span(instant, instant)
    rest, name = _without_zone(text, zone)
    try:
        local = _local(rest, order)
    except (ValueError, OverflowError):
        local = None
    if local is None or not 1970 < local.year < 9000:
        raise TimeError(
            f"`{text}` is not a whole date, or its time zone is not clear. {_EXAMPLE}, with any zone by its "
            "full name, as in America/Chicago"
        )
    weekday = _WEEKDAYS[local.weekday()]
    words = set(re.findall(r"\w+", rest.casefold()))
    if any(words & {other, other[:3]} for other in _WEEKDAYS if other != weekday):
        raise TimeError(f"`{text}` names the wrong weekday: that date is a {weekday.title()}")
    is_the_courses = name in _abbreviations(zone)
    if not (zone := zone_named(name) if name and not is_the_courses else zone):
        raise NoZone(f"`{text}` has no time zone")
    span = _in_zone(text, local, zone)
    if (is_the_courses or is_seasonal(name)) and not span.is_day:
        fitting = [each for each in (span.first, span.last) if each.tzname() == name.upper()]
        if not fitting:
            raise TimeError(
                f"`{text}` says {name}, but on that day {zone} is on {span.first.tzname()}. "
                "Give the zone's full name, or an offset from UTC"
            )
        return Span(fitting[0], fitting[-1])
    return span


def has_zone(text: str) -> bool:
    return bool(_UNIX.fullmatch(text) or _without_zone(text, None)[1])


def order_shown_by(text: str) -> Order | None:
    """Whether a date in figures must have its day first, or its month."""
    if not (found := _YEAR_LAST.search(text)):
        return None
    return "DMY" if int(found[1]) > 12 else "MDY" if int(found[3]) > 12 else None


def between(start: datetime, end: datetime) -> timedelta:
    """The time that passes. Python's own subtraction goes by the clock where both are in one zone."""
    return end.astimezone(timezone.utc) - start.astimezone(timezone.utc)


def shown(instant: datetime) -> str:
    """For people, and `read_time` reads it back."""
    name = instant.tzname() or ""
    clock = f"{instant:%Y-%m-%d %H:%M}" + f":{instant:%S}" * bool(instant.second)
    return f"{clock} {name if name[:1].isalpha() else 'UTC' + name}"


def _abbreviations(zone: tzinfo | None) -> set[str]:
    """One that names several zones, as CST does, is clear where it is the course's own."""
    seasons = (datetime(_A_RECENT_YEAR, month, 1, tzinfo=zone) for month in (1, 7))
    return {name for each in seasons if (name := each.tzname()) and name.isalpha() and name not in ("UTC", "GMT")}


def _without_zone(text: str, zone: tzinfo | None) -> tuple[str, str]:
    if found := _OFFSET.fullmatch(text):
        rest, name = found.groups()
        return (rest, name) if zone_named(name) else (text, "")
    # The longest name comes first, so that `New York time` is not cut short.
    for gap in list(re.finditer(r",? [(\[]?|[(\[]", text))[-3:]:
        name = text[gap.end() :].rstrip(")]")
        if name in _abbreviations(zone) or (not name[:1].isdecimal() and zone_named(name)):
            rest = text[: gap.start()]
            # An offset before the zone's name is the more exact of the two.
            return _without_zone(rest, zone) if _OFFSET.fullmatch(rest) else (rest, name)
    for word in re.finditer(r" ([A-Z]{2,4}|\w+/[\w/]+)(?=,? )", text):
        if zone_named(word[1]):
            return text[: word.start()] + text[word.end() :], word[1]
    return text, ""


def _local(text: str, order: Order | None) -> datetime | date | None:
    """What the clock and the calendar show. Raises ValueError too."""
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SERIAL_ZERO + timedelta(seconds=round(days * 86400))
        return moment.date() if days.is_integer() else moment
    if re.search(r"(?i)\bmidnight\b", text):
        raise TimeError(f"`{text}` may be the start of that day or its end. Write 00:00 or 23:59")
    if _NO_SUCH_HOUR.search(text):
        return None
    if end := re.fullmatch(r"(.*?)[T ,]+24:00(?::00)?", text):
        day = _local(end[1], order)
        return day and datetime.combine(day, time()) + timedelta(days=1)
    if found := _YEAR_FIRST.match(text):
        day = date(*map(int, found.groups()[:3]))
        if found.end() == len(text):
            hour, minute, second = (int(each or 0) for each in found.groups()[3:])
            return datetime.combine(day, time(hour, minute, second)) if found[4] else day
        return _by_the_library(text, "YMD")
    if found := _YEAR_LAST.search(text):
        if int(found[4]) < _EARLIEST_SHORT_YEAR:
            raise TimeError(f"`{text}` is ambiguous: the year may come first, or last. Write it in four figures")
        # No locale puts the month first between dots.
        order = order_shown_by(text) or ("DMY" if found[2] == "." or int(found[1]) == int(found[3]) else order)
        if not order:
            raise TimeError(
                f"`{text}` is ambiguous: the day may come first, or the month. "
                "Write it as year-month-day, or with the month's name"
            )
        return _by_the_library(text, order)
    readings = {_by_the_library(text, each) for each in ("DMY", "MDY")}
    return readings.pop() if len(readings) == 1 else None


def _by_the_library(text: str, order: str) -> datetime | date | None:
    from dateparser.date import DateDataParser

    # Nothing may be filled in from today's date, or the marks would depend on the day of grading.
    settings: Any = {
        "DATE_ORDER": order,
        "STRICT_PARSING": True,
        "PARSERS": ["absolute-time"],
        "RETURN_TIME_AS_PERIOD": True,
    }
    found = DateDataParser(_LANGUAGES.split(), settings=settings).get_date_data(text)
    moment: datetime | None = found.date_obj
    # A zone that is still in the text is an abbreviation, for which the library takes one of several meanings.
    if moment is None or moment.tzinfo:
        return None
    return moment if found.period == "time" else moment.date()


def _in_zone(text: str, local: datetime | date, zone: tzinfo) -> Span:
    if not isinstance(local, datetime):
        return Span(
            datetime.combine(local, time(), zone), datetime.combine(local, time(23, 59, 59, fold=1), zone), True
        )
    first, last = (local.replace(tzinfo=zone, fold=fold, microsecond=0) for fold in (0, 1))
    if between(first, last) < timedelta():
        raise TimeError(f"`{text}` does not exist in {zone}, since the clocks skip that hour. Give another time")
    return Span(first, last)
