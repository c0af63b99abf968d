"""A name that is defined in words alone, as in "let $S$ be the sum of the observations"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from grader.expr.symbols import Symbol, Table
from grader.extraction.statements import Statement, Words
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, mark, text_at
from grader.lexing.scanner import scan


def with_descriptions_spelt(found: Sequence[Statement], table: Table) -> list[Statement]:
    """Make an equation of each such definition. The condition of a count becomes a part of it."""
    out: list[Statement] = []
    condition, was_described = None, False
    for statement, following in zip(found, [*found[1:], None], strict=False):
        if statement is condition:
            continue
        goes_on = was_described and words.lists.covers(statement.before[-1:])
        is_announced = words.defines.among(statement.clause) or goes_on
        was_described = is_described = bool(statement.after[1:]) and is_announced and _is_new_name(statement, table)
        body, condition = _meaning(statement, following, table) if is_described else ([], None)
        if body and goes_on:
            statement = replace(statement, before=(words.explains.plainest,))
        out.append(_as_equation(statement, body, (condition or statement).after) if body else statement)
    return out


def _as_equation(name: Statement, body: Sequence[Lexeme], after: Words) -> Statement:
    near = name.lexemes[-1]
    made = (replace(each, start=near.start, end=near.end, maths=True) for each in body)
    return replace(name, lexemes=[*name.lexemes, mark("=", near), *made], after=after)


def _indexed(condition: Sequence[Lexeme], index: str, table: Table) -> Iterator[Lexeme]:
    """In "the samples with y = 1", y is each sample's own."""
    for at, lexeme in enumerate(condition):
        yield lexeme
        if (symbol := table.letter(lexeme.text)) and symbol.over and text_at(condition, at + 1) not in ("_", "^"):
            yield from scan(f"^{{({index})}}" if symbol.style == "^" else f"_{{{index}}}")


def _is_new_name(statement: Statement, table: Table) -> bool:
    spelling = tuple(each.text for each in statement.lexemes if each.text not in "{}")
    return statement.is_name and spelling not in table.by_spelling


def _is_of_samples(family: Symbol) -> bool:
    whole = family.over[0]
    return whole.first == 1 and isinstance(whole.last, Symbol) and whole.last.name in ("n", "N", "m", "M")


def _spelt_like(said: Words, table: Table) -> Symbol | None:
    """The declared `batch_size`, for "be the batch size"."""
    phrase = list(takewhile(lambda word: word not in (*words.lists, ".", ";", ")"), said))
    link = list(takewhile(lambda word: word not in words.article, phrase))
    if link and " ".join(link) not in words.stands_for_next:
        return None
    return symbol_in_words(phrase[len(link) + 1 :], table)


def symbol_in_words(said: Sequence[str], table: Table) -> Symbol | None:
    """The one symbol that is named by these words with underscores between them. A count's own word may be short."""
    found = {
        symbol
        for spelling, symbol in table.by_spelling.items()
        if len(spelling) > 4 and "_" in spelling and _gist("".join(spelling).split("_")) == _gist(said)
    }
    return found.pop() if len(found) == 1 else None


def _gist(said: Sequence[str]) -> list[str]:
    return ["#" if word in words.count_prefix else word for word in map(str.lower, said) if word not in words.of]


def _meaning(name: Statement, following: Statement | None, table: Table) -> tuple[list[Lexeme], Statement | None]:
    """The formula that the words after the name stand for, and the statement that they take in, if any."""
    if symbol := _spelt_like(name.after, table):
        return scan(symbol.name), None
    families = [each for each in table.symbols if each.role == "free" and len(each.over) == 1 and _is_of_samples(each)]
    if len({each.over[0] for each in families}) != 1:
        return [], None
    whole = families[0].over[0]
    said, count = " ".join(name.after), getattr(whole.last, "name", "")
    if words.counts_those.ends(name.after) and following and following.has_relation:
        indices = [each.name for each in table.symbols if each.dummy and each.domain.range == whole]
        if indices and words.is_the_count.at(said):
            return [
                *scan(rf"\sum_{{{indices[0]}}} 1["),
                *_indexed(following.lexemes, indices[0], table),
                *scan("]"),
            ], following
    member = families[0].name + (r"^{(\iota)}" if families[0].style == "^" else r"_{\iota}")
    total = rf"\sum_{{\iota=1}}^{{{count}}} {member}" * (len(families) == 1)
    mean = total and rf"\frac{{{total}}}{{{count}}}"
    for phrases, formula in ((words.is_the_count, count), (words.is_the_sum, total), (words.is_the_average, mean)):
        if (match := phrases.at(said)) and said[match.end() :].lstrip()[:1] in ("", ".", ",", ";"):
            return scan(formula), None
    return [], None
