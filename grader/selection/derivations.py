"""The claim of a derivation: its chains `a = b = c`, and what the words around each make of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from grader.extraction.statements import Chain, Document, Statement
from grader.extraction.wording import FORMULA
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, mark
from grader.lexing.sets import with_sign

_MATRIX_ORDERS = {"succeq": "≥", "⪰": "≥", "≽": "≥", "succcurlyeq": "≥", "succ": ">", "≻": ">"}


class Role(Enum):
    CLAIM = auto()
    GOAL = auto()
    """What is to be shown, as after "we want". It proves nothing."""
    CASE = auto()
    """It may be said of some case only."""
    SEQUEL = auto()
    """A formula that words join to the chain before it, as "which simplifies to" does."""
    RESULT = auto()
    """A formula that is boxed, or announced as the answer."""
    FORMULA = auto()
    """Any other formula with no sign."""


@immutable
class Passage:
    chain: Chain
    role: Role
    may_go_on: bool = False
    """Whether a formula follows with no word or sign between, and so may be the rest of its last line."""
    is_alternative: bool = False
    """Whether it is one of several that "or" or `±` offers."""
    is_solved: bool = False
    """Whether words such as "setting" make it an equation to be solved."""
    is_conditional: bool = False


@immutable
class DerivationClaim:
    passages: Sequence[Passage]
    has_assumptions: bool
    """Whether the page has cases, suppositions or meanings of its own for the problem's symbols."""
    conditions: Sequence[tuple[int, Sequence[Lexeme]]]
    """Where each stands, with its lexemes. "Otherwise" has none."""


def select_derivation(
    document: Document, is_solved_for: Callable[[Sequence[Lexeme]], bool] | None = None
) -> DerivationClaim:
    """Where an equation is to be solved, `is_solved_for` says whether a formula has one of its unknowns."""
    # A definition that is worked out over several lines may be the derivation, under a name of the student's.
    worked = [each for each in document.definitions.statements if len(each.chain.members) > 2]
    statements = sorted(map(_with_orders_as_signs, [*document.statements, *worked]), key=lambda each: each.span)
    relations = [statement for statement in statements if statement.has_relation]
    conditions = {each for at, each in enumerate(relations) if _is_condition(each, relations[max(at - 1, 0)])}
    if is_solved_for:
        conditions = {each for each in conditions if not is_solved_for(each.lexemes)}
    # After a single chain, conditions only remark on it.
    by_cases = bool(conditions) and (len(relations) > len(conditions) + 1 or relations[0] in conditions)
    solves = any(map(_speaks_of_solving, statements))
    passages = [
        Passage(
            each.chain,
            _role_in_solving(each, document) if is_solved_for else _role(each, document),
            following is not None and _is_loose(following),
            any(other and other.is_alternative for other in (each, following)),
            (each is not statements[-1] and solves) or _speaks_of_solving(each),
            is_solved_for is not None and _is_for_a_setting(each, statements, document),
        )
        for each, following in zip(statements, [*statements[1:], None], strict=False)
        if any(each.chain.members)
        and not _gives_a_law(each)
        and each not in conditions
        and (is_solved_for or not _is_an_application(each))
    ]
    if is_solved_for:
        passages = [variant for passage in passages for variant in _with_each_sign(passage)]
    supposes = any(map(_is_supposed, document.statements)) or bool(document.definitions.restated)
    marks = [
        (each.span.start, each.lexemes) if each in conditions else (each.span.start - 1, ())
        for each in statements
        if each in conditions or words.otherwise.among(each.before)
    ]
    return DerivationClaim(passages, by_cases or supposes, marks)


def _with_orders_as_signs(statement: Statement) -> Statement:
    def as_sign(lexeme: Lexeme) -> Lexeme:
        is_order = lexeme.kind != "word" and lexeme.text in _MATRIX_ORDERS
        return mark(_MATRIX_ORDERS[lexeme.text], lexeme) if is_order else lexeme

    return replace(statement, lexemes=list(map(as_sign, statement.lexemes)))


def _role(statement: Statement, document: Document) -> Role:
    if not statement.has_relation:
        if document.is_boxed(statement.lexemes) or words.announces.ends(statement.before):
            return Role.RESULT
        is_relative = words.which.among(statement.before[-3:-1]) and len(statement.before) <= 4
        is_led_to = (is_relative or not statement.inline) and words.leads_to.among(statement.clause[-4:])
        is_led_to |= words.goes_on_as.covers([" ".join(statement.before).strip(", ")])
        is_offered = len(statement.before) <= 3 and words.rephrases.ends(statement.before)
        return Role.SEQUEL if is_led_to or is_offered else Role.FORMULA
    if len(statement.chain.members) == 2 and _is_goal(statement):
        return Role.GOAL
    is_limited = words.limits_to_case.among(statement.clause) and not words.generalises.among(statement.clause)
    return Role.CASE if is_limited or statement.condition else Role.CLAIM


def _role_in_solving(statement: Statement, document: Document) -> Role:
    """Here "the estimate is …" gives a result, and "the maximum is at …" states no case."""
    role = _role(statement, document)
    if not statement.has_relation:
        return Role.RESULT if words.equates.ends(statement.clause) else role
    is_conditional = (
        statement.condition
        or words.case_word.among(statement.clause)
        or words.starts_check.find(" ".join(statement.clause))
    )
    return Role.CLAIM if role is Role.CASE and not is_conditional else role


def _with_each_sign(passage: Passage) -> list[Passage]:
    members, signs = passage.chain.members, passage.chain.signs
    if not any(lexeme.text == "±" for member in members for lexeme in member):
        return [passage]
    chains = (Chain([with_sign(member, is_upper=is_upper) for member in members], signs) for is_upper in (True, False))
    return [replace(passage, chain=chain, is_alternative=True) for chain in chains]


def _is_goal(statement: Statement) -> bool:
    """The last word that has a bearing decides, so "we wanted this, and so" states no goal."""
    bearing = [word for word in statement.clause if word in words.states_goal or word in words.has_shown]
    return bool(bearing) and bearing[-1] in words.states_goal and not words.has_shown.among(bearing[-2:])


def _speaks_of_solving(statement: Statement) -> bool:
    return any(word in words.solves and word not in words.explains for word in (*statement.before, *statement.after))


def _is_for_a_setting(statement: Statement, statements: Sequence[Statement], document: Document) -> bool:
    """As the last formula of "When a = b = 1, we get θ = …" is."""
    lead = document.sentence(statement).before
    if not (words.conditional.starts(lead[:1]) and (count := lead.count(FORMULA))):
        return False
    earlier = [each for each in statements if each.span < statement.span][-count:]
    return any(each.label and [lexeme.kind for lexeme in each.chain.members[-1]] == ["number"] for each in earlier)


def _gives_a_law(statement: Statement) -> bool:
    r"""As `x \sim N(0, 1)` does, which is no equation."""
    return any(member and member[0].is_law for member in statement.chain.members[1:])


def _is_loose(statement: Statement) -> bool:
    return not statement.has_relation and not statement.before


def _is_condition(statement: Statement, previous: Statement) -> bool:
    """As in "Case 1: $i = j$", "if $y = 0$" and "for $y = 0$ and $y = 1$"."""
    is_short = len(statement.lexemes) == 3 and statement.lexemes[0].kind in ("word", "letter")
    is_joined = len(statement.before) == 1 and statement.previous_word in words.conjunction
    return is_short and words.opens_case.among((previous if is_joined else statement).before[-3:])


def _is_an_application(statement: Statement) -> bool:
    """As in "Setting ∇f = 0 gives the lowest point"."""
    return len(statement.chain.members) == 2 and statement.equals_zero and words.solves.among(statement.clause)


def _is_supposed(statement: Statement) -> bool:
    """As in "assume that $m = 0$", or in "let $z = a + b$" where the problem has a `z` already."""
    redefines = statement.label is not None and statement.is_aside and words.defines.among(statement.clause)
    return redefines or words.supposes.among(statement.before) or words.simplifies_problem.among(statement.before)
