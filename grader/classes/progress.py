"""What a run keeps: each result by its fingerprint, the class's device, and the reports of the last whole run."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.checks.checker import Results
from grader.classes.fingerprints import of_the_assignment
from grader.classes.storing import dumped, part_from, result_from, upload_fields, upload_from
from grader.course.model import Assignment
from grader.immutable import immutable
from grader.report import PartReport, Report, Timeliness, Variant
from grader.submissions.model import Upload

FILE = ".progress.sqlite"
FORMAT_VERSION = 3

_TABLES = f"""
    BEGIN EXCLUSIVE;
    CREATE TABLE results (fingerprint TEXT PRIMARY KEY, json TEXT NOT NULL, lasting INTEGER NOT NULL);
    CREATE TABLE devices (asked_for TEXT PRIMARY KEY, model TEXT NOT NULL);
    CREATE TABLE parts (id INTEGER PRIMARY KEY, digest TEXT UNIQUE NOT NULL, json TEXT NOT NULL);
    CREATE TABLE scripts (submission TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE run (json TEXT NOT NULL);
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


@immutable
class LastRun:
    folder: Path
    """The assignment's."""
    warnings: Sequence[str]
    submissions: Sequence[str]
    """Their names, in order."""
    roster: str
    sources: str
    """The digest of the assignment's files. Version 1 has none."""


class Progress:
    """Raises sqlite3.Error. It locks the file until it is closed, so two runs never write into one folder."""

    def __init__(self, out: Path, patience: float = 2) -> None:
        self._database = sqlite3.connect(out / FILE, timeout=patience)
        self._part = lru_cache(maxsize=50_000)(self._stored_part)
        self._ids: dict[bytes, int] = {}
        self._scripts: list[tuple[str, str]] = []
        try:
            self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            if (version := self._one("PRAGMA user_version")) > FORMAT_VERSION:
                raise sqlite3.DatabaseError("a later release of the grader wrote it")
            if not version:
                self._database.executescript(_TABLES)
        except sqlite3.Error:
            self._database.close()
            raise

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row and row[0]

    def forget_the_unsettled(self) -> None:
        with self._database:
            self._database.execute("DELETE FROM results WHERE NOT lasting")

    def has(self, fingerprint: str) -> bool:
        return bool(self._one("SELECT 1 FROM results WHERE fingerprint = ?", fingerprint))

    def results(self, fingerprint: str) -> Results:
        return tuple(
            map(result_from, json.loads(self._one("SELECT json FROM results WHERE fingerprint = ?", fingerprint)))
        )

    def keep(self, results: Mapping[str, Results]) -> None:
        rows = [(key, dumped(*each), _is_lasting(each)) for key, each in results.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)

    def device(self, asked_for: str) -> str:
        return self._one("SELECT model FROM devices WHERE asked_for = ?", asked_for) or ""

    def pin(self, asked_for: str, model: str) -> None:
        """It is committed with the results that come next, which hold the timing."""
        self._database.execute("INSERT OR IGNORE INTO devices VALUES (?, ?)", [asked_for, model])

    def note(self, upload: Upload, report: Report) -> None:
        """The grader's own report, before any decision. Equal parts are stored once."""
        about = {"assignment": report.assignment, "title": report.title, "warnings": report.warnings}
        timeliness = report.timeliness and vars(report.timeliness)
        fields = {
            "upload": upload_fields(upload),
            "report": about,
            "timeliness": timeliness,
            "variant": report.variant and vars(report.variant),
            "parts": list(map(self._id, report.parts)),
        }
        self._scripts.append((upload.name, json.dumps(fields)))

    def _id(self, part: PartReport) -> int:
        digest = hashlib.sha256(ascii(part).encode()).digest()[:16]
        if digest not in self._ids:
            self._database.execute("INSERT OR IGNORE INTO parts VALUES (NULL, ?, ?)", [digest.hex(), dumped(part)])
            self._ids[digest] = self._one("SELECT id FROM parts WHERE digest = ?", digest.hex())
        return self._ids[digest]

    def finish(self, assignment: Assignment, warnings: Sequence[str], roster: str) -> None:
        """A run that is cut off never gets here, so the next still reports every mark that has moved."""
        run = {
            "folder": str(assignment.folder),
            "warnings": warnings,
            "submissions": [name for name, _ in self._scripts],
            "roster": roster,
            "sources": of_the_assignment(assignment.folder),
        }
        with self._database:
            self._database.execute("DELETE FROM scripts")
            self._database.executemany(
                "INSERT INTO scripts VALUES (?, ?)", [(ascii(name), text) for name, text in self._scripts]
            )
            self._database.execute("DELETE FROM run")
            self._database.execute("INSERT INTO run VALUES (?)", [json.dumps(run)])
            # The tables are those of earlier versions, whose rows are read as they are. Now none of those is left.
            self._database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def last_run(self) -> LastRun | None:
        if not (run := json.loads(self._one("SELECT json FROM run") or "null")):
            return None
        later = (run.get("roster", ""), run.get("sources", ""))
        return LastRun(Path(run["folder"]), run["warnings"], list(run["submissions"]), *later)

    def script(self, submission: str) -> tuple[Upload, Report] | None:
        """As the last whole run left it. Equal parts are one object."""
        if not (text := self._one("SELECT json FROM scripts WHERE submission = ?", ascii(submission))):
            return None
        fields = json.loads(text)
        about, parts = fields["report"], tuple(map(self._part, fields["parts"]))
        timeliness = Timeliness(**fields["timeliness"]) if fields.get("timeliness") else None
        variant = Variant(**fields["variant"]) if fields.get("variant") else None
        report = Report(
            about["assignment"], about["title"], submission, parts, tuple(about["warnings"]), timeliness, variant
        )
        return upload_from(fields["upload"]), report

    def _stored_part(self, number: int) -> PartReport:
        return part_from(self._one("SELECT json FROM parts WHERE id = ?", number))

    def close(self) -> None:
        self._database.close()


def is_locked(error: Exception) -> bool:
    """Whether another process holds the file. Before Python 3.11, only the wording of SQLite's error tells."""
    return isinstance(error, sqlite3.OperationalError) and "locked" in str(error)


def _is_lasting(results: Results) -> bool:
    """A fault of the grader's, and a program that the machine could not judge, get another try in the next run."""
    verdicts = {result.verdict for result in results}
    is_the_machines = len(results) > 1 or any(result.alert for result in results)
    return "error" not in verdicts and not (is_the_machines and "review" in verdicts)
