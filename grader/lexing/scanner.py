"""Cutting a text into lexemes."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from string import ascii_letters, digits

from grader.expr.laws import BY_WORD
from grader.language.lexicon import words
from grader.language.phrases import Phrases
from grader.lexing.latex import without_styling
from grader.lexing.lexemes import APPROXIMATE, BOTH_WAYS, DEFINITE, MINUS_FIRST, SIMILAR, Keyword, Kind, Lexeme
from grader.lexing.markdown import without_markdown
from grader.lexing.mistypes import with_latin_letters
from grader.lexing.vocabulary import LEFT_DIVISION, LETTERS, MARKS, set_of

_SPACES = set_of(", ; : ! > thinspace enspace space medspace thickspace hfill") | {" ", "\n"}
_QED = set_of(r"∎ □ ■ ✓ ✔ ✅ \square \blacksquare \Box \qed \checkmark")
_ENDS_IN_TERM = re.compile(r"[-+*/^] ?[\w.]+\)?$")
_TILDE_AS = {"∝": SIMILAR, "=": APPROXIMATE}
_WRITTEN_AS = {
    spelling: word
    for word, spellings in {
        APPROXIMATE: r"≈ \approx",
        DEFINITE: r"⪰ ≽ ≻ ⪯ ≼ ≺ \succeq \succcurlyeq \succ \preceq \preccurlyeq \prec",
        SIMILAR: r"∼ \sim",
        BOTH_WAYS: r"<=> ⇔ ⟺ \iff \Leftrightarrow \Longleftrightarrow",
        MINUS_FIRST: r"∓ \mp",
    }.items()
    for spelling in spellings.split()
}
_LAW = re.compile(rf" ?(?:{'|'.join(BY_WORD)}|N|U|Exp)\(")
_CHINESE = "\u3400-\u9fff"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵗᵏʲᵐˡᵈˣʸᶻᵃᵇᵉᵒᶿᐟ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₗₘₙₜₛₐₑₒₓₕₚᵣᵤᵥᵧ"
# Full-width characters become their ASCII forms, and invisible ones spaces.
_ALIKE = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\u2060\u2061\u2062\ufe0f\r", " ")
)
_SPELLINGS = "|".join(
    re.escape(spelling) for spelling in sorted(MARKS, key=len, reverse=True) if not spelling[-1].isalpha()
)
_MODULES = "np|numpy|jnp|math|torch|sympy|sp|scipy|special|linalg|nn|functional|self"
_ABBREVIATIONS = "|".join(map(re.escape, words.abbreviation))
# In these an apostrophe is no prime, and `th` no product: "isn't", "Bayes's", "we'll", "Bayes'", "5th".
_CONTRACTIONS = (
    rf"[A-Za-z]+n['’]t\b|[A-Za-z]{{2,}}['’]s\b|(?i:{'|'.join(words.pronoun)})['’](?:{'|'.join(words.contracted_verb)})\b"
    r"|[A-Z][a-z]+s['’](?=\s)|(?:(?<=[\d$])|(?<=\\\)))(?:['’]s|-?th)\b"
)
# The digits in the name of a number format or a GPU are no value.
_HARDWARE = r"(?i:bf|fp|tf|b?float)(?:8|16|32|64)\b|[AHV]100\b"
_KEYWORD_LISTS: dict[Keyword, Phrases] = {
    "and": words.keyword_and,
    "or": words.keyword_or,
    "if": words.keyword_if,
    "else": words.keyword_else,
    "in": words.keyword_in,
    "to": words.keyword_to,
    "when": words.keyword_when,
    "otherwise": words.keyword_otherwise,
    "other": words.keyword_other,
    "all": words.universal,
    "such": words.keyword_such,
    "end": words.keyword_end,
}
_KEYWORDS = {word: keyword for keyword, phrases in _KEYWORD_LISTS.items() for word in phrases}
_LEXEME = re.compile(
    rf"""(?P<wide>(?:\\[;: ][ ]?){{2,}}(?=\(\d{{1,2}}\)))
    |(?P<tag>(?:-{{3,}}|\\q?quad[ ]*-{{1,2}}(?=[ ]*\(\d{{1,2}}\)\s*(?:\$|\\\\|\\end)))[ ]*\(\d{{1,2}}\)
        |(?:\\,)?_[{{]?\\(?:black)?square[}}]?|\\\#(?=\s*(?:\$|\Z)))
    |(?P<space>[^\S\n]+|\\(?=[ ]*\Z)|&nbsp;|~(?!=)|(?:(?:{_MODULES})\.)+(?=[A-Za-z])|F\.(?=[a-z_]{{3,}}\())
    |(?P<break>\n|\\\\(?:\[[\d.]+(?:pt|ex|em|mm|cm)\])?|\\(?:newline|cr)\b|<br\s*/?>)
    |(?P<span>\$\$?|\\[()\[\]]|```[a-z]*(?=[ \t]*\n)|`+)
    |\\(?P<edge>begin|end)\s*\{{(?P<environment>[A-Za-z]+)\*?\}}
    |(?P<section>(?<![\d.])[0-9]{{1,2}}(?:\.[0-9]{{1,2}}){{2,}}(?![0-9]|\.[0-9]))
    |(?P<dash>(?<=[A-Za-z]{{3}}\s)---?(?=\s)|(?<=\s)---?(?=\s[A-Za-z]{{3}})|(?<=[a-z]{{3}})---?(?=[a-z]{{3}}))
    |(?P<smiley>(?<=\s)[:;]-?\)(?=\s*\Z))
    |(?P<grouped>(?<![\d.])[1-9][0-9]{{0,2}}(?:(?:\.[0-9]{{3}}){{2,}}|(?:['’][0-9]{{3}})+)(?![0-9]|\.[0-9]))
    |(?P<mixed>[0-9]+[¼-¾⅐-⅞])
    |(?P<recurring>(?P<lead>[0-9]{{1,30}}\.[0-9]{{0,30}})\\(?:overline|bar|dot) ?(?P<period>\{{[0-9]{{1,30}}\}}|[0-9]))
    |(?P<number>(?:[0-9]+(?:(?:\{{,\}}|\\,|_|\u2009|\u202f)[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+(?!\^))?)
    |(?P<prose>(?:{_ABBREVIATIONS})\b\.?|[{_CHINESE}]+|{_CONTRACTIONS}|{_HARDWARE})
    |(?P<word>(?:log1p|expm1)\b|[A-Za-z]+)(?![\u0300-\u036f\u20d7])
    |(?P<arrow>(?<=\s)<-(?=\s))
    |(?P<count>\\?\#(?=[ ]?of[ ]|[ ]?[a-z_]{{4,20}}[ ]*[=:]))
    |(?P<remark>\#(?!\\?[{{(])[^\n]*|(?<=\s)(?://(?![^$\n]*\$[^$\n]*(?:\n|\Z))|%)\s+[A-Za-z]{{3}}[^\n]*)
    |(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)
    |(?P<mark>{_SPELLINGS})
    |\\(?P<command>[A-Za-z]+|.|\n)
    |(?P<other>.[\u0300-\u036f\u20d7]*)""",
    re.VERBOSE,
)
# Most of a formula is made of these, and they mean the same wherever they stand.
_PLAIN: dict[str, tuple[Kind, str]] = {
    **{mark: ("mark", MARKS.get(mark, mark)) for mark in "()[]{}^_+-=*/,|"},
    **{digit: ("number", digit) for digit in digits},
    **{letter: ("word", letter) for letter in ascii_letters if letter not in _KEYWORDS},
    **{f"\\{name}": ("letter", letter) for name, letter in LETTERS.items() if f"\\{name}" not in MARKS},
    "$": ("span", "$"),
}


def scan(text: str) -> list[Lexeme]:
    """Return the lexemes of a text, without its Markdown and the LaTeX that only styles it."""
    text = without_markdown(with_latin_letters(text.translate(_ALIKE)))
    lexemes = list(_scan(text))
    if dotted := {offset for found in words.dotted_otherwise.find_all(text) for offset in range(*found.span())}:
        for lexeme in lexemes:
            lexeme.keyword = "otherwise" if lexeme.start in dotted else lexeme.keyword
    return without_styling(lexemes)


def _scan(text: str) -> Iterator[Lexeme]:
    spaced, is_quoting = True, False
    for match in _LEXEME.finditer(text):
        if known := _PLAIN.get(match[0]):
            yield Lexeme(known[0], known[1], match.start(), match.end(), spaced)
            spaced = False
            continue
        found: list[tuple[Kind, str]] = []
        match match.lastgroup:
            case _ if match[0] == "″" or (match[0] == '"' and not is_quoting and _ends_letter(text, match.start())):
                found = [("mark", "'")] * 2
            case _ if match[0] == '"':
                found, is_quoting = _character('"'), not is_quoting
            case "space":
                spaced = True
                # A tilde is a space in LaTeX, but an answer that starts `~5` means "about 5".
                if match[0] == "~" and not match.start() and text[1:2].isdigit():
                    found = [("mark", "=")]
                elif match[0] == "~" and (meaning := _tilde(text, match.start())):
                    yield Lexeme("mark", meaning, *match.span(), True, word=_TILDE_AS.get(meaning, ""))
                    spaced = False
            case "command" if match["command"] == " " and _is_left_division(text, match.start()):
                found = [("mark", LEFT_DIVISION)]
            case "break":
                found = [("break", "\n" if match[0] == "\n" else "\\\\")]
            case "environment":
                found = [("begin" if match["edge"] == "begin" else "end", match["environment"])]
            case "mixed":
                found = [("mark", "("), ("number", match[0][:-1]), ("mark", "+"), *_character(match[0][-1])]
                found.append(("mark", ")"))
            case "recurring":
                top, bottom = map(str, recurring_decimal(match["lead"], match["period"].strip("{}")).as_integer_ratio())
                found = [("mark", "("), ("number", top), ("mark", "/"), ("number", bottom), ("mark", ")")]
            case "number":
                found = [("number", re.sub(r"[^\d.eE+-]", "", match[0].replace("−", "-")))]
            case "prose" if match[0] in words.constant:
                found = [("word", "const")]
            case "span" | "word" | "prose" | "remark" as verbatim:
                found = [(verbatim, match[0])]
            case "raised" | "lowered" as level:
                plain = unicodedata.normalize("NFKC", match[0].replace("ᐟ", "/").replace("ᵧ", "y"))
                inner = [(lexeme.kind, lexeme.text) for lexeme in _scan(plain)]
                found = [("mark", "^" if level == "raised" else "_"), ("mark", "{"), *inner, ("mark", "}")]
            case "section" | "smiley":
                found = [("prose", match[0])]
            case "dash":
                found = [("prose", "—")]
            case "count":
                found = [("prose", words.how_many.plainest)]
            case "grouped":
                found = [("number", re.sub(r"\D", "", match[0]))]
            case "wide":
                found = [("command", "quad")]
            case "tag":
                found = [("remark", "")]
            case "arrow":
                found = [("mark", "=")]
            case "mark":
                found = [("mark", MARKS[match[0]])]
            case _ if match[0] == "—" and _may_be_minus(text, match.start()):
                found = [("mark", "—")]
            case _ if match[0] in _QED:
                found = [("remark", match[0])]
            case "command" if match["command"] in _SPACES:
                spaced = True
            case "command":
                found = [_command(match["command"])]
            case _:
                found = _character(match[0])
        for kind, value in found:
            lexeme = Lexeme(kind, value, *match.span(), spaced)
            if kind == "word" or kind == "prose":
                lexeme.keyword = _KEYWORDS.get(value, "")
            elif kind == "mark":
                lexeme.word = _WRITTEN_AS.get(match[0], "")
            yield lexeme
            spaced = kind == "break"


def recurring_decimal(lead: str, period: str) -> Fraction:
    """The number that starts as `lead` does, and then has the digits of `period` over and over."""
    return Fraction(lead) + Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(lead.partition(".")[2]))


def _tilde(text: str, at: int) -> str:
    """Where it is no space: the "not" of `P(~A)` and `G * ~mask`, or the sign of `x ~ N(0, 1)` and `a + 1 ~ a`."""
    before, after = text[max(at - 20, 0) : at].rstrip(), text[at + 1 : at + 20]
    if before[-1:].isalnum() and _LAW.match(after):
        return "∝"
    is_plain = "$" not in text and "\\" not in text
    if is_plain and _ENDS_IN_TERM.search(before) and text[at - 1] == after[:1] == " " and after[1:2].isalnum():
        return "="
    may_negate = before.endswith(("(", "|", "mid", *",*&" * is_plain)) and not before.endswith(("~|", "~\\mid"))
    return "¬" if may_negate and re.match(r"[A-Za-z(]", after) and "~)" not in after else ""


def _is_left_division(text: str, at: int) -> bool:
    r"""MATLAB's `A \ b`. In a text with any LaTeX it is a space, and before a set a difference."""
    return (
        "$" not in text
        and text.count("\\") == 1
        and bool(re.match(r"[A-Z)] \\ \(?[^\W\d]", text[max(at - 2, 0) : at + 4]))
    )


def _may_be_minus(text: str, at: int) -> bool:
    """Whether a long dash is right before a value, or has nothing before it that it could be punctuation for."""
    before, after = text[max(at - 20, 0) : at].rstrip(" $"), text[at + 1 : at + 20]
    has_no_left = not before or before[-1] in "=(:[{,\n"
    return bool(re.match(r"[\d.$\\(]", after) or (has_no_left and after.strip(" —")))


def _command(name: str) -> tuple[Kind, str]:
    if f"\\{name}" in MARKS:
        return "mark", MARKS[f"\\{name}"]
    return ("letter", LETTERS[name]) if name in LETTERS else ("command", name)


def _ends_letter(text: str, at: int) -> bool:
    """Whether a letter that is no part of a word stands just before this place."""
    return at > 0 and text[at - 1].isalpha() and text[at - 1].isascii() and not text[max(at - 2, 0) : at - 1].isalpha()


def _character(text: str) -> list[tuple[Kind, str]]:
    if text in "ℓℒ":
        return [("letter", "ℓ" if text == "ℓ" else "L")]
    plain = unicodedata.normalize("NFKD", text).replace("\u20d7", "").replace("\u0305", "\u0304")
    if "⁄" in plain:
        top, _, bottom = plain.partition("⁄")
        return [("mark", "\\frac"), ("number", top), ("number", bottom)]
    if plain.isascii() and plain.isdigit():
        return [("number", plain)]
    if plain in MARKS:
        return [("mark", MARKS[plain])]
    if text in '—"“”?':
        return [("prose", text)]
    return [("letter", plain)] if plain[:1].isalpha() and not "Ѐ" <= text <= "ӿ" else [("mark", text)]
