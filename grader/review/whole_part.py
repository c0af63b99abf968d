"""The page for what is decided of a whole part: its rubric, full marks for everyone, dropping it, and other keys."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from grader.checks.scheme import KINDS_WITH_SCHEMES
from grader.classes import rubrics
from grader.classes.decisions import RulingKind
from grader.classes.rubrics import Item
from grader.course.settings import AssignmentError
from grader.immutable import immutable
from grader.report import Result
from grader.review.desk import DeskError
from grader.review.entry import Entry
from grader.review.forms import Form, comment_in, counted, field, item_in
from grader.review.rendering import Pages, Redirect

_FOR_EVERYONE: dict[str, RulingKind] = {"full": "full marks", "drop": "dropped"}
_LONGEST_KEY = 2000


@immutable
class _Trial:
    """What another key would do."""

    key: str
    gains: Sequence[tuple[Entry, Result]]
    """The answers that would have another verdict."""

    @property
    def answers(self) -> list[tuple[str, str, int]]:
        """Each text, with its new verdict and how many wrote it."""
        found = [(entry.automatic.answer.strip(), result.verdict) for entry, result in self.gains]
        return sorted(((*each, found.count(each)) for each in dict.fromkeys(found)), key=lambda row: -row[2])

    @property
    def marked_by_hand(self) -> int:
        """How many of them a marker has given less than full marks."""
        marked = (entry for entry, _ in self.gains if entry.decision and entry.decision.points is not None)
        return sum(entry.now.verdict != "correct" and not entry.is_outdated for entry in marked)


def moved(entries: Sequence[Entry]) -> list[Entry]:
    """The marks that have followed the rubric's weights since they were given."""
    return [
        each
        for each in entries
        if each.decision and each.decision.items and not (each.is_outdated or each.is_overruled)
        if abs((each.decision.points or 0) - each.now.points) > 1e-3
    ]


def takes_keys(entries: Sequence[Entry]) -> bool:
    """One key cannot serve students who each have their own numbers."""
    is_the_same = not any(each.automatic.numbers or each.lacks_numbers for each in entries)
    return is_the_same and entries[0].now.kind in KINDS_WITH_SCHEMES


class WholePart(Pages):
    def page(self, part: str, form: Form, notice: str = "") -> str:
        desk = self._desk
        entries, own = desk.answers_to(part), desk.part(part)
        source = next((each for each in entries if each.alias == field(form, "from")), None)
        key, trial = field(form, "key"), None
        if takes_keys(entries) and (key or source):
            try:
                key = key or (self._key_from(source) if source else "")
                trial = self._trial(entries, key)
            except DeskError as error:
                notice = str(error)
        marks = [each.decision for each in entries if each.decision and not each.is_outdated]
        return self._page(
            "whole_part.html",
            f"whole/{quote(part)}" + (f"?from={source.alias}" if source else ""),
            own=own,
            title=entries[0].now.title,
            entries=entries,
            rulings=desk.standing.rulings(part),
            for_everyone=desk.standing.for_everyone(part),
            rubric=desk.rubrics(part)[-1],
            uses=self._uses(entries),
            plain=sum(not each.items and each.points is not None for each in marks),
            moved=moved(entries),
            takes_keys=takes_keys(entries),
            key=key,
            trial=trial,
            typed={name: field(form, name) for name in form},
            notice=notice,
        )

    def _uses(self, entries: Sequence[Entry]) -> list[int]:
        """An item's id, for each mark that applies it or would after a withdrawal."""
        layers = (decision for entry in entries for decision in self._desk.layers(entry))
        return [each.id for decision in layers for each in decision.items if each.earned]

    def _key_from(self, entry: Entry) -> str:
        """A key is a bare formula, and an answer may be a page of work."""
        read_as = entry.now.result.read_as
        for key in filter(None, (re.sub(r" \\approx \S+", "", read_as), read_as, entry.now.answer.strip("$ \n"))):
            try:
                if self._desk.by_another_key(entry, key).verdict == "correct":
                    return key
            except AssignmentError:
                continue
        return read_as or entry.now.answer.strip()

    def _trial(self, entries: Sequence[Entry], key: str) -> _Trial:
        if not 0 < len(key) <= _LONGEST_KEY:
            raise DeskError(f"Type the key, in at most {_LONGEST_KEY:,} characters.")
        try:
            results = [(each, self._desk.by_another_key(each, key)) for each in entries]
        except AssignmentError as error:
            # The file and the field that it names are not where the key was typed.
            cause = re.sub(r"^.*?also_accepted[.\d]*: ", "", str(error))
            raise DeskError(f"That cannot be a key of this part: {cause}") from None
        return _Trial(key, [(each, new) for each, new in results if new.verdict != each.automatic.verdict])

    def submit(self, part: str, form: Form) -> str | Redirect:
        entries, action, seen = self._desk.answers_to(part), field(form, "action"), counted(form, "ruled")
        undoes, standing = None, self._desk.standing
        kind: RulingKind
        try:
            if action in _FOR_EVERYONE:
                kind, content = _FOR_EVERYONE[action], comment_in(form)
            elif action == "undo":
                kind, content, undoes = "withdrawal", "", counted(form, "ruling")
                if undoes not in (each.id for each in standing.rulings(part)):
                    return Redirect(f"whole/{quote(part)}")
            elif action == "rubric":
                kind, content = "rubric", rubrics.dumped(self._rubric_in(part, form))
            elif action == "key" and takes_keys(entries):
                kind, content = "key", self._trial(entries, field(form, "key")).key
                # Nobody accepts a key without having seen what it does.
                if content != field(form, "tried"):
                    return self.page(part, form)
            else:
                return self.page(part, form)
            if not (
                self._stands(part, kind, content)
                or self._desk.rule(part, kind, content, self._marker.name, seen, undoes)
            ):
                raise DeskError("Another marker has just changed this part. Nothing was stored. Look again.")
        except DeskError as error:
            self._refresh()
            is_current = seen == self._ruled or action != "rubric"
            return self.page(part, form if is_current else {}, str(error))
        return Redirect(f"whole/{quote(part)}")

    def _stands(self, part: str, kind: RulingKind, content: str) -> bool:
        if kind == "rubric":
            return content == rubrics.dumped(self._desk.rubrics(part)[-1])
        if kind == "key":
            return content in self._desk.standing.keys(part)
        ruling = self._desk.standing.for_everyone(part)
        return bool(ruling and (ruling.kind, ruling.content) == (kind, content))

    def _rubric_in(self, part: str, form: Form) -> rubrics.Rubric:
        most = self._desk.part(part).points
        rubric = tuple(self._items_in(part, form, most))
        offered = sum(item.points for item in rubric if item.points > 0)
        if any(item.authored for item in rubric) and offered < most - 1e-6:
            raise DeskError(f"The items add up to {offered:g}, so nobody could earn the part's {most:g}.")
        return rubric

    def _items_in(self, part: str, form: Form, most: float) -> Iterator[Item]:
        versions, uses = self._desk.rubrics(part), self._uses(self._desk.answers_to(part))
        for item in versions[-1]:
            if f"criterion-{item.id}" not in form:
                yield item
            elif not field(form, f"remove-{item.id}"):
                criterion, points = item_in(form, str(item.id), most)
                yield replace(item, criterion=criterion, points=points)
            elif item.authored or item.id in uses:
                raise DeskError(f"“{item.criterion}” is in use. Give it 0 points instead.")
        if field(form, "criterion-new") or field(form, "weight-new"):
            new = item_in(form, "new", most)
            if new not in [(item.criterion, item.points) for item in versions[-1]]:
                yield Item(rubrics.next_id(versions), *new)
