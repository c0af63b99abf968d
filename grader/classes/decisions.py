"""The store of markers' decisions. None is ever removed, so the history is whole and two markers lose nothing."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, fields, replace
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, Literal, TypeVar

from grader.classes import rubrics
from grader.classes.rubrics import Applied, Rubric
from grader.course.model import Assignment
from grader.immutable import immutable
from grader.submissions.identity import Directory, keys_of_version_1

FILE = "decisions.sqlite"
FORMAT_VERSION = 3

_TABLE_OF_VERSION_1 = """
    CREATE TABLE IF NOT EXISTS decisions (
        assignment TEXT NOT NULL, submission TEXT NOT NULL, part TEXT NOT NULL,
        digest TEXT NOT NULL, points REAL, correction TEXT NOT NULL, comment TEXT NOT NULL,
        marker TEXT NOT NULL, at TEXT NOT NULL, automatic TEXT NOT NULL, before TEXT NOT NULL,
        counts INTEGER NOT NULL, id INTEGER PRIMARY KEY
    )
"""
_TABLE_OF_RULINGS = """
    CREATE TABLE rulings (
        assignment TEXT NOT NULL, part TEXT NOT NULL, statement TEXT NOT NULL, kind TEXT NOT NULL,
        content TEXT NOT NULL, marker TEXT NOT NULL, at TEXT NOT NULL, undoes INTEGER, id INTEGER PRIMARY KEY
    )
"""

RulingKind = Literal["full marks", "dropped", "key", "rubric", "withdrawal"]


class DecisionsError(Exception):
    """The file cannot be used. Unlike the file of progress, it must never be deleted."""


@immutable
class Decision:
    """On one answer of one student or group. With neither points nor a correction, it is a withdrawal."""

    assignment: str
    submission: str
    """Its name at the time."""
    keys: frozenset[str]
    """What identifies its students, whatever the submission is called later."""
    part: str
    statement: str
    """The digest of the problem's statement, by which the part is known if the assignment is renamed."""
    digest: str
    """Of the answer that the marker saw."""
    points: float | None
    """As they were given. Where there are `items`, the mark follows those."""
    correction: str
    """The answer as the student meant it, to be checked in its place."""
    comment: str
    marker: str
    at: str
    """The decisions of one save have the same."""
    automatic: str
    """The grader's own verdict at the time, and the points on offer."""
    before: str
    """The verdict and the points that stood until then."""
    items: tuple[Applied, ...] = ()
    adjustment: float = 0.0
    """Points given or taken beside the items."""
    undoes: int | None = None
    """The decision that a withdrawal takes back. With None, it takes back all before it."""
    counts: bool = True
    """False where another marker had just decided the same answer."""
    id: int | None = None

    @property
    def is_withdrawal(self) -> bool:
        return self.points is None and not self.correction

    def repeats(self, other: "Decision") -> bool:
        """Whether the same marker has said the same of the same answer."""
        return replace(self, at=other.at, before=other.before, counts=other.counts, id=other.id) == other


@immutable
class Ruling:
    """On a whole part, and so also on submissions that are still to come."""

    assignment: str
    part: str
    statement: str
    kind: RulingKind
    content: str
    """A key's text, a whole rubric as JSON, or else a comment for the students."""
    marker: str
    """Empty where a run took in a change to the assignment's own rubric."""
    at: str
    undoes: int | None = None
    id: int | None = None


@immutable
class History:
    """Oldest first."""

    decisions: Sequence[Decision] = ()
    rulings: Sequence[Ruling] = ()

    @property
    def latest(self) -> tuple[int, int]:
        """The numbers of the last decision and the last ruling."""
        return (self.decisions and self.decisions[-1].id) or 0, (self.rulings and self.rulings[-1].id) or 0

    def rubrics_of(self, assignment: str, part: str) -> list[Rubric]:
        own = (each for each in self.rulings if (each.assignment, each.part, each.kind) == (assignment, part, "rubric"))
        return [rubrics.loaded(each.content) for each in own]


Record = TypeVar("Record", Decision, Ruling)
_TABLES = {Decision: "decisions", Ruling: "rulings"}


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="microseconds")


def statement_digests(assignment: Assignment) -> dict[str, str]:
    """By part id."""
    return {
        part.id: hashlib.sha256(ascii(problem.statement.split()).encode()).hexdigest()[:16]
        for problem in assignment.problems
        for part in problem.parts
    }


def history(out: Path, known: History | None = None) -> History:
    """Only what is newer than the `known` history is read."""
    if not (out / FILE).exists():
        return History()
    known = known or History()
    with _opened(out) as database:
        # Decisions first: one that has items is stored after its rubric.
        decisions, rulings = _after(database, Decision, known.latest[0]), _after(database, Ruling, known.latest[1])
    return History([*known.decisions, *decisions], [*known.rulings, *rulings]) if decisions or rulings else known


def record(out: Path, decisions: Sequence[Decision], seen: int) -> bool:
    """Store them. They count only if nobody has decided any of their answers since the decision `seen`.

    A form that is sent twice is stored once.
    """
    with _opened(out) as database, _transaction(database):
        newer = _after(database, Decision, seen)
        rivals = [[other for other in newer if _share_an_answer(each, other)] for each in decisions]
        counting = [[other for other in own if other.counts] for own in rivals]
        if all(own and each.repeats(own[-1]) for each, own in zip(decisions, counting, strict=True)):
            return True
        counts = not any(counting)
        if counts or not all(any(map(each.repeats, own)) for each, own in zip(decisions, rivals, strict=True)):
            _write(database, [replace(each, counts=counts) for each in decisions])
    return counts


def _share_an_answer(one: Decision, other: Decision) -> bool:
    is_same_student = one.submission == other.submission or not one.keys.isdisjoint(other.keys)
    return is_same_student and (one.assignment, one.part) == (other.assignment, other.part)


def rule(out: Path, ruling: Ruling, seen: int) -> bool:
    """Store it, unless another has ruled on its part since the ruling `seen`. Says whether it is in the store."""
    with _opened(out) as database, _transaction(database):
        where = (ruling.assignment, ruling.part, ruling.kind == "rubric")
        newer = _after(database, Ruling, seen)
        if rivals := [each for each in newer if (each.assignment, each.part, each.kind == "rubric") == where]:
            last = rivals[-1]
            return (last.kind, last.content, last.undoes) == (ruling.kind, ruling.content, ruling.undoes)
        _write(database, [ruling])
    return True


def bring_up_to_date(out: Path, assignment: Assignment, directory: Directory, former_name: str | None) -> None:
    """File the decisions under the assignment's present name, and add what is now known of their students.

    Each run does so, so that a decision is still found after several changes, one after the other.
    """
    statements = statement_digests(assignment)

    def is_ours(each: Decision | Ruling) -> bool:
        statement = statements.get(each.part)
        # Version 1 stored no statements, so only the last run can tell that its assignment was this one.
        is_former = not each.statement and each.assignment == former_name
        return bool(statement) and (each.assignment == assignment.name or each.statement == statement or is_former)

    def refiled(each: Record) -> Record:
        return replace(each, assignment=assignment.name, statement=statements[each.part])

    def with_new_keys(decision: Decision) -> Decision:
        successors = directory.successors(decision.submission, decision.keys)
        keys = decision.keys.union(*(map(directory.keys, successors) if len(successors) == 1 else ()))
        return replace(refiled(decision), keys=keys)

    if (out / FILE).exists():
        with _opened(out) as database, _transaction(database):
            decisions, rulings = _after(database, Decision, 0), _after(database, Ruling, 0)
            _write(database, [new for old in decisions if is_ours(old) and (new := with_new_keys(old)) != old])
            _write(database, [refiled(old) for old in rulings if is_ours(old) and refiled(old) != old])


def take_in_rubrics(out: Path, assignment: Assignment, known: History) -> History:
    """Store the author's changes to the rubrics that are in use. Export then needs no assignment to follow them."""
    statements = statement_digests(assignment)
    for part in assignment.parts:
        earlier = known.rubrics_of(assignment.name, part.id)
        if earlier and (rubric := rubrics.as_authored(part, earlier)) != earlier[-1]:
            ruling = Ruling(assignment.name, part.id, statements[part.id], "rubric", rubrics.dumped(rubric), "", now())
            if not rule(out, ruling, known.latest[1]):
                return take_in_rubrics(out, assignment, history(out, known))
    return history(out, known)


def _after(database: sqlite3.Connection, kind: type[Record], number: int) -> list[Record]:
    columns = [each.name for each in fields(kind)]
    rows = database.execute(f"SELECT {', '.join(columns)} FROM {_TABLES[kind]} WHERE id > ? ORDER BY id", [number])
    return [kind(**_decoded(dict(zip(columns, row, strict=True)))) for row in rows]


def _decoded(row: dict[str, Any]) -> dict[str, Any]:
    if "keys" not in row:
        return row
    items = tuple(Applied(**each) for each in json.loads(row["items"]))
    return row | {"keys": frozenset(json.loads(row["keys"])), "items": items}


def _write(database: sqlite3.Connection, records: Sequence[Record]) -> None:
    for each in records:
        row = asdict(each)
        if isinstance(each, Decision):
            row |= {"keys": json.dumps(sorted(each.keys)), "items": json.dumps(row["items"])}
        query = f"INSERT OR REPLACE INTO {_TABLES[type(each)]} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        database.execute(query, row)


@contextmanager
def _transaction(database: sqlite3.Connection) -> Iterator[None]:
    """After a fault the connection is closed, which undoes it."""
    database.execute("BEGIN IMMEDIATE")
    yield
    database.execute("COMMIT")


@contextmanager
def _opened(out: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(out / FILE, timeout=30, isolation_level=None)) as database:
            if _version(database) < FORMAT_VERSION:
                with _transaction(database):
                    _migrate(database)
            yield database
    except sqlite3.Error as error:
        raise DecisionsError(f"{out / FILE}: {error}. It holds the markers' decisions, so keep it.") from error


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise sqlite3.DatabaseError("a later release of the grader wrote it")
    return version


def _migrate(database: sqlite3.Connection) -> None:
    """A new file goes the same way as an old one. Another marker's desk may have been first."""
    version = _version(database)
    if version < 2:
        database.execute(_TABLE_OF_VERSION_1)
        database.execute("ALTER TABLE decisions ADD COLUMN keys TEXT NOT NULL DEFAULT '[]'")
        database.execute("ALTER TABLE decisions ADD COLUMN statement TEXT NOT NULL DEFAULT ''")
        for number, submission in database.execute("SELECT id, submission FROM decisions").fetchall():
            keys = json.dumps(sorted(keys_of_version_1(submission)))
            database.execute("UPDATE decisions SET keys = ? WHERE id = ?", [keys, number])
    if version < 3:
        # Earlier marks are plain points, and an earlier withdrawal took back all before it, as it still does.
        database.execute("ALTER TABLE decisions ADD COLUMN items TEXT NOT NULL DEFAULT '[]'")
        database.execute("ALTER TABLE decisions ADD COLUMN adjustment REAL NOT NULL DEFAULT 0")
        database.execute("ALTER TABLE decisions ADD COLUMN undoes INTEGER")
        database.execute(_TABLE_OF_RULINGS)
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
