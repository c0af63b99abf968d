"""When an assignment is due, and what lateness costs."""

import math
from datetime import datetime, timedelta

from pydantic import Field

from grader.course.settings import Fields, Settings
from grader.course.times import NoZone, TimeError, read_time
from grader.course.zones import zone_named


class Lateness(Settings):
    percent_a_day: float = Field(gt=0, le=100)
    """Of the points earned, for each day begun."""
    most_percent: float = Field(default=100, gt=0, le=100)
    grace_minutes: float = Field(default=0, ge=0, le=1e6, allow_inf_nan=False)
    days_if_marked_late: int = Field(default=0, ge=0, le=1000)
    """How late work counts as where Canvas marks it late and nothing gives its time."""
    due: str | None = None
    timezone: str | None = None
    """These two may stand here in place of the top level."""

    def percent(self, late_by: timedelta) -> float:
        if late_by <= timedelta(minutes=self.grace_minutes):
            return 0
        return min(self.percent_a_day * math.ceil(late_by / timedelta(days=1)), self.most_percent)


def due_time(fields: Fields, due: str | None, zone_name: str | None, late: Lateness | None) -> datetime | None:
    """In the course's time zone, in which a roster's times are read too. Raises AssignmentError."""
    due_field, due = _given_once(fields, "due", due, late.due if late else None)
    zone_field, zone_name = _given_once(fields, "timezone", zone_name, late.timezone if late else None)
    zone = zone_named(zone_name) if zone_name else None
    if zone_name and not zone:
        problem = f"`{zone_name}` is not the name of one time zone. Write it as Europe/Berlin, UTC or +08:00"
        raise fields.error(zone_field, problem)
    if not due:
        return None
    try:
        instant = read_time(due, zone).last
    except NoZone as error:
        advice = f"Add one, as in `{due} Europe/Berlin`, or a field such as `timezone: America/New_York`"
        raise fields.error(due_field, f"{error}. {advice}") from None
    except TimeError as error:
        raise fields.error(due_field, str(error)) from None
    return instant.astimezone(zone) if zone else instant


def _given_once(fields: Fields, name: str, at_the_top: str | None, in_late: str | None) -> tuple[str, str | None]:
    if at_the_top and in_late and at_the_top != in_late:
        raise fields.error(f"late.{name}", f"it differs from `{name}` at the top level. Keep one of the two")
    return (name, at_the_top) if at_the_top else (f"late.{name}", in_late)
