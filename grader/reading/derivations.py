"""Reading a derivation: the chains `a = b = c` on its page, line by line."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property, partial
from itertools import dropwhile, islice

from grader.expr.errors import NotationError, PastLimit, Span, Unreadable
from grader.expr.operators.arrays import NORM
from grader.expr.operators.binders import DERIVATIVE
from grader.expr.operators.functions import LOG, LOGARITHM
from grader.expr.operators.piecewise import ABS
from grader.expr.symbols import Spelling, Symbol, Table
from grader.expr.tree import Name, Node, Number, is_op, reached, walk
from grader.extraction.extract import extract
from grader.extraction.leftovers import left_over
from grader.extraction.statements import Chain as Members
from grader.extraction.statements import Definitions, Document
from grader.immutable import immutable
from grader.lexing.answers import lex
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import BOTH_WAYS, Lexeme, joined_text, span_of, top_level
from grader.lexing.macro_names import without_style_macros
from grader.parsing.parser import Parser, parse_condition
from grader.parsing.tree_faults import TreeFault
from grader.reading import calculus_habits, estimates, habits
from grader.reading.customs import means
from grader.reading.faults import ReadingFault
from grader.reading.own_letters import with_declared_case, with_near_letter
from grader.reading.reach import with_longer_argument, with_longer_reach
from grader.reading.repairs import repairs
from grader.reading.strained import is_strained
from grader.selection.commentary import Commentary
from grader.selection.derivations import Passage, select_derivation
from grader.selection.derivations import Role as Role

_MOST_TRIED_STARTS = 8
_ROW_EDGES = ("\n", "\\\\", "$")
_PLAIN_DERIVATIVE = re.compile(r"\\frac\{[dδ].*\}\{[dδ].|d.*/\(?d.|.*'(\(.*\))?$")
_BEFORE_NAME = ("-", "log", "ln")
_MOST_CONDITIONS = 20
_MOST_LINES = 600
"""Each line is parsed on its own, and some more than once, so very many short ones cost more than their length."""


@immutable
class Line:
    sign: str
    """What joins it to the line before."""
    reading: Node | NotationError | None
    """None where nothing stands before a chain's first sign."""
    span: Span | None = None
    label: str = ""
    """Its text, if it cannot be read and looks like the student's own name for something, as `f(x)` or `dL/du` does."""
    is_name: bool = False
    """Whether it cannot be read, and is only a name, perhaps with scripts and arguments."""
    is_sure: bool = True
    """Whether it is certain that this is the whole line, and that it goes on from the one before."""
    other: Node | None = None
    """What it means with all of the student's definitions, or if its derivatives act on the next factor alone."""
    is_derivative: bool = False
    """Whether it cannot be read, and is the derivative of a name, as `dL/du` is."""
    name: str = ""
    """Its text, if it cannot be read and is a name with any arguments, as in `-D(p || q)` and `log p(x)`."""
    is_call: bool = False
    """Whether it can be read, and is one name with its arguments, as `P(X + Y = z)` is."""

    @property
    def node(self) -> Node | None:
        return None if isinstance(self.reading, NotationError) else self.reading


@immutable
class Chain:
    lines: Sequence[Line]
    role: Role
    arrow: str = ""
    """The `⇒` or `⇔` that leads to it from the chain before, if one does."""
    is_alternative: bool = False
    is_solved: bool = False
    """Whether words such as "setting" make it an equation to be solved."""
    is_boxed: bool = False
    names_unknown: bool = False
    """Whether the letter of something that is solved for stands in it, be it readable or not."""
    is_conditional: bool = False
    """Whether its sentence starts with "if" or "when", and sets some symbol to a number."""


@immutable
class Working:
    chains: Sequence[Chain]
    has_assumptions: bool
    """Whether a line may be meant to hold only under something that the page supposes."""
    conditions: Sequence[tuple[int, Node | None]]
    """Those that can be read, each with its place in the text. None stands for "otherwise"."""
    commentary: Commentary
    _document: Document = field(repr=False)

    def ignored(self, used: Iterable[Line]) -> tuple[str, ...]:
        """Return the text that is set aside if just these lines are checked."""
        return left_over(self._document, [line.span for line in used if line.span])


def read_working(
    text: str, table: Table, start: Node, is_start: Callable[[Node], bool], unknowns: Sequence[Symbol] = ()
) -> Working:
    """`unknowns` are what is solved for, if the start is an equation."""
    lexed = lex(text, table.limits)
    if recased := with_declared_case(lexed.lexemes, table):
        lexed = replace(lexed, lexemes=recased)
    if unknowns:
        lexed = replace(lexed, lexemes=estimates.in_plain_terms(lexed.lexemes, unknowns, table))
    document = _with_equations_restored(extract(lexed, table), table)
    if not document.statements:
        raise Unreadable(ReadingFault.NO_FORMULA)
    claim = select_derivation(document, partial(estimates.names_any, unknowns=unknowns) if unknowns else None)
    if sum(len(passage.chain.members) for passage in claim.passages) > _MOST_LINES:
        raise PastLimit(ReadingFault.TOO_MANY_LINES, limit=_MOST_LINES)
    if unknowns:
        own = table.with_symbols(document.definitions.new)
        table = table.with_symbols(means(own))
    if indices := list(calculus_habits.indices_of_entries(lexed.lexemes, start, table)):
        table = table.with_symbols(indices)
    arrows = [lexeme for _, lexeme in top_level(lexed.lexemes) if lexeme.text == "⇒"]
    reader = _Reader(_parsers(table, document.definitions), start, is_start, document, arrows, unknowns)
    passages = [piece for passage in claim.passages for piece in reader.pieces(passage)]
    chains = list(map(reader.chain, passages))
    if not any(line.node and is_start(line.node) for chain in chains for line in chain.lines):
        unknown = (
            passage.chain.members[0]
            for passage, chain in zip(passages, chains, strict=True)
            if passage.chain.signs and isinstance(chain.lines[0].reading, NotationError)
        )
        if renamed := reader.renamed(islice(unknown, _MOST_TRIED_STARTS)):
            chains = list(map(renamed.chain, passages))
    statements = [*document.statements, *document.definitions.statements]
    mathematics = [span_of(member) for each in statements for member in each.chain.members if member]
    conditions = list(_conditions(claim.conditions[:_MOST_CONDITIONS], table))
    return Working(
        chains,
        claim.has_assumptions or bool(recased),
        conditions,
        Commentary.around(document.text, mathematics),
        document,
    )


def _with_equations_restored(document: Document, table: Table) -> Document:
    """`x^2 = 4`, `k (1 - x) = 2` and `P(A ∪ B) = …` are equations in the problem's terms, and define no new name."""

    def is_formula(spelling: Spelling | None) -> bool:
        if not spelling:
            return False
        if table.has_chance and spelling[0] in ("p", "P") and spelling[1:2] == ("(",):
            return True
        ends = (*spelling[2:3], spelling[-1])
        is_power = (
            spelling[1:2] == ("^",) and any(each[0] in "T0123456789" for each in ends) and table.letter(spelling[0])
        )
        return bool(is_power) or (spelling[1:2] in (("(",), ("[",)) and not {"+", "-"}.isdisjoint(spelling))

    definitions = document.definitions
    if not (equations := [each for each in definitions.statements if is_formula(each.label)]):
        return document
    kept = replace(
        definitions,
        statements=[each for each in definitions.statements if each not in equations],
        new=[symbol for symbol in definitions.new if not is_formula(symbol.spellings[0])],
    )
    return replace(
        document, statements=sorted([*document.statements, *equations], key=lambda each: each.span), definitions=kept
    )


def _conditions(written: Iterable[tuple[int, Sequence[Lexeme]]], table: Table) -> Iterator[tuple[int, Node | None]]:
    for position, lexemes in written:
        with suppress(NotationError):
            yield position, parse_condition(lexemes, table) if lexemes else None


def _parsers(table: Table, definitions: Definitions) -> list[Parser]:
    """The problem's own meaning of a name comes first, so `y_o = 1` in a reason changes nothing that is checked."""

    def is_member(symbol: Symbol) -> bool:
        first, *rest = symbol.spellings[0]
        family = table.letter(first)
        return family is not None and bool(family.over or family.shape != (1, 1)) and rest[:1] == ["_"]

    own = [symbol for symbol in definitions.new if not is_member(symbol)]
    stages = dict.fromkeys(map(tuple, ((), own, definitions.new, [*definitions.new, *definitions.restated])))
    return [Parser(table.with_symbols(symbols) if symbols else table) for symbols in stages]


@immutable
class _Reader:
    parsers: Sequence[Parser]
    """The first that can read a line does."""
    start: Node
    is_start: Callable[[Node], bool]
    document: Document
    arrows: Sequence[Lexeme]
    unknowns: Sequence[Symbol]

    @cached_property
    def statements(self) -> list[int]:
        """Where each statement of the page begins."""
        return sorted(each.span.start for each in self.document.statements)

    def renamed(self, lines: Iterable[Sequence[Lexeme]]) -> "_Reader | None":
        """A reader for which one of these lines is the start, with another letter for one of its variables."""
        for lexemes in lines:
            for symbol in habits.other_letters(lexemes, self.start, self.parsers[0].table):
                reader = replace(self, parsers=[Parser(each.table.with_symbols([symbol])) for each in self.parsers])
                if (node := reader._line("", lexemes).node) and self.is_start(node):
                    return reader
        return None

    def pieces(self, passage: Passage) -> Iterator[Passage]:
        """A row that begins with a minus goes on from the one before, unless it repeats that or is the start."""
        members, signs = list(passage.chain.members), passage.chain.signs
        first = 0
        for at, member in enumerate(members[:-1]):
            if (cut := self._last_row(member)) and self._begins_anew(member[:cut], member[cut:]):
                yield Passage(Members([*members[first:at], member[:cut]], signs[first:at]), passage.role)
                members[at], first = member[cut:], at
        yield replace(passage, chain=Members(members[first:], signs[first:]))

    def _begins_anew(self, before: Sequence[Lexeme], row: Sequence[Lexeme]) -> bool:
        if joined_text(before) == joined_text(row):
            return True
        return (node := self._line("", row).node) is not None and self.is_start(node)

    def _last_row(self, lexemes: Sequence[Lexeme]) -> int:
        """Where the last row that begins with a minus does, or 0."""
        minuses = [at for at, lexeme in top_level(lexemes) if at and lexeme.text == "-"]
        gaps = {at: self.document.text[lexemes[at - 1].end : lexemes[at].start] for at in minuses}
        return max((at for at, gap in gaps.items() if any(edge in gap for edge in _ROW_EDGES)), default=0)

    def chain(self, passage: Passage) -> Chain:
        (first, *rest), signs = passage.chain.members, passage.chain.signs
        lines = [self._line("", first) if first else Line("", None)]
        for sign, member in zip(signs, rest, strict=True):
            # A line may end with the sign that the next one starts with, which leaves an empty member between them.
            # Dots, as in `a = … = z`, stand for lines that are left out.
            if (member and joined_text(member) != "…") or sign is signs[-1]:
                line = self._line(sign.text, member)
                may_be_two = sign is not signs[-1] and self._last_row(member)
                is_unsure = may_be_two or self._is_interrupted(lines[-1], line)
                lines.append(replace(line, is_sure=False) if is_unsure else line)
        if passage.may_go_on:
            lines[-1] = replace(lines[-1], is_sure=False)
        lexemes = [lexeme for member in passage.chain.members for lexeme in member]
        return Chain(
            lines,
            passage.role,
            self._arrow_to(lexemes[0].start),
            passage.is_alternative,
            passage.is_solved,
            self.document.is_boxed(lexemes),
            bool(self.unknowns) and estimates.names_any(lexemes, self.unknowns),
            passage.is_conditional,
        )

    def _arrow_to(self, position: int) -> str:
        at = bisect_right(self.arrows, position, key=lambda arrow: arrow.start)
        if (
            not at
            or bisect_right(self.statements, self.arrows[at - 1].start) < bisect_right(self.statements, position) - 1
        ):
            return ""
        return BOTH_WAYS if self.arrows[at - 1].word == BOTH_WAYS else "⇒"

    def _is_interrupted(self, before: Line, line: Line) -> bool:
        """Whether other mathematics stands between two lines. The second may then go on from that."""
        if not (before.span and line.span):
            return False
        return bisect_right(self.statements, before.span.end - 1) != bisect_right(self.statements, line.span.start - 1)

    def _line(self, sign: str, lexemes: Sequence[Lexeme]) -> Line:
        span, written, is_sure = span_of(lexemes) if lexemes else None, lexemes, True
        if primed := calculus_habits.with_primes_as_derivatives(lexemes, self.start, self.parsers[-1].table):
            lexemes, is_sure = primed, False
        reading = self._reading(lexemes)
        if bare := habits.without_arguments(lexemes, self.start, self.parsers[0].table):
            plain = self._reading(bare)
            # No number is multiplied by a list.
            has_list = sum(each.text in ",;" for each in bare) < sum(each.text in ",;" for each in lexemes)
            # Nor is a name that stands alone, or is differentiated, multiplied by its own variable.
            is_label = _is_name(lexemes) or _is_derivative(joined_text(lexemes))
            if not isinstance(plain, NotationError) and (has_list or is_label or self.is_start(plain)):
                lexemes, reading = bare, plain
            elif not (isinstance(plain, NotationError) or isinstance(reading, NotationError)):
                # `f(x)` is far more often f than a product.
                return Line(sign, plain, span, is_sure=False, other=reading)
        if isinstance(reading, NotationError):
            if not (guess := next(self._guesses(lexemes, reading), None)):
                lexemes = written
                label = joined_text(lexemes) * _is_label(lexemes)
                name = joined_text(lexemes) * is_bare_name(lexemes[joined_text(lexemes[:1]) in _BEFORE_NAME :])
                return Line(
                    sign, reading, span, label, _is_name(lexemes), is_derivative=_is_derivative(label), name=name
                )
            (lexemes, reading), is_sure = guess, False
        is_sure = (
            is_sure
            and not is_strained(reading, lexemes, self.parsers[0].table)
            and not self._has_own_convention(reading)
        )
        other, is_call = self._other_reading(lexemes, reading), is_bare_name(lexemes) and lexemes[-1].text in ")]"
        return Line(sign, calculus_habits.by_entry(reading), span, is_sure=is_sure, other=other, is_call=is_call)

    def _has_own_convention(self, line: Node) -> bool:
        """A problem's bare `log` may be taken to any base, and `‖x‖` may be the norm that it defines by `|x_i|`."""
        return any(
            any(is_op(each, ours) for each in walk(line)) and any(is_op(each, theirs) for each in reached(self.start))
            for ours, theirs in ((LOGARITHM, LOG), (NORM, ABS))
        )

    def _guesses(self, lexemes: Sequence[Lexeme], fault: NotationError) -> Iterator[tuple[Sequence[Lexeme], Node]]:
        """What a line that cannot be read may mean. A guess is tested like any line, and never makes one wrong."""
        needs_argument = fault.kind is TreeFault.ARGUMENT_NEEDED
        for guessed in (
            habits.with_arguments(lexemes, self.start) if needs_argument else habits.with_dots_as_sums(lexemes),
            habits.without_arguments(lexemes, self.start, self.parsers[0].table),
            calculus_habits.with_chain_rule_undone(lexemes),
            *repairs(lexemes, fault),
            without_style_macros(lexemes),
            with_near_letter(lexemes, fault, self.parsers[0].table),
        ):
            if guessed and not isinstance(node := self._reading(guessed), NotationError):
                yield guessed, node
        if lexemes and not isinstance(node := self._lenient._reading(lexemes), NotationError):
            yield lexemes, node

    @cached_property
    def _lenient(self) -> "_Reader":
        return replace(self, parsers=[Parser(replace(each.table, is_lenient=True)) for each in self.parsers])

    def _other_reading(self, lexemes: Sequence[Lexeme], first: Node) -> Node | None:
        short = (
            habits.with_whole_line_differentiated(lexemes)
            or habits.with_short_derivatives(lexemes)
            or habits.without_arguments(lexemes, self.start, self.parsers[0].table)
        )
        if not short and any(isinstance(each, Name) and each.symbol.dummy for each in walk(first)):
            # An index that no sum runs over is most likely meant to be in the sum before it.
            short = next(with_longer_reach(lexemes, of_sums=True), [])
        if not short and any(is_op(each, DERIVATIVE) and isinstance(each.args[0], Number) for each in walk(first)):
            short = habits.with_long_derivative(lexemes)
        short = short or with_longer_argument(lexemes)
        if not (short or self.parsers[1:]):
            return None
        other = self._reading(short) if short else replace(self, parsers=self.parsers[-1:])._reading(lexemes)
        return None if isinstance(other, NotationError) or other == first else other

    def _reading(self, lexemes: Sequence[Lexeme]) -> Node | NotationError:
        errors = []
        for parser in self.parsers:
            try:
                return parser.formula(lexemes)
            except PastLimit:
                raise
            except NotationError as error:
                errors.append(error)
        return errors[0]


def _is_label(lexemes: Sequence[Lexeme]) -> bool:
    heads = [lexeme for _, lexeme in top_level(lexemes)]
    return bool(heads) and heads[0].kind != "number" and not any(head.text in ("+", "-") for head in heads)


def _is_derivative(label: str) -> bool:
    return label.removeprefix("\\frac{").startswith(("∂", "∇")) or bool(_PLAIN_DERIVATIVE.match(label))


def _is_name(lexemes: Sequence[Lexeme]) -> bool:
    """A member is empty where a word such as "RHS" stands in its place."""
    arguments = dropwhile(lambda lexeme: lexeme.text != "(", lexemes)
    is_plain = all(lexeme.kind in ("word", "letter") or lexeme.text in "(){},;_^*|" for lexeme in arguments)
    return not lexemes or (is_bare_name(lexemes) and is_plain)
