"""`results.json`, in Gradescope's format."""

import json
from typing import Any

from grader.limits import Limits
from grader.report import PartReport, Report

FORMAT_VERSION = 1


def results_json(report: Report, limits: Limits) -> str:
    room = limits.output_bytes
    while True:
        text = json.dumps(_results(report, room), ensure_ascii=False, indent=1, allow_nan=False) + "\n"
        if len(text.encode("utf-8", "replace")) <= limits.results_bytes or not room:
            return text
        room //= 2


def _cut(text: str, room: int) -> str:
    data = text.encode("utf-8", "replace")
    return (
        text
        if len(data) <= room
        else data[:room].decode("utf-8", "ignore") + "\n[Cut off at the limit on output.]"
    )


def _results(report: Report, room: int) -> dict[str, Any]:
    summary = f"{report.score:g} of {report.max_score:g} points."
    if report.awaiting_review:
        summary += f" Up to {report.awaiting_review:g} more await review."
    efficiencies = {
        part.id: part.result.measurements.get("efficiency")
        for part in report.parts
        if part.verdict != "review"
    }
    return {
        "score": report.score,
        "output": _cut("\n".join([summary, *report.warnings]), room),
        # Gradescope's default format would render students' text as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {
            "format_version": FORMAT_VERSION,
            "assignment": report.assignment,
            "submission": report.submission,
        },
        "tests": [_test(part, room) for part in report.parts],
        "leaderboard": [
            {"name": f"{part} efficiency", "value": value}
            for part, value in efficiencies.items()
            if value is not None
        ],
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
        "extra_data": {
            "part": part.id,
            "verdict": part.verdict,
            **({"mistake": result.mistake} if result.mistake else {}),
            **result.measurements,
        },
    }
