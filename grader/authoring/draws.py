"""Faults that an assignment with parameters has on some draws, and how often two students share an answer."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from itertools import product

from grader.authoring.keys_as_answers import as_text, reading_keys
from grader.authoring.leaks import KINDS_WITH_KEYS, key_is_given
from grader.authoring.solutions import worked_solutions
from grader.checks.checker import Checker
from grader.checks.other_draws import OtherDraws
from grader.checks.scheme import scheme_of
from grader.checks.written import KINDS, WrittenChecks
from grader.course.parameters import as_notation
from grader.course.settings import AssignmentError
from grader.immutable import immutable
from grader.report import Variant

DRAWS = 100
_A_FEW_DRAWS = 5
_CURE = "Mend it, or add a condition that rules such numbers out."


@immutable
class _Draw:
    variant: Variant
    checks: WrittenChecks
    answers: Mapping[str, str]
    """The worked solution's."""
    read_as: dict[str, str] = field(default_factory=dict)
    """How those that are right were read."""

    def verdict_of(self, part: str, parameter: str) -> str:
        own = next(each for each in self.checks.assignment.parts if each.id == part)
        assert own.given
        return self.checks.result(part, {**self.answers, part: as_notation(own.given.in_python(parameter))}).verdict


class Draws:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._draws: list[_Draw] = []
        self._varying = [part for part in checker.assignment.parts if part.given and part.kind in KINDS]

    def faults(self) -> Iterator[str]:
        """Of each kind, the first that is met."""
        found: dict[tuple[str, str], str] = {}
        assignment = self._checker.assignment
        for number in range(DRAWS if assignment.has_parameters else 0):
            variant = assignment.variant_of(f"trial {number}")
            try:
                for place, fault in self._faults_of(variant, has_code=number < _A_FEW_DRAWS):
                    found.setdefault(place, str(fault))
            except AssignmentError as error:
                found.setdefault(("", "load"), f"{error}\n{_CURE}")
        yield from found.values()
        yield from map(str, self._derived_keys())

    def shares(self) -> Iterator[str]:
        """For each part that varies, how often one draw's worked answer is right for another. Call `faults` first."""
        variants, pairs = [each.variant for each in self._draws], len(self._draws) * (len(self._draws) - 1)
        for part in (each.id for each in self._varying if each.kind != "text" and pairs):
            answered = [each for each in self._draws if part in each.read_as]
            others = OtherDraws(
                self._checker.written, part, variants, {one.variant.owner: one.read_as[part] for one in answered}
            )
            shared = sum(
                owner != each.variant.owner
                for each in answered
                for owner in others.owners_for(each.answers[part], each.read_as[part])
            )
            how_often = f"in about 1 of {round(pairs / shared):,} pairs" if shared else "in no pair"
            yield f"{part}: two students share an answer {how_often}, over {len(variants)} draws."

    def _derived_keys(self) -> Iterator[AssignmentError]:
        """A handout holds the front matter, and with it the formula of each derived parameter."""
        for problem in self._checker.assignment.problems if len(self._draws) > _A_FEW_DRAWS else ():
            names = problem.parameters.derived if problem.parameters else ()
            for part, name in product((each for each in problem.parts if each.given and each.kind in KINDS), names):
                verdicts = (draw.verdict_of(part.id, name) for draw in self._draws[:_A_FEW_DRAWS])
                if part.kind in KINDS_WITH_KEYS and not key_is_given(part) and set(verdicts) == {"correct"}:
                    fault = f"its answer is the parameter `{name}`, and students can read its formula."
                    yield part.question.error("", fault)

    def _faults_of(self, variant: Variant, *, has_code: bool) -> Iterator[tuple[tuple[str, str], AssignmentError]]:
        checks = self._checker.written.with_variant(variant)
        checks.prepare_all()
        script = worked_solutions(self._checker, checks.assignment)
        self._draws.append(draw := _Draw(variant, checks, script.answers if script else {}))
        lenient = WrittenChecks(reading_keys(replace(checks.assignment, proofs=False)), {})
        for part in (part for part in checks.assignment.parts if part.given):
            if part.suite and has_code:
                result = self._checker.suites.check(part, self._checker.suites.solution(part))
                if result.verdict != "correct" and not result.pictures:
                    yield (part.id, ""), part.question.error("tests", f"for {part.given}, your solution fails. {_CURE}")
            if part.kind not in KINDS or part.kind == "text":
                continue
            if (result := checks.result(part.id, draw.answers)).verdict == "correct":
                draw.read_as[part.id] = result.read_as
            elif part.id in draw.answers:
                fault = f"for {part.given}, the worked answer is graded {result.verdict}. {_CURE}"
                yield (part.id, ""), part.secret.error("key", fault)
            for name, mistake in scheme_of(part).mistakes.items():
                if lenient.result(part.id, {**draw.answers, part.id: as_text(mistake.answer)}).verdict == "correct":
                    fault = f"for {part.given}, it is accepted as right. {_CURE}"
                    yield (part.id, name), part.secret.error(f"mistakes.{name}", fault)
