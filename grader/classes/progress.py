"""What a run keeps for the next: each result by its fingerprint, the last marks, and the device of the class."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from grader.checks.checker import Results
from grader.report import Figure, Report, Result, RubricItem

FILE = ".progress.sqlite"
FORMAT_VERSION = 1

_TABLES = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS results (fingerprint TEXT PRIMARY KEY, json TEXT NOT NULL, lasting INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS marks (assignment TEXT, submission TEXT, json TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS by_submission ON marks (submission);
    CREATE TABLE IF NOT EXISTS devices (asked_for TEXT PRIMARY KEY, model TEXT NOT NULL);
    PRAGMA user_version = {FORMAT_VERSION};
    DELETE FROM results WHERE NOT lasting;
    COMMIT;
"""


class Progress:
    """Raises sqlite3.Error. It locks the file, so two runs never write into one folder."""

    def __init__(self, out: Path) -> None:
        self._database = sqlite3.connect(out / FILE, timeout=0)
        if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise sqlite3.DatabaseError("a later release of the grader wrote it")
        self._database.executescript(_TABLES)

    def has(self, fingerprint: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM results WHERE fingerprint = ?", [fingerprint]).fetchone())

    def results(self, fingerprint: str) -> Results:
        row = self._database.execute("SELECT json FROM results WHERE fingerprint = ?", [fingerprint]).fetchone()
        return tuple(map(_result, json.loads(row[0])))

    def keep(self, results: Mapping[str, Results]) -> None:
        with self._database:
            self._database.executemany(
                "INSERT OR REPLACE INTO results VALUES (?, ?, ?)",
                [(key, json.dumps(list(map(asdict, each))), _is_lasting(each)) for key, each in results.items()],
            )

    def device(self, asked_for: str) -> str:
        row = self._database.execute("SELECT model FROM devices WHERE asked_for = ?", [asked_for]).fetchone()
        return str(row[0]) if row else ""

    def pin(self, asked_for: str, model: str) -> None:
        """It is committed with the results that come next, which hold the timing."""
        self._database.execute("INSERT OR IGNORE INTO devices VALUES (?, ?)", [asked_for, model])

    def graded_before(self, assignment: str) -> list[str]:
        rows = self._database.execute("SELECT submission FROM marks WHERE assignment = ?", [assignment])
        return [name for (name,) in rows]

    def marks(self, assignment: str, submission: str) -> dict[str, float] | None:
        """By part, as the last run that finished gave them."""
        query = "SELECT json FROM marks WHERE submission = ? AND assignment = ?"
        row = self._database.execute(query, [submission, assignment]).fetchone()
        return json.loads(row[0]) if row else None

    def finish(self, reports: Sequence[Report]) -> None:
        """A run that is cut off never gets here, so the next still reports every mark that has moved."""
        marks = (
            (report.assignment, report.submission, json.dumps({part.id: part.points for part in report.parts}))
            for report in reports
        )
        with self._database:
            self._database.execute("DELETE FROM marks")
            self._database.executemany("INSERT INTO marks VALUES (?, ?, ?)", marks)

    def close(self) -> None:
        self._database.close()


def _is_lasting(results: Results) -> bool:
    """A fault of the grader's, and a program that the machine could not judge, get another try in the next run."""
    verdicts = {result.verdict for result in results}
    return "error" not in verdicts and not (len(results) > 1 and "review" in verdicts)


def _result(fields: dict[str, Any]) -> Result:
    rubric = (RubricItem(each["criterion"], each["points"], tuple(each["sentences"])) for each in fields["rubric"])
    nested: dict[str, Any] = {
        "ignored": tuple(fields["ignored"]),
        "rubric": tuple(rubric),
        "figures": tuple(Figure(**each) for each in fields["figures"]),
    }
    return Result(**fields | nested)
