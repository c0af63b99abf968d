"""Choices: one option or several, by name, alias or letter."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from grader.checks.check import Check, Known, Numbers, Preview, unchecked
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.reading.choices import choice_reader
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


def preview(part: Part, known: Known) -> Preview[frozenset[str]]:
    question = part.question.validated(Question)
    read = choice_reader(question.options, part.asked, several=question.several)
    return Preview(read, lambda chosen: _shown(chosen, question))


def prepare(part: Part, assignment: Assignment) -> Check[frozenset[str]]:
    question, secret = part.question.validated(Question), part.secret.validated(Secret)
    read = choice_reader(question.options, part.asked, several=question.several)
    key = frozenset([secret.key] if isinstance(secret.key, str) else secret.key)
    if question.several and key == set(question.options):
        raise part.secret.error("key", "it has every option, so a copy of the question would be right. Add a false one")
    if not key or not key < set(question.options) or (len(key) > 1 and not question.several):
        raise part.secret.error(
            "key", f"it must be {'some' if question.several else 'one'} of {', '.join(question.options)}"
        )

    def judge(chosen: frozenset[str], earlier: Sequence[Numbers | None]) -> Result:
        shown = _shown(chosen, question)
        if chosen == key:
            return replace(shown, verdict="correct", message="Right.")
        message = shown.message if shown.verdict == "wrong" else "Not right."
        return replace(shown, verdict="wrong", message=message, instructor_note=f"Key: {', '.join(sorted(key))}")

    return Check(read, judge)
