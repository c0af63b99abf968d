"""What can be said of a derivation's page without evaluating a line. Grading and the self-check both say it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from grader.algebra.work.normal_form import normal_form
from grader.checks.chain_form import ChainForm, typeset
from grader.checks.links import Step, fault_of_shapes
from grader.checks.routes import Route
from grader.expr.errors import NotationError
from grader.expr.tree import Name, Node, Number, walk
from grader.immutable import immutable
from grader.reading.derivations import Role, Working
from grader.report import Result

TO_A_PERSON = " A person will read it."


@immutable
class Page:
    form: ChainForm
    working: Working
    route: Route

    @cached_property
    def steps(self) -> list[Step]:
        """The equal lines of the route, and the inequality that closes it."""
        return [*self.route.steps, *self._closing[1:]] if self.route.steps else []

    @property
    def beside(self) -> list[list[Step]]:
        """What else it says of the start."""
        asked = self.form.closing.sign if self.form.closing else ""
        others = (each for each in self.route.closings if not (self.form.is_closing(each) and each[1].sign == asked))
        return [*self.route.remarks, *others]

    @cached_property
    def last_line(self) -> int:
        return self.form.last_line(self.route.steps)

    @cached_property
    def objection(self) -> str | None:
        commentary = self.working.commentary
        spans = [line.span for line in self.route.lines if line.span]
        return commentary.objection(min(spans).start) or commentary.changing_word(max(spans).end) if spans else None

    def shown(self, result: Result, steps: Sequence[Step]) -> Result:
        return replace(result, read_as=typeset(steps), ignored=self.working.ignored(self.route.lines))

    def tempered(self, of_link: Result) -> Result:
        """A broken link is no sure fault where the page supposes something, or takes something back."""
        if of_link.verdict == "wrong" and (self.working.has_assumptions or self.objection):
            doubt = "The words on the page may account for that."
            return replace(of_link, verdict="review", message=f"{of_link.message}\n{doubt}{TO_A_PERSON}")
        return of_link

    def without_a_route(self) -> Result:
        """Raises the fault of a line that could not be read, since that may be the start."""
        lines = [line for chain in self.working.chains for line in chain.lines]
        if not any(
            len(chain.lines) > 1 and all(line.node for line in chain.lines[bool(chain.lines[0].label) :])
            for chain in self.working.chains
        ):
            claims = [line for chain in self.working.chains if chain.role is Role.CLAIM for line in chain.lines]
            suspects = lines if self.working.commentary.says_nothing else claims
            for reading in [*self.route.unread, *(line.reading for line in suspects)]:
                if isinstance(reading, NotationError):
                    raise reading
        # A lone formula or equation is no derivation, whatever it starts with.
        fault = self.form.fault_of_start()
        result = self._of_form(fault[0].upper() + fault[1:], is_sure=len(lines) <= 2)
        first = self.working.chains[0].lines if self.working.chains else ()
        steps = [Step(line.sign, line.node) for line in first if line.node]
        return replace(result, read_as=typeset(steps) if steps else "")

    def fault_of_form(self) -> Result | None:
        """Its message has no capital. Raises the fault of a line of the route that could not be read."""
        if self.route.unread:
            raise self.route.unread[0]
        lines = [step.node for step in self.route.steps]
        last = lines[self.last_line]
        if fault := self.form.fault_of_end(last):
            return self._of_form(fault, is_sure=bool(self.form.fault_of_symbols(last)) or len(lines) == 2)
        ends = {spelling(node) for node in (lines[0], last)[: 1 if self.form.claims_only_a_bound else 2]}
        work = [line for line in lines[1:] if spelling(line) not in ends]
        is_as_written = all(line.is_sure for line in self.route.lines)
        is_open = self.form.closing is not None and not self._is_closed
        if fault := self.form.fault_of_work(work):
            return self._of_form(
                f"{fault}{f', and {self.form.fault_of_closing()}' * is_open}", is_sure=not work and is_as_written
            )
        return self._of_form(self.form.fault_of_closing(), is_sure=False) if is_open else None

    def plain_fault(self) -> Result | None:
        """What makes it wrong whether or not its links hold."""
        fault = fault_of_shapes(self.steps)
        if fault is None and not self.route.unread and (fault := self.fault_of_form()):
            fault = replace(fault, message=fault.message[0].upper() + fault.message[1:])
        return fault if fault and self.tempered(fault).verdict == "wrong" else None

    def _of_form(self, fault: str, *, is_sure: bool) -> Result:
        """What a chain lacks may stand elsewhere on the page, in words or in other chains."""
        if is_sure and len(self.working.chains) == 1 and self.working.commentary.says_nothing:
            return Result("wrong", f"{fault}.")
        return Result("review", f"{fault}.{TO_A_PERSON}")

    @cached_property
    def _closing(self) -> list[Step]:
        written = [each for each in self.route.closings if self.form.is_closing(each)]
        if written or (self.form.closing and not self.route.closings and self._closes_in_words):
            assert self.form.closing
            return [self.route.steps[-1], self.form.closing]
        return []

    @property
    def _is_closed(self) -> bool:
        return bool(self._closing)

    @property
    def _closes_in_words(self) -> bool:
        """As by "each term is a square", or by `H ≥ 0` for the matrix of a quadratic form."""
        if not self.form.asks_for_nonnegative:
            return False
        after = max(line.span.end for line in self.route.lines if line.span)
        bounds = (line for chain in self.working.chains for line in chain.lines if line.sign == "≥")
        is_bounded = any(line.span and line.span.start >= after and _is_zero(line.node) for line in bounds)
        return is_bounded or self.working.commentary.calls_nonnegative(after)


def _is_zero(node: Node | None) -> bool:
    return isinstance(node, Number) and not node.value


def spelling(node: Node) -> object:
    """What two lines share if one is the other reordered, or padded with `+ 0` or `· 1`."""
    names = Counter(inner.symbol.name for inner in walk(node) if isinstance(inner, Name))
    numbers = Counter(inner.value for inner in walk(node) if isinstance(inner, Number) and inner.value not in (0, 1))
    return normal_form(node), frozenset(names.items()), frozenset(numbers.items())
