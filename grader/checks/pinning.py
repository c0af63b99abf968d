"""What a class's first timing fixes for all that follow: the model of device, and the references' efficiencies.

It is kept and sent as text. The first line names the device. A second is there once the task's scale is set.
"""

import json

from grader.immutable import immutable
from grader.report import Result


@immutable
class References:
    """Their efficiencies on the grading device. One that the task does not have, or that failed, has none."""

    tuned: float | None = None
    plain: float | None = None
    fault: str = ""
    """For the instructor: why one that the scale needs was not timed."""


def pin_of(speed: Result) -> str:
    """Nothing unless the result was scored on a whole scale."""
    found = speed.measurements
    if found.get("floor") is None:
        return ""
    return f"{found['device']}\n{json.dumps([found.get('tuned_efficiency'), found.get('plain_efficiency')])}"


def read_pin(pinned: str) -> tuple[str, References | None]:
    device, _, efficiencies = pinned.partition("\n")
    return device, References(*json.loads(efficiencies)) if efficiencies else None
