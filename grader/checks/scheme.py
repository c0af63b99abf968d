"""A part's marking scheme: the other keys that it accepts, and the named mistakes that earn some of its points.

Each of those is prepared as the key of a copy of the part. So a kind of answer knows nothing of them, and an answer
must claim one as plainly as it would have to claim the key.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import Field

from grader.checks.check import Check, Mistake, Numbers, with_mistake
from grader.checks.faults import CheckFault
from grader.checks.feedback import guarded
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.expr.arithmetic import NoValue
from grader.expr.errors import Misfit
from grader.immutable import immutable
from grader.report import Result

KINDS_WITH_SCHEMES = ("number", "formula", "relation", "choice", "grid")
_NAME_THEIR_MISTAKES = ("number", "formula", "relation")
"""These find a mistake that earns nothing themselves, which is quicker than judging the answer anew."""
_TO_A_PERSON = ("review", "unreadable")

Prepare = Callable[[Part, Assignment], Check[Any]]


class _AnyMistake(Mistake):
    answer: str | list[str]  # type: ignore[assignment]


class Scheme(Settings):
    also_accepted: list[str | list[str]] = Field(default_factory=list)
    """Other keys, each of which earns all the points. A list among them is a choice of several options."""
    mistakes: dict[str, _AnyMistake] = Field(default_factory=dict)


def scheme_of(part: Part) -> Scheme:
    return part.secret.split(Scheme)[0] if part.kind in KINDS_WITH_SCHEMES else Scheme()


def with_key(part: Part, key: str | list[str], field: str) -> Part:
    """Return the part with this key alone. A fault in the key is reported under `field`."""
    return replace(part, secret=replace(part.secret, values={"key": key}, written_as={"key": field}))


def with_other_keys(part: Part) -> list[Part]:
    return [with_key(part, key, f"also_accepted.{at}") for at, key in enumerate(scheme_of(part).also_accepted)]


def with_mistake_as_key(part: Part, name: str) -> Part:
    return as_a_whole(with_key(part, scheme_of(part).mistakes[name].answer, f"mistakes.{name}.answer"))


def as_a_whole(part: Part) -> Part:
    values = {name: value for name, value in part.question.values.items() if name != "entry_points"}
    return replace(part, question=replace(part.question, values=values))


def prepared(prepare: Prepare, part: Part, assignment: Assignment) -> Check[Any]:
    """Return the check that a kind's `prepare` makes of the part, under the part's scheme."""
    if part.kind not in KINDS_WITH_SCHEMES:
        return prepare(part, assignment)
    scheme, secret = part.secret.split(Scheme)
    for name, mistake in scheme.mistakes.items():
        if mistake.points and mistake.points >= part.points:
            fix = f"it must be less than the part's {part.points:g}. An answer that earns all is `also_accepted`."
            raise part.secret.error(f"mistakes.{name}.points", fix)
    ours = [name for name, each in scheme.mistakes.items() if each.points or part.kind not in _NAME_THEIR_MISTAKES]
    if theirs := {name: each.model_dump() for name, each in scheme.mistakes.items() if name not in ours}:
        secret = replace(secret, values={**secret.values, "mistakes": theirs})
    if part.question.values.get("entry_points") or any(each.points for each in scheme.mistakes.values()):
        prepare = partial(_with_no_suggestion_of_none, prepare)
    first = prepare(replace(part, secret=secret), assignment)
    if not (scheme.also_accepted or ours):
        return first

    keys = [first, *(_with_a_value(prepare, each, assignment) for each in with_other_keys(part))]
    shapes = {each.shape for each in keys}
    if len(shapes) > 1 and part.kind != "formula":
        raise part.secret.error("also_accepted", "each must have the shape of the key")
    plain = replace(assignment, proofs=False, diagnoses=False)
    mistakes = {name: _with_a_value(prepare, with_mistake_as_key(part, name), plain) for name in ours}
    numbers = first.numbers
    return Check(
        str,  # Each key reads the text for itself, since its shape bears on the reading.
        _Marking(part.points, scheme, keys, mistakes).judge,
        first.follows,
        numbers and (lambda text: numbers(first.read(text))),
        first.shape if len(shapes) == 1 else None,
        first.key,
    )


def _with_no_suggestion_of_none(prepare: Prepare, part: Part, assignment: Assignment) -> Check[Any]:
    """An answer goes to review before its part marks are counted, so one that is not right may still earn some."""
    check = prepare(part, assignment)

    def judge(answer: object, earlier: Sequence[Numbers | None]) -> Result:
        result = check.judge(answer, earlier)
        return replace(result, suggested=None) if result.suggested == "wrong" else result

    return replace(check, judge=judge)


def _with_a_value(prepare: Prepare, part: Part, assignment: Assignment) -> Check[Any]:
    try:
        return prepare(part, assignment)
    except NoValue as error:
        raise part.secret.error("key", f"it has no value: {error}") from None


@immutable
class _Marking:
    points: float
    scheme: Scheme
    keys: Sequence[Check[Any]]
    mistakes: Mapping[str, Check[Any]]

    def judge(self, text: str, earlier: Sequence[Numbers | None]) -> Result:
        result = self._by_the_keys(text, earlier)
        return self._by_the_mistakes(result, text, earlier) if result.verdict in ("wrong", "partial") else result

    def _by_the_keys(self, text: str, earlier: Sequence[Numbers | None]) -> Result:
        """The best result. What goes to a person may still earn everything, so it comes before a share."""
        results = []
        for at, key in enumerate(self.keys):
            result = self._result(key, text, earlier)
            if at and result.verdict in ("correct", "partial"):
                result = replace(result, other_key=at)
            if result.verdict == "correct":
                return result
            results.append(result)
        best = max(results, key=lambda each: (each.verdict in _TO_A_PERSON, each.suggested == "correct", each.share))
        notes = dict.fromkeys(each.instructor_note for each in (best, *results))
        return replace(best, instructor_note="\n".join(filter(None, notes)))

    def _by_the_mistakes(self, result: Result, text: str, earlier: Sequence[Numbers | None]) -> Result:
        unsure = None
        for name, check in self.mistakes.items():
            mistake, found = self.scheme.mistakes[name], self._result(check, text, earlier)
            share = mistake.points / self.points if mistake.points else 0
            if found.verdict == "correct":
                named = replace(with_mistake(result, name, mistake), read_as=found.read_as)
                return replace(named, verdict="partial", partial_share=share) if share > result.share else named
            if found.verdict == "review" and share > result.share and not unsure:
                note = f"It may make the known mistake “{name}”, which earns {mistake.points:g} of {self.points:g}."
                note = f"{note}\n{result.instructor_note}".strip()
                unsure = replace(found, instructor_note=note, suggested=result.verdict, partial_share=result.share)
        return unsure or result

    def _result(self, check: Check[Any], text: str, earlier: Sequence[Numbers | None]) -> Result:
        """Each key has a budget of work to itself, so that adding one takes nothing from the others."""

        def judged() -> Result:
            try:
                return check.judge(check.read(text), earlier)
            except Misfit as misfit:
                if misfit.kind is CheckFault.SEVERAL_VALUES and len(self.keys) > 1:
                    # Every one of them may be accepted.
                    return Result("review", f"{misfit.message} A person will decide.")
                raise

        return guarded(judged, text)
