"""A part's rubric as the markers use it: the author's items and their own. A mark follows its items' weights."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from difflib import SequenceMatcher

from grader.checks.text import Secret
from grader.course.model import Part
from grader.immutable import immutable
from grader.report import PartReport

_LIKENESS_OF_A_REWORDING = 0.6


@immutable
class Item:
    id: int
    """It stays when the item is reworded, reweighted or moved."""
    criterion: str
    points: float
    """A deduction is negative."""
    authored: tuple[str, float] | None = None
    """Its criterion and points in the assignment's file. None if a marker added it."""


Rubric = tuple[Item, ...]


@immutable
class Applied:
    """An item in one mark, with the weight that it had then."""

    id: int
    worth: float
    earned: float

    def earned_by(self, item: Item) -> float:
        """The same share of the item's present weight."""
        return round(self.earned / self.worth * item.points, 4) if self.earned else 0.0


def dumped(rubric: Rubric) -> str:
    return json.dumps([asdict(item) for item in rubric])


def loaded(text: str) -> Rubric:
    return tuple(
        Item(each["id"], each["criterion"], each["points"], each["authored"] and tuple(each["authored"]))
        for each in json.loads(text)
    )


def as_authored(part: Part, earlier: Sequence[Rubric] = ()) -> Rubric:
    """The last of the `earlier` rubrics, with any change that the author has since made to the assignment's file."""
    given = "rubric" in part.secret.values
    authored = [(each.criterion, each.points) for each in part.secret.split(Secret)[0].rubric] if given else []
    last = earlier[-1] if earlier else ()
    before = [item for item in last if item.authored]
    if authored == [item.authored for item in before]:
        return last
    # An item that was deleted and is now back has its marks again.
    known = {item.id: item for rubric in earlier for item in rubric if item.authored}
    same = _successors(list(known.values()), [criterion for criterion, _ in authored], {item.id for item in before})
    items = []
    for at, (criterion, points) in enumerate(authored):
        old = same.get(at)
        item = Item(old.id if old else next_id(earlier) + at, criterion, points, (criterion, points))
        is_worded_as_before = old and old.authored and old.authored[0] == criterion
        items.append(replace(item, criterion=old.criterion) if old and is_worded_as_before else item)
    return (*items, *(item for item in last if not item.authored))


def as_worded_for(part: PartReport, rubric: Rubric) -> Rubric:
    """With the student's own numbers in the author's criteria, where the assignment draws them."""
    authored = [item for item in rubric if item.authored]
    if not part.numbers or len(authored) != len(part.result.rubric):
        return rubric
    own = {
        item: replace(item, criterion=theirs.criterion, authored=(theirs.criterion, theirs.points))
        for item, theirs in zip(authored, part.result.rubric, strict=True)
        if item.authored and item.criterion == item.authored[0]
    }
    return tuple(own.get(item, item) for item in rubric)


def next_id(earlier: Sequence[Rubric]) -> int:
    return max((item.id for rubric in earlier for item in rubric), default=0) + 1


def _successors(items: Sequence[Item], criteria: Sequence[str], current: set[int]) -> dict[int, Item]:
    """The item that each criterion is, or rewords, by the criterion's position. The most alike are paired first."""
    pairs = [
        (SequenceMatcher(None, _words(item.authored[0]), _words(criterion)).ratio(), at, item)
        for item in items
        for at, criterion in enumerate(criteria)
        if item.authored
    ]
    found: dict[int, Item] = {}
    for likeness, at, item in sorted(pairs, key=lambda pair: (-pair[0], pair[2].id not in current)):
        if likeness >= _LIKENESS_OF_A_REWORDING and at not in found and item not in found.values():
            found[at] = item
    return found


def _words(text: str) -> list[str]:
    """Chinese has no spaces, so each of its characters is one."""
    return re.findall(r"[a-z\d]+|\w", text.casefold())


def total(applied: Sequence[Applied], adjustment: float, rubric: Rubric, most: float) -> float | None:
    """What a mark comes to now. None if it rests on an item that the rubric no longer has."""
    items = {item.id: item for item in rubric}
    if any(each.earned and each.id not in items for each in applied):
        return None
    earned = sum(each.earned_by(items[each.id]) for each in applied if each.earned)
    return round(min(max(earned + adjustment, 0.0), most), 4)


def lacks_an_item(applied: Sequence[Applied], rubric: Rubric) -> bool:
    """Whether the author has added an item that the marker never saw."""
    seen = {each.id for each in applied}
    return any(item.authored and item.id not in seen for item in rubric)
