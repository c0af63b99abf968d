"""What a CI service or PrairieLearn reads: JUnit XML, a Markdown summary, and an external grader's result."""

import json
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from grader.report import PartReport, Report

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_OUTCOMES = {"review": "skipped", "error": "error"}
_PRAIRIELEARN_BYTES = 1_000_000


def junit_xml(reports: Sequence[Report]) -> str:
    root = ElementTree.Element("testsuites", name=reports[0].assignment)
    for report in reports:
        suite = ElementTree.SubElement(root, "testsuite", name=report.submission, tests=str(len(report.parts)))
        for part in report.parts:
            case = ElementTree.SubElement(suite, "testcase", classname=report.submission, name=part.id)
            if part.verdict != "correct":
                outcome = ElementTree.SubElement(case, _OUTCOMES.get(part.verdict, "failure"), message=_points(part))
                outcome.text = part.result.message
        for counted, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(counted, str(len(suite.findall(f"*/{tag}"))))
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("?", ElementTree.tostring(root, "unicode"))


def _points(part: PartReport) -> str:
    return f"{part.verdict}: {part.points:g} of {part.max_points:g}"


def _as_text(text: str) -> str:
    return re.sub(r"([^\w\s,.-]|_)", lambda match: f"&#{ord(match[1])};", " ".join(text.split()))


def markdown_summary(reports: Sequence[Report]) -> str:
    first = reports[0]
    lines = [f"## {_as_text(first.title)}", ""]
    lines += [
        f"| submission | score, of {first.max_score:g} | points to review | needs a person |",
        "|---|--:|--:|---|",
    ]
    for report in reports:
        waiting = ", ".join(part.id for part in report.parts if part.needs_a_person)
        lines.append(
            f"| {_as_text(report.submission)} | {report.score:g} | {report.awaiting_review:g} | {_as_text(waiting)} |"
        )
    if len(reports) == 1 and (lost := [part for part in first.parts if part.verdict != "correct"]):
        lines += ["", "| part | result | feedback |", "|---|---|---|"]
        lines += [
            f"| {_as_text(part.id)} | {_points(part)} | {_as_text(part.result.message[:1000])} |" for part in lost
        ]
    return "\n".join(lines) + "\n"


def prairielearn_json(report: Report) -> str:
    """A submission in which nothing could be read, or at which the grader failed, does not use up an attempt."""
    verdicts = {part.verdict for part in report.parts}
    gradable = "error" not in verdicts and not verdicts <= {"missing", "unreadable"}
    # A character may take twelve bytes, and each part has two texts.
    room = _PRAIRIELEARN_BYTES // 30 // (len(report.parts) + 1)
    message = "\n".join([f"{report.score:g} of {report.max_score:g} points.", *report.warnings])[:room]
    tests = [
        {
            "name": part.id,
            "points": part.points,
            "max_points": part.max_points,
            "message": part.result.message[:room],
            "output": part.result.read_as[:room],
        }
        for part in report.parts
    ]
    score = min(report.score / report.max_score, 1) if report.max_score else 0
    return json.dumps({"gradable": gradable, "score": round(score, 6), "message": message, "tests": tests}) + "\n"
