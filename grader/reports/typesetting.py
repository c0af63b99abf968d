"""LaTeX as a tree of MathML elements.

latex2mathml takes as long to import and to convert a report's formulas as all the rest of the page takes. Most formulas
are only common symbols in groups, scripts, fractions, brackets and matrices, and those are put together here. It is
imported for the first that is not. A test holds the two ways to the same result.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.expr.letters import LETTER_NAMES

_LETTERS = {rf"\{name}": letter for letter, name in LETTER_NAMES.items()} | {r"\epsilon": "ϵ", r"\phi": "ϕ"}
_FUNCTIONS = (r"\log", r"\ln", r"\exp", r"\sin", r"\cos", r"\tanh", r"\det", r"\max", r"\min")
_NAMED_SIGNS = (
    "top⊤ cdot· times× odot⊙ le≤ leq≤ ge≥ geq≥ ne≠ approx≈ in∈ land∧ lor∨ partial∂ nabla∇ dots… ldots… sum∑ prod∏ sim∼ "
    "mid∣ leftarrow← to→ infty∞ pm± propto∝ langle⟨ rangle⟩"
)
_SIGNS = {rf"\{each[:-1]}": each[-1] for each in _NAMED_SIGNS.split()} | {each: each for each in "+=<>,!/.;:*"}
_SIGNS["-"] = "−"
_BRACKETS = {each: each for each in "()[]|"} | {r"\{": "{", r"\}": "}", r"\|": "‖"}
_FENCES = _BRACKETS | {r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉"}
_SPACES = {r"\,": "0.167em", r"\;": "0.278em", r"\quad": "1em", r"\qquad": "2em"}
_WORDS = {r"\text": "mtext", r"\operatorname": "mo"}
_STYLES = {r"\mathbf": "bold", r"\mathbb": "double-struck", r"\mathcal": "script"}
_SCRIPTS = {"_": "msub", "^": "msup", "_^": "msubsup", "^_": "msubsup"}
_TOKEN = re.compile(
    r"\\text\{[A-Za-z0-9 /]+\}|\\(?:operatorname|begin|end)\{[A-Za-z]+\}|\\math(?:bf|bb|cal)\{[A-Z]\}|\\mathbf\{[01]\}"
    r"|\\[A-Za-z]+|\\.|[0-9]+(?:\.[0-9]+)?|\.[0-9]|\S"
)
_ENDS = ("", "}", r"\right", "&", r"\\", r"\end{matrix}", r"\end{cases}")
_DEEPEST = 20


class _Unusual(Exception):
    """The formula is left to the converter."""


def typeset(latex: str) -> Element | None:
    """Its row, or None if it is not understood."""
    try:
        return _Formula(latex).whole()
    except _Unusual:
        return converted(latex)


def converted(latex: str) -> Element | None:
    from latex2mathml import exceptions
    from latex2mathml.converter import convert_to_element

    # The converter's errors share no base class.
    own = (each for each in vars(exceptions).values() if isinstance(each, type) and issubclass(each, Exception))
    faults: tuple[type[Exception], ...] = (*own, LookupError, RecursionError, StopIteration, ValueError)
    try:
        row = convert_to_element(latex)[0]
        for element in row.iter():
            element.text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda found: chr(int(found[1], 16)), element.text or "")
    except faults:
        return None
    return row


def _leaf(tag: str, text: str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    return element


def _node(tag: str, *children: Element, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.extend(children)
    return element


@lru_cache(maxsize=4096)
def _symbol(token: str) -> Element:
    command, _, argument = token.removesuffix("}").partition("{")
    if token.isascii() and token[:1].isalnum():
        return _leaf("mi" if token.isalpha() else "mn", token)
    if token in _LETTERS or token in _FUNCTIONS:
        return _leaf("mi", _LETTERS.get(token, token[1:]))
    if token in _SIGNS:
        return _leaf("mo", _SIGNS[token])
    if token in _BRACKETS:
        return _leaf("mo", _BRACKETS[token], stretchy="false")
    if token in _SPACES:
        return _leaf("mspace", "", width=_SPACES[token])
    if argument and command in _WORDS:
        return _leaf(_WORDS[command], argument.replace(" ", "\u00a0"))
    if argument and command in _STYLES:
        return _leaf("mi", argument, mathvariant=_STYLES[command])
    raise _Unusual


def _fence(token: str, form: str) -> Element:
    if token not in _FENCES:
        raise _Unusual
    return _leaf("mo", _FENCES[token], stretchy="true", form=form)


class _Formula:
    def __init__(self, latex: str) -> None:
        # They are taken from the end.
        self._tokens: list[str] = _TOKEN.findall(latex)[::-1]

    def whole(self) -> Element:
        return _node("mrow", *self._row(0, ""))

    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _taken(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _row(self, depth: int, end: str | None) -> list[Element]:
        """All up to the end of its group, bracket or cell. There must be something."""
        row = [self._scripted(depth)]
        while self._next() not in _ENDS:
            row.append(self._scripted(depth))
        if end is not None and self._taken() != end:
            raise _Unusual
        return row

    def _scripted(self, depth: int) -> Element:
        base = _leaf("mi", "") if self._next() in ("_", "^") else self._atom(depth)
        marks, scripts = "", {}
        while (mark := self._next()) in ("_", "^"):
            marks, scripts[mark] = marks + self._taken(), self._argument(depth)
        if not marks:
            return base
        if not (tag := _SCRIPTS.get(marks)):
            raise _Unusual
        return _node(tag, base, *(scripts[mark] for mark in "_^" if mark in scripts))

    def _argument(self, depth: int) -> Element:
        # `x^10` raises only the 1, and `\frac12` is a half.
        if (token := self._next()).isdigit() and token[1:]:
            self._tokens[-1:] = token[1:], token[0]
        elif not (len(token) == 1 or token in _LETTERS or token in _SIGNS):
            raise _Unusual
        return self._atom(depth)

    def _atom(self, depth: int) -> Element:
        if depth > _DEEPEST:
            raise _Unusual
        match token := self._taken():
            case "{":
                return _node("mrow", *self._row(depth + 1, "}"))
            case r"\frac":
                return _node("mfrac", self._argument(depth + 1), self._argument(depth + 1))
            case r"\sqrt" if self._next() == "{":
                return _node("msqrt", self._argument(depth + 1))
            case r"\hat":
                return _node("mover", self._argument(depth + 1), _leaf("mo", "^"))
            case r"\left":
                opening, row = _fence(self._taken(), "prefix"), self._row(depth + 1, r"\right")
                return _node("mrow", opening, *row, _fence(self._taken(), "postfix"))
            case r"\begin{matrix}":
                return self._table(depth + 1, r"\end{matrix}")
            case r"\begin{cases}":
                return _node(
                    "mrow", _fence(r"\{", "prefix"), self._table(depth + 1, r"\end{cases}", columnalign="left")
                )
        return _symbol(token)

    def _table(self, depth: int, end: str, **of_cells: str) -> Element:
        table, separator = _node("mtable"), r"\\"
        while separator != end:
            if separator == r"\\":
                table.append(_node("mtr"))
            elif separator != "&":
                raise _Unusual
            table[-1].append(_node("mtd", *self._row(depth, None), **of_cells))
            separator = self._taken()
        return table
