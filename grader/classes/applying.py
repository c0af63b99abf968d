"""Which decisions count. They are stored apart and applied when a report is written, so a regrade can't erase them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.classes import rubrics
from grader.classes.decisions import Decision, History, Ruling
from grader.classes.rechecking import Checks
from grader.classes.rubrics import Rubric
from grader.course.settings import AssignmentError
from grader.grading import digest_of_answer
from grader.report import Marked, MarkedItem, PartReport, Report, Result, TestOutcome, Verdict
from grader.submissions.identity import Directory
from grader.submissions.names import listed

ByPart = Mapping[str, Sequence[Decision]]
"""The decisions on one submission, oldest first."""
WITH_PICTURES = "-"
"""In a part's digest, it stands between that of the answer's text and that of its pictures."""

_TO_STUDENTS = {
    "full marks": "Everyone gets full marks for this part.",
    "dropped": "This part was dropped, and counts for nobody.",
}


class Standing:
    """A history of decisions, sorted onto the submissions of a class as it is now."""

    def __init__(
        self, history: History, assignment: str, parts: Sequence[str], class_: Directory, checks: Checks
    ) -> None:
        self._checks = checks
        self._by_name: dict[str, dict[str, list[Decision]]] = {}
        self._idle: dict[tuple[str, str], dict[str, list[Decision]]] = {}
        self._rulings: dict[str, list[Ruling]] = {}
        self._idle_rulings: list[str] = []
        self._rubrics: dict[str, Rubric] = {}
        known = set(parts)

        def why_idle(each: Decision | Ruling) -> str:
            if each.assignment != assignment:
                return f"it was made for the assignment `{each.assignment}`"
            return "the assignment no longer has that part" * (each.part not in known)

        for decision in history.decisions:
            successors = class_.successors(decision.submission, decision.keys)
            if reason := why_idle(decision) or "no submission is that student's now" * (not successors):
                self._idle.setdefault((decision.submission, reason), {}).setdefault(decision.part, []).append(decision)
                continue
            for name in successors:
                self._by_name.setdefault(name, {}).setdefault(decision.part, []).append(decision)
        undone = {ruling.undoes for ruling in history.rulings}
        for ruling in history.rulings:
            if ruling.kind == "withdrawal" or ruling.id in undone:
                continue
            if reason := why_idle(ruling):
                line = f"{ruling.part}: what was decided for the whole part ({ruling.kind}) does not count"
                self._idle_rulings += [f"{line}, since {reason}. It is kept."] * (ruling.kind != "rubric")
            elif ruling.kind == "rubric":
                self._rubrics[ruling.part] = rubrics.loaded(ruling.content)
            else:
                self._rulings.setdefault(ruling.part, []).append(ruling)

    def on(self, submission: str) -> ByPart:
        return self._by_name.get(submission, {})

    def rulings(self, part: str) -> Sequence[Ruling]:
        """Those that have not been taken back."""
        return self._rulings.get(part, ())

    def for_everyone(self, part: str) -> Ruling | None:
        """Full marks, or the dropping of the part. While one stands, no decision on an answer counts."""
        return next((each for each in reversed(self.rulings(part)) if each.kind in _TO_STUDENTS), None)

    def keys(self, part: str) -> list[str]:
        return [each.content for each in self.rulings(part) if each.kind == "key"]

    def idle(self) -> Iterator[str]:
        """A line for the decisions that belong to no part of any submission."""
        for (submission, reason), by_part in self._idle.items():
            if given := [f"{part}: {_given(left[-1])}" for part, own in by_part.items() if (left := _left(own))]:
                yield f"{submission}: a marker's decision does not count, since {reason}. It is kept ({listed(given)})."
        yield from self._idle_rulings

    def by_accepted_keys(self, report: Report) -> Report:
        """The grader's own report, had it known the keys that markers have accepted."""
        if not self._rulings:
            return report
        return replace(report, parts=tuple(self._by_accepted_keys(report, part) for part in report.parts))

    def _by_accepted_keys(self, report: Report, part: PartReport) -> PartReport:
        if not (keys := self.keys(part.id)):
            return part
        # An assignment that cannot be loaded at all is no fault of a key's.
        self._checks.of(report)
        try:
            result = self._checks.by_more_keys(report, part, keys)
        except AssignmentError as error:
            result = replace(part.result, alert=f"{part.id}: the keys accepted at the desk do not count. {error}")
        return part if result is part.result else replace(part, result=result)

    def decided(self, report: Report, decisions: ByPart | None = None) -> Report:
        """The report as the markers left it. A decision on an answer that has since changed is flagged, not applied.

        Other `decisions` than the stored ones can be tried out.
        """
        decisions = self.on(report.submission) if decisions is None else decisions
        if not (decisions or self._rulings):
            return report
        latest = [(part, current(decisions, part)) for part in self.by_accepted_keys(report).parts]
        corrected = {
            part.id: each.correction for part, each in latest if each and each.correction and is_about(each, part)
        }
        parts = []
        for part, decision in latest:
            if ruling := self.for_everyone(part.id):
                parts.append(_ruled(part, ruling))
                continue
            result = self._as_corrected(report, part, corrected) if corrected else part.result
            if decision:
                whose = f"{report.submission}, {part.id}: a marker's decision"
                if is_about(decision, part):
                    result = _applied(part, result, decision, self._rubrics.get(part.id, ()), whose)
                else:
                    alert = f"{whose} does not count, since the answer has changed. It is kept ({_given(decision)})."
                    result = replace(result, alert=alert)
            parts.append(part if result is part.result else replace(part, result=result))
        return replace(report, parts=tuple(parts))

    def _as_corrected(self, report: Report, part: PartReport, corrected: Mapping[str, str]) -> Result:
        checks = self._checks.of(report)[1]
        was_read = part.verdict not in ("missing", "unreadable") and not part.is_in_unread_file
        builds_on_one = was_read and any(earlier in corrected for earlier in checks.follows(part.id))
        if not (checks.has(part.id) and (part.id in corrected or builds_on_one)):
            return part.result
        if self._checks.lacks_numbers(report, part.id):
            return part.result
        answers = {each.id: each.answer for each in report.parts} | dict(corrected)
        try:
            return self._checks.result(report, part.id, answers, () if part.numbers else self.keys(part.id))
        except AssignmentError:
            return self._checks.result(report, part.id, answers)


def is_about(decision: Decision, part: PartReport) -> bool:
    """Whether the answer is still the one that the marker saw. A new unread file does not undo a mark for none."""
    # Pictures are left out of the digest where no person has to look, and by earlier releases.
    then, now = decision.digest, part.digest
    is_same = then in (now, now.partition(WITH_PICTURES)[0]) or now == then.partition(WITH_PICTURES)[0]
    return is_same or (part.is_in_unread_file and decision.digest == digest_of_answer(""))


def current(decisions: ByPart, part: PartReport) -> Decision | None:
    """The last on this very answer or, if there is none, the last on an earlier one. None if all were taken back."""
    return left[-1] if part.id in decisions and (left := layers(decisions, part)) else None


def layers(decisions: ByPart, part: PartReport) -> list[Decision]:
    """The current decision comes last. Each before it counts again when those after it are taken back."""
    counting = [each for each in decisions.get(part.id, ()) if each.counts]
    return _left([each for each in counting if is_about(each, part)] or counting)


def _left(decisions: Sequence[Decision]) -> list[Decision]:
    left: list[Decision] = []
    for decision in (each for each in decisions if each.counts):
        if not decision.is_withdrawal:
            left.append(decision)
        else:
            left = [each for each in left if decision.undoes not in (None, each.id)]
    return left


def automatic_of(part: PartReport) -> str:
    return f"{part.verdict} (of {part.max_points:g})"


def _ruled(part: PartReport, ruling: Ruling) -> PartReport:
    comment = "\n\n".join(filter(None, [_TO_STUDENTS[ruling.kind], ruling.content]))
    is_dropped = ruling.kind == "dropped"
    result = replace(
        part.result,
        verdict="unchecked" if is_dropped else "correct",
        message=comment,
        marked=Marked(comment),
        mistake=None,
        faulty_link=None,
        suggested=None,
        alert="",
    )
    return replace(part, result=result, max_points=0 if is_dropped else part.max_points)


def _applied(part: PartReport, result: Result, decision: Decision, rubric: Rubric, whose: str) -> Result:
    said = [f"A marker took your answer to mean `{decision.correction}`."] * bool(decision.correction)
    marked = Marked(decision.comment, (), decision.correction)
    if decision.points is None:
        message = "\n".join(filter(None, [result.message, *said, decision.comment]))
        return replace(result, message=message, marked=replace(marked, feedback=result.message))
    points, alert = decision.points, ""
    if decision.items:
        followed = rubrics.total(decision.items, decision.adjustment, rubric, part.max_points)
        if followed is None:
            alert = f"{whose} stands as it was given, but the rubric has lost an item that it applied."
        else:
            points, marked = followed, replace(marked, items=_items(decision, rubrics.as_worded_for(part, rubric)))
            if rubrics.lacks_an_item(decision.items, rubric):
                alert = f"{whose} stands, but the rubric has gained an item since."
    share = min(points / part.max_points, 1) if part.max_points else 1
    verdict: Verdict = "correct" if share == 1 else "partial" if share else "wrong"
    if decision.automatic != automatic_of(part) and not _has_caught_up(part, decision, share):
        alert = f"{whose} stands, but the grader's own verdict is now {automatic_of(part)}, not {decision.automatic}."
    lines = ["A marker has decided this.", *said, *map(_in_words, marked.items), decision.comment]
    message = "\n".join(filter(None, lines))
    if any(test.verdict == "review" for test in result.tests):
        result = replace(result, tests=_settled(result.tests, share * part.max_points))
        message = "\n".join([message, "", *map(_test_in_words, result.tests)])
    elif verdict == result.verdict or part.kind in ("code", "speed"):
        message = f"{message}\n\nThe grader said: {result.message}"
        marked = replace(marked, feedback=result.message)
    return replace(
        result,
        verdict=verdict,
        partial_share=share,
        message=message,
        mistake=None,
        faulty_link=None,
        alert=alert,
        marked=marked,
    )


def _settled(tests: Sequence[TestOutcome], points: float) -> tuple[TestOutcome, ...]:
    """The tests that waited for a person share what the marker has given beyond the others' points."""
    open_points = sum(test.max_points - test.points for test in tests if test.verdict == "review")
    beyond = points - sum(test.points for test in tests)
    share = min(max(round(beyond / open_points, 3), 0), 1) if open_points else 1
    return tuple(
        replace(
            test,
            verdict="correct" if share == 1 else "wrong",
            points=round(test.points + share * (test.max_points - test.points), 4),
            message="Decided by a marker.",
        )
        if test.verdict == "review"
        else test
        for test in tests
    )


def _test_in_words(test: TestOutcome) -> str:
    return f"• {test.name} ({test.points:.3g} of {test.max_points:.3g}){': ' * bool(test.message)}{test.message}"


def _has_caught_up(part: PartReport, decision: Decision, share: float) -> bool:
    """Whether the marker gave full marks, and another key now gives them too."""
    return part.verdict == "correct" and bool(part.result.other_key) and share == 1 and not decision.items


def _items(decision: Decision, rubric: Rubric) -> tuple[MarkedItem, ...]:
    """An item that a marker added for other scripts is not one that this student has missed."""
    applied = {each.id: each for each in decision.items}
    found = [
        MarkedItem(item.criterion, item.points, applied[item.id].earned_by(item))
        for item in rubric
        if item.id in applied and (item.authored or applied[item.id].earned)
    ]
    by_hand = [MarkedItem("Adjusted by the marker", decision.adjustment, decision.adjustment)]
    return (*found, *by_hand * bool(decision.adjustment))


def _in_words(item: MarkedItem) -> str:
    earned = f"{round(item.earned, 2):g}"
    return f"- {earned}: {item.criterion}" if item.points < 0 else f"- {earned} of {item.points:g}: {item.criterion}"


def _given(decision: Decision) -> str:
    return "a correction" if decision.points is None else f"{decision.points:g} point{'s' * (decision.points != 1)}"
