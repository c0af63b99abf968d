"""The page on which an answer is marked, and what its form does.

Both its address and its form name their students, so Back, a reload or another tab never move a mark to someone else.
"""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from grader.checks.scheme import KINDS_WITH_SCHEMES
from grader.checks.written import CODE_KINDS
from grader.classes.keeping import has_a_picture
from grader.classes.rechecking import Loaded
from grader.classes.rubrics import Rubric, as_worded_for
from grader.expr.latex import latex
from grader.immutable import immutable
from grader.report import PartReport
from grader.reports import markup
from grader.review.desk import DeskError
from grader.review.entry import Entry
from grader.review.forms import Form, Mark, comment_in, counted, field, item_in, mark_in, number
from grader.review.queue import Stack, group_of, stacks
from grader.review.rendering import Pages, Redirect, address, exactly
from grader.review.whole_part import takes_keys

_WITHDRAWALS = ("undo", "clear")
_MOST_COMMENTS = 40


@immutable
class _Conflict:
    """A save that would replace what others have decided."""

    action: str
    mark: Mark | None
    correction: str
    contested: Sequence[Entry]
    others: int
    """How many more scripts the save names."""
    is_new: bool
    """The marker's page did not show those decisions."""

    @property
    def saves(self) -> list[list[Entry]]:
        by_save: dict[object, list[Entry]] = {}
        for entry in self.contested:
            by_save.setdefault(entry.save, []).append(entry)
        return list(by_save.values())


class Marking(Pages):
    def open(self, part: str, form: Form) -> str | Redirect:
        everything, alias = bool(field(form, "all")), field(form, "at")
        answers = self._desk.answers_to(part)
        pile = stacks(answers, everything=everything)
        only = [each for each in field(form, "only").split(".") if each] or [alias] * bool(field(form, "one"))
        if entry := next((each for each in answers if each.alias == alias), None):
            chosen = [each for each in answers if each.alias in only and group_of(each) == group_of(entry)]
            return self._marking_page(entry, chosen or None, everything=everything)
        if not pile:
            return Redirect(address(part, everything=True))
        waiting = [stack for stack in pile if stack.is_waiting]
        first = self._handed_out(part, waiting) or (waiting or pile)[0]
        return Redirect(address(part, first.first.alias, everything=everything))

    def _handed_out(self, part: str, waiting: Sequence[Stack]) -> Stack | None:
        at = self._desk.claims.hand_out(self._marker, part, [stack.aliases for stack in waiting])
        return None if at is None else waiting[at]

    def _marking_page(
        self,
        entry: Entry,
        chosen: Sequence[Entry] | None,
        *,
        everything: bool,
        posted: Form | None = None,
        notice: str = "",
        rechecked: PartReport | None = None,
        conflict: _Conflict | None = None,
    ) -> str:
        """`chosen` are those to tick. With None, they are all that stand as `entry` does."""
        desk, part = self._desk, entry.now.id
        answers = desk.answers_to(part)
        aliases = [each.alias for each in chosen or ()]
        alias = entry.alias if entry.alias in aliases or not aliases else aliases[0]
        entry = next(each for each in answers if each.alias == alias)
        everything = everything or not entry.was_waiting
        pile = stacks(answers, everything=everything)
        at = next(at for at, stack in enumerate(pile) if stack.holds(alias))
        shown = {*aliases, *pile[at].aliases}
        entries = sorted((each for each in answers if each.alias in shown), key=lambda each: each.alias != alias)
        loaded, rubric, exhibits = desk.as_set_for(entry), desk.rubrics(part)[-1], desk.exhibits(alias)
        own_pictures = [each for each in exhibits if each.part == part]
        script = desk.answers_of(alias)
        later = script[[each.now.id for each in script].index(part) + 1 :]
        return self._page(
            "marking.html",
            address(part, alias, everything=everything, only=aliases),
            problem=next(each for each in loaded[0].problems if each.id == part.partition(".")[0]),
            key="" if entry.now.result.instructor_note or entry.lacks_numbers else _key(loaded, part),
            entries=entries,
            chosen=shown if chosen is None else aliases,
            program=_program(entry, script),
            next_part=next((each.now.id for each in later if each.is_waiting), ""),
            pile=pile,
            at=at,
            everything=everything,
            held_by=desk.claims.look_at(self._marker, part, shown) if entry.is_waiting else "",
            history=desk.history(entry),
            layers=desk.layers(entry),
            for_everyone=desk.standing.for_everyone(part),
            rubric=as_worded_for(entry.automatic, rubric),
            seem_met={item.criterion for item in entry.automatic.result.rubric if item.sentences},
            comments=_comments(answers),
            typed=_as_it_stands(entry, rubric) | {name: field(posted or {}, name) for name in posted or ()},
            is_posted=posted is not None,
            own_pictures=own_pictures,
            exhibits=[each for each in exhibits if not each.part],
            needs_the_files=_needs_the_files(entry) and not any(each.form for each in own_pictures),
            notice=notice,
            rechecked=rechecked,
            conflict=conflict,
            can_correct=_can_correct(entry),
            can_be_a_key=takes_keys(answers) and entry.automatic.verdict != "correct",
        )

    def submit(self, part: str, form: Form) -> str | Redirect:
        answers = self._desk.answers_to(part)
        versions = dict.fromkeys(form.get("script", ()))
        by_alias = {each.alias: each for each in answers}
        named = [by_alias[alias] for each in versions if (alias := each.partition(":")[0]) in by_alias]
        if not (entry := by_alias.get(field(form, "at")) or next(iter(named), None)):
            raise DeskError("The form names no script of this class. Nothing was stored.")
        rechecked = conflict = None
        notice, everything = "", bool(field(form, "all"))
        try:
            if [each.version for each in named] != list(versions):
                raise DeskError("This answer has changed since the page was opened. Nothing was stored.")
            match action := field(form, "replace") or field(form, "spare") or field(form, "action"):
                case "add":
                    form = self._with_a_new_item(entry, form)
                case _ if not named:
                    raise DeskError("Tick at least one script.")
                case _ if entry.is_overruled and action not in _WITHDRAWALS:
                    raise DeskError("The whole part has been decided, so no mark would count. Nothing was stored.")
                case "recheck" | "correct" if not (field(form, "correction") and _can_correct(entry)):
                    raise DeskError("There is no corrected answer to check.")
                case "recheck":
                    rechecked = self._desk.rechecked(named[0], field(form, "correction"))
                case "correct" if (
                    tried := self._desk.rechecked(named[0], field(form, "correction"))
                ).verdict == "unreadable":
                    rechecked, notice = tried, "The correction cannot be read either. Nothing was stored."
                case _:
                    spared = form.get("contested", ()) if field(form, "spare") else ()
                    named = [each for each in named if each.alias not in spared]
                    if not (named and (conflict := self._decide(named, action, form))):
                        return self._after(
                            named or [entry], stay=everything or action in _WITHDRAWALS, everything=everything
                        )
        except DeskError as error:
            notice = str(error)
        if conflict:
            self._refresh()
        else:
            # What others decided meanwhile is still news to this marker at the next save.
            self._seen = counted(form, "seen")
        return self._marking_page(
            entry, named, everything=everything, posted=form, notice=notice, rechecked=rechecked, conflict=conflict
        )

    def _with_a_new_item(self, entry: Entry, form: Form) -> Form:
        """The form with the item added to the rubric, and applied."""
        part, most = entry.now.id, entry.automatic.max_points
        criterion, points = item_in(form, "new", most)
        rubric = self._desk.rubrics(part)[-1]
        is_blank = not (field(form, "points") or any(field(form, f"item-{item.id}") for item in rubric))
        # With nothing to earn points by, a deduction is from full marks.
        start = most if points < 0 and not any(item.points > 0 for item in rubric) else 0
        before = Mark(start) if is_blank else mark_in(form, rubric, most)
        adjustment = before.adjustment if before.items else before.points
        added = self._desk.add_item(part, criterion, points, self._marker.name)
        earned = sum(each.earned for each in before.items if each.id != added) + points
        total = exactly(round(min(max(earned + adjustment, 0), most), 4))
        changes = {f"item-{added}": exactly(points), "adjustment": exactly(adjustment), "points": total, "shown": total}
        changes |= {"criterion-new": "", "weight-new": ""}
        return {**form, **{name: [value] for name, value in changes.items()}}

    def _decide(self, entries: Sequence[Entry], action: str, form: Form) -> _Conflict | None:
        desk, me, seen = self._desk, self._marker.name, counted(form, "seen")
        part, most = entries[0].now.id, entries[0].automatic.max_points
        correction = field(form, "correction") if action == "correct" else None
        comment, mark = comment_in(form), None
        if action.startswith("accept:"):
            mark = Mark(number(action.partition(":")[2], 0, most, "The points"))
        elif action not in _WITHDRAWALS and (action != "correct" or field(form, "points")):
            mark = mark_in(form, desk.rubrics(part)[-1], most)

        def contested() -> list[Entry]:
            named = {each.alias for each in entries}
            now = (each for each in desk.answers_to(part) if each.alias in named)
            return [each for each in now if self._is_news(each, seen) or _is_anothers(each, me)]

        # In this order, since the same form may be saved by another request between the two.
        is_contested = bool(contested())
        is_new = any(self._is_news(each, seen) for each in entries)
        # An earlier release's form has no field for the marker, and nothing with which to answer the question.
        if is_new or not is_contested or field(form, "replace") or "marker" not in form:
            if action in _WITHDRAWALS:
                counts = desk.take_back(entries, me, seen, all_of_them=action == "clear")
            elif mark:
                counts = desk.decide(entries, mark.points, correction, comment, me, seen, mark.items, mark.adjustment)
            else:
                counts = desk.decide(entries, None, correction, comment, me, seen)
            desk.refresh()
            if counts:
                return None
            is_new = True
        rivals = contested()
        return _Conflict(action, mark, correction or "", rivals, len(entries) - len(rivals), is_new)

    def _is_news(self, entry: Entry, seen: int) -> bool:
        return any(each.counts and (each.id or 0) > seen for each in self._desk.history(entry))

    def _after(self, entries: Sequence[Entry], *, stay: bool, everything: bool) -> Redirect:
        part, alias = entries[0].now.id, entries[0].alias
        answers = self._desk.answers_to(part)
        if stay:
            is_whole = len(entries) == sum(group_of(each) == group_of(entries[0]) for each in answers) > 1
            only = [] if is_whole else [each.alias for each in entries]
            return Redirect(address(part, alias, everything=everything, only=only))
        return self._next(part, after=alias)

    def start(self) -> Redirect:
        return self._next(self._desk.assignment.parts[0].id, after="")

    def _next(self, part: str, after: str) -> Redirect:
        """Hand out the next answer that waits and that nobody has, in this part or else in the next that has one."""
        ids = [each.id for each in self._desk.assignment.parts]
        for other in (*ids[ids.index(part) :], *ids[: ids.index(part)]):
            pile = stacks(self._desk.answers_to(other), everything=False)
            first = next((at + 1 for at, stack in enumerate(pile) if other == part and stack.holds(after)), 0)
            if following := self._handed_out(other, [each for each in pile[first:] + pile[:first] if each.is_waiting]):
                return Redirect(address(other, following.first.alias))
        return Redirect("")


def _is_anothers(entry: Entry, marker: str) -> bool:
    return bool(entry.decision and not entry.is_outdated and entry.decision.marker != marker)


def _can_correct(entry: Entry) -> bool:
    return entry.now.kind not in (*CODE_KINDS, "text") and not entry.lacks_numbers


def _needs_the_files(entry: Entry) -> bool:
    part = entry.automatic
    return part.is_in_unread_file or has_a_picture(part) or (part.kind == "text" and entry.has_pictures)


def _key(loaded: Loaded, part: str) -> Markup:
    """For an answer that only a person can read: a formula's typeset, and any other as its author wrote it."""
    assignment, checks = loaded
    own = next(each for each in assignment.parts if each.id == part)
    written = own.secret.values.get("key")
    if own.kind in ("choice", "grid", "number") and written is not None:
        return Markup("<pre>{}</pre>").format(", ".join(map(str, written)) if isinstance(written, list) else written)
    node = checks.key(part) if own.kind in KINDS_WITH_SCHEMES else None
    return Markup('<div class="reading">{}</div>').format(markup.mathml(latex(node))) if node else Markup()


def _program(entry: Entry, script: Sequence[Entry]) -> str:
    own = (each.now for each in script)
    return next((each.answer for each in own if each.kind == "code" and each.digest == entry.now.digest), "")


def _as_it_stands(entry: Entry, rubric: Rubric) -> dict[str, str]:
    """The form's fields, so that saving it untouched changes nothing."""
    decision = None if entry.is_outdated else entry.decision
    typed = dict.fromkeys(("points", "shown", "adjustment", "comment", "criterion-new", "weight-new"), "")
    typed["correction"] = entry.correction or entry.now.answer
    if not decision:
        return typed
    typed["comment"] = decision.comment
    if decision.points is None:
        return typed
    items = {item.id: item for item in rubric}
    earned = {each.id: each.earned_by(items[each.id]) for each in decision.items if each.id in items}
    points = decision.points if entry.is_overruled else entry.now.points
    is_whole = decision.items and all(each.id in items for each in decision.items if each.earned)
    adjustment = decision.adjustment if is_whole else round(points - sum(earned.values()), 4)
    typed |= {f"item-{item}": exactly(own) for item, own in earned.items() if own}
    return typed | {"points": exactly(points), "shown": exactly(points), "adjustment": exactly(adjustment)}


def _comments(answers: Sequence[Entry]) -> list[str]:
    """The paragraphs of the comments that stand on this part, those of the most saves first."""
    saves = {each.save: each.decision.comment for each in answers if each.decision}
    paragraphs = Counter(each.strip() for comment in saves.values() for each in comment.split("\n\n") if each.strip())
    return [paragraph for paragraph, _ in paragraphs.most_common(_MOST_COMMENTS)]
