"""A page that has another letter than the problem for one thing throughout, as `X_i` for `x_i` or θ for w.

These are guesses, so a page that needs one may be right, and is never called wrong.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grader.expr.errors import NotationError
from grader.expr.letters import ACCENTS, letter_latex
from grader.expr.symbols import Table
from grader.extraction.asked import Asked
from grader.extraction.descriptions import symbol_in_words
from grader.extraction.quantities import Quantity, quantity_of
from grader.extraction.statements import Document
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, mark
from grader.lexing.names import letters
from grader.lexing.vocabulary import FUNCTIONS, OPERATOR_WORDS
from grader.parsing.tokens.indices import script_end
from grader.parsing.tree_faults import TreeFault
from grader.reading.calculus_habits import made

_HAVE_THEIR_OWN_CASE = frozenset("deETPI")
_MOST_LETTERS = 3
"""A longer word is no product of letters."""


def with_declared_case(lexemes: Sequence[Lexeme], table: Table, defined: Iterable[str] = ()) -> list[Lexeme]:
    """Write `W` as `w`, if the problem has only the one and the page only the other. Else return nothing."""
    written = _letters_of(lexemes)
    spelt = {*defined, *(part for spelling in table.by_spelling for part in spelling)}
    texts = ["", *(each.text for each in lexemes if each.text != "{")]
    scripts = zip(texts, texts[1:], texts[2:], strict=False)
    indices = {script[:1] for base, sign, script in scripts if sign == "_" and base not in ("∇", "∂")}
    swaps = {
        letter: other
        for letter in written - spelt - indices - _HAVE_THEIR_OWN_CASE
        if letter.isascii() and (other := letter.swapcase()) not in written
        if (symbol := table.letter(other)) and symbol.role == "free" and symbol.domain.kind != "index"
    }
    return _renamed(lexemes, swaps)


def with_near_letter(lexemes: Sequence[Lexeme], fault: NotationError, table: Table) -> list[Lexeme]:
    """Put the declared letter for the unknown one that looks like it, as K for k. A lone name is no slip."""
    if fault.kind is not TreeFault.MISTAKEN_SYMBOL or not fault.span or _is_lone_name(lexemes):
        return []
    lexemes = [piece for each in lexemes for piece in (letters([each]) if _is_letters(each) else [each])]
    typed = next((each.text for each in lexemes if each.start == fault.span.start), "")
    meant = [spelling[0] for spelling, each in table.by_spelling.items() if each.name == fault.details["near"]]
    if len(typed) != 1 or not meant or len(meant[0]) != 1 or fault.details["name"] != letter_latex(typed):
        return []
    return [replace(each, kind="letter", text=meant[0], word="") if each.text == typed else each for each in lexemes]


def _is_lone_name(lexemes: Sequence[Lexeme]) -> bool:
    return is_bare_name(lexemes) and not any(each.text in ("+", "-") for each in lexemes)


def with_declared_counts(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """Write `n_{heads}` as the declared `num_heads`. Return nothing if there is no such name."""
    out = list(lexemes)
    for at in reversed([at for at, each in enumerate(lexemes[1:], 1) if each.text == "_"]):
        end = script_end(out, at + 1)
        said = [out[at - 1].text, *(each.text for each in out[at + 1 : end] if each.kind in ("word", "prose"))]
        if said[0].lower() in words.count_prefix and (symbol := symbol_in_words(said, table)):
            out[at - 1 : end] = [mark("(", out[at - 1]), *made(symbol.name, out[at]), mark(")", out[end - 1])]
    return out if out != list(lexemes) else []


def with_declared_accents(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """Write `Ŵ` as `W̃`, if the problem has no other W with an accent, and the formula lacks it. Else return nothing."""
    written = {each.text for each in lexemes if each.kind == "letter"}
    declared = {spelling[0] for spelling in table.by_spelling if _has_hat(spelling[0])}
    swaps = {}
    for letter in filter(_has_hat, written - declared):
        if len(alike := [each for each in declared if each[0] == letter[0]]) == 1 and alike[0] not in written:
            swaps[letter] = alike[0]
    return [replace(each, text=swaps.get(each.text, each.text)) for each in lexemes] if swaps else []


def _has_hat(letter: str) -> bool:
    return letter[1:] in (ACCENTS["hat"], ACCENTS["tilde"])


def with_asked_variable(lexemes: Sequence[Lexeme], document: Document, table: Table, asked: Asked) -> list[Lexeme]:
    """Write `f'(z) = z^2` in x, if `f'(x)` is asked for and the page has no x. Else return nothing."""
    written = _letters_of(lexemes)
    labels = [quantity_of(each.chain.members[0]) for each in document.statements if each.has_relation]
    pairs = {
        (ours, theirs)
        for wanted in asked.quantities
        for given in labels
        if given.name and wanted.name and (given.name.base, len(given.by)) == (wanted.name.base, len(wanted.by))
        for ours, theirs in zip(_variables(given), _variables(wanted), strict=False)
        if len(ours) == 1 and not table.letter(ours) and table.letter(theirs) and theirs not in written
    }
    defined = {each.label[0] for each in document.definitions.statements if each.label}
    return _renamed(lexemes, dict(pairs)) if len(pairs) == 1 and defined.isdisjoint(dict(pairs)) else []


def _variables(quantity: Quantity) -> list[str]:
    return [each.base for each in quantity.by if each] or [quantity.argument]


def _is_letters(lexeme: Lexeme) -> bool:
    if lexeme.kind != "word":
        return lexeme.kind == "letter"
    is_name = len(lexeme.text) > 1 and (lexeme.text in FUNCTIONS or lexeme.text in OPERATOR_WORDS)
    return lexeme.maths and len(lexeme.text) <= _MOST_LETTERS and not is_name


def _letters_of(lexemes: Iterable[Lexeme]) -> set[str]:
    texts = (each.text for each in lexemes if _is_letters(each))
    return {letter for text in texts for letter in text if not unicodedata.combining(letter)}


def _renamed(lexemes: Sequence[Lexeme], swaps: Mapping[str, str]) -> list[Lexeme]:
    if not swaps:
        return []
    table = str.maketrans(dict(swaps))
    return [replace(each, text=each.text.translate(table)) if _is_letters(each) else each for each in lexemes]
