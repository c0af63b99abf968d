"""The desk's pages on the class: what waits, one student's script, the search, and who marked what."""

import unicodedata
from urllib.parse import urlencode

from grader.immutable import immutable
from grader.report import PartReport
from grader.review import ledger
from grader.review.entry import Entry
from grader.review.forms import Form, counted, field
from grader.review.rendering import Pages, Redirect
from grader.review.whole_part import moved
from grader.submissions.identity import plain_id
from grader.submissions.model import Upload


@immutable
class _Progress:
    part: PartReport
    waiting: int
    decided: int
    moved: int
    rulings: list[str]
    at_work: list[str]


class Views(Pages):
    def overview(self) -> str:
        desk, rows = self._desk, []
        for part in desk.assignment.parts:
            entries = desk.answers_to(part.id)
            waiting, marked = sum(each.is_waiting for each in entries), sum(each.was_waiting for each in entries)
            rulings: list[str] = [each.kind for each in desk.standing.rulings(part.id)]
            at_work = desk.claims.at_work_on(part.id)
            rows.append(_Progress(entries[0].now, waiting, marked - waiting, len(moved(entries)), rulings, at_work))
        return self._page("overview.html", "", rows=rows, scripts=desk.scripts(), idle=list(desk.standing.idle()))

    def script(self, alias: str, notice: str = "") -> str:
        return self._page(
            "script.html",
            f"script/{alias}",
            entries=self._desk.answers_of(alias),
            report=self._desk.scripts()[alias][1],
            unread=self._unread(alias),
            exhibits=[each for each in self._desk.exhibits(alias) if not each.part],
            notice=notice,
        )

    def _unread(self, alias: str) -> list[Entry]:
        """The parts that wait only because a file which the grader could not read may answer them."""
        return [each for each in self._desk.answers_of(alias) if each.is_waiting and each.automatic.is_in_unread_file]

    def close_unread(self, alias: str, form: Form) -> str | Redirect:
        """The marker has looked at those files, and they answer none of the parts that still wait."""
        unread, seen = self._unread(alias), counted(form, "seen")
        is_unchanged = all(each.version == field(form, "script") for each in unread)
        comment = "Your files hold no answer to this part."
        if not (is_unchanged and self._desk.decide(unread, 0, "", comment, self._marker.name, seen)):
            self._refresh()
            return self.script(alias, "This script or its marks have changed since the page was opened. Look again.")
        return Redirect(f"script/{alias}")

    def search(self, form: Form) -> str:
        query = field(form, "q")[:200]
        found = [
            (not _is_exactly(query, alias, upload), upload.name, alias, upload, report)
            for alias, (upload, report) in self._desk.scripts().items()
            if _matches(query, alias, upload)
        ]
        rows = [row[2:] for row in sorted(found, key=lambda row: row[:2])]
        return self._page("search.html", f"search?{urlencode({'q': query})}", query=query, found=rows)

    def markers(self, form: Form) -> str:
        who, part = field(form, "who"), field(form, "part")
        shares = ledger.shares(self._desk)
        listed = [entry for each in shares if (each.marker, each.part) == (who, part) for entry in each.entries]
        rulings = [each for each in self._desk.rulings() if each.marker]
        here = f"markers?{urlencode({'who': who, 'part': part})}" if listed else "markers"
        return self._page("markers.html", here, shares=shares, listed=listed, rulings=rulings)


def _folded(text: str) -> str:
    """Without capitals and accents, which a marker may not know or be able to type."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _ids(alias: str, upload: Upload) -> list[str]:
    ids = (each for student in upload.students for each in (student.id, student.email, *student.ids.values()))
    return [alias, upload.name, *filter(None, ids)]


def _is_exactly(query: str, alias: str, upload: Upload) -> bool:
    return plain_id(query) in map(plain_id, _ids(alias, upload))


def _matches(query: str, alias: str, upload: Upload) -> bool:
    """Every word is in a name or an id, in any order. An alias counts only whole, since it is mostly digits."""
    text = _folded(" ".join([*_ids(alias, upload)[1:], *(f"{each.name} {each.group}" for each in upload.students)]))
    words = _folded(query).replace(",", " ").split()
    return bool(words) and (_is_exactly(query, alias, upload) or all(word in text for word in words))
