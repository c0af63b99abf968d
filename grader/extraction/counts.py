"""A count that is spelt out: "Three.", or "There are three support vectors." for "How many support vectors?"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from grader.extraction.asked import Asked, topics_of
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme

_LONGEST_LEAD = 8
"""In lexemes."""
_LARGEST = 20


def with_count_in_digits(lexemes: Sequence[Lexeme], asked: Asked) -> list[Lexeme]:
    """Only a word that opens the answer counts, and only if its clause ends with the noun that is asked for."""
    out, values = list(lexemes), list(words.number_word)[: _LARGEST + 1]
    for at, lexeme in enumerate(takewhile(lambda each: each.kind == "word", lexemes[:_LONGEST_LEAD])):
        if lexeme.text.lower() in values:
            rest = [each.text.lower() for each in takewhile(lambda each: each.kind == "word", lexemes[at + 1 :])]
            end = lexemes[at + 1 + len(rest) :][:1]
            is_whole = all(each.text in ".,:(\n" for each in end) and (not at or lexemes[at - 1].text in words.links)
            if is_whole and all(topics_of([word]) & asked.focus for word in rest) and _has_no_other(lexemes, rest):
                out[at] = replace(lexeme, kind="number", text=str(values.index(lexeme.text.lower())))
            break
    return out


def in_digits(word: Lexeme) -> Lexeme | None:
    """For a number word above "one", which is more often a pronoun."""
    values = list(words.number_word)[: _LARGEST + 1]
    return replace(word, kind="number", text=str(values.index(word.text))) if word.text in values[2:] else None


def _has_no_other(lexemes: Sequence[Lexeme], nouns: Sequence[str]) -> bool:
    """With no noun to say what it counts, the word must be the answer's only number."""
    return bool(nouns) or not any(each.kind == "number" for each in lexemes)
