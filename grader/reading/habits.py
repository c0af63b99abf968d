"""Liberties that people take within a derivation, where its start shows what they mean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from grader.expr.latex import latex
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import Bound, Name, Node, reached, walk
from grader.lexing.lexemes import Lexeme, group_end, joined_text, mark, opens, split, text_at, top_level
from grader.lexing.names import letters, symbol_at
from grader.lexing.scanner import scan
from grader.parsing.tokens.indices import mark_end
from grader.reading.reach import with_brackets

_NO_VARIABLES = frozenset("deET")
_MOST_LETTERS = 3


def other_letters(lexemes: Sequence[Lexeme], start: Node, table: Table) -> Iterator[Symbol]:
    """Each way to read an unknown letter of a line as a variable of the start, as with `f'(z)` for `f'(x)`."""
    written = dict.fromkeys(each.text for each in letters(lexemes) if each.kind == "letter")
    unknown = [letter for letter in written if letter not in _NO_VARIABLES and not table.letter(letter)]
    variables = dict.fromkeys(node.symbol for node in walk(start) if isinstance(node, Name) and not node.args)
    for letter in unknown[:_MOST_LETTERS]:
        for variable in variables:
            if variable.role == "free" and variable.domain.kind != "size":
                yield Symbol(letter, ((letter,),), "macro", source=scan(variable.name))


def without_arguments(lexemes: Sequence[Lexeme], start: Node, table: Table) -> list[Lexeme]:
    """Drop what only says where a defined symbol of the start comes from, as in `H(f)(w)` and `H_w` for `H`."""
    own, symbols = _defined_among(walk(start)), _defined_among(reached(start))
    marks = [mark for symbol in own for mark in symbol.marks]
    cut, out, at = letters(lexemes), list[Lexeme](), 0
    while at < len(cut):
        match = symbol_at(cut, at, table) if cut[at].kind == "letter" else None
        if not match or match.symbol not in symbols:
            out.append(cut[at])
            at += 1
            continue
        out += cut[at : match.end]
        at = match.end
        # Further down in the definitions, a subscript is more likely an index.
        scripts = ("(", "_") if match.symbol in own else ("(",)
        if text_at(cut, at) == "^" and (marked := mark_end(cut, at + 1, marks, "^")):
            out, at = [*out, *cut[at:marked]], marked
        elif text_at(cut, at) == "^" and text_at(cut, at + 1).isdigit():
            out, at = [*out, *cut[at : at + 2]], at + 2
        while (script := text_at(cut, at)) in scripts:
            end = _after(cut, at + (script == "_"))
            if not all(each.text in "_(){},;" or _is_origin(each, table) for each in cut[at:end]):
                break
            at = end
    return out if len(out) < len(cut) else []


def _defined_among(nodes: Iterable[Node]) -> set[Symbol]:
    return {node.symbol for node in nodes if isinstance(node, Name) and node.symbol.body and not node.args}


def _is_origin(lexeme: Lexeme, table: Table) -> bool:
    symbol = table.letter(lexeme.text)
    return lexeme.kind == "letter" and not (symbol.domain.kind == "index" if symbol else lexeme.text in "ijk")


def with_arguments(lexemes: Sequence[Lexeme], start: Node) -> list[Lexeme]:
    """Give each bare function the argument that it has in the start, so that `f (1 - f)` is `f(x) (1 - f(x))`."""
    calls = _calls_in(walk(start))
    calls = calls or [
        call for call in _calls_in(reached(start)) if not any(isinstance(each, Bound) for each in walk(call))
    ]
    if len(set(calls)) != 1:
        return list(lexemes)
    names = {"".join(spelling) for spelling in calls[0].symbol.spellings}
    out: list[Lexeme] = []
    waiting = None
    for at, lexeme in enumerate(lexemes):
        out.append(lexeme)
        waiting = lexeme if lexeme.text in names else waiting if lexeme.text == "'" else None
        if waiting and not _has_argument(lexemes, at + 1, names):
            argument = scan(f"({latex(calls[0].args[0])})")
            out += [replace(each, start=waiting.start, end=waiting.end) for each in argument]
    return out


def _calls_in(nodes: Iterable[Node]) -> list[Name]:
    return [node for node in nodes if isinstance(node, Name) and node.symbol.callable and len(node.args) == 1]


def _has_argument(lexemes: Sequence[Lexeme], at: int, names: set[str]) -> bool:
    """A bracket that has the bare function in it is a factor."""
    following = [each.text for each in lexemes[at : at + 4]]
    if following[:1] == ["'"] or (following[:1] == ["^"] and "(" in following[2:3]):
        return True
    if following[:1] != ["("]:
        return False
    inside = range(at, group_end(lexemes, at))
    return not any(lexemes[each].text in names and text_at(lexemes, each + 1) != "(" for each in inside)


def with_dots_as_sums(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Write `a_1 b_1 + … + a_n b_n` as a sum, if its terms differ only in one subscript. Otherwise return nothing."""
    dots = next((at for at, each in enumerate(lexemes) if each.text == "…"), None)
    if dots is None:
        return []
    brackets = [at for at in range(dots) if opens(lexemes[at]) and group_end(lexemes, at) > dots]
    first, end = (brackets[-1] + 1, group_end(lexemes, brackets[-1])) if brackets else (0, len(lexemes))
    terms, signs = split(lexemes[first:end], "+-")
    is_negative = not terms[0]
    if len({sign.text for sign in signs}) != 1 or (signs[0].text == "-") != is_negative:
        return []
    patterns = [_subscripted(term) for term in terms[is_negative:] if joined_text(term) != "…"]
    if len(patterns) < 2 or "…" in (joined_text(terms[is_negative]), joined_text(terms[-1])):
        return []
    varying = [at for at, column in enumerate(zip(*patterns, strict=False)) if len(set(map(joined_text, column))) > 1]
    is_regular = all(
        len(pattern) == len(patterns[0]) and len({joined_text(pattern[at]) for at in varying}) == 1
        for pattern in patterns
    )
    if not is_regular or any(not at or joined_text(patterns[0][at - 1]) != "_" for at in varying):
        return []

    def written(text: str) -> list[Lexeme]:
        return [replace(each, start=lexemes[dots].start, end=lexemes[dots].end) for each in scan(text)]

    low, high = (pattern[varying[0]] for pattern in (patterns[0], patterns[-1]))
    head = [*written(r"\sum_{\iota ="), *low, *written("}^{"), *high, *written("}")]
    body = [each for at, piece in enumerate(patterns[0]) for each in (written(r"\iota") if at in varying else piece)]
    return [*lexemes[:first], *signs[:is_negative], *head, *body, *lexemes[end:]]


def _subscripted(term: Sequence[Lexeme]) -> list[Sequence[Lexeme]]:
    """A term in pieces, of which each subscript is one."""
    pieces: list[Sequence[Lexeme]] = []
    cut, at = letters(term), 0
    while at < len(cut):
        end = _after(cut, at) if at and cut[at - 1].text == "_" else at + 1
        pieces.append(cut[at + 1 : end - 1] if end == at + 3 else cut[at:end])
        at = end
    return pieces


def with_short_derivatives(lexemes: Sequence[Lexeme]) -> list[Lexeme] | None:
    """Make each `d/dx` and `∇` act on the next factor alone, as in `d/dx (a) · b`. None if that changes nothing."""
    closings: dict[int, int] = {}
    for at in range(len(lexemes)):
        if (body := _operator_end(lexemes, at)) and (end := _factor_end(lexemes, body)) and _is_factor(lexemes, end):
            closings[at] = end - 1
    out: list[Lexeme] = []
    ends = list(closings.values())
    for at, lexeme in enumerate(lexemes):
        out += [mark("(", lexeme)] * (at in closings) + [lexeme] + [mark(")", lexeme)] * ends.count(at)
    return out if closings else None


def with_long_derivative(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Make the last `d/dx` of `a · d/dx 1 + x` act on all that follows it. Nobody differentiates the 1 alone."""
    bodies = (_operator_end(lexemes, at) for at, _ in top_level(lexemes))
    body = max((at for at in bodies if at and text_at(lexemes, at).isdigit()), default=0)
    return with_brackets(lexemes, body, len(lexemes)) if body else []


def with_whole_line_differentiated(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Make the one `d/dx` that opens `d/dx x^2 + 3x` act on all the terms."""
    heads = [at for at, _ in top_level(lexemes)]
    body = _operator_end(lexemes, 0) if lexemes else None
    if not body or text_at(lexemes, body) in "([⦃" or any(_operator_end(lexemes, at) for at in heads[1:]):
        return []
    has_terms = any(lexemes[at].text in ("+", "-") for at in heads if at > body)
    return with_brackets(lexemes, body, len(lexemes)) if has_terms else []


def _after(lexemes: Sequence[Lexeme], at: int) -> int:
    """Where the lexeme or the bracket at `at` ends."""
    return group_end(lexemes, at) + 1 if at < len(lexemes) and opens(lexemes[at]) else at + 1


def _operator_end(lexemes: Sequence[Lexeme], at: int) -> int | None:
    if lexemes[at].text in ("∇", "∂") and text_at(lexemes, at + 1) == "_":
        return _after(lexemes, at + 2)
    if [each.text for each in lexemes[at : at + 4]] in (["\\frac", "{", "d", "}"], ["\\frac", "{", "∂", "}"]):
        return _after(lexemes, at + 4)
    return None


def _factor_end(lexemes: Sequence[Lexeme], at: int) -> int | None:
    """For a bracket, a number, a name or a call, with its scripts."""
    if at >= len(lexemes) or not (opens(lexemes[at]) or lexemes[at].kind in ("word", "letter", "number", "command")):
        return None
    end, may_be_call = _after(lexemes, at), not opens(lexemes[at])
    while text_at(lexemes, end) in ("^", "_") or (may_be_call and text_at(lexemes, end) == "("):
        may_be_call &= text_at(lexemes, end) != "("
        end = _after(lexemes, end + (text_at(lexemes, end) != "("))
    return end


def _is_factor(lexemes: Sequence[Lexeme], at: int) -> bool:
    return at < len(lexemes) and lexemes[at].text not in ("+", "-", ")", "]", "}", "⦄")
