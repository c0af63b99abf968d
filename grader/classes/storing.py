"""Results as JSON. A field that a later release adds must have a default, so that older files still open."""

import json
from dataclasses import asdict, replace
from typing import Any

from grader.report import Figure, PartReport, Picture, Result, RubricItem, TestOutcome
from grader.submissions.identity import file_keys, from_gradebook_row
from grader.submissions.model import Student, Upload


def dumped(*values: Result | PartReport) -> str:
    return json.dumps(values, default=vars)


def result_from(fields: dict[str, Any]) -> Result:
    rubric = (RubricItem(each["criterion"], each["points"], tuple(each["sentences"])) for each in fields["rubric"])
    nested: dict[str, Any] = {
        "ignored": tuple(fields["ignored"]),
        "rubric": tuple(rubric),
        "figures": tuple(Figure(**each) for each in fields["figures"]),
        "pictures": tuple(Picture(**each) for each in fields.get("pictures", ())),
        "tests": tuple(TestOutcome(**each) for each in fields.get("tests", ())),
    }
    return Result(**fields | nested)


def part_from(text: str) -> PartReport:
    (fields,) = json.loads(text)
    return PartReport(**fields | {"result": result_from(fields["result"])})


def upload_fields(upload: Upload) -> dict[str, Any]:
    """Without its files."""
    return asdict(replace(upload, sources=()))


def upload_from(fields: dict[str, Any]) -> Upload:
    name, late = fields["name"], fields["late"]
    if "file_keys" in fields:
        students, keys = (Student(**each) for each in fields["students"]), tuple(fields["file_keys"])
    else:
        # Version 1.
        students = (from_gradebook_row(name, one["name"], one["id"], one["email"], late) for one in fields["students"])
        keys = file_keys(name)
    return Upload(name, (), tuple(students), late, fields["submitted"], keys, fields.get("extended_to", ""))
