"""What a person is told of a part's standing: its label, and what to try next."""

from grader.report import PartReport

NOT_TIMED = "not timed"
_LABELS = {"partial": "partly right", "missing": "no answer", "review": "awaits a marker", "unchecked": "not counted"}
_IF_WRONG = {
    "number": "Work it out again one step at a time, and round only at the end. Check the unit, too.",
    "formula": "Work out a small case by hand, from the definitions, and compare it with your formula.",
    "relation": "Test your condition on a few values, some on its edge, against what the problem says.",
    "derivation": "Go through the lines as they were read, and name the rule that leads from each to the next.",
    "witness": "Put your example into each condition of the question in turn.",
    "choice": "For each option, find the fact in the problem that speaks for it or rules it out.",
    "grid": "Take a row that lost cells, and work each of its cells out again from its neighbours.",
    "code": "Reproduce the first failure on the smallest input that shows it.",
    "speed": "Profile it. Look first for memory that is read or written more than once.",
}


def label(part: PartReport) -> str:
    return speed_label(part) or _LABELS.get(part.verdict, part.verdict)


def speed_label(part: PartReport) -> str:
    """Code that is right but slow, or that was never timed, is not wrong."""
    if part.kind != "speed" or part.verdict not in ("wrong", "partial"):
        return ""
    return NOT_TIMED if part.result.measurements.get("efficiency") is None else "right but slow"


def advice(part: PartReport) -> str:
    """For a part that lost points. It depends on nothing that the student cannot see, and so tells nothing of a key."""
    result = part.result
    if result.marked and any(item.earned < item.points for item in result.marked.items):
        return "Rewrite your answer so that it meets each item that it missed."
    if result.marked or part.verdict == "missing":
        return ""
    if part.verdict == "unreadable":
        return "It earns points only if a marker can read it. `grader check` finds such faults before you hand in."
    if speed_label(part) == NOT_TIMED:
        return "Make the code pass every case. Only then is it timed."
    if result.mistake:
        return "Read the problem again with that in mind, and redo that step."
    if result.faulty_link is not None:
        return "Work out the marked line and the one before it by hand, on small numbers, and see where they part."
    if not result.read_as and part.kind not in ("code", "speed"):
        return "Compare the form of your answer with what the question asks for."
    return _IF_WRONG.get(part.kind, "")
