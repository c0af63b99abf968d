"""Choices: one option or several, by name, alias or letter."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from grader.checks.check import Check, Known, Numbers, Preview, unchecked
from grader.checks.options import Options
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.report import Result


class Question(Settings):
    options: dict[str, list[str]] = Field(min_length=2, max_length=26)
    """Each option's other names."""
    several: bool = False


class Secret(Settings):
    key: str | list[str]


def _shown(chosen: frozenset[str], question: Question) -> Result:
    read_as = ", ".join(name for name in question.options if name in chosen)
    if len(chosen) > 1 and not question.several:
        return Result("wrong", "One option is asked for, and this names several.", read_as=read_as)
    return unchecked(read_as) if chosen else Result("wrong", "This is none of the options.")


def preview(part: Part, known: Known) -> Preview:
    question = part.question.validated(Question)
    options = Options(question.options, part.asked)
    return lambda text: _shown(options.chosen(text, several=question.several), question)


def prepare(part: Part, assignment: Assignment) -> Check:
    question, secret = part.question.validated(Question), part.secret.validated(Secret)
    options = Options(question.options, part.asked)
    key = frozenset([secret.key] if isinstance(secret.key, str) else secret.key)
    if not key or not key < set(options.names) or (len(key) > 1 and not question.several):
        raise part.secret.error(
            "key", f"it must be {'some' if question.several else 'one'} of {', '.join(options.names)}"
        )

    def judge(text: str, earlier: Sequence[Numbers | None]) -> Result:
        chosen = options.chosen(text, several=question.several)
        shown = _shown(chosen, question)
        if chosen == key:
            return replace(shown, verdict="correct", message="Right.")
        message = shown.message if shown.verdict == "wrong" else "Not right."
        return replace(shown, verdict="wrong", message=message, instructor_note=f"Key: {', '.join(sorted(key))}")

    return Check(judge)
