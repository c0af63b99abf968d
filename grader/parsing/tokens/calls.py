"""Names that are functions only before a bracket, and only where the problem gives them no other meaning.

`rank` may be a word, `Γ` a symbol and `N(a + b)` a product, so none of them is in the vocabulary of every problem.
"""

from collections.abc import Sequence

from grader.expr.catalogue import CALLS
from grader.expr.laws import BY_WORD
from grader.expr.symbols import Symbol, Table
from grader.lexing.lexemes import SIMILAR, Lexeme, group_end, split
from grader.lexing.names import run_at, symbol_at
from grader.lexing.vocabulary import CALLED_WORDS, LETTERS, SCRIPTED_WORDS
from grader.parsing.tokens.indices import script_end

_SCRIPTED = Table(
    tuple(
        Symbol(name, ((letter, "_", script), (letter, "_", *script)))
        for letter, script, name in [
            *((letter, script, letter + script) for letter in "λσ" for script in ("max", "min")),
            ("D", "KL", "KL"),
        ]
    )
)
_BRACKETS = ("(", "[", "{", "⦃")


def call_at(lexemes: Sequence[Lexeme], at: int, declared_end: int, table: Table) -> tuple[str, int] | None:
    """The function whose name starts at `at`, and where that ends. A declared name reaches to `declared_end`."""
    lexeme = lexemes[at]
    if lexeme.text in "λσDls" and (match := symbol_at(lexemes, at, _SCRIPTED)) and match.end > declared_end:
        return (match.symbol.name, match.end) if _count_arguments(lexemes, match.end) else None
    word = run_at(lexemes, at)
    word = lexeme.word if len(word) > 9 and lexeme.word.startswith(word) else word
    end = at + (len(word) or 1)
    if not (count := _count_arguments(lexemes, end)):
        return None
    if lexeme.is_law and word == "Exp":
        return "Exponential", end
    if end <= declared_end and not (lexeme.is_law and count > 1):
        return None
    if word == "var" and (table.has_random or table.has_chance):
        return None
    name = CALLED_WORDS.get(word) or (word in CALLS and CALLS[word].name)
    name = name or (len(word) > 3 and word not in LETTERS and word.lower() in CALLS and CALLS[word.lower()].name)
    if not name:
        is_close = not lexemes[end].spaced and lexemes[end].text in ("(", "[", "^", "'")
        is_drawn = any(each.word == SIMILAR for each in lexemes[end : script_end(lexemes, end + 1)])
        if word in ("E", "V") and (is_drawn or table.has_chance):
            return "E" if word == "E" else "Var", end
        if word == "H" and is_close and _starts_distribution(lexemes, end + 1, table):
            return "H", end
        name = _of_letter(LETTERS.get(word, word or lexeme.text), count, table, is_spelt=bool(word), is_close=is_close)
    return (name, end) if name else None


def operator_at(lexemes: Sequence[Lexeme], at: int) -> tuple[str, int] | None:
    """The same for `lim`, `arg max` and the like, which a subscript must follow."""
    word, end = "", at
    while word in ("", "arg") and end < len(lexemes) and lexemes[end].kind in ("letter", "command"):
        part = run_at(lexemes, end) or lexemes[end].text
        word, end = word + part, end + (len(part) if lexemes[end].kind == "letter" else 1)
    is_scripted = end < len(lexemes) and lexemes[end].text == "_"
    return (SCRIPTED_WORDS[word], end) if word in SCRIPTED_WORDS and is_scripted else None


def _starts_distribution(lexemes: Sequence[Lexeme], at: int, table: Table) -> bool:
    """Whether a declared array stands here, or a law with its parameters."""
    if first := symbol_at(lexemes, at, table):
        return first.symbol.shape != (1, 1) and not first.symbol.callable
    call = call_at(lexemes, at, at, table) if at < len(lexemes) and lexemes[at].text != "H" else None
    return bool(call and call[0] in BY_WORD)


def _count_arguments(lexemes: Sequence[Lexeme], at: int) -> int:
    """How many items the bracket has that follows, perhaps after scripts. Zero if none follows."""
    while at < len(lexemes) and lexemes[at].text == "'":
        at += 1
    for _ in range(2):
        at = script_end(lexemes, at + 1) if at < len(lexemes) and lexemes[at].text in ("^", "_") else at
    if at >= len(lexemes) or lexemes[at].text not in _BRACKETS or lexemes[at].word:
        return 0
    return len(split(lexemes[at + 1 : group_end(lexemes, at)], ",;:")[0])


def _of_letter(letter: str, count: int, table: Table, *, is_spelt: bool, is_close: bool) -> str:
    match letter, count:
        case "Γ", 1:
            return "gamma"
        case "Γ", _:
            return "Gamma"
        case "Φ", 1:
            return "Φ"
        case "N", 2 | 3:
            return "Normal"
        case "U", 2:
            return "Uniform"
        case "B" | "β", 2:
            return "beta"
        case ("P" | "p" | "H", _) | ("I", 2 | 3 | 4) if table.has_chance:
            return letter.upper()
        case "D", 2 if table.has_chance:
            return "KL"
    # A student may mean one of the problem's own functions by these.
    is_taken = any(each[:2] == (letter, "(") for each in table.by_spelling)
    if table.open or not is_close or count != 1 or is_taken or any(symbol.callable for symbol in table.symbols):
        return ""
    return {"σ": "sigmoid", "φ": "normal_pdf", "ψ": "digamma", "γ": "gamma" * is_spelt}.get(letter, "")
