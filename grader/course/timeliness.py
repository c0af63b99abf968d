"""The one rule for late work, for a class's download and for Gradescope's container alike."""

import math
from datetime import datetime, timedelta, timezone

from grader.course.lateness import Lateness
from grader.course.times import Span, TimeError, between, read_time, shown
from grader.report import Timeliness
from grader.submissions.model import Upload

_NOTHING = "so nothing is deducted"


def timeliness_of(upload: Upload, due: datetime, late: Lateness | None) -> Timeliness:
    """What is not known counts in the student's favour."""
    extended = _span(upload.extended_to, due)
    own = extended.last if extended and between(due, extended.last) > timedelta() else due
    is_extended = own is not due
    own = own.astimezone(due.tzinfo)
    deadline = f"{'The deadline was extended to' if is_extended else 'It was due at'} {shown(own)}."
    if submitted := _span(upload.submitted, due):
        said, late_by = _by_its_time(submitted, own)
    else:
        # Canvas marks work by a deadline of its own, which need not know of the extension.
        said, late_by = _by_its_mark(None if upload.late and is_extended else upload.late, late)
    percent = late.percent(late_by) if late and late_by else 0
    if percent:
        said += f", which costs {percent:g}% of the points earned"
    elif late_by and late:
        said += ", which is within the grace period"
    seconds = None if late_by is None else late_by.total_seconds()
    return Timeliness(f"{deadline} {said}.", seconds, percent, own.isoformat())


def _span(text: str, due: datetime) -> Span | None:
    try:
        return read_time(text, due.tzinfo) if text else None
    except TimeError:
        return None


def _by_its_time(submitted: Span, due: datetime) -> tuple[str, timedelta | None]:
    late_by = between(due, submitted.first)
    when = (
        f"on {submitted.first:%Y-%m-%d}" if submitted.is_day else f"at {shown(submitted.first.astimezone(due.tzinfo))}"
    )
    if late_by > timedelta():
        return f"It was handed in {when}, {'at least ' * submitted.is_day}{_in_words(late_by)} late", late_by
    if between(due, submitted.last) > timedelta():
        return f"It was handed in {when}. Whether that was in time is unknown, {_NOTHING}", None
    return f"It was handed in {when}, on time", timedelta()


def _by_its_mark(is_marked_late: bool | None, late: Lateness | None) -> tuple[str, timedelta | None]:
    if is_marked_late is None:
        return f"When it was handed in is unknown, {_NOTHING}", None
    if not is_marked_late:
        return f"When it was handed in is unknown, but Canvas does not mark it late, {_NOTHING}", timedelta()
    if late and late.days_if_marked_late:
        late_by = timedelta(days=late.days_if_marked_late)
        return f"Canvas marks it late without saying by how much. That counts as {_in_words(late_by)}", late_by
    return f"Canvas marks it late, but by how much is unknown, {_NOTHING}", None


def _in_words(span: timedelta) -> str:
    if span < timedelta(minutes=1):
        counts = {"second": span.seconds}
    else:
        # Rounding down would show a whole day where a second day has begun.
        hours, minutes = divmod(math.ceil(span / timedelta(minutes=1)), 60)
        counts = {"day": hours // 24, "hour": hours % 24, "minute": minutes}
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for unit, count in counts.items() if count)


def has_passed(due: str) -> bool:
    """`due` is a report's own deadline."""
    return datetime.fromisoformat(due) < datetime.now(timezone.utc)
