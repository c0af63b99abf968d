"""The form of a derivation: where it starts, how its lines are joined and how it ends.

All of it is public, and no line is evaluated here, so the self-check may tell a student all that this finds.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from grader.algebra.work.evident_signs import is_never_zero
from grader.algebra.work.normal_form import Form, normal_form, powered_factors
from grader.algebra.work.unfolding import with_softmax_written_out
from grader.checks.check import symbols_named
from grader.checks.links import WEAK_SIGNS, Step
from grader.course.model import Part
from grader.course.settings import Settings
from grader.expr.latex import latex
from grader.expr.operators.basic import POWER
from grader.expr.operators.binders import DERIVATIVE, EXPECTATION, SUM
from grader.expr.operators.conditions import SIGNS
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import Name, Node, Op, Operator, count_uses, is_number, is_op, reached, walk
from grader.immutable import immutable
from grader.reading.derivations import Working, read_working
from grader.reading.formulas import read_formula
from grader.reading.relations import read_relations

_OPERATORS = {DERIVATIVE: "a derivative", EXPECTATION: "an expectation", SUM: "a sum"}

Use = Symbol | Operator


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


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
    solve_for: Annotated[list[str], BeforeValidator(_as_list, json_schema_input_type=str | list[str])] = Field(
        default_factory=list
    )
    """With it, `start` is an equation that is to be solved for these unknowns."""
    sign: Literal["", r"\ge", r"\geq", ">=", "≥", r"\le", r"\leq", "<=", "≤"] = ""
    """With it, `start` is to be shown at least or at most `end`."""
    facts: list[str] = Field(default_factory=list)
    """Inequalities that may be used without a proof."""

    @model_validator(mode="after")
    def _of_one_kind(self) -> "Question":
        if self.solve_for:
            kind, own = "solve_for", {"end", "without", "lines"}
        elif self.sign:
            kind, own = "sign", {"end", "facts"}
        else:
            kind, own = "", set(type(self).model_fields) - {"facts"}
        if others := sorted(self.model_fields_set - own - {"start", kind}):
            raise ValueError(f"`{others[0]}` does not go with `{kind}`" if kind else "`facts` needs a `sign`")
        if self.sign and not self.end:
            raise ValueError("`sign` needs an `end`")
        return self


def _named(use: Use) -> str:
    return _OPERATORS[use] if isinstance(use, Operator) else f"${use.name}$"


def _is_square(node: Node) -> bool:
    if is_op(node, POWER):
        return getattr(node.args[1], "value", None) == 2
    counts = Counter((normal_form(factor), power) for factor, power in powered_factors(node))
    return all(count % 2 == 0 for count in counts.values())


@immutable
class ChainForm:
    question: Question
    table: Table
    start: Node
    end: Node | None
    closing: Step | None
    without: Sequence[Use]
    once: Sequence[Use]
    through: Sequence[Use]
    is_stand_in: bool = False
    """Whether it stands in for what is asked, as one entry does for a gradient."""

    def read(self, text: str) -> Working:
        return read_working(text, self.table, self.start, self.is_start)

    @cached_property
    def start_form(self) -> Form:
        return normal_form(self.start, unfold=True)

    def is_start(self, node: Node) -> bool:
        return node.shape == self.start.shape and normal_form(node, unfold=True) == self.start_form

    def is_given_end(self, node: Node) -> bool:
        """It may have its definitions written out, unless that makes it the start."""
        if self.end is None:
            return False
        unfolded = normal_form(node, unfold=True)
        return normal_form(node) == self._end_form or (self.start_form != unfolded and unfolded in self._unfolded_ends)

    @cached_property
    def _unfolded_ends(self) -> set[Form]:
        ends = (self.end, with_softmax_written_out(self.end)) if self.end else ()
        return {normal_form(each, unfold=True) for each in ends}

    @cached_property
    def _end_form(self) -> Form | None:
        return normal_form(self.end) if self.end else None

    @property
    def claims_only_a_bound(self) -> bool:
        """Whether it asks for an inequality, and leaves open what the line before that is."""
        return self.closing is not None and not (self.end or self.question.end_form)

    @property
    def asks_for_nonnegative(self) -> bool:
        return self.closing is not None and self.closing.sign == "≥" and is_number(self.closing.node, 0)

    def last_line(self, steps: Sequence[Step]) -> int:
        """The position of the last line that may be the end. A chain can go on past it."""
        ends = (at for at in range(len(steps) - 1, 0, -1) if not self.fault_of_end(steps[at].node))
        return next(ends, len(steps) - 1)

    def is_closing(self, steps: Sequence[Step]) -> bool:
        """Whether these are a line and the inequality that is asked for, or its strict form where that is plain."""
        if self.closing is None or len(steps) != 2:
            return False
        is_strict = is_number(steps[1].node, 0) and is_never_zero(steps[0].node)
        is_as_strong = self.closing.sign in (steps[1].sign, is_strict and WEAK_SIGNS.get(steps[1].sign))
        return is_as_strong and normal_form(steps[1].node) == normal_form(self.closing.node)

    def fault_of_start(self) -> str:
        return f"the derivation must be a chain `a = b = c` that starts at ${latex(self.start)}$"

    def fault_of_closing(self) -> str:
        return f"the chain must close with ${self.question.then}$"

    def fault_of_work(self, work: Sequence[Node]) -> str:
        """`work` are the lines between the start and the end."""
        if work and (lacking := [use for use in self.through if not any(count_uses(line, use) for line in work)]):
            needed = f"a line with {_named(lacking[0])}"
        elif len(work) < self.question.lines:
            needed = f"{self.question.lines} lines of work" if self.question.lines > 1 else "a line of work"
        else:
            return ""
        return f"the chain needs {needed} between its start and its end"

    def fault_of_end(self, last: Node) -> str:
        if self.end and not self.is_given_end(last):
            return f"the chain must end at ${latex(self.end)}$"
        if self.question.end_form and not (is_op(last, EXPECTATION) and _is_square(last.args[0])):
            return f"the chain must reach the {self.question.end_form}"
        return self.fault_of_symbols(last) or self._evasion(last)

    def fault_of_symbols(self, last: Node) -> str:
        for use in self.without:
            if count_uses(last, use):
                return f"the last line still has {_named(use)}"
        for use in self.once:
            if count_uses(last, use) > 1:
                return f"{_named(use)} must stand exactly once in the last line"
        return ""

    def _evasion(self, last: Node) -> str:
        """A symbol does not stand just once if it also stands written out, or inside a definition."""
        for use in self.once:
            others = [node for node in walk(last) if not (isinstance(node, Name) and node.symbol is use)]
            functions = _functions(reached(use.body)) if isinstance(use, Symbol) and use.body else set()
            bodies = [node.symbol.body for node in others if isinstance(node, Name) and node.symbol.body]
            is_inside = any(isinstance(node, Name) and node.symbol is use for node in reached(*bodies))
            if count_uses(last, use) != 1 or is_inside or functions & _functions(others):
                return f"{_named(use)} must stand exactly once in the last line, and not written out as well"
        return ""


def _functions(nodes: Iterable[Node]) -> set[Operator]:
    """Those such as `cos` and `exp`, by which a definition can be recognised when it is written out."""
    return {node.op for node in nodes if isinstance(node, Op) and node.op.ball}


def is_constant(node: Node) -> bool:
    return not any(isinstance(inner, Name) for inner in walk(node))


def typeset(steps: Sequence[Step]) -> str:
    lines = [latex(steps[0].node), *(f"{SIGNS[step.sign]} {latex(step.node)}" for step in steps[1:])]
    return "\n".join(lines)


def uses_named(part: Part, field: str) -> list[Use]:
    names: list[str] = getattr(part.question.validated(Question), field)
    operators = {operator.name: operator for operator in _OPERATORS}
    return [operators.get(name) or symbols_named([name], part.table, part.question, field)[0] for name in names]


def chain_form(part: Part) -> ChainForm:
    question = part.question.validated(Question)

    def read(field: str) -> Node:
        with part.question.reading(field):
            return read_formula(getattr(question, field), part.table)

    start = read("start")
    closing = None
    if question.then:
        with part.question.reading("then"):
            relation = read_relations(f"0 {question.then}", part.table).condition
        closing = Step(relation.op.name if isinstance(relation, Op) else "", relation.args[1])
    variable = next((node.args[1] for node in walk(start) if is_op(node, DERIVATIVE)), None)
    return ChainForm(
        question,
        replace(part.table, variable=variable),
        start,
        read("end") if question.end else None,
        closing,
        uses_named(part, "without"),
        uses_named(part, "once"),
        uses_named(part, "through"),
    )
