"""Results as JSON. A field that a later release adds must have a default, so that older files still open."""

import json
from dataclasses import asdict
from typing import Any

from grader.report import Figure, PartReport, Result, RubricItem
from grader.submissions.model import Student, Upload


def dumped(*values: Result | PartReport) -> str:
    return json.dumps(list(map(asdict, values)))


def result_from(fields: dict[str, Any]) -> Result:
    rubric = (RubricItem(each["criterion"], each["points"], tuple(each["sentences"])) for each in fields["rubric"])
    nested: dict[str, Any] = {
        "ignored": tuple(fields["ignored"]),
        "rubric": tuple(rubric),
        "figures": tuple(Figure(**each) for each in fields["figures"]),
    }
    return Result(**fields | nested)


def part_from(text: str) -> PartReport:
    (fields,) = json.loads(text)
    return PartReport(**fields | {"result": result_from(fields["result"])})


def upload_fields(upload: Upload) -> dict[str, Any]:
    """Without its files."""
    students = list(map(asdict, upload.students))
    return {"name": upload.name, "students": students, "late": upload.late, "submitted": upload.submitted}


def upload_from(fields: dict[str, Any]) -> Upload:
    students = tuple(Student(**each) for each in fields["students"])
    return Upload(fields["name"], (), students, fields["late"], fields["submitted"])
