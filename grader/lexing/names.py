"""Finding names among lexemes: `\\theta_0`, `theta0` and `θ₀` are one name, and `3Ab` holds two."""

from collections.abc import Sequence

from grader.expr.letters import ACCENTS
from grader.expr.symbols import HOLE, Spelling, Symbol, Table
from grader.immutable import immutable_with_slots
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme
from grader.lexing.vocabulary import FUNCTIONS, LETTERS, OPERATOR_WORDS

_LONGEST_WORD = 10
_ACCENT_NAMES = tuple(ACCENTS)
_WORDS = {*FUNCTIONS, *OPERATOR_WORDS}


@immutable_with_slots
class Match:
    symbol: Symbol
    end: int
    """The index after its last lexeme."""
    holes: tuple[Lexeme, ...]
    """The index that stands inside its name, as the `i` of `g_i(x)`."""


def letters(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Cut words into letters, each of which remembers its word. `y_hat` becomes the one letter `ŷ`."""
    has_accents = any(lexeme.text.endswith(_ACCENT_NAMES) for lexeme in lexemes)
    cut: list[Lexeme] = []
    index = 0
    while index < len(lexemes):
        lexeme = lexemes[index]
        index += 1
        if lexeme.kind not in ("word", "letter"):
            cut.append(lexeme)
        elif has_accents and (accented := _accented([other.text for other in lexemes[index - 1 : index + 4]])):
            cut.append(Lexeme("letter", accented[0], lexeme.start, lexeme.end, lexeme.spaced))
            index += accented[1] - 1
        elif lexeme.kind == "letter":
            cut.append(lexeme)
        else:
            for offset, letter in enumerate(lexeme.text):
                start = min(lexeme.start + offset, lexeme.end - 1)
                spaced = lexeme.spaced and not offset
                cut.append(
                    Lexeme(
                        "letter", letter, start, start + 1, spaced, False, lexeme.text, lexeme.keyword, lexeme.is_law
                    )
                )
    return cut


def _accented(texts: list[str]) -> tuple[str, int] | None:
    """For `hat(y)`, `y_hat`, `hat_y` and `yhat`, the letter and the number of lexemes that spell it."""
    match texts:
        case [accent, "(", base, ")", *_] if accent in ACCENTS:
            used = 4
        case [base, "_", "{", accent, "}"] if accent in ACCENTS:
            used = 5
        case [base, "_", accent, *_] if accent in ACCENTS:
            used = 3
        case [accent, "_", base, *_] if accent in ACCENTS:
            used = 3
        case [word, *_] if word.endswith("hat") and word not in ("what", "that"):
            base, accent, used = word[:-3], "hat", 1
        case _:
            return None
    base = LETTERS.get(base, base)
    return (base + ACCENTS[accent], used) if len(base) == 1 else None


def run_at(lexemes: Sequence[Lexeme], start: int) -> str:
    """The letters from `start` on that were typed as one word."""
    if not (start < len(lexemes) and lexemes[start].word):
        return ""
    run = ""
    for lexeme in lexemes[start : start + _LONGEST_WORD]:
        if lexeme.kind != "letter" or not lexeme.word or (run and lexeme.start != lexemes[start].start + len(run)):
            break
        run += lexeme.text
    return run


def word_at(lexemes: Sequence[Lexeme], start: int) -> str:
    """The longest function's or operator's name that starts here."""
    run = run_at(lexemes, start)
    if len(run) < 2:
        return ""
    if run == lexemes[start].word and len(run) > 2 and run.lower() in _WORDS:
        return run.lower()
    return next((run[:length] for length in range(len(run), 1, -1) if run[:length] in _WORDS), "")


def greek_at(lexemes: Sequence[Lexeme], start: int) -> list[tuple[str, int]]:
    """The letters whose names are spelled from here on, longest first, with the place where each ends."""
    run = run_at(lexemes, start)
    if len(run) < 2:
        return []
    return [(LETTERS[run[:size]], start + size) for size in range(len(run), 1, -1) if run[:size] in LETTERS]


def spelling_of(lexemes: Sequence[Lexeme]) -> Spelling:
    return tuple(lexeme.text for lexeme in letters(lexemes) if lexeme.text not in ("{", "}"))


def symbol_at(lexemes: Sequence[Lexeme], start: int, table: Table) -> Match | None:
    """The declared symbol whose spelling reaches furthest from here."""
    best = None
    for first, _ in [(lexemes[start].text, start + 1), *greek_at(lexemes, start)]:
        for spelling, symbol in table.by_first.get(first.lower(), ()):
            match = _match(lexemes, start, spelling, symbol, table)
            if match and (best is None or match.end > best.end):
                best = match
    return best


def _match(lexemes: Sequence[Lexeme], index: int, spelling: Spelling, symbol: Symbol, table: Table) -> Match | None:
    if spelling == (lexemes[index].text,):
        return Match(symbol, index + 1, ())
    any_case = len(spelling) > 3 and all(text.isalpha() for text in spelling[:3])
    depth, holes = 0, []
    for position, wanted in enumerate(spelling):
        while position and index < len(lexemes) and lexemes[index].text in ("{", "}"):
            depth += 1 if lexemes[index].text == "{" else -1
            index += 1
            if depth < 0:
                return None
        if index >= len(lexemes):
            return None
        # `σ_{X,Y}` is `σ_{XY}`.
        index += bool(depth) and position > 2 and lexemes[index].text == "," != wanted and index + 1 < len(lexemes)
        # `soft_plus` is `SoftPlus`.
        index += any_case and wanted.isupper() and position > 2 and lexemes[index].text == "_" != lexemes[-1].text
        lexeme = lexemes[index]
        if wanted == HOLE and lexeme.kind in ("letter", "number"):
            holes.append(lexeme)
        elif wanted == "_" and lexeme.text != "_" and position == 1:
            # `x0` and `AB` lack the underscore. `d k` and, where `d` is a symbol too, `dk` do not.
            if lexeme.spaced or depth or (lexeme.kind != "number" and _is_product(lexemes, index, spelling, table)):
                return None
            continue
        elif wanted in ("-", "_") and any_case and lexeme.kind == "letter":
            continue
        elif wanted == "-" and any_case and lexeme.text == "_":
            pass
        elif lexeme.text != wanted and not (any_case and lexeme.text.lower() == wanted.lower()):
            end = next((end for letter, end in greek_at(lexemes, index) if letter == wanted), None)
            if end is None:
                return None
            index = end - 1
        index += 1
    if any(lexeme.text != "}" for lexeme in lexemes[index : index + depth]) or index + depth > len(lexemes):
        return None
    if any(hole.text != holes[0].text for hole in holes):
        return None
    return Match(symbol, index + depth, tuple(holes[:1]))


def _is_product(lexemes: Sequence[Lexeme], index: int, spelling: Spelling, table: Table) -> bool:
    return bool(table.letter(spelling[0]) and (table.letter(lexemes[index].text) or greek_at(lexemes, index)))


def is_known(word: Lexeme, table: Table) -> bool:
    """Whether a word is made of the problem's symbols and of functions."""
    cut = letters([word])
    index = 0
    while index < len(cut):
        match = symbol_at(cut, index, table)
        greek = greek_at(cut, index)
        end = max(match.end if match else 0, index + len(word_at(cut, index)), greek[0][1] if greek else 0)
        if end == index and not (table.open and len(cut) <= 3) and cut[index].text.lower() not in table.by_first:
            return False
        index = max(end, index + 1)
    return True


def names_whole_set(word: str) -> bool:
    """Whether a word under a sum, such as "Vocab", stands for every value of its index."""
    return word.lower() in words.whole_set
