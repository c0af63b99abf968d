"""`results.json`, in Gradescope's format."""

import json
import math
from collections.abc import Mapping
from typing import Any

from grader.limits import Limits
from grader.report import PartReport, Report

FORMAT_VERSION = 1

_CUT_OFF = "\n[Cut off at the limit on output.]"


def results_json(report: Report, limits: Limits, *, said: str = "", own: Mapping[str, Any] | None = None) -> str:
    """Students see what is `said` at once. A platform's `own` fields are added, also inside `extra_data`."""
    room = limits.output_bytes
    while True:
        results = _results(report, room, said)
        for name, value in (own or {}).items():
            results[name] = results[name] | value if name == "extra_data" else value
        text = json.dumps(results, ensure_ascii=False, indent=1, allow_nan=False) + "\n"
        if len(text.encode("utf-8", "replace")) <= limits.results_bytes or not room:
            return text
        room //= 2


def _cut(text: str, room: int) -> str:
    data = text.encode("utf-8", "replace")
    if len(data) <= room:
        return text
    return data[: max(room - len(_CUT_OFF), 0)].decode("utf-8", "ignore") + _CUT_OFF


def _measurements(part: PartReport) -> dict[str, float | str | None]:
    """Gradescope scores 0 for a file with a NaN in it."""
    return {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in part.result.measurements.items()
    }


def _results(report: Report, room: int, said: str) -> dict[str, Any]:
    summary = f"{report.score:g} of {report.max_score:g} points."
    if report.penalty:
        summary += f" That is {report.raw_score:g} earned, less {report.penalty:g} for lateness."
    if report.awaiting_review:
        summary += f" Up to {report.awaiting_review:g} more await review."
    if any(part.visibility != "visible" for part in report.parts):
        # A score that comes at once would answer a choice question.
        summary = "Your submission was received. Scores and feedback are shown when your instructor releases them."
    if report.timeliness:
        summary += f"\n{report.timeliness.note}"
    efficiencies = {part.id: _measurements(part).get("efficiency") for part in report.parts if part.verdict != "review"}
    return {
        "score": report.score,
        "output": _cut("\n".join([summary, *report.warnings, said]).strip(), room),
        # Gradescope's default format would render students' text as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {
            "needs_a_person": {part.id: part.verdict for part in report.parts if part.needs_a_person},
            "format_version": FORMAT_VERSION,
            "assignment": report.assignment,
            "title": report.title,
            "submission": report.submission,
            **_lateness(report),
            **({"variant": vars(report.variant)} if report.variant else {}),
        },
        "tests": [_test(part, room) for part in report.parts],
        "leaderboard": [
            {"name": f"{part} efficiency", "value": value} for part, value in efficiencies.items() if value is not None
        ],
    }


def _lateness(report: Report) -> dict[str, Any]:
    if not (own := report.timeliness):
        return {}
    return {
        "raw_score": report.raw_score,
        "penalty": report.penalty,
        "penalty_percent": own.percent,
        "seconds_late": own.late_seconds,
        "due": own.due,
    }


def _test(part: PartReport, room: int) -> dict[str, Any]:
    result = part.result
    lines = [result.message]
    lines += [f"Read as: {result.read_as}"] * bool(result.read_as)
    lines += [f"Set aside: {' … '.join(result.ignored)}"] * bool(result.ignored)
    return {
        "name": f"{part.id}: {part.title}" + " (bonus)" * part.bonus,
        "score": part.points,
        "max_score": part.max_points,
        "status": "passed" if part.verdict == "correct" else "failed",
        "output": _cut("\n\n".join(lines), room),
        "output_format": "text",
        "tags": [part.verdict],
        "visibility": part.visibility,
        "extra_data": {
            "part": part.id,
            "verdict": part.verdict,
            **({"mistake": result.mistake} if result.mistake else {}),
            **({"other_key": result.other_key} if result.other_key else {}),
            **_measurements(part),
        },
    }
