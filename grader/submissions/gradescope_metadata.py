"""Who handed in what, from the `submission_metadata.yml` of a Gradescope export."""

import re
from dataclasses import replace
from datetime import datetime

import yaml

from grader.immutable import immutable
from grader.limits import Limits
from grader.submissions.files import collect_files
from grader.submissions.kinds import Kind
from grader.submissions.listing import Item
from grader.submissions.model import Student, UnreadableFile

METADATA = "submission_metadata.yml"

# Gradescope leaves these in the middle of the file, where YAML takes them for its end.
_STRAY_END = re.compile(r"^\.\.\.[ \t]*\n", re.MULTILINE)


@immutable
class Record:
    students: tuple[Student, ...]
    submitted: str
    extended_to: str


def read_records(file: Item, limits: Limits) -> dict[str, Record]:
    """By the name of the submission's folder."""
    # It holds every earlier result of the whole class, so the limit on a student's file is too low.
    files = collect_files(file.sources, [Kind.DATA], replace(limits, file_bytes=limits.archive_bytes))
    if not files.texts:
        raise UnreadableFile(next(iter(files.unreadable.values()), "it is a link."))
    try:
        # Every scalar stays text, so the id `0123` keeps its zero.
        values = yaml.load(
            _STRAY_END.sub("\n", files.texts[file.name].content), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise UnreadableFile(f"it is not valid YAML{f' (line {mark.line + 1})' if mark else ''}.") from error
    if not isinstance(values, dict):
        raise UnreadableFile("it lists no submissions.")
    return {name: _record(fields) for name, fields in values.items() if isinstance(fields, dict)}


def _record(fields: dict[str, object]) -> Record:
    submitters = fields.get(":submitters")
    students = (
        _student(each) for each in (submitters if isinstance(submitters, list) else ()) if isinstance(each, dict)
    )
    return Record(tuple(students), _text(fields, ":created_at"), _extension(fields))


def _extension(fields: object) -> str:
    """The export has no extensions, but it has the results, where this grader's container has noted the student's."""
    for name in (":results", "extra_data", "extended_to"):
        fields = fields.get(name) if isinstance(fields, dict) else None
    try:
        instant = datetime.fromisoformat(str(fields))
    except ValueError:
        return ""
    return instant.isoformat() if instant.tzinfo else ""


def _student(fields: dict[str, object]) -> Student:
    number = _text(fields, ":sid")
    return Student(_text(fields, ":name"), number, _text(fields, ":email"), ids={"number": number} if number else {})


def _text(fields: dict[str, object], name: str) -> str:
    value = fields.get(name)
    return value if isinstance(value, str) and value not in ("~", "null") else ""
