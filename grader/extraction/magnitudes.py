"""Numbers with a word or a letter for their size, such as `2.13B`, `4.51T` and "1.5 million"."""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.symbols import Table
from grader.extraction.asked import Asked
from grader.language.lexicon import words
from grader.language.units import is_memory_unit
from grader.lexing.lexemes import Lexeme

_LONGEST_NUMBER = 30


def with_magnitudes_read(lexemes: Sequence[Lexeme], table: Table, unit: str, asked: Asked) -> list[Lexeme]:
    """Each becomes one number. Where a size in bytes is asked for, a letter is its unit, so B is a byte."""
    out: list[Lexeme] = []
    number = None
    """Where the last number is in `out`, while only delimiters follow it."""
    for index, lexeme in enumerate(lexemes):
        following = lexemes[index + 1].text if index + 1 < len(lexemes) else ""
        is_letter = len(lexeme.text) == 1 and lexeme.text.isascii()
        is_applied = following == "(" and not lexemes[index + 1].spaced
        is_taken = is_letter and (
            table.letter(lexeme.text)
            or (is_memory_unit(unit) and not _counts(following))
            or following in ("_", "^")
            or is_applied
        )
        is_taken = is_taken or (is_letter and any(each.text == lexeme.text for each in asked.quantities))
        power = _power(lexeme) or (0 if unit or lexeme.text.lower() in asked.words else _power_of_operations(lexeme))
        if number is not None and not is_taken and power and _may_grow(out, number):
            digits = out[number].text
            out[number] = replace(out[number], text=f"{digits}e{power}", end=lexeme.end)
            number = None
            if not lexeme.text.isascii():
                out.append(replace(lexeme, start=lexeme.end, text=words.value_noun.plainest))
            continue
        out.append(lexeme)
        number = len(out) - 1 if lexeme.kind == "number" else number if lexeme.kind == "span" else None
    return out


def _counts(noun: str) -> bool:
    """As the noun of "7B parameters" does."""
    return words.unabbreviated(noun.lower()) in words.elements or noun.lower() in words.counted


def _power(word: Lexeme) -> int:
    if word.kind not in ("word", "prose"):
        return 0
    # 万亿 starts as 万 does, so the largest comes first.
    powers = {12: words.trillion, 9: words.billion, 8: words.hundred_million, 6: words.million, 4: words.ten_thousand}
    text = word.text.lower() if len(word.text) > 1 else word.text
    return next((power for power, names in {**powers, 3: words.thousand}.items() if text in names), 0)


def _power_of_operations(word: Lexeme) -> int:
    """Where operations are only counted, `3 GFLOPs` are 3e9 of them."""
    prefix, rest = word.text[:1], word.text[1:].lower()
    return 3 * ("KMGTPE".index(prefix) + 1) if prefix and prefix in "KMGTPE" and rest in words.counted_operation else 0


def _may_grow(out: Sequence[Lexeme], at: int) -> bool:
    """In "1/2 million" and "2^3 K" the size belongs to more than the last number."""
    text, before = out[at].text, out[at - 1].text if at else ""
    return len(text) < _LONGEST_NUMBER and "e" not in text.lower() and before not in ("/", "^", "_")
