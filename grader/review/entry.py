"""What the desk shows and decides: one answer, with what the grader and the markers have made of it."""

from grader.classes.applying import is_about
from grader.classes.decisions import Decision
from grader.immutable import immutable
from grader.report import PartReport
from grader.submissions.model import Upload


@immutable
class Entry:
    """One submission's answer to one part."""

    upload: Upload
    alias: str
    """It stands for the submission in every address, and in every page while names are hidden."""
    automatic: PartReport
    """As the grader has it, with any keys that markers have accepted."""
    now: PartReport
    decision: Decision | None
    has_pictures: bool
    """The submission has pictures or PDFs, which any essay may refer to."""
    is_overruled: bool
    """The part is dropped, or everyone has full marks for it."""
    lacks_numbers: bool
    """Its key depends on its student's own numbers, and it is not known whose it is."""

    @property
    def version(self) -> str:
        """How a form names the student, and the answer that its page showed."""
        return f"{self.alias}:{self.automatic.digest}"

    @property
    def suggestion(self) -> float | None:
        """The points of a doubtful answer, if it plainly claimed what was read."""
        result = self.now.result
        if result.verdict != "review":
            return None
        shares = {"correct": 1.0, "wrong": 0.0, "partial": result.partial_share or None}
        share = shares.get(result.suggested or "")
        return None if share is None else round(share * self.automatic.max_points, 4)

    @property
    def is_outdated(self) -> bool:
        return bool(self.decision and not is_about(self.decision, self.automatic))

    @property
    def correction(self) -> str:
        return self.decision.correction if self.decision and not self.is_outdated else ""

    @property
    def is_waiting(self) -> bool:
        return self.now.needs_a_person or bool(self.decision and self.now.result.alert)

    @property
    def was_waiting(self) -> bool:
        return self.automatic.needs_a_person or self.is_waiting or self.decision is not None

    @property
    def save(self) -> tuple[str, str] | None:
        """The same for the answers that one save has decided."""
        return (self.decision.marker, self.decision.at) if self.decision else None
