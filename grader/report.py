"""What grading finds. Every output is rendered from one `Report`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["correct", "partial", "wrong", "unreadable", "missing", "review", "error", "unchecked"]
"""An answer is `unchecked` in a self-check without the keys, and where its part was dropped at the desk."""
NOT_CHECKED = "Whether it is right was not checked."
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]
"""When Gradescope shows a part's score and feedback to its student."""


@dataclass(frozen=True)
class RubricItem:
    """One line of a text part's rubric, with the student's sentences that seem to meet it."""

    criterion: str
    points: float
    sentences: tuple[str, ...]


@dataclass(frozen=True)
class Figure:
    """A picture drawn by the grader, as SVG. It holds no text of the student's."""

    caption: str
    svg: str


@dataclass(frozen=True)
class Picture:
    """A picture that a student's code drew, for a person to mark."""

    caption: str
    png: str
    """In base 64."""


@dataclass(frozen=True)
class MarkedItem:
    """One line of a rubric, as a marker applied it."""

    criterion: str
    points: float
    """What it is worth. A deduction is negative."""
    earned: float
    """From 0, where it was not applied, up to `points`."""


@dataclass(frozen=True)
class Marked:
    """What a marker decided, as the student may see it."""

    comment: str = ""
    """Markdown with LaTeX."""
    items: tuple[MarkedItem, ...] = ()
    correction: str = ""
    """What the marker took the answer to mean."""
    feedback: str = ""
    """What the grader said, where that still holds."""


@dataclass(frozen=True)
class TestOutcome:
    """One of the tests that an author wrote for a code part."""

    __test__ = False

    name: str
    verdict: Literal["correct", "wrong", "review"]
    points: float
    max_points: float
    message: str = ""
    """Why it failed, as plain text."""


@dataclass(frozen=True)
class Result:
    """What a check makes of one answer."""

    verdict: Verdict
    message: str
    """Feedback for the student, as plain text. It never gives away a key."""
    partial_share: float = 0.0
    """The share of the points that a `partial` verdict earns."""
    read_as: str = ""
    """The answer as it was understood: LaTeX for mathematics, else plain text."""
    ignored: tuple[str, ...] = ()
    """Prose, labels and remarks that were set aside."""
    instructor_note: str = ""
    """For instructors only: it may hold the key, a rubric, a seed or a traceback."""
    mistake: str | None = None
    """The name of the known mistake that the answer makes."""
    rubric: tuple[RubricItem, ...] = ()
    """For instructors only. The items with sentences add up to a suggestion, which never counts."""
    measurements: Mapping[str, float | str | None] = field(default_factory=dict)
    figures: tuple[Figure, ...] = ()
    alert: str = ""
    """For instructors only: what about the machine kept it from a verdict, and the cure."""
    signature: str = ""
    """Wrong answers to a part that have the same one are equivalent."""
    suggested: Verdict | None = None
    """For instructors only: the verdict that an answer in review would have if it plainly claimed what was read."""
    faulty_link: int | None = None
    """In a derivation, the line of `read_as`, counted from 0, that was not shown to follow from the one before."""
    other_key: int = 0
    """Which of the part's `also_accepted` keys earned the points, counted from 1. It is 0 for the key itself."""
    pictures: tuple[Picture, ...] = ()
    tests: tuple[TestOutcome, ...] = ()
    """The message tells of them too, for outputs that are plain text."""
    marked: Marked | None = None
    """Set where a marker has decided the part. The message tells of it too, for outputs that are plain text."""

    @property
    def share(self) -> float:
        return {"correct": 1.0, "partial": self.partial_share}.get(self.verdict, 0.0)


@dataclass(frozen=True)
class PartReport:
    id: str
    title: str
    """The title of the part's problem."""
    kind: str
    max_points: float
    bonus: bool
    answer: str
    """The student's text, as submitted."""
    result: Result
    visibility: Visibility = "after_published"
    digest: str = ""
    """Of the whole answer or program, by which a marker's decision knows that it is still the same."""
    is_in_unread_file: bool = False
    """No answer was found, and a file that the grader could not read may hold it. The digest is then that file's."""
    numbers: str = ""
    """The student's own values that its key depends on. Answers can be compared only where these are the same."""

    @property
    def needs_a_person(self) -> bool:
        return self.verdict in ("unreadable", "review", "error")

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def points(self) -> float:
        return round(self.max_points * self.result.share, 4)


@dataclass(frozen=True)
class Variant:
    """One student's numbers, where an assignment draws them."""

    owner: str
    """The id or the group that they were drawn for."""
    values: Mapping[str, Mapping[str, str]]
    """By problem, and then by parameter."""


@dataclass(frozen=True)
class Timeliness:
    """When a submission came, against its deadline."""

    note: str
    """One sentence for the student, such as how late it was, or that its time is unknown."""
    late_seconds: float | None = None
    """0 if it was on time, and None if that is unknown."""
    percent: float = 0.0
    """The penalty, as a share of the points earned."""
    due: str = ""
    """The student's own deadline, with any extension, in ISO 8601."""


@dataclass(frozen=True)
class Report:
    assignment: str
    title: str
    submission: str
    parts: tuple[PartReport, ...]
    warnings: tuple[str, ...] = ()
    """Faults of the submission as a whole, such as a file that could not be opened."""
    timeliness: Timeliness | None = None
    """None where the assignment has no deadline."""
    variant: Variant | None = None
    """None where the assignment has no parameters, or it is not known whose numbers the submission had."""

    @property
    def raw_score(self) -> float:
        """The points earned, before any penalty for lateness."""
        return round(sum(part.points for part in self.parts), 4)

    @property
    def penalty(self) -> float:
        return round(self.raw_score * self.timeliness.percent / 100, 4) if self.timeliness else 0.0

    @property
    def score(self) -> float:
        return round(self.raw_score - self.penalty, 4)

    @property
    def awaiting_review(self) -> float:
        """The points that a person may still give, the bonus included."""
        return round(sum(part.max_points for part in self.parts if part.verdict == "review"), 4)

    @property
    def max_score(self) -> float:
        """The points on offer, without the bonus."""
        return round(sum(part.max_points for part in self.parts if not part.bonus), 4)
