"""Rewriting of an answer's numerals: commas inside them, denominators, percentages and thresholds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.symbols import Table
from grader.language.lexicon import words
from grader.lexing.lexemes import APPROXIMATE, SIMILAR, UNCLEAR_NUMBER, Lexeme, closes, group_end, mark, opens, text_at
from grader.lexing.scanner import recurring_decimal
from grader.lexing.vocabulary import OPERATORS

_LOOSE_EXPONENT = re.compile(r"\d{1,3}\||\{\|([-+]\|)?\d{1,3}\|\}\||(?P<loose>[-+]\|)\d{1,3}\|")
_TAKES_SEVERAL = ("max", "min", "binom", "binomial", "comb", "pow", "log")
"""Inside these calls a comma parts the arguments."""
_LONE_X = re.compile(r"(?<![A-Za-z])[xX](?![A-Za-z]| ?\d)")
_TAKES_ONE = ("sqrt", "exp", "ln", "sin", "cos", "tan", "tanh", "sigmoid", "σ", "Φ", "x")
"""Inside these it may be a decimal comma. `x` is a typed ×."""

_GROUPED = r"([1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?"
"""In thousands or, as in India, in lakhs."""

_CURRENCIES = ("$", "€", "£", "¥", "₹")
_CURRENCY = re.compile(r"\\?[$€£¥₹]")
_RECURRING = re.compile(r"\d{0,30}\.(\d{0,30}?(\d)\2{2,30})")
_POINT = re.compile(r"\(-?\d,-?\d\)")
"""One such bracket may hold a decimal. Several are points."""
_LONE_PAIR = re.compile(r"[\s$]*\(-?\d+,\d+\)[\s$.]*")
_TIGHT_COMMA = re.compile(r",(\\!\s*)?")
_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_EITHER_SEPARATOR = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")


def is_one_grouped_number(text: str) -> bool:
    """Whether a text is a number such as `7,500`, perhaps with a unit, and so no pair."""
    return bool(re.fullmatch(rf"\s*-?{_GROUPED}\s*[A-Za-z/ ]*", _TIGHT_COMMA.sub(",", _CURRENCY.sub("", text))))


def without_dollars_of_prices(text: str) -> str:
    """If every dollar sign leads a number, as in "$3 and $12", none of them closes a formula."""
    prices = re.findall(r"(?<![^\s(=])\$\d", text)
    return text.replace("$", " ") if len(prices) == text.count("$") > 1 else text


def without_currencies(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Drop a sign such as € beside a number."""

    def is_currency(at: int) -> bool:
        is_sign = lexemes[at].text in _CURRENCIES and lexemes[at].kind != "span"
        return is_sign and any(each.kind == "number" for each in lexemes[max(at - 2, 0) : at + 3])

    return [lexeme for at, lexeme in enumerate(lexemes) if not is_currency(at)]


def with_recurring_decimals_read(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """`0.1666…` is the fraction whose last digit goes on for ever."""
    out = list(lexemes)
    for at in reversed(range(len(lexemes) - 1)):
        number, dots = lexemes[at : at + 2]
        if dots.text == "…" and number.kind == "number" and (found := _RECURRING.fullmatch(number.text)):
            value = recurring_decimal(number.text, found[2])
            top, bottom = (replace(number, text=str(each), end=dots.end) for each in value.as_integer_ratio())
            out[at : at + 2] = [replace(number, kind="mark", text="("), top, mark("/", number), bottom, mark(")", dots)]
    return out


def with_tildes_as_about(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    r"""Before a number, `\sim` is `≈`."""
    out = list(lexemes)
    for at, lexeme in enumerate(lexemes):
        if lexeme.word == SIMILAR and lexeme.kind == "mark":
            following = (each for each in lexemes[at + 1 : at + 4] if each.kind != "span" and each.text != "-")
            if next(following, lexeme).kind == "number":
                out[at] = replace(lexeme, text="=", word=APPROXIMATE)
    return out


def with_other_separators(lexemes: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """Read the point of `590.080` as parting thousands, and the comma of `4,913` as decimal. Empty if there is none."""
    out = list(lexemes)
    for at, lexeme in enumerate(lexemes):
        if lexeme.kind == "number" and (found := _EITHER_SEPARATOR.fullmatch(text, lexeme.start, lexeme.end)):
            out[at] = replace(lexeme, text=found[1] + "." * (found[2] == ",") + found[3])
    return out if out != list(lexemes) else []


def with_whole_denominators(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Read `1/2v` as `1/(2v)`, as many mean it where nothing parts the factors. Empty if there is no such quotient."""
    out = list(lexemes)
    for at in reversed(range(1, len(out) - 1)):
        if out[at - 1].text == "/" and out[at].kind == "number" and not out[at + 1].spaced:
            end = _end_of_factors(out, at + 1)
            if end > at + 1 and out[at + 1].text != "^":
                out[at:end] = [mark("(", out[at]), *out[at:end], mark(")", out[end - 1])]
    return out if len(out) > len(lexemes) else []


def _end_of_factors(lexemes: Sequence[Lexeme], at: int) -> int:
    """Where the factors end that stand side by side from `at` on, with their scripts."""
    while at < len(lexemes) and not closes(lexemes[at]):
        if opens(lexemes[at]):
            at = group_end(lexemes, at)
        elif lexemes[at].kind == "mark" and lexemes[at].text not in ("^", "_", "'"):
            break
        at += 1
    return min(at, len(lexemes))


def with_spaced_groups_joined(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Read `390 410` as one number. Empty if the lexemes are anything else."""
    texts = " ".join(each.text for each in lexemes)
    is_one = re.fullmatch(r"[1-9]\d{0,2}( \d{3})+(\.\d+)?", texts)
    return [replace(lexemes[0], text=texts.replace(" ", ""), end=lexemes[-1].end)] if is_one else []


def with_exponents_joined(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    r"""The e in `1.5 e2` and `1.5\mathrm{e}{-2}` is not Euler's. In `1.5 e-2` it may be."""
    out: list[Lexeme] = []
    index = 0
    while index < len(lexemes):
        lexeme, rest = lexemes[index], lexemes[index + 1 : index + 7]
        found = None
        if lexeme.kind == "number" and rest and rest[0].text in ("e", "E") and "e" not in lexeme.text.lower():
            found = _LOOSE_EXPONENT.match("".join(f"{' ' * each.spaced}{each.text}|" for each in rest[1:]))
        if found:
            index += 1 + found[0].count("|")
            exponent = re.sub(r"[^-+\d]", "", found[0])
            lexeme = replace(lexeme, text=f"{lexeme.text}e{exponent}", end=lexemes[index].end)
            lexeme = replace(lexeme, kind="mark", text=UNCLEAR_NUMBER) if found["loose"] else lexeme
        out.append(lexeme)
        index += 1
    return out


def with_commas_read(lexemes: Sequence[Lexeme], written: str) -> list[Lexeme]:
    """Where one number is asked for, `9,000` has a thousands comma and `0,625` or `4.913,50` a decimal one."""
    out: list[Lexeme] = []
    in_list: list[bool] = []
    has_points = len(_POINT.findall(written)) > 1
    index = 0
    while index < len(lexemes):
        lexeme, end = lexemes[index], index + 1
        if opens(lexeme):
            is_point = has_points and bool(_POINT.match(written, lexeme.start))
            in_list.append(is_point or (bool(out) and _takes_several(out[-1], lexeme)))
        elif closes(lexeme) and in_list:
            in_list.pop()
        is_grouped = lexeme.text.isdigit() or bool(_THOUSANDS_POINT.fullmatch(lexeme.text))
        while is_grouped and not any(in_list[-1:]) and _has_comma_group(lexemes, end, written):
            end += 2
        groups = [other.text for other in lexemes[index:end:2]]
        text = ",".join(groups)
        if len(groups) > 1 and re.fullmatch(_GROUPED, text):
            out.append(replace(lexeme, text="".join(groups), end=lexemes[end - 1].end))
        elif re.fullmatch(rf"{_THOUSANDS_POINT.pattern},\d\d?", text):
            out.append(replace(lexeme, text=text.replace(".", "").replace(",", "."), end=lexemes[end - 1].end))
        elif re.fullmatch(r"\d{3,},\d{3,}", text) or (len(groups) == 2 and _LONE_PAIR.fullmatch(written)):
            out.append(replace(lexeme, kind="mark", text=UNCLEAR_NUMBER, end=lexemes[end - 1].end))
        elif re.fullmatch(r"\d+,\d+([eE][-+]?\d+)?", text):
            out.append(replace(lexeme, text=".".join(groups), end=lexemes[end - 1].end))
        else:
            out += lexemes[index:end]
        index = end
    return out


def _takes_several(before: Lexeme, bracket: Lexeme) -> bool:
    """Whether a comma in the bracket parts arguments or entries, as in `C(5,2)` and `‖(3,4)‖`."""
    is_call = before.kind in ("word", "letter") and bracket.text == "(" and not bracket.spaced
    is_vector = before.text in ("‖", "|") and bracket.text in "(["
    return before.text in _TAKES_SEVERAL or is_vector or (is_call and before.text not in _TAKES_ONE)


def _has_comma_group(lexemes: Sequence[Lexeme], at: int, written: str) -> bool:
    pair = lexemes[at : at + 2]
    if len(pair) < 2 or pair[0].text != "," or pair[1].kind != "number" or pair[0].spaced:
        return False
    # `\!` takes back the space that LaTeX puts after a comma.
    return not pair[1].spaced or bool(_TIGHT_COMMA.fullmatch(written, pair[0].start, pair[1].start))


def with_percent_signs(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Rewrite `40 percent`, `40 per cent` and `40% percent` as `40%`."""
    out: list[Lexeme] = []
    for lexeme in lexemes:
        is_split = bool(out) and out[-1].text + lexeme.text in words.percent
        if is_split or lexeme.text in words.percent:
            is_repeated = bool(out) and out[-1].text == "%"
            lexeme = replace(mark("%", lexeme), start=out.pop().start if is_split or is_repeated else lexeme.start)
        out.append(lexeme)
    return out


def with_times_as_word(lexemes: Sequence[Lexeme], table: Table, question: str) -> list[Lexeme]:
    """Take the sign in "3× faster" for a word, and so the letter in "3x", unless x may be a variable."""
    out = list(lexemes)
    for index, lexeme in enumerate(out[1:], 1):
        if lexeme.text not in ("x", "X", "×") or out[index - 1].kind != "number":
            continue
        following = next((other for other in out[index + 1 : index + 4] if other.kind != "span"), None)
        is_last = (
            following is None
            or following.kind == "prose"
            or (following.kind == "break" and not lexeme.spaced)
            or following.text in ".,}"
            or (following.kind == "word" and len(following.text) > 4)
        )
        is_variable = table.letter(lexeme.text) or table.open or lexeme.text in _LONE_X.findall(question)
        has_word = following is not None and following.kind == "word" and not lexeme.maths
        if is_last and (lexeme.text == "×" or not is_variable or (has_word and not table.letter(lexeme.text))):
            out[index] = replace(lexeme, kind="prose", text=words.fold.plainest)
    return out


def without_last_percent_signs(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Where the part's unit is %, the sign that ends `0.12 = 12%` is that unit. The share before it is work."""
    out: list[Lexeme] = []
    for at, lexeme in enumerate(lexemes):
        if lexeme.text != "%" or text_at(lexemes, at + 1) in OPERATORS or not out:
            out.append(lexeme)
        elif _ends_in_two_numbers(out):
            del out[-3:-1]
    return out


def _ends_in_two_numbers(lexemes: Sequence[Lexeme]) -> bool:
    is_whole = len(lexemes) == 3 or (len(lexemes) > 3 and (lexemes[-4].text == "=" or lexemes[-4].kind != "mark"))
    return is_whole and [each.text if each.kind == "mark" else each.kind for each in lexemes[-3:]] == [
        "number",
        "=",
        "number",
    ]


def without_at_least(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Where a least number is asked for, `at least 30` and a closing `≥ 30` give it as 30."""
    out, bare = list(lexemes), without_lower_bound(lexemes)
    last = max((at for at, each in enumerate(lexemes) if each.kind == "number"), default=0)
    for at, lexeme in enumerate(lexemes):
        if lexeme.text in words.at_least or (lexeme.text == "≥" and at == last - 1):
            out[at] = bare[at]
    return out


def without_lower_bound(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Where a threshold is asked for, `above 30`, `more than 30` and `> 30` all give it as 30."""
    out = list(lexemes)
    for index, lexeme in enumerate(lexemes):
        word = lexeme.text.lower()
        is_more = index > 0 and f"{lexemes[index - 1].text.lower()} {lexeme.text}" in words.more_than
        if word in (">", "≥"):
            out[index] = mark("=", lexeme)
        elif is_more or (word in words.exceeds and word not in words.does_not_exceed):
            out[index] = replace(lexeme, kind="prose", text=words.approximates.plainest)
    return out
