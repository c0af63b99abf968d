"""The class as a whole: its scores, and how each part did."""

import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from grader.immutable import immutable
from grader.report import PartReport, Report
from grader.reports.grouping import Group, grouped
from grader.reports.wording import NOT_TIMED, speed_label

_BINS = 10
_FEWEST_TO_CORRELATE = 5
_FEWEST_TO_DOUBT = 3


@immutable
class Doubt:
    """More submissions agree on one other answer than with the key."""

    group: Group
    answered: int
    right: int


@immutable
class PartSummary:
    id: str
    title: str
    verdicts: Mapping[str, int]
    """How many submissions have each. Every answer that needs a person counts as `waiting`."""
    untimed: int | None
    """For speed, how many of those with no points were never timed. The others were too slow."""
    lost_by_answers: float | None
    """The share of its points that the class lost by what it answered. None while most answers wait to be marked."""
    lost_by_blanks: float
    discrimination: float | None
    """The correlation of its points with the rest of the score."""
    by_other_keys: int
    """How many answers earned their points by one of its `also_accepted` keys."""
    wrong: Sequence[Group]
    waiting: Sequence[Group]
    """Without the answers that may stand in a file that was not read."""

    @property
    def difficulty(self) -> float | None:
        return None if self.lost_by_answers is None else self.lost_by_answers + self.lost_by_blanks


def groups_at(reports: Sequence[Report], at: int, is_wanted: Callable[[PartReport], bool]) -> list[Group]:
    return grouped((each.submission, each.parts[at]) for each in reports if is_wanted(each.parts[at]))


def histogram(reports: Sequence[Report]) -> list[tuple[float, float, int]]:
    """Each bin's ends and count. The last also holds full marks and bonuses."""
    width = (reports[0].max_score or 1) / _BINS
    bins = [min(int(round(report.score / width, 9)), _BINS - 1) for report in reports]
    return [(at * width, (at + 1) * width, bins.count(at)) for at in range(_BINS)]


def doubts(reports: Sequence[Report]) -> list[Doubt]:
    """The keys that the class contradicts."""
    found = []
    for at in range(len(reports[0].parts)):
        parts = [report.parts[at] for report in reports]
        right = sum(part.verdict == "correct" for part in parts)
        answered = sum(part.verdict != "missing" and not part.is_in_unread_file for part in parts)
        fewest = max(right + 1, _FEWEST_TO_DOUBT, answered / 4)
        if answered - right >= fewest and parts[0].kind != "code":
            largest = groups_at(reports, at, _is_wrong)[:1]
            found += [Doubt(group, answered, right) for group in largest if len(group.answers) >= fewest]
    return found


def summaries(reports: Sequence[Report]) -> list[PartSummary]:
    scores = [report.raw_score for report in reports]
    return [_summary(reports, scores, at) for at in range(len(reports[0].parts))]


def _summary(reports: Sequence[Report], scores: Sequence[float], at: int) -> PartSummary:
    parts = [report.parts[at] for report in reports]
    first = parts[0]
    verdicts = Counter("waiting" if part.needs_a_person else part.verdict for part in parts)
    untimed = sum(speed_label(part) == NOT_TIMED for part in parts)
    settled = [(part.points, score) for part, score in zip(parts, scores, strict=True) if not part.needs_a_person]
    points, rest = [own for own, _ in settled], [round(score - own, 4) for own, score in settled]
    marked, blanks = len(settled) - verdicts["missing"], verdicts["missing"] / len(parts)
    is_known = bool(first.max_points) and marked >= verdicts["waiting"]
    # The answers that still wait are taken to be as good as those that are marked.
    mean_share = sum(points) / marked / first.max_points if is_known and marked else 0
    varies = is_known and len(settled) >= _FEWEST_TO_CORRELATE and len(set(points)) > 1 and len(set(rest)) > 1
    return PartSummary(
        first.id,
        first.title,
        verdicts,
        untimed if first.kind == "speed" else None,
        (1 - blanks) * (1 - mean_share) if is_known else None,
        blanks,
        statistics.correlation(points, rest) if varies else None,
        sum(bool(part.result.other_key and part.points) for part in parts),
        groups_at(reports, at, _is_wrong),
        groups_at(reports, at, lambda part: part.needs_a_person and not part.is_in_unread_file),
    )


def _is_wrong(part: PartReport) -> bool:
    return part.verdict in ("wrong", "partial") and part.kind not in ("text", "speed")
