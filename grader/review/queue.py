"""The order in which a part's answers come to a marker: equivalent ones together, the largest group first."""

from collections.abc import Sequence

from grader.classes.keeping import has_a_picture
from grader.immutable import immutable
from grader.reports.grouping import likeness
from grader.review.entry import Entry


@immutable
class Stack:
    """Answers that one decision can cover."""

    entries: Sequence[Entry]

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def aliases(self) -> list[str]:
        return [entry.alias for entry in self.entries]

    @property
    def is_waiting(self) -> bool:
        return any(entry.is_waiting for entry in self.entries)

    def holds(self, alias: str) -> bool:
        return any(entry.alias == alias for entry in self.entries)


def group_of(entry: Entry) -> tuple[object, ...]:
    """Equal for answers that are equivalent, whatever has been decided of them."""
    part, result = entry.automatic, entry.automatic.result
    # An essay may say no more than "see my sketch".
    may_refer = has_a_picture(part) or (part.kind == "text" and part.verdict != "missing")
    is_alone = (may_refer and entry.has_pictures) or (entry.lacks_numbers and part.verdict != "missing")
    return likeness(part), part.numbers, result.suggested, result.pictures, is_alone and entry.alias


def stacks(entries: Sequence[Entry], *, everything: bool) -> list[Stack]:
    """They go by the grader's own results, so the order stays as decisions are made."""
    alike: dict[tuple[object, ...], list[Entry]] = {}
    for entry in entries:
        if everything or entry.was_waiting:
            alike.setdefault(group_of(entry), []).append(entry)
    found: list[Stack] = []
    for group in sorted(alike.values(), key=lambda group: (group[0].automatic.verdict == "correct", -len(group))):
        # Those that were decided apart are shown apart, even if they were given the same.
        by_save: dict[object, list[Entry]] = {}
        for entry in group:
            by_save.setdefault((entry.save, entry.is_waiting, entry.now.points, entry.suggestion), []).append(entry)
        found += map(Stack, by_save.values())
    return found
