"""The tokens of one symbol, with the scripts and brackets that index it. Each reader returns where the symbol ends."""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import Unreadable
from grader.expr.operators.arrays import IDENTITY
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import is_op
from grader.lexing.lexemes import (
    Lexeme,
    group_end,
    joined_text,
    mark,
    split,
    text_at,
)
from grader.lexing.names import Match, run_at, spelling_of
from grader.lexing.vocabulary import (
    FUNCTIONS,
    LETTERS,
)
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens import indices
from grader.parsing.tokens.slice_marks import NEW_AXIS, whole_axis
from grader.parsing.tokens.stream import Stream

_INDEX_LETTERS = frozenset("ijklm")


def read_declared(stream: Stream, lexemes: list[Lexeme], at: int, match: Match) -> int:
    symbol, end = indices.among_namesakes(lexemes, match, stream.table), match.end
    plain = not match.holes and len(symbol.name) > 1 and lexemes[end - 1].word == lexemes[at].word != ""
    is_letter = all(each.text == "'" for each in lexemes[at + 1 : end])
    text = joined_text(lexemes[at:end]) if is_letter else symbol.name if plain else ""
    stream.emit("NAME", text, lexemes[at], symbol)
    if symbol.body and is_op(symbol.body, IDENTITY) and lexemes[end : end + 1] and lexemes[end].text == "_":
        sides, after = indices.lowered_index(lexemes, end + 1, 1, 1)
        sizes = split([each for each in sides if each.text not in "()"], "×")[0]
        if all(stream.table.by_spelling.get(spelling_of(each)) is symbol.shape[0] for each in sizes):
            return after
        if len(sizes) == 1 and any(each.text in "+-" or _is_size(each, stream.table) for each in sizes[0]):
            # An identity of another size than the declared one.
            stream.tokens[-1] = replace(stream.tokens[-1], symbol=None)
            return end
    for hole in match.holes:
        stream.group("^", [replace(hole, word="")], hole, index=True)
    slots = len(symbol.over) - len(match.holes)
    if symbol.role == "macro":
        slots = max(slots, 0)
    components = sum(dim != 1 for dim in symbol.shape) if not symbol.callable else 0
    return _read_indices(stream, lexemes, end, symbol, slots, components)


def read_undeclared(stream: Stream, lexemes: list[Lexeme], at: int, letter: str, end: int) -> int:
    lexeme = lexemes[at]
    following = lexemes[end] if end < len(lexemes) else None
    if stream.table.open and _is_unknown_call(lexemes, at):
        raise Unreadable(SyntaxFault.UNKNOWN_FUNCTION, lexeme.span, name=lexeme.word)
    if stream.table.open and following and (following.text == "_" or _is_run_on(lexemes, end, needed=False)):
        inside, end = indices.lowered_index(lexemes, end + (following.text == "_"), 1, 1)
        letter += "_" + "".join(other.text for other in inside)
    stream.emit("NAME", letter, lexeme)
    if letter == "δ" and not stream.table.open and following and following.text in ("_", "("):
        inside, end = indices.lowered_index(lexemes, end + (following.text == "_"), 2, 2)
        if len(inside) == 1 and text_at(lexemes, end) == "^" and (raised := indices.raised_letter(lexemes, end + 1)):
            inside, end = [*inside, *raised[0]], raised[1]
        for item in indices.index_items(inside, 2):
            stream.group("_", item, following, index=True)
    return end


def _read_indices(stream: Stream, lexemes: list[Lexeme], at: int, symbol: Symbol, slots: int, components: int) -> int:
    """Read the scripts and brackets that index a symbol, and skip marks such as the `old` of `w^{old}`.

    `slots` counts the indices that pick a member of its family, and `components` those that pick an entry.
    """
    taken = 0
    while at < len(lexemes):
        lexeme, room = lexemes[at], slots + components - taken
        indices.part_transpose(lexemes, at, symbol.marks)
        if lexeme.text in ("^", "_") and (end := indices.mark_end(lexemes, at + 1, symbol.marks, lexeme.text)):
            at = end
            continue
        if room <= 0:
            break
        if lexeme.text == "^" and slots and (found := indices.raised_index(lexemes, at + 1)):
            inside, at, rest = found
            lexemes[at:at] = rest
        elif lexeme.text == "^" and slots and not taken and (found := indices.raised_letter(lexemes, at + 1)):
            if found[0][0].text not in _INDEX_LETTERS:
                break
            inside, at, _ = found
        elif lexeme.text == "_":
            if symbol.style == "_" and indices.may_be_order_statistic(lexemes, at + 1, stream.table):
                raise Unreadable(SyntaxFault.ORDER_STATISTIC, lexeme.span)
            inside, at = indices.lowered_index(lexemes, at + 1, max(slots - taken, 1), room)
        elif (
            (lexeme.text == "[" and not lexeme.spaced)
            or (lexeme.text in "([" and (symbol.style == "(" or _is_called_weight(lexemes, at, symbol)) and not taken)
            or _is_bracketed_index(lexemes, at, stream.table)
        ):
            end = group_end(lexemes, at)
            inside = lexemes[at + 1 : end]
            if symbol.style != "(" and indices.counts_from_zero(inside) and not (slots and symbol.over[0].first != 1):
                raise Unreadable(SyntaxFault.COUNTED_FROM, lexeme.span)
            if symbol.style != "(" and not indices.is_plain_index(inside):
                break
            at, room = end + 1, room + sum(each.text == NEW_AXIS for each in inside)
            if lexeme.text == "[" and components == 2 and len(split(inside, ",")[0]) == room - 1:
                inside = [*inside, mark(",", lexeme), whole_axis(lexeme)]
        elif _is_run_on(lexemes, at, needed=taken < slots):
            inside, at = indices.lowered_index(lexemes, at, max(slots - taken, 1), room)
        else:
            break
        for item in indices.index_items(inside, room):
            stream.group("^" if lexeme.text == "^" else "_", item, lexeme, index=True)
            taken += 1
    return at


def _is_size(lexeme: Lexeme, table: Table) -> bool:
    symbol = table.letter(lexeme.text)
    return symbol is not None and symbol.domain.kind == "size"


def _is_bracketed_index(lexemes: list[Lexeme], at: int, table: Table) -> bool:
    """Whether `(i)` or `(i, j)` follows a name closely. Nobody puts brackets round an index to multiply by it."""
    if lexemes[at].text != "(" or lexemes[at].spaced or lexemes[at].word:
        return False
    symbols = [table.letter(joined_text(each)) for each in split(lexemes[at + 1 : group_end(lexemes, at)], ",")[0]]
    return all(each and each.domain.kind == "index" and not each.over for each in symbols)


def _is_run_on(lexemes: list[Lexeme], at: int, *, needed: bool) -> bool:
    """Whether an index follows with nothing between, as in `x1` and `yi`."""
    lexeme = lexemes[at]
    if lexeme.spaced or lexeme.start != lexemes[at - 1].end or lexemes[at - 1].kind != "letter":
        return False
    is_ones = lexeme.text == "1" and not needed and indices.is_transposed(lexemes, at + 1)
    return (lexeme.text.isdigit() and not is_ones) or (needed and lexeme.text in ("i", "j") and bool(lexeme.word))


def _is_called_weight(lexemes: Sequence[Lexeme], at: int, symbol: Symbol) -> bool:
    """Whether it is `p(k)` for a distribution's entry."""
    is_weights = symbol.domain.kind == "distribution" and not symbol.over and not lexemes[at].spaced
    return is_weights and group_end(lexemes, at) == at + 2 and not lexemes[at].word


def _is_unknown_call(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether letters before a bracket are more likely a function's name than a product: `relu(x)`, `gcd(a, b)`."""
    run = run_at(lexemes, at)
    end = at + len(run)
    if run != lexemes[at].word or len(run) < 3 or end >= len(lexemes) or lexemes[end].text != "(" or lexemes[end].word:
        return False
    is_word = len(run) > 3 and not any(name in run for name in (*LETTERS, *FUNCTIONS))
    return is_word or bool(split(lexemes[end + 1 : group_end(lexemes, end)], ",")[1] and run[-3:] not in FUNCTIONS)
