"""The form of a proof of an inequality: its links, and the ways in which they lead from one side to the other.

All of it is public, and no line is evaluated here, so the self-check may tell a student all that this finds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from grader.algebra.work.bounding import Bounded
from grader.algebra.work.normal_form import Form, normal_form, signed_terms
from grader.checks.chain_form import Question, is_constant
from grader.checks.links import Step
from grader.checks.pages import TO_A_PERSON, spelling
from grader.course.model import Part
from grader.expr import operations as ops
from grader.expr.errors import NotationError
from grader.expr.latex import latex
from grader.expr.operators.conditions import SIGNS
from grader.expr.rewriting import is_abbreviation
from grader.expr.symbols import Table
from grader.expr.tree import SCALAR, Node, number
from grader.immutable import immutable
from grader.reading.comparisons import read_comparisons
from grader.reading.derivations import Chain, Line, Role, Working, read_working
from grader.reading.formulas import read_formula
from grader.report import Result

_DOWNWARDS = ("≥", ">")
_UPWARDS = ("≤", "<")
_MOST_LINES = 60
"""Every two lines may be the ends of a proof, so their number is bounded."""


def form_of(node: Node) -> Form:
    return normal_form(node, unfold=True, collect=True)


@immutable
class InequalityForm:
    table: Table
    start: Node
    sign: str
    end: Node
    facts: Sequence[Bounded]

    @cached_property
    def claim(self) -> Bounded:
        return ordered(self.start, self.sign, self.end)

    @property
    def shown(self) -> str:
        return f"{latex(self.start)} {SIGNS[self.sign]} {latex(self.end)}"

    def read(self, text: str) -> Working:
        return read_working(text, self.table, self.start, lambda node: form_of(node) == form_of(self.start))

    @cached_property
    def parts(self) -> list[Node]:
        """The claim's sides and the gap between them, each with either sign."""
        return [each for part in (*self.claim.sides, self.claim.gap) for each in (part, ops.negated(part))]

    def is_claim(self, larger: Node, smaller: Node) -> bool:
        """Whether it is the claim, perhaps with terms moved from side to side."""
        return form_of(ops.difference(larger, smaller)) == form_of(self.claim.gap)


def ordered(left: Node, sign: str, right: Node) -> Bounded:
    return Bounded(left, right) if sign in _DOWNWARDS else Bounded(right, left)


@immutable
class Link:
    before: Node
    step: Step
    """The sign and the line after it."""
    chain: int
    """Its chain's position on the page."""

    @property
    def is_order(self) -> bool:
        return self.step.sign in (*_DOWNWARDS, *_UPWARDS)

    @property
    def sides(self) -> tuple[Node, Node]:
        return self.before, self.step.node

    @property
    def bounded(self) -> Bounded:
        return ordered(self.before, self.step.sign, self.step.node)

    @property
    def shown(self) -> str:
        return f"{latex(self.before)} {SIGNS[self.step.sign]} {latex(self.step.node)}"


def way(links: Iterable[Link], form: InequalityForm) -> list[Link]:
    """Links that lead down from one side of the claim to the other, in any of its arrangements, or none."""
    below: dict[Form, list[tuple[Form, Link]]] = defaultdict(list)
    lines: dict[Form, Node] = {}
    for link in (
        link for link in links if link.step.sign != "≠" and link.before.shape == link.step.node.shape == SCALAR
    ):
        sides = link.bounded.sides
        larger, smaller = map(form_of, sides)
        lines |= {larger: sides[0], smaller: sides[1]}
        below[larger].append((smaller, link))
        below[smaller] += [(larger, link)] * (not link.is_order)
    for top in list(lines)[:_MOST_LINES]:
        reached: dict[Form, list[Link]] = {top: []}
        waiting = [top]
        for here in waiting:
            if any(link.is_order for link in reached[here]) and form.is_claim(lines[top], lines[here]):
                return reached[here]
            for there, link in below[here]:
                if there not in reached and len(waiting) < _MOST_LINES:
                    reached[there] = [*reached[here], link]
                    waiting.append(there)
    return []


@immutable
class InequalityPage:
    form: InequalityForm
    working: Working

    @cached_property
    def chains(self) -> list[Chain]:
        """Without goals and lone formulas, and with each name of the student's replaced by what it was said to be."""
        names: dict[str, Node | NotationError | None] = {}
        chains: list[Chain] = []
        for chain in self.working.chains:
            if chain.role is Role.GOAL or len(chain.lines) == 1:
                continue
            lines = [replace(line, reading=names.get(line.name, line.reading)) for line in chain.lines]
            if lines[0].reading is None and chains:
                lines[0] = replace(chains[-1].lines[-1], sign="", is_sure=False)
            for line, other in _ends(lines):
                if line.name and other.node:
                    names.setdefault(line.name, other.node)
                    names.setdefault(line.name[1:] if line.name[0] == "-" else f"-{line.name}", ops.negated(other.node))
            chains.append(replace(chain, lines=lines))
        return chains

    @cached_property
    def links(self) -> list[Link]:
        return [
            Link(before.node, Step(after.sign, after.node, is_sure, other=after.other), at)
            for at, chain in enumerate(self.chains)
            for before, after in pairwise(chain.lines)
            for is_sure in [before.is_sure and after.is_sure and chain.role is Role.CLAIM and not chain.is_alternative]
            if before.node and after.node
        ]

    @property
    def closing_in_words(self) -> list[Link]:
        """As by "and a square is never negative"."""
        last = self.chains[-1].lines[-1] if self.chains else Line("", None)
        if not (
            last.node and last.span and last.sign == "=" and self.working.commentary.calls_nonnegative(last.span.end)
        ):
            return []
        return [Link(last.node, Step("≥", number(0), is_sure=False), len(self.chains) - 1)]

    def named_lines(self) -> Iterator[tuple[Node, int]]:
        """The lines that are a name, such as `KL(p || q)`, or are given one. Each has its chain's position."""
        for at, chain in enumerate(self.chains):
            yield from ((other.node, at) for line, other in _ends(chain.lines) if line.name and other.node)
            terms = ((line.node, list(signed_terms(line.node))) for line in chain.lines if line.node)
            yield from ((node, at) for node, (first, *rest) in terms if not rest and is_abbreviation(first[0]))

    def touching(self, others: Iterable[int] = ()) -> set[int]:
        """The chains that a shared line or an arrow joins to the claim, or to these others. The rest are lemmas."""
        forms = [
            {form_of(line.node) for line in chain.lines if line.node and not is_constant(line.node)}
            for chain in self.chains
        ]
        known, found = set(map(form_of, self.form.parts)), set(others)
        found |= {link.chain for link in self.links if link.is_order and way([link], self.form)}
        while True:
            known = known.union(*(forms[at] for at in found))
            arrows = {at for at, chain in enumerate(self.chains) if at and chain.arrow and found & {at - 1, at}}
            more = {at for at, own in enumerate(forms) if own & known} | arrows | {at - 1 for at in arrows}
            if more <= found:
                return found
            found |= more

    def unread(self, chains: Iterable[int]) -> Iterator[NotationError]:
        for lines in (self.chains[at].lines for at in sorted(chains)):
            names = [line for line, _ in _ends(lines) if line.name or line.is_name]
            yield from (line.reading for line in lines if isinstance(line.reading, NotationError) and line not in names)

    @property
    def is_bare(self) -> bool:
        """Whether it only states the claim, as it was written in the question."""
        own = set(map(spelling, [*self.form.parts, number(0)]))
        lines = (line for chain in self.working.chains for line in chain.lines)
        return all(line.node and spelling(line.node) in own for line in lines)

    def fault_of_form(self) -> Result:
        if self.is_bare:
            fault = "The claim needs a proof: a chain with lines of work between its sides."
            return (
                Result("wrong", fault)
                if self.working.commentary.says_nothing
                else Result("review", fault + TO_A_PERSON)
            )
        return Result("review", f"No chain leads to ${self.form.shown}$ with all its signs one way.{TO_A_PERSON}")

    def objection(self, chains: Iterable[int]) -> str | None:
        commentary = self.working.commentary
        spans = [line.span for at in chains for line in self.chains[at].lines if line.span]
        return commentary.objection(min(spans).start) or commentary.changing_word(max(spans).end) if spans else None

    def shown(self, result: Result) -> Result:
        """With a line for each link, so that a fault's number is that of its line."""
        lines = [
            f"{SIGNS[link.step.sign]} {latex(link.step.node)}"
            if before and before.step.node is link.before
            else link.shown
            for before, link in zip([None, *self.links], self.links, strict=False)
        ]
        used = [line for chain in self.chains for line in chain.lines if line.node]
        return replace(result, read_as="\n".join(lines), ignored=self.working.ignored(used))

    def previewed(self) -> Result:
        if self.is_bare:
            result = self.fault_of_form()
            return self.shown(result if result.verdict == "wrong" else replace(result, verdict="unchecked"))
        for error in self.unread(self.touching()):
            raise error
        if not way([*self.links, *self.closing_in_words], self.form):
            return self.shown(replace(self.fault_of_form(), verdict="unchecked"))
        message = "A chain leads to the claim. Whether its links hold, and each has a reason, was not checked."
        return self.shown(Result("unchecked", message))


def _ends(lines: Sequence[Line]) -> Iterator[tuple[Line, Line]]:
    """The first and the last line, each with its neighbour, if `=` joins them."""
    if lines[1].sign == "=":
        yield lines[0], lines[1]
    if lines[-1].sign == "=":
        yield lines[-1], lines[-2]


def inequality_form(part: Part) -> InequalityForm:
    question = part.question.validated(Question)

    def read(field: str) -> Node:
        with part.question.reading(field):
            node = read_formula(getattr(question, field), part.table)
        if node.shape != SCALAR:
            raise part.question.error(field, "with a `sign`, it must be a number")
        return node

    with part.question.reading("facts"):
        facts = [each for text in question.facts for each in read_comparisons(text, part.table)]
    if any(signs not in (["≥"], ["≤"]) or any(side.shape != SCALAR for side in sides) for sides, signs in facts):
        raise part.question.error("facts", r"each must be two numbers with `\ge` or `\le` between them")
    sign = "≥" if question.sign in (r"\ge", r"\geq", ">=", "≥") else "≤"
    return InequalityForm(
        part.table, read("start"), sign, read("end"), [ordered(a, own, b) for (a, b), (own,) in facts]
    )
