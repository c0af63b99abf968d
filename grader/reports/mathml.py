"""The converter's MathML, mended so that every browser sets it as TeX would, and cut where a line may break.

Browsers never break a formula, and Chromium knows only MathML Core, which has no bold and no spacing after a function.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from grader.reports.typesetting import typeset

_UPRIGHT = re.compile(r"\\mathrm\{([A-Za-z]+)\}")
_BRACKETED = re.compile(r"\\(begin|end)\{([pbBvV])matrix\}")
_BRACKETS = {"p": ("(", ")"), "b": ("[", "]"), "B": (r"\{", r"\}"), "v": ("|", "|"), "V": (r"\|", r"\|")}
_THIN = '<mspace width=".167em"/>'
_OPENING, _CLOSING = frozenset("([{⌊⌈⟨"), frozenset(")]}⌋⌉⟩")
_ORDINARY = frozenset("⊤⊥∇/|‖′….!")
"""The converter makes operators of these, which would have space around them."""
_BREAKS_BEFORE = frozenset("=<>≤≥≠≈∝⪯⪰+−±∧∨⇒⟹")
_ACCENTS = {"^": "ˆ", "∼": "˜", "¯": "¯"}
_MENDED = {"~": ("mo", "∼"), r"\arg": ("mi", "arg")}
_MENDED |= {each: ("mo", each) for each in ";:⟨⟩"} | {each: ("mi", each) for each in "∂∞"}
"""What the converter takes for another sign or another kind of thing, or does not know."""
_SPACED_SIGN = re.compile(r"<mo>([−+=,∈≠≤≥→]|&lt;|&gt;)</mo>")
_STYLES = {"bold": "BOLD", "bold-italic": "BOLD ITALIC", "double-struck": "DOUBLE-STRUCK", "script": "SCRIPT"}
_ROWS = ("mrow", "msqrt", "mtd", "mstyle")
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_TALL = ("<mfrac", "<mtable", "<munder", "<msqrt", "<mroot", "∑", "∏", "∫")
_IMPLIED = ("fence", "form")
# In characters. A phone's line holds about the last of these.
_SHORTEST_PIECE, _WIDE = 9, 22


class _Item(NamedTuple):
    xml: str
    length: int
    """How many characters it shows."""
    role: str = "operand"
    """Or `function`, `operator`, `opening` or `space`."""
    sign: str = ""


def for_browsers(latex: str, *, is_display: bool = False) -> str | None:
    """One `math` element, or several in a row, or None if it is not understood. One that may be too wide scrolls."""
    latex = _UPRIGHT.sub(r"\\text{\1}", _BRACKETED.sub(_with_brackets, latex))
    try:
        return None if (row := typeset(latex)) is None else _mended(row, ' displaystyle="true"' * is_display)
    except RecursionError:
        return None


def _with_brackets(found: re.Match[str]) -> str:
    """The converter would stretch a matrix's brackets to the whole row, and misplace a script after them."""
    left, right = _BRACKETS[found[2]]
    return rf"\left{left}\begin{{matrix}}" if found[1] == "begin" else rf"\end{{matrix}}\right{right}"


def _mended(row: Element, style: str) -> str:
    while len(row) == 1 and row[0].tag == "mrow":
        row = row[0]
    pieces = []
    for piece in _pieces(_row(row)):
        math = f"<math{style}>{''.join(item.xml for item in piece)}</math>"
        pieces.append(f'<span class="wide">{math}</span>' if _length(piece) > _WIDE else math)
    return "<wbr>".join(pieces)


def _pieces(items: Sequence[_Item]) -> list[list[_Item]]:
    """A line may break at a wide space, before a sign, or after a comma or a factor; in brackets only if it must."""
    if (left := _length(items)) <= _WIDE:
        return [list(items)]
    pieces, depth = [[items[0]]], 0
    for before, item in pairwise(items):
        left, depth = left - before.length, depth + (before.sign in _OPENING) - (before.sign in _CLOSING)
        has_room = _length(pieces[-1]) >= (_WIDE - _SHORTEST_PIECE // 2 if depth else _SHORTEST_PIECE)
        has_room = has_room and left > _SHORTEST_PIECE // 2
        if item.sign in _BREAKS_BEFORE and before.role == "operand" and has_room:
            pieces.append([item._replace(xml=item.xml.replace("<mo", '<mo form="infix"', 1))])
        elif item.role in ("operand", "opening", "function") and (
            (before.role == "space" and (before.length or has_room)) or (before.sign == "," and has_room)
        ):
            pieces.append([item])
        else:
            pieces[-1].append(item)
    return pieces


def _length(items: Sequence[_Item]) -> int:
    return sum(item.length for item in items)


def _row(element: Element) -> list[_Item]:
    row: list[_Item] = []
    for item in map(_item, element):
        before = row[-1] if row else _Item("", 0, "opening")
        if item.sign in ("+", "−", "±") and before.role in ("opening", "operator"):
            item = _Item(f'<mo form="prefix">{item.sign}</mo>', 1, "operator")
        elif before.role == "function" and item.role in ("operand", "function") and not item.sign:
            row[-1] = before._replace(xml=before.xml + _THIN)
        elif before.role == "operand" and item.role == "function":
            row.append(_Item(_THIN, 0, "space"))
        row.append(item)
    return row


def _item(element: Element) -> _Item:
    tag = element.tag
    if not len(element):
        return _token(tag, element.text or "", tuple(element.items()))
    children = _row(element) if tag in _ROWS else list(map(_item, element))
    first = children[0]
    if tag == "mrow" and len(children) == 1 and first.role != "operator":
        return first
    if tag == "mover" and (accent := _ACCENTS.get(children[-1].sign)):
        return _Item(f'<mover accent="true">{first.xml}<mo stretchy="false">{accent}</mo></mover>', first.length)
    body = "".join(child.xml for child in children)
    if tag in _SCRIPTS:
        # A sign in a script has no space around it.
        body = first.xml + _SPACED_SIGN.sub(r"<mi>\1</mi>", body[len(first.xml) :])
    elif tag == "mrow" and first.role == "opening" and not any(each in body for each in _TALL):
        # Chromium pads a bracket that may stretch, even where it need not.
        body = "".join(_rigid(child) if child in (first, children[-1]) else child.xml for child in children)
    xml = f"<{tag}{_attributes(element.items())}>{body}</{tag}>"
    if tag in _SCRIPTS:
        return _Item(xml, first.length + _length(children[-1:]), first.role)
    if tag in ("mfrac", "mtable"):
        return _Item(xml, max(child.length for child in children) + 1)
    return _Item(xml, _length(children), sign="()" * (first.role == "opening"))


@lru_cache(maxsize=4096)
def _token(tag: str, text: str, attributes: tuple[tuple[str, str], ...]) -> _Item:
    given = dict(attributes)
    if tag != "mtext":
        tag, text = _MENDED.get(text, (tag, text))
    if style := _STYLES.get(given.get("mathvariant", "")):
        return _Item(f"<mi>{escape(''.join(_styled(each, style) for each in text))}</mi>", len(text))
    if text in ("⟨", "⟩") and not attributes:
        attributes = (("stretchy", "false"),)
    if tag in ("mi", "mo") and text.isascii() and text.replace(" ", "").isalpha() and (tag == "mo" or text[1:]):
        return _Item(_upright(text), len(text), "function")
    if text in _ORDINARY and given.get("stretchy") != "true" and "minsize" not in given:
        return _Item(f'<mo lspace="0" rspace="0" stretchy="false">{text}</mo>', 1)
    if tag == "mi" and "Α" <= text <= "Ω":
        return _Item(_upright(text), 1)
    if tag == "mi" and len(text) == 1 and unicodedata.category(text) == "Sm" and text not in "∂∞∅":
        tag = "mo"
    xml = f"<{tag}{_attributes(attributes)}>{escape(text, quote=False)}</{tag}>"
    if tag != "mo":
        is_wide = given.get("width", "0").startswith(("1", "2"))
        return _Item(xml, 2 * is_wide, "space") if tag == "mspace" else _Item(xml, len(text))
    is_closing = text in _CLOSING or given.get("form") == "postfix"
    role = "operand" if is_closing else "opening" if text in _OPENING or given.get("form") == "prefix" else "operator"
    if text in _OPENING | _CLOSING:
        xml = xml.replace(' stretchy="true"', "")
    return _Item(xml, 1 + (text in _BREAKS_BEFORE), role, text)


def _rigid(bracket: _Item) -> str:
    is_plain = bracket.xml in (f"<mo>{bracket.sign}</mo>", f'<mo stretchy="true">{bracket.sign}</mo>')
    return f'<mo stretchy="false">{bracket.sign}</mo>' if is_plain else bracket.xml


def _upright(text: str) -> str:
    return f"<mi>{text}</mi>" if text[1:] else f'<mi mathvariant="normal">{escape(text)}</mi>'


def _styled(character: str, style: str) -> str:
    name = unicodedata.name(character, "").removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    # Letters such as ℝ were in Unicode before their alphabets, and have shorter names.
    for styled in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(styled)
    return character


def _attributes(attributes: Iterable[tuple[str, str]]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes if name not in _IMPLIED)
