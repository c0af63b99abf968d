"""Which row of an LMS's sheet is whose. A mark on the wrong student is worse than one that is left out."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """A row of the sheet."""

    name: str
    own_id: str
    """The LMS's, as in its download."""
    student_number: str
    login: str


@dataclass(frozen=True)
class HandIn:
    """A row of the gradebook."""

    submission: str
    name: str
    id: str
    email: str

    def __str__(self) -> str:
        return self.submission if self.name in self.submission else f"{self.name} ({self.submission})"


@dataclass(frozen=True)
class Matching:
    rows: dict[int, int]
    """People by hand-ins."""
    ways: str
    misnamed: list[int]


def _as_id(text: str) -> str:
    """Excel drops leading zeros."""
    return whole[1] if (whole := re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", text)) else text.casefold()


def _words(name: str) -> list[str]:
    return re.findall(
        r"[^\W\d_]+",
        "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each)),
    )


def _as_name(name: str) -> str:
    """`Family, Given` is `given_family`."""
    return " ".join(sorted(_words(name)))


def _in_ascii(name: str) -> str:
    """For a sheet in one of Excel's old encodings, whose other letters cannot be told."""
    return _as_name(unicodedata.normalize("NFC", name).encode("ascii", "ignore").decode())


def _may_be_one(ours: str, theirs: str) -> bool:
    """Canvas's download runs a name's words together."""
    if not (_words(ours) and _words(theirs)):
        return True
    return any(
        word in "".join(_words(ours)) for word in _words(theirs) if len(word) > 2 or not word.isascii()
    ) or sorted("".join(_words(ours))) == sorted("".join(_words(theirs)))


def _pairs(ours: Iterable[str], theirs: Iterable[str], spelled: Callable[[str], str]) -> dict[int, int]:
    """Those that are alone on both sides with their key."""
    indexes: list[dict[str, list[int]]] = [{}, {}]
    for index, keys in zip(indexes, (ours, theirs), strict=True):
        for at, key in enumerate(map(spelled, keys)):
            index.setdefault(key, []).append(at)
    return {
        own[0]: indexes[1][key][0]
        for key, own in indexes[0].items()
        if key and len(own) == len(indexes[1].get(key, ())) == 1
    }


def match(hand_ins: Sequence[HandIn], people: Sequence[Person], *, by_id: bool) -> Matching:
    """Ids of two kinds may share a number, so each is looked for only among its own kind."""
    names, own_ids, numbers, logins = (
        [getattr(each, field) for each in people] for field in vars(Person("", "", "", ""))
    )
    # Only Gradescope gives an address, and its ids are student numbers. A plain folder has only the submissions' names.
    plain = ["" if each.id or each.email else each.submission for each in hand_ins]
    by_ids = {
        "address": _pairs((each.email for each in hand_ins), logins, _as_id),
        "student number": _pairs(
            (each.id * bool(each.email) or own for each, own in zip(hand_ins, plain, strict=True)), numbers, _as_id
        ),
        "login": _pairs(plain, logins, _as_id) | _pairs(plain, (each.partition("@")[0] for each in logins), _as_id),
        "id": _pairs((each.id * (not each.email) for each in hand_ins), own_ids, _as_id),
    }
    if not by_ids["student number"]:
        by_ids["id"] |= _pairs(plain, own_ids, _as_id)
    misnamed = []
    for way in ("student number", "id"):
        off = [at for at, row in by_ids[way].items() if not _may_be_one(hand_ins[at].name, names[row])]
        misnamed += off
        # One who goes by another name is usual. If most do, these are the ids of another class or assignment.
        if not by_id and 2 * len(off) > len(by_ids[way]):
            by_ids[way] = {at: row for at, row in by_ids[way].items() if at not in off}
    is_legacy = any("\udc80" <= letter <= "\udcff" for name in names for letter in name)
    ours = (each.name or re.sub(r".*\d.*", "", own) for each, own in zip(hand_ins, plain, strict=True))
    by_ids["name"] = _pairs(ours, names, _in_ascii if is_legacy else _as_name)

    rows: dict[int, int] = {}
    ways = []
    for way, pairs in by_ids.items():
        if new := {at: row for at, row in pairs.items() if at not in rows and row not in rows.values()}:
            rows |= new
            ways.append(way)
    return Matching(rows, " and ".join(ways), misnamed)
