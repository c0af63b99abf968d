"""The habits of NumPy and PyTorch, rewritten as the lexemes of ordinary notation. Nothing is run."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.catalogue import CALLS
from grader.lexing.lexemes import ENTRYWISE, RANGE, Lexeme, closes, group_end, mark, opens, split, top_level
from grader.lexing.numpy_options import OF_MODULE, as_command, as_length
from grader.lexing.vocabulary import FUNCTIONS

_CONSTRUCTORS = ("array", "asarray", "tensor", "Tensor", "Size", "Matrix")
_METHODS = {*FUNCTIONS, *CALLS, "sum"} - {"dot", "transpose"}
_NO_EFFECT = ("keepdim=True", "keepdims=True")
_PRINTED = ("dtype=", "device=", "grad_fn", "requires_grad=")
_NUMPY = re.compile(r"\b(?:np|numpy|torch)\.|None[],]|\b(?:axis|dim) ?=|[\w)]\.(?:sum|mean)\(")
_EDGES = ("span", "break", "remark")
_SWAPS = ("", "-2,-1", "-1,-2")
_OPERANDS = ("word", "letter", "number", "command")


def from_python(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    out: list[Lexeme] = []
    index = 0
    while index < len(lexemes):
        lexeme, end = lexemes[index], index
        if lexeme.text in ("(", "[") and lexeme.kind == "mark" and (end := group_end(lexemes, index)) < len(lexemes):
            inside = from_python(_without_bare_points(lexemes[index + 1 : end]))
            _add_group(out, [lexeme, *inside, lexemes[end]])
        elif end == len(lexemes):
            return [*out, *lexemes[index:]]
        elif lexeme.text == "mT" and _text(out[-1:]) == ".":
            out.append(replace(lexeme, text="T"))
        elif not (lexeme.text == "_" and _text(out[-1:]) == "lambda" and _ends_name(lexemes, index + 1)):
            out.append(lexeme)
        index = end + 1
    return out


def with_stars_entrywise(lexemes: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """Whoever writes `@` or `np.` means NumPy's `*`, which is no matrix product."""
    is_numpy = "@" in text or _NUMPY.search(text)
    return [_in_numpy(lexeme, text) for lexeme in lexemes] if is_numpy else list(lexemes)


def _in_numpy(lexeme: Lexeme, text: str) -> Lexeme:
    """The scanner drops a module's name, but for a few functions it matters."""
    if lexeme.text in ("max", "min") and text.endswith(("np.", "numpy.", "torch."), 0, lexeme.start):
        return replace(lexeme, word=OF_MODULE)
    if lexeme.text in ("var", "std") and text.endswith("torch.", 0, lexeme.start):
        # PyTorch divides by one less than NumPy does.
        return replace(lexeme, kind="command", text=f"torch.{lexeme.text}")
    is_power = text.startswith("**", lexeme.start) and lexeme.text == "^" and _NUMPY.search(text)
    return replace(lexeme, word=ENTRYWISE) if lexeme.text == "*" or is_power else lexeme


def with_updates_written_out(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """`a -= b` is `a = a - (b)`."""
    for index, lexeme in top_level(lexemes[:-2]):
        if index and lexeme.text in ("+", "-") and lexemes[index + 1].text == "=" and not lexemes[index + 1].spaced:
            start = _operand_start(lexemes, index)
            ends = (at for at, other in top_level(lexemes) if at > index and other.kind in _EDGES)
            if start < index < (stop := next(ends, len(lexemes))) - 2:
                change = _bracketed("()", lexemes[index + 2 : stop])
                return [*lexemes[:index], lexemes[index + 1], *lexemes[start : index + 1], *change, *lexemes[stop:]]
    return list(lexemes)


def with_conditional_bracketed(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Keep `a if x == y else b` in one piece, so that its `==` does not make it a chain."""
    if "else" not in [lexeme.text for lexeme in lexemes]:
        return list(lexemes)
    heads = list(top_level(lexemes))
    first = next((index for index, lexeme in heads if lexeme.text == "if"), None)
    last = max((index for index, lexeme in heads if lexeme.text == "else"), default=0)
    if first is None or last < first:
        return list(lexemes)
    edges = [index for index, lexeme in heads if lexeme.kind in _EDGES or lexeme.text in ",;:"]
    labels = [index for index, lexeme in heads if lexeme.text == "="]
    start = max((index + 1 for index in edges + labels if index < first), default=0)
    stop = min((index for index in edges if index > first), default=len(lexemes))
    stop -= lexemes[stop - 1].text == "."
    if start == first or stop <= last + 1:
        return list(lexemes)
    return [*lexemes[:start], *_bracketed("()", lexemes[start:stop]), *lexemes[stop:]]


def _text(lexemes: Sequence[Lexeme]) -> str:
    return "".join([lexeme.text for lexeme in lexemes])


def _ends_name(lexemes: Sequence[Lexeme], at: int) -> bool:
    return at == len(lexemes) or lexemes[at].spaced or (lexemes[at].kind == "mark" and not opens(lexemes[at]))


def _bracketed(pair: str, inside: Sequence[Lexeme]) -> list[Lexeme]:
    return [mark(pair[0], inside[0]), *inside, mark(pair[1], inside[-1])]


def _without_bare_points(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """NumPy prints zero as `0.`."""
    return [
        lexeme
        for index, lexeme in enumerate(lexemes)
        if not (
            lexeme.text == "."
            and index
            and lexemes[index - 1].text.isdigit()
            and not lexeme.spaced
            and (_ends_name(lexemes, index + 1) or lexemes[index + 1].kind == "break")
        )
    ]


def _add_group(out: list[Lexeme], group: list[Lexeme]) -> None:
    """Add a bracket to `out`, and rewrite the call that it completes."""
    if len(out) > 2 and re.fullmatch(r"\.shape\[-?\d\]|\.(copy|clone)\(\)", _text([*out[-2:], *group[:4]])):
        start, axis = _operand_start(out, len(out) - 2), _text(group[1:-1])
        out[start:] = (
            [as_length(out[start], int(axis)), *_bracketed("()", out[start:-2])]
            if axis and start < len(out) - 2
            else out[start:-2]
        )
        return
    if group[0].text != "(" or group[0].spaced or not out or out[-1].kind != "word":
        out += group
        return
    name = out[-1]
    is_method = len(out) > 2 and out[-2].text == "." and not (name.spaced or out[-2].spaced)
    inside = _without_options(group[1:-1], _PRINTED)
    start = _operand_start(out, len(out) - 2) if is_method else len(out) - 1
    items = [item for item in [out[start:-2] if is_method else [], *split(inside, ",")[0]] if item]
    if found := as_command(replace(name, word=OF_MODULE) if is_method else name, items):
        arguments = [lexeme for item in found[1] for lexeme in (mark(",", name), *item)][1:]
        out[start:] = [replace(found[0], spaced=out[start].spaced), group[0], *arguments, group[-1]]
        return
    inside = _without_options(inside, _NO_EFFECT)
    if name.text in ("clip", "clamp"):
        inside = _without_bound_names(inside)
    if name.text in _CONSTRUCTORS and inside:
        out[-1:] = inside
    elif name.text in ("sum", "prod") and (binder := _comprehension(name, inside)):
        out[-1:] = binder
    elif is_method and name.text == "transpose" and _text(inside) in _SWAPS:
        out[-1] = replace(name, text="T")
    elif is_method and name.text in _METHODS:
        arguments = [*out[start:-2], *([mark(",", name), *inside] if inside else [])]
        out[start:] = [replace(name, spaced=True), group[0], *arguments, group[-1]]
    else:
        out += [group[0], *inside, group[-1]]


def _without_options(inside: Sequence[Lexeme], idle: tuple[str, ...]) -> list[Lexeme]:
    items, commas = split(inside, ",")
    kept = [
        [comma, *item] for comma, item in zip([None, *commas], items, strict=True) if not _text(item).startswith(idle)
    ]
    return [lexeme for position, item in enumerate(kept) for lexeme in item[not position :] if lexeme]


def _without_bound_names(inside: list[Lexeme]) -> list[Lexeme]:
    """For `min=a, max=b`, in that order."""
    names = [index for index, lexeme in top_level(inside) if lexeme.text == "=" and index]
    if [inside[index - 1].text for index in names] != ["min", "max"]:
        return inside
    return [lexeme for index, lexeme in enumerate(inside) if index not in names and index + 1 not in names]


def _operand_start(lexemes: Sequence[Lexeme], end: int) -> int:
    """Where the name, call or bracket that ends before `end` begins."""
    depth = 0
    for index in range(end - 1, -1, -1):
        lexeme = lexemes[index]
        if not depth and not (closes(lexeme) or lexeme.kind in _OPERANDS or lexeme.text in "_."):
            return index + 1
        depth += closes(lexeme) - opens(lexeme)
        if not depth and lexeme.spaced:
            return index
    return 0


def _comprehension(name: Lexeme, inside: Sequence[Lexeme]) -> list[Lexeme] | None:
    """`sum(f for i in r if c)` as a sum with `i ∈ r, c` below it."""
    if inside and inside[0].text == "[" and group_end(inside, 0) == len(inside) - 1:
        inside = inside[1:-1]
    first = next((index for index, lexeme in top_level(inside) if lexeme.text == "for"), None)
    if not first or first + 1 == len(inside):
        return None
    below = list(inside[first + 1 :])
    for index, lexeme in reversed(list(top_level(below))):
        if lexeme.text in ("for", "if", "in"):
            below[index] = mark("∈" if lexeme.text == "in" else ",", lexeme)
        elif lexeme.text == RANGE and _text(below[index + 1 : index + 2]) == "(":
            below[index : index + 2] = [replace(below[index + 1], word=RANGE)]
    operator = mark("∑" if name.text == "sum" else "∏", name)
    whole = [operator, mark("_", name), *_bracketed("{}", below), *_bracketed("[]", inside[:first])]
    return [replace(mark("{", name), spaced=name.spaced), *whole, mark("}", inside[-1])]
