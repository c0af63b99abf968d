"""Derivations: from the given start, by true links and real work, to the form asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Literal

from pydantic import Field

from grader.algebra.edges import has_vectors
from grader.algebra.forms import form_of
from grader.algebra.milestones import contains
from grader.checks.check import Check, Known, Numbers, Preview, symbols_named
from grader.checks.links import Links, Step
from grader.course.model import Assignment, Part
from grader.course.settings import Fields, Settings
from grader.notation.atoms import atomise
from grader.notation.chains import Line, Working, read_working
from grader.notation.errors import NotationError, UnknownSymbol
from grader.notation.latex import SIGNS, latex
from grader.notation.page import is_label, resolved
from grader.notation.relations import read_relations
from grader.notation.symbols import Symbol, Table
from grader.notation.tree import Node, count_uses, is_op, walk
from grader.report import Result, Verdict

_OPERATORS = {"derivative": "a derivative", "E": "an expectation", "sum": "a sum"}

Use = Symbol | str


class Question(Settings):
    start: str
    end: str = ""
    """The last line, where it is given."""
    end_form: Literal["", "expectation of a square"] = ""
    then: str = ""
    """An inequality that closes the chain, such as `\\ge 0`."""
    without: list[str] = Field(default_factory=list)
    once: list[str] = Field(default_factory=list)
    through: list[str] = Field(default_factory=list)
    lines: int = Field(default=1, ge=1)


class Secret(Settings):
    given: list[str] = Field(default_factory=list)
    milestones: list[str] = Field(min_length=1)


def _named(use: Use) -> str:
    return _OPERATORS[use] if isinstance(use, str) else f"`{use.name}`"


def _is_square(node: Node) -> bool:
    if is_op(node, "power"):
        return getattr(node.args[1], "value", None) == 2
    return is_op(node, "product") and len(form := form_of(node)[1:]) % 2 == 0 and form[::2] == form[1::2]


@dataclass(frozen=True)
class _Derivation:
    question: Question
    table: Table
    start: Node
    end: Node | None
    closing: Step | None
    without: Sequence[Use]
    once: Sequence[Use]
    through: Sequence[Use]
    milestones: Sequence[Node]
    links: Links

    def judge(self, text: str, earlier: Sequence[Numbers | None]) -> Result:
        working = read_working(text, self.table)
        if working.by_cases:
            return Result("review", "This is a proof by cases, which a person will read.")
        main, others = self._main_chain(working)
        readable = [steps for chain in others if (steps := _steps_if_readable(chain))]
        if not main:
            return self._without_a_start(working, readable)
        steps = _steps(main)
        result = self.links.first_fault(steps, hide_first=True) or self._fault_of_form(steps, others)
        if result is None and not all(map(self.links.hold, readable)):
            result = Result("review", "The main chain is right, but a line beside it could not be confirmed.")
        read = [line.atoms for chain in [main, *filter(_steps_if_readable, others)] for line in chain]
        result = result or Result("correct", f"Right: all {len(steps) - 1} links hold at every point tested.")
        return replace(result, read_as=_typeset(steps), ignored=working.page.left_over(read))

    def preview(self, known: Known, text: str) -> Result:
        """A link to the start or to a secret definition would tell whether a guess at a key is right."""
        working = read_working(text, self.table)
        if working.by_cases:
            return Result("unchecked", "This is a proof by cases, which a person will read.")
        main, others = self._main_chain(working)
        if not main:
            return self._start_not_found(working, others)
        steps = _steps(main)
        secret = [self._is_start(line) or known.hides(step.node) for line, step in zip(main, steps, strict=True)]
        inner = [link for link in range(1, len(steps)) if not (secret[link - 1] or secret[link])]
        if known.has_givens:
            inner = [link for link in inner if self.links.hold(steps[link - 1 : link + 1])]
        fault = None if known.has_givens else self.links.first_fault(steps, hide_first=True, only=inner)
        if not fault and (
            complaint := self._fault_of_joints(steps) or self._fault_of_end(self._equal_lines(steps)[-1])
        ):
            fault = Result("review" if others else "wrong", f"{complaint[0].upper()}{complaint[1:]}.")
        left_out = ", ".join(str(link) for link in range(1, len(steps)) if link not in inner)
        message = (
            f"{len(inner)} of {len(steps) - 1} links were checked, and hold. "
            f"Not checked: the links that rest on the start or on something secret ({left_out}), "
            "and whether the chain shows enough work."
        )
        result = fault or Result("unchecked", message)
        verdict = "unchecked" if result.verdict == "review" else result.verdict
        return replace(result, verdict=verdict, read_as=_typeset(steps))

    def _start_not_found(self, working: Working, chains: Sequence[Sequence[Line]]) -> Result:
        readable = [steps for chain in chains if (steps := _steps_if_readable(chain))]
        if any(form_of(steps[-1].node) == form_of(self.start) for steps in readable):
            return Result("unchecked", "The chain runs backwards, so a person will have to read it.")
        return self._without_a_start(working, readable)

    def _is_start(self, line: Line) -> bool:
        if line.reading is None or isinstance(line.reading, NotationError):
            return False
        return form_of(line.reading, unfold=True) == form_of(self.start, unfold=True)

    def _main_chain(self, working: Working) -> tuple[list[Line], list[Sequence[Line]]]:
        """The chain from the start, with those that take it up again, and all the others."""
        main: list[Line] = []
        others = []
        for position, chain in enumerate(working.chains):
            begins = next((at for at, line in enumerate(chain[:-1]) if self._is_start(line)), None)
            if (
                begins is not None
                and begins > 1
                and not all(isinstance(line.reading, NotationError) for line in chain[: begins - 1])
            ):
                begins = None
            is_open = all(line.sign == "=" for line in main[1:]) and position not in working.special
            if not main and (begins is not None or chain[0].reading is None):
                main = list(chain[begins:]) if begins is not None else [Line("", self.start, ()), *chain[1:]]
            elif main and is_open and (chain[0].reading is None or _is_repeat(chain[0], main[-1])):
                main += chain[1:]
            elif (
                main and is_open and begins is not None and (chain[begins + 1].sign == "=" or len(chain) == begins + 2)
            ):
                main += chain[begins + 1 :]
            else:
                others.append(chain)
        # The result may be given a name at the end, as in `= W(α)`.
        if len(main) > 2 and isinstance(main[-1].reading, UnknownSymbol) and is_label(main[-1].atoms):
            main.pop()
        return main, others

    def _without_a_start(self, working: Working, readable: Sequence[Sequence[Step]]) -> Result:
        if not readable and working.chains:
            _steps(working.chains[0])
        for steps in readable:
            if len(steps) > 2 and form_of(steps[-1].node) == form_of(self.start) and self.links.hold(steps):
                return Result(
                    "review",
                    "The chain is true, but runs backwards. A person will read it.",
                    read_as=_typeset(steps),
                )
        message = f"The derivation must be a chain `a = b = c` that starts at `{latex(self.start)}`."
        return Result("wrong", message, read_as=_typeset(readable[0]) if readable else "")

    def _fault_of_form(self, steps: Sequence[Step], others: Sequence[Sequence[Line]]) -> Result | None:
        if fault := self._fault_of_joints(steps):
            return Result("wrong", f"{fault}.")
        lines = self._equal_lines(steps)
        if fault := self._fault_of_end(lines[-1]):
            # A long chain beside the main one may be its rest, joined in a way that was not understood.
            verdict: Verdict = "review" if any(len(chain) > 2 for chain in others) else "wrong"
            return Result(verdict, f"Every link holds, but {fault}.")
        ends = {form_of(lines[0]), form_of(lines[-1])}
        work = [next(same) for form, same in groupby(lines, form_of) if form not in ends]
        lacking = [use for use in self.through if not any(count_uses(line, use) for line in work)]
        if len(work) < self.question.lines or lacking:
            needed = f"{self.question.lines} lines of work" if self.question.lines > 1 else "a line of work"
            needed = f"a line with {_named(lacking[0])}" if lacking else needed
            return Result(
                "review" if any(map(_steps_if_readable, others)) else "wrong",
                f"Every link holds, but the chain needs {needed} between its start and its end. "
                "Reordering and padding are no work.",
            )
        points = [
            point for start in self.links.points[:6] if (point := self.links.onto(start) if self.links.onto else start)
        ][:2]
        if not any(
            contains(line, milestone, points, self.table.limits) for line in work for milestone in self.milestones
        ):
            return Result("review", "Every link holds, but not by one of the usual routes. A person will read it.")
        return None

    def _equal_lines(self, steps: Sequence[Step]) -> list[Node]:
        return [step.node for step in (steps[:-1] if self.closing else steps)]

    def _fault_of_joints(self, steps: Sequence[Step]) -> str:
        closing, last = self.closing, steps[-1]
        if closing and (last.sign, form_of(last.node)) != (closing.sign, form_of(closing.node)):
            return f"The chain must close with `{self.question.then}`"
        if any(step.sign != "=" for step in steps[1 : len(self._equal_lines(steps))]):
            return "The lines must be joined by `=`"
        return ""

    def _fault_of_end(self, last: Node) -> str:
        if self.end and form_of(last) != form_of(self.end):
            return f"the chain must end at `{latex(self.end)}`"
        if self.question.end_form and not (is_op(last, "E") and _is_square(last.args[0])):
            return f"the chain must reach the {self.question.end_form}"
        for use in self.without:
            if count_uses(last, use):
                return f"the last line still has {_named(use)}"
        for use in self.once:
            if count_uses(last, use) != 1:
                return f"{_named(use)} must stand exactly once in the last line"
        return ""


def _is_repeat(line: Line, earlier: Line) -> bool:
    nodes = [each.reading for each in (line, earlier) if isinstance(each.reading, Node)]
    return len(nodes) == 2 and form_of(nodes[0]) == form_of(nodes[1])


def _steps(chain: Sequence[Line]) -> list[Step]:
    for line in chain:
        if isinstance(line.reading, NotationError):
            raise line.reading
    return [Step(line.sign, line.reading) for line in chain if isinstance(line.reading, Node)]


def _steps_if_readable(chain: Sequence[Line]) -> list[Step]:
    return [] if any(isinstance(line.reading, NotationError) for line in chain) else _steps(chain)


def _typeset(steps: Sequence[Step]) -> str:
    lines = [latex(steps[0].node), *(f"{SIGNS[step.sign]} {latex(step.node)}" for step in steps[1:])]
    return "\n".join(lines)


def preview(part: Part, known: Known) -> Preview:
    return partial(_derivation(part, (), ()).preview, known)


def prepare(part: Part, assignment: Assignment) -> Check:
    secret = part.secret.validated(Secret)
    return Check(_derivation(part, secret.given, secret.milestones).judge)


def _derivation(part: Part, givens: Sequence[str], milestones: Sequence[str]) -> _Derivation:
    question = part.question.validated(Question)

    def read(text: str, fields: Fields, field: str) -> Node:
        with fields.reading(field):
            return resolved(atomise(text), part.table)

    def uses(field: str) -> list[Use]:
        names: list[str] = getattr(question, field)
        return [
            name if name in _OPERATORS else symbols_named([name], part.table, part.question, field)[0] for name in names
        ]

    start = read(question.start, part.question, "start")
    closing = None
    if question.then:
        with part.question.reading("then"):
            relation = read_relations(f"0 {question.then}", part.table).condition
        closing = Step(getattr(relation, "name", ""), relation.args[1])
    with part.secret.reading("given"):
        given = [read_relations(text, part.table, whole=True).condition for text in givens]
    if any(has_vectors(each) or not is_op(each, "=") for each in given):
        raise part.secret.error("given", "each must be one equation between numbers. Define a vector in `symbols`")
    variable = next((node.args[1] for node in walk(start) if is_op(node, "derivative")), None)
    return _Derivation(
        question,
        replace(part.table, variable=variable),
        start,
        read(question.end, part.question, "end") if question.end else None,
        closing,
        uses("without"),
        uses("once"),
        uses("through"),
        [read(text, part.secret, "milestones") for text in milestones],
        Links(given, part.table.limits),
    )
