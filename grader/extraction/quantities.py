r"""What a label names, whatever its spelling: `\nabla_w L`, `\partial L/\partial w` and `dL/dw` are one quantity.

A label is not parsed, since it may use any letters. It is only taken apart into names, scripts and derivatives.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.lexemes import EVALUATED, Lexeme, group_end, opens, split, text_at, top_level
from grader.lexing.vocabulary import FUNCTIONS, LETTERS, OPERATOR_WORDS, OPERATORS, RELATIONS

_Lexemes = Sequence[Lexeme]
SQUARED = "²"
"""It ends the base of `σ^2`, which is a quantity of its own."""
STATISTICS = ("mean", "variance", "covariance", "probability", "entropy", "rank", "determinant", "trace")
_LONGEST_LABEL = 150
_PARTIALS = ("∂", "d", "δ")
_ALIKE = {"ℓ": "l", "ϵ": "ε", "cup": "∪", "∨": "∪", "cap": "∩"}
_IN_OUTLINE = {"[": "(", "]": ")", "⦃": "(", "⦄": ")", ";": "|", "‖": "||", "ln": "log", "Pr": "P", "p": "P", "⊤": "T"}
_LAYER = re.compile(r"[(\[](\d+|[A-Za-z](?:[-+]\d)?)[)\]]|^[\u0300-\u036f]*(\d+|[lL](?:[-+]\d)?)$")


@immutable
class Named:
    r"""`\hat\mu_{0}^{new}(x)` has the base μ, the subscript 0, and the marks of a hat and `new`."""

    base: str
    subscript: str = ""
    marks: str = ""
    case: tuple[Lexeme, ...] = ()
    r"""The condition in a subscript such as that of `u_{w \ne o}`."""

    @property
    def is_word(self) -> bool:
        return len(self.base.removesuffix(SQUARED)) > 2

    @property
    def layer(self) -> str:
        """The superscript that tells it from its like: `l-1` for `W^{(l-1)}`, `W^{[l-1]}` and `W^{l-1}`."""
        found = _LAYER.search(self.marks)
        return found[1] or found[2] if found else ""


@immutable
class Quantity:
    text: str
    """Its lexemes, joined. Labels that cannot be taken apart are compared by this."""
    name: Named | None = None
    """For a derivative, that of what is differentiated, if it has one."""
    by: tuple[Named | None, ...] = ()
    """One variable for each order of a derivative. None stands for one that goes without saying."""
    entry: str = ""
    """The subscript of `(…)_{ij}`."""
    is_transposed: bool = False
    statistic: str = ""
    """One of `STATISTICS`, if it is written as `E[X]` or `Var(X)` is."""
    argument: str = ""
    """What stands in its last bracket, if it is a name and a bracket."""
    outline: str = ""
    """Its text without what two people often write differently, such as the kind of a bracket."""
    point: tuple[Lexeme, ...] = ()
    """Where it is evaluated, as after the bar of `f'|_{x = 0}`."""
    body: tuple[Lexeme, ...] = ()
    """What is differentiated."""


def quantity_of(label: _Lexemes) -> Quantity:
    lexemes = _spelt_out([each for each in label if each.kind not in ("span", "remark", "break")])
    whole, point = _evaluated(lexemes) if len(lexemes) <= _LONGEST_LABEL else ((), ())
    found = _taken_apart(whole) if whole else None
    head, argument = _as_call(lexemes[:_LONGEST_LABEL])
    return replace(
        found or Quantity(""),
        text=_text(lexemes),
        statistic=statistic_named(head),
        argument=argument,
        outline=_outline(lexemes[:_LONGEST_LABEL]),
        point=tuple(_scripts(point)[0]),
    )


def _outline(lexemes: _Lexemes) -> str:
    pieces = []
    while lexemes:
        below, above, lexemes = _scripts(lexemes)
        pieces += [_text(below), "^" * bool(above), _text(above)]
        if lexemes and lexemes[0].text == "\\frac":
            top, lexemes = _argument(lexemes[1:])
            bottom, lexemes = _argument(lexemes)
            pieces += [_outline(top), "/", _outline(bottom)]
        elif lexemes:
            pieces.append(_IN_OUTLINE.get(lexemes[0].text, _text(lexemes[:1])))
            lexemes = lexemes[1:]
    return "".join(pieces)


def _evaluated(lexemes: _Lexemes) -> tuple[_Lexemes, _Lexemes]:
    """What is evaluated, and where. The second is empty for a label with no evaluation bar."""
    if lexemes and lexemes[0].word == EVALUATED:
        return _argument(lexemes)
    bars = [at for at, each in top_level(lexemes) if each.text == "|"]
    if len(bars) == 1 and text_at(lexemes, bars[0] + 1) == "_":
        return lexemes[: bars[0]], lexemes[bars[0] + 1 :]
    return lexemes, ()


@lru_cache(maxsize=4096)
def statistic_named(word: str) -> str:
    """Return "mean" for `E` and for "expectation", and so on, or the empty string."""
    return next((each for each in STATISTICS if word in words.named(f"statistic_{each}")), "")


def statistic_of(statistic: str, argument: _Lexemes) -> Quantity:
    """What "the variance of X" names."""
    text = _text(_spelt_out([each for each in argument if each.kind != "span"]))
    return Quantity(f"{statistic}({text})", statistic=statistic, argument=text)


def _as_call(lexemes: _Lexemes) -> tuple[str, str]:
    """The name and the argument of `E_x[f]`. Both are empty for anything else."""
    if not lexemes or lexemes[0].kind not in ("word", "letter", "command"):
        return "", ""
    _, above, rest = _scripts(lexemes[1:])
    if (
        any(each.kind == "number" for each in above)
        or not rest
        or not opens(rest[0])
        or group_end(rest, 0) != len(rest) - 1
    ):
        return "", ""
    return lexemes[0].text, _text(rest[1:-1])


def _spelt_out(lexemes: _Lexemes) -> list[Lexeme]:
    """Make `theta` θ and `grad` ∇, and part the `d` from the name in `dL`."""
    is_quotient = any(each.text in ("/", "\\frac") for each in lexemes)
    out = []
    for each in lexemes:
        rest = LETTERS.get(each.text[1:], each.text[1:])
        if each.kind == "word" and is_quotient and each.text[0] == "d" and len(rest) == 1:
            out += [replace(each, text="d"), replace(each, text=rest)]
        elif each.kind == "word" and (sign := LETTERS.get(each.text) or OPERATOR_WORDS.get(each.text)):
            out.append(replace(each, kind="letter" if sign.isalpha() else "mark", text=sign))
        else:
            out.append(each)
    return out


def _text(lexemes: _Lexemes) -> str:
    return "".join(_ALIKE.get(each.text, each.text) for each in lexemes if each.text not in "{}")


def _taken_apart(lexemes: _Lexemes) -> Quantity | None:
    head, rest = _argument(lexemes)
    if opens(lexemes[0]) and lexemes[0].kind == "mark" and head:
        inner = _taken_apart(head)
        below, above, rest = _scripts(rest)
        if not inner or rest or _text(above) not in ("", "T", "⊤"):
            return None
        if below and inner.name and not inner.by and not inner.name.subscript:
            return replace(inner, name=replace(inner.name, subscript=_text(below)))
        return replace(inner, entry=_text(below).replace(",", ""), is_transposed=inner.is_transposed != bool(above))
    if lexemes[0].text == "\\frac":
        top, rest = _argument(lexemes[1:])
        bottom, rest = _argument(rest)
        return _leibniz(top, bottom, rest)
    if len(halves := split(lexemes, "/")[0]) == 2:
        top, bottom = (_argument(each)[0] if each and opens(each[0]) else each for each in halves)
        return _leibniz(top, bottom, [])
    if lexemes[0].text in ("∇", "∂"):
        below, above, rest = _scripts(lexemes[1:])
        return _derivative(rest, (_name(below),) * (2 if _text(above) == "2" else 1))
    return _primed(lexemes)


def _leibniz(top: _Lexemes, bottom: _Lexemes, rest: _Lexemes) -> Quantity | None:
    top, bottom = _unbraced(top), _unbraced(bottom)
    if not (top and bottom[1:] and top[0].text in _PARTIALS and bottom[0].text == top[0].text):
        return None
    _, order, body = _scripts(top[1:])
    if body and rest and (rest[0].text != "(" or _argument(rest)[1]):
        return None
    starts = [at for at, each in top_level(bottom) if each.text == top[0].text]
    variables = [_name(bottom[start + 1 : end]) for start, end in zip(starts, [*starts[1:], len(bottom)], strict=True)]
    if None in variables:
        return None
    return _derivative(body or rest, tuple(variables) * (2 if _text(order) == "2" and len(variables) == 1 else 1))


def _derivative(body: _Lexemes, by: tuple[Named | None, ...]) -> Quantity | None:
    if any(each.text in "+-" for at, each in top_level(body) if at):
        return None
    inner = _taken_apart(body) if body else None
    # In `∂z^2/∂x` the 2 may number a layer.
    name = _name(body) if not inner or (inner.name and inner.name.base.endswith(SQUARED)) else inner.name
    return Quantity("", name, (*(inner.by if inner else ()), *by), body=tuple(body))


def _primed(lexemes: _Lexemes) -> Quantity | None:
    """A name, perhaps transposed, or with primes for derivatives."""
    name = _name(lexemes)
    if name is None:
        return None
    order, is_transposed = name.marks.count("'"), name.marks.endswith(("T", "⊤"))
    marks = name.marks.replace("'", "").removesuffix("T").removesuffix("⊤")
    if not order and (others := marks.replace("2", "", 1)) != marks and not re.search(r"[-\d(]", others):
        return Quantity("", replace(name, base=name.base + SQUARED, marks=others))
    if any(each.isdigit() or each == "-" for each in marks.partition("(")[0]):
        return None  # A power.
    return Quantity("", replace(name, marks=marks), (None,) * order, is_transposed=is_transposed)


def _name(lexemes: _Lexemes) -> Named | None:
    if not lexemes:
        return None
    first, rest = lexemes[0], lexemes[1:]
    if first.text == "{" and opens(first):
        inside, rest = _argument(lexemes)
        return _name([*inside, *rest])
    if first.kind not in ("word", "letter") or (first.text in FUNCTIONS and first.text not in ("softmax", "mean")):
        return None
    digits = rest[:1] if rest and rest[0].text.isdigit() and not rest[0].spaced else []
    below, above, rest = _scripts(rest[len(digits) :])
    while rest and rest[0].text == "(":
        # Arguments do not tell two quantities apart, unless they are values or events.
        arguments, rest = _argument(rest)
        if (
            any(each.text in RELATIONS or each.text in ("|", "+", "-") for each in _without_scripts(arguments))
            or _text(arguments).isdigit()
        ):
            return None
        later, raised, rest = _scripts(rest)
        below, above = below or later, [*above, *raised]
    if rest:
        return None
    letters = unicodedata.normalize("NFD", _ALIKE.get(first.text, first.text))
    base = "".join(each for each in letters if not unicodedata.combining(each))
    sides, signs = split(below, RELATIONS)
    subscript = _text([*digits, *sides[0]]).replace(",", "")
    return Named(base, subscript, letters[len(base) :] + _text(above), tuple(below) if signs else ())


def _without_scripts(lexemes: _Lexemes) -> Iterator[Lexeme]:
    while lexemes:
        *_, lexemes = _scripts(lexemes)
        yield from lexemes[:1]
        lexemes = lexemes[1:]


def _scripts(lexemes: _Lexemes) -> tuple[list[Lexeme], list[Lexeme], _Lexemes]:
    """The subscripts and the superscripts that lead, and what follows them."""
    below: list[Lexeme] = []
    above: list[Lexeme] = []
    while lexemes and lexemes[0].text in ("_", "^", "'", "*"):
        sign, lexemes = lexemes[0], lexemes[1:]
        if sign.text == "*" and lexemes and lexemes[0].text not in ("_", "^"):
            return below, above, [sign, *lexemes]
        if sign.text in "'*":
            above.append(sign)
            continue
        end = group_end(lexemes, 0) + 1 if lexemes else 0
        if lexemes and lexemes[0].kind == "word" and lexemes[0].maths and len(lexemes[0].text) == 2:
            # In `\nabla_wL` the script is one letter.
            lexemes = [*(replace(lexemes[0], text=letter) for letter in lexemes[0].text), *lexemes[1:]]
        (below if sign.text == "_" else above).extend(_unbraced(lexemes[:end]))
        lexemes = lexemes[end:]
    return below, above, lexemes


def _argument(lexemes: _Lexemes) -> tuple[_Lexemes, _Lexemes]:
    """The first lexeme, or the inside of the first bracket, and what follows."""
    if not lexemes or lexemes[0].text in OPERATORS:
        return [], lexemes
    end = group_end(lexemes, 0)
    return lexemes[1:end] if end else lexemes[:1], lexemes[end + 1 :]


def _unbraced(lexemes: _Lexemes) -> _Lexemes:
    while lexemes and lexemes[0].text == "{" and group_end(lexemes, 0) == len(lexemes) - 1:
        lexemes = lexemes[1:-1]
    return lexemes
