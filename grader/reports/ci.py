"""What a CI service or PrairieLearn reads: JUnit XML, a Markdown summary, and an external grader's result."""

import json
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from grader.report import PartReport, Report
from grader.reports.automatic import unread_as_missing, without_manual_points
from grader.reports.gradebook import hours_late
from grader.reports.wording import speed_label

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_OUTCOMES = {"review": "skipped", "unchecked": "skipped", "error": "error"}
_LATENESS = ("raw score", "hours late", "penalty")
_PRAIRIELEARN_BYTES = 1_000_000


def junit_xml(reports: Sequence[Report]) -> str:
    root = ElementTree.Element("testsuites", name=reports[0].assignment)
    for report in reports:
        suite = ElementTree.SubElement(root, "testsuite", name=report.submission, tests=str(len(report.parts)))
        if report.timeliness:
            properties = ElementTree.SubElement(suite, "properties")
            for name, value in zip(_LATENESS, _lateness(report), strict=True):
                ElementTree.SubElement(properties, "property", name=name.replace(" ", "_"), value=value)
            ElementTree.SubElement(properties, "property", name="score", value=f"{report.score:g}")
        for part in report.parts:
            case = ElementTree.SubElement(suite, "testcase", classname=report.submission, name=part.id)
            if part.verdict != "correct":
                outcome = ElementTree.SubElement(case, _OUTCOMES.get(part.verdict, "failure"), message=_points(part))
                outcome.text = part.result.message
        for counted, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(counted, str(len(suite.findall(f"*/{tag}"))))
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("?", ElementTree.tostring(root, "unicode"))


def _points(part: PartReport) -> str:
    return f"{speed_label(part) or part.verdict}: {part.points:g} of {part.max_points:g}"


def _lateness(report: Report) -> list[str]:
    own = report.timeliness
    return [f"{report.raw_score:g}", hours_late(own), f"{report.penalty:g}"] if own else []


def _as_text(text: str) -> str:
    return re.sub(r"([^\w\s,.-]|_)", lambda match: f"&#{ord(match[1])};", " ".join(text.split()))


def markdown_summary(reports: Sequence[Report]) -> str:
    first = reports[0]
    lines = [f"## {_as_text(first.title)}", ""]
    numbers = [*_LATENESS * bool(first.timeliness), f"score, of {first.max_score:g}", "points to review"]
    lines += [f"| submission | {' | '.join(numbers)} | needs a person |", f"|---|{'--:|' * len(numbers)}---|"]
    for report in reports:
        waiting = ", ".join(part.id for part in report.parts if part.needs_a_person)
        cells = [*_lateness(report), f"{report.score:g}", f"{report.awaiting_review:g}"]
        lines.append(f"| {_as_text(report.submission)} | {' | '.join(cells)} | {_as_text(waiting)} |")
    if len(reports) == 1 and (lost := [part for part in first.parts if part.verdict != "correct"]):
        lines += ["", "| part | result | feedback |", "|---|---|---|"]
        lines += [
            f"| {_as_text(part.id)} | {_points(part)} | {_as_text(part.result.message[:1000])} |" for part in lost
        ]
    return "\n".join(lines) + "\n"


def prairielearn_json(report: Report) -> str:
    """PrairieLearn shows all of this at once, so only `visible` parts get their points and feedback.

    The score is the one that it records, and must count every part. The assessment decides when that is shown.
    """
    needs_a_person = {part.id: part.verdict for part in report.parts if part.needs_a_person}
    report = unread_as_missing(without_manual_points(report))
    # A character may take twelve bytes, and each part has two texts.
    room = _PRAIRIELEARN_BYTES // 30 // (len(report.parts) + 1)
    warnings = ["\n".join(report.warnings)[:room]] if report.warnings else []
    if reasons := _why_not_gradable(report):
        # It uses up no attempt, so it must say nothing of what is right.
        errors = [*(reason[:room] for reason in reasons), *warnings]
        return json.dumps({"gradable": False, "score": 0, "format_errors": errors}) + "\n"
    automatic = [part for part in report.parts if part.kind != "text"]
    shown = [part for part in automatic if part.visibility == "visible"]
    lines = [f"{report.score:g} of {report.max_score:g} points."] if shown == automatic else []
    if report.timeliness and report.timeliness.percent:
        lines.append(report.timeliness.note)
    for words, parts in (
        ("Points and feedback are withheld for", [part for part in automatic if part.visibility != "visible"]),
        ("No answer was found for", [part for part in report.parts if part.verdict == "missing"]),
        ("These could not be read", [part for part in report.parts if part.verdict == "unreadable"]),
        ("Counted as 0 until a person decides", [part for part in shown if part.verdict == "review"]),
        ("Marked by hand, apart from this score", [part for part in report.parts if part.kind == "text"]),
    ):
        if parts:
            lines.append(f"{words}: {', '.join(part.id for part in parts)}.")
    tests = [
        {
            "name": part.id,
            "points": part.points,
            "max_points": part.max_points,
            "message": part.result.message[:room],
            "output": part.result.read_as[:room],
        }
        for part in shown
    ]
    result = {
        "gradable": True,
        "score": round(min(report.score / report.max_score, 1) if report.max_score else 0, 6),
        "message": "\n".join([*lines, *warnings]),
        "tests": tests,
        # PrairieLearn stores a field that it does not know, and does not show it.
        "needs_a_person": needs_a_person,
    }
    return json.dumps(result) + "\n"


def _why_not_gradable(report: Report) -> list[str]:
    """A score would be false where the grader or its machine has failed, and empty where nothing could be read."""
    if any(part.verdict == "error" or (part.kind == "code" and part.result.alert) for part in report.parts):
        return ["The grader could not judge this submission, and it has cost you no attempt. Tell your instructor."]
    if any(part.verdict not in ("missing", "unreadable") for part in report.parts):
        return []
    # A damaged file is named once, in the warnings, and not for each part that it may hold.
    unreadable = [part for part in report.parts if part.verdict == "unreadable" and not part.is_in_unread_file]
    return [f"{part.id}: {part.result.message}" for part in unreadable] or ["No answer was found."]
