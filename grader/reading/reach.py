r"""How far a sum, an expectation or a logarithm may reach where no brackets say so."""

from collections.abc import Iterator, Sequence

from grader.lexing.lexemes import Lexeme, closes, group_end, mark, opens, text_at, top_level
from grader.parsing.tokens.indices import script_end

_MOST_PLACES = 6


def with_longer_reach(lexemes: Sequence[Lexeme], *, of_sums: bool) -> Iterator[list[Lexeme]]:
    r"""The formula once for each way to take more terms into one of them, as in `\sum_i (x_i - m)`."""
    heads = [
        at for at, each in enumerate(lexemes) if (of_sums and each.text in ("∑", "∏")) or _is_expectation(lexemes, at)
    ]
    for head in heads[:_MOST_PLACES]:
        start = _body_start(lexemes, head)
        for end in list(_term_ends(lexemes, start))[1 : 1 + _MOST_PLACES]:
            yield with_brackets(lexemes, start, end)


def with_longer_argument(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    r"""The formula if a logarithm takes in the rest of its term, as `\log (a + 1)/b` and `\log a \cdot b` may mean."""
    for head in [at for at, each in enumerate(lexemes[:-1]) if each.text in ("log", "ln")][:_MOST_PLACES]:
        start = _body_start(lexemes, head)
        end = next(_term_ends(lexemes, start), start)
        if any(each.text in ("/", "·") for _, each in top_level(lexemes[start:end])):
            return with_brackets(lexemes, start, end)
    return []


def with_brackets(lexemes: Sequence[Lexeme], start: int, end: int) -> list[Lexeme]:
    body = [mark("(", lexemes[start]), *lexemes[start:end], mark(")", lexemes[end - 1])]
    return [*lexemes[:start], *body, *lexemes[end:]]


def _is_expectation(lexemes: Sequence[Lexeme], at: int) -> bool:
    return lexemes[at].text == "E" and text_at(lexemes, _body_start(lexemes, at)) not in "([⦃"


def _body_start(lexemes: Sequence[Lexeme], head: int) -> int:
    at = head + 1
    while text_at(lexemes, at) in ("_", "^"):
        at = max(script_end(lexemes, at + 1), at + 1)
    return at


def _term_ends(lexemes: Sequence[Lexeme], start: int) -> Iterator[int]:
    """Where each term ends, from `start` to the end of the bracket around it."""
    end = start
    for offset, lexeme in top_level(lexemes[start:]):
        at = start + offset
        if closes(lexeme) or lexeme.text in (",", "&", "\\\\"):
            break
        if offset and lexeme.text in ("+", "-") and lexemes[at - 1].text not in "^_*·/":
            yield at
        end = min(group_end(lexemes, at) + 1 if opens(lexeme) else at + 1, len(lexemes))
    if end > start:
        yield end
