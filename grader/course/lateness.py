"""What lateness costs, where a platform says how late a submission is."""

import math
from datetime import timedelta

from pydantic import Field

from grader.course.settings import Settings


class Lateness(Settings):
    percent_a_day: float = Field(gt=0, le=100)
    """Of the points earned, for each day begun."""
    most_percent: float = Field(default=100, gt=0, le=100)
    grace_minutes: float = Field(default=0, ge=0, allow_inf_nan=False)

    def percent(self, late_by: timedelta) -> float:
        if late_by <= timedelta(minutes=self.grace_minutes):
            return 0
        return min(self.percent_a_day * math.ceil(late_by / timedelta(days=1)), self.most_percent)
