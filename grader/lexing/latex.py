"""The LaTeX that only changes how a formula looks: fonts, sizes, colours, alignment and annotations."""

import re
from dataclasses import replace
from itertools import takewhile

from grader.expr.errors import Unreadable
from grader.lexing.braces import without_braces_around_arrays, without_idle_braces
from grader.lexing.faults import LexingFault
from grader.lexing.lexemes import (
    BOLD,
    EVALUATED,
    INCOMPLETE,
    Lexeme,
    group_end,
    joined_text,
    mark,
    opens,
    text_at,
    top_level,
)
from grader.lexing.line_ends import without_ends_before_arguments, without_wrapped_lines
from grader.lexing.vocabulary import ACCENT_COMMANDS, FUNCTIONS, LETTERS, OPERATORS, RELATIONS, set_of

_FONTS = set_of(
    "mathbf boldsymbol bm vec mathrm mathit mathsf mathtt mathcal mathbb mathscr mathds mathbbm Bbb pmb bold "
    "operatorname mathop overrightarrow mathord ensuremath underline symbf "
    "mathlarger mathsmaller smashoperator"
)
_BOLD_FONTS = set_of("mathbf boldsymbol bm vec mathbb mathds mathbbm Bbb pmb bold symbf")
_TEXTS = set_of("text textrm textbf textit textsf texttt textnormal mbox hbox emph textup")
_SILENT = set_of(
    "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle displaystyle textstyle "
    "scriptscriptstyle IEEEyesnumber IEEEnonumber bfseries itshape upshape rmfamily normalfont tt sl sc em mit bbf "
    "scriptstyle limits nolimits bf rm it cal sf nonumber notag hline large Large small strut mathstrut allowbreak"
)
_TAKE_ONE = {"sqrt", "boxed", "underbrace", *_FONTS, *_TEXTS, *ACCENT_COMMANDS}
_WITH_SILENT_ARGUMENT = set_of("color textcolor hspace vspace label phantom vphantom")
_REMARKS = set_of("tag overset stackrel")
_BRACES = {"{": 1, "}": -1}
_ROWS = set_of("eqalign eqalignno displaylines lefteqn")
_LONG_SIGNS = {"xlongequal": "=", **dict.fromkeys(set_of("xrightarrow xRightarrow xLeftrightarrow"), "⇒")}
_LAYOUTS = set_of("aligned align alignat alignedat equation gather gathered split eqnarray multline displaymath math")
_ARRAYS = set_of("matrix pmatrix bmatrix Bmatrix smallmatrix array")
_LONGEST_EVALUATED = 500
"""In lexemes. Looking no further for a `\\right` keeps the pass linear."""


def without_styling(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Drop what carries no meaning, put accents on their letters, and note which lexemes stand in maths mode."""
    tidy = _Tidier(without_braces_around_arrays(without_ends_before_arguments(lexemes, _TAKE_ONE))).lexemes()
    return _with_bases_parted(without_idle_braces(_without_repeated_signs(without_wrapped_lines(tidy))))


def _with_bases_parted(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""A subscript with no braces is one character, so `\log_20.5` is the logarithm of 0.5 to the base 2."""
    for at in reversed([at for at, each in enumerate(lexemes[:-2]) if each.text == "log"]):
        sign, run = lexemes[at + 1 : at + 3]
        if sign.text == "_" and run.kind == "number" and run.text[0] == "2" and run.text[1:2].isdigit():
            base = replace(run, text="2", end=run.start + 1)
            lexemes[at + 2 : at + 3] = [base, replace(run, text=run.text[1:], start=base.end, spaced=True)]
    return lexemes


def _without_repeated_signs(lexemes: list[Lexeme]) -> list[Lexeme]:
    """A formula that goes on in the next row may have its sign on both rows, or dots at the end of the first."""
    dropped = set()
    for at in (at for at, each in enumerate(lexemes) if at > 1 and each.text == "\\\\" and each.kind == "break"):
        rest = (each for each in lexemes[at + 1 : at + 6] if each.kind != "break" and each.text != "quad")
        last, first = lexemes[at - 1].text, next(rest, lexemes[at]).text
        goes_on = last == "…" and first in ("+", "-") and lexemes[at - 2].text not in (*OPERATORS, ",", "&", "\\\\")
        if goes_on or (last == first and last in ("-", "×", "·", "*") and lexemes[at - 2].text not in "^_&"):
            dropped.add(at - 1)
    return [each for at, each in enumerate(lexemes) if at not in dropped] if dropped else lexemes


def _closing_brace(lexemes: list[Lexeme], start: int) -> int:
    r"""TeX pairs only braces, so `\text{(see}` ends at its own."""
    depth = 0
    for at in range(start, len(lexemes)):
        depth += _BRACES.get(lexemes[at].text, 0)
        if not depth:
            return at
    return len(lexemes)


def _note_font(lexeme: Lexeme, font: str) -> None:
    if lexeme.text == "1" and font in _BOLD_FONTS:
        lexeme.word = BOLD
    elif lexeme.text in ("N", "U") and font in ("mathcal", "mathscr"):
        lexeme.is_law = True


def _is_formula(lexemes: list[Lexeme]) -> bool:
    """Whether a bar stands over more than a name. It is then a conjugate, a complement or a mean, and no accent."""
    heads = [lexeme.text for _, lexeme in top_level(lexemes)]
    if re.fullmatch(r"\w\^\{?[2-4]\}?|[a-z]{2}", text := joined_text(lexemes)) and text not in LETTERS:
        return True
    return heads[:2] == ["e", "^"] or not {"+", "-", "cup", "cap", "∪", "∩", "∧", "∨", "("}.isdisjoint(heads[1:])


class _Tidier:
    """One pass over the lexemes. Each method takes the index of one, and returns the index of the next to look at."""

    def __init__(self, raw: list[Lexeme]) -> None:
        self._raw = raw
        self._out: list[Lexeme] = []
        self._dropped: set[int] = set()
        """The indices of lexemes further on that are to be skipped, such as a font's closing brace."""
        self._text_until = -1
        """The index at which the latest `\\text{…}` ends."""
        self._in_span = False
        self._environments: list[str] = []
        self._gap = False
        """Whether something that was dropped leaves a space before the next lexeme."""

    def lexemes(self) -> list[Lexeme]:
        index = 0
        while index < len(self._raw):
            index = index + 1 if index in self._dropped else self._take(index)
        return self._out

    def _take(self, index: int) -> int:
        lexeme = self._raw[index]
        match lexeme.kind:
            case "command":
                try:
                    return self._command(index)
                except Unreadable:
                    # It is a fault only if its formula turns out to be the answer.
                    lexeme.kind, lexeme.text = "mark", INCOMPLETE
                    self._emit(lexeme, index)
            case "span" if index > self._text_until and not (lexeme.text == "$" and "cases" in self._environments):
                self._in_span = lexeme.text in ("\\(", "\\[") or (lexeme.text[0] != "\\" and not self._in_span)
                self._emit(lexeme, index)
            case "span":
                pass
            case "begin":
                return self._begin(index)
            case "end":
                role = self._environments.pop() if self._environments else "array"
                lexeme.kind, lexeme.text = ("span", "") if role == "layout" else ("end", role)
                self._emit(lexeme, index)
            case _ if lexeme.text in ("&", "∧") and self._environments[-1:] in ([], ["layout"]):
                if lexeme.text == "∧" and not self._environments:
                    self._emit(lexeme, index)
                elif index + 1 < len(self._raw):
                    self._raw[index + 1].is_aligned = True
                self._gap = True
            case "mark" if lexeme.text in ("^", "_") and self._out and self._out[-1].text in RELATIONS:
                # A script on a sign gives its reason.
                return group_end(self._raw, index + 1) + 1
            case _:
                self._emit(lexeme, index)
        return index + 1

    def _emit(self, lexeme: Lexeme, index: int) -> None:
        lexeme.maths = (self._in_span or bool(self._environments)) and index > self._text_until
        lexeme.spaced, self._gap = lexeme.spaced or self._gap, False
        self._out.append(lexeme)

    def _argument_end(self, index: int) -> int:
        """The last lexeme of the argument that starts at `index`."""
        end = _closing_brace(self._raw, index) if self._text(index) == "{" else index
        if end >= len(self._raw):
            raise Unreadable(LexingFault.ARGUMENT_MISSING, self._raw[index - 1].span)
        return end

    def _text(self, index: int) -> str:
        return self._raw[index].text if index < len(self._raw) else ""

    def _begin(self, index: int) -> int:
        lexeme, after = self._raw[index], index + 1
        if lexeme.text in ("array", "alignat", "alignedat") and self._text(after) == "{":
            after = self._argument_end(after) + 1
        role = "layout" if lexeme.text in _LAYOUTS else "array" if lexeme.text in _ARRAYS else lexeme.text
        has_own_brackets = lexeme.text in ("pmatrix", "bmatrix")
        role = "layout" if role == "array" and not has_own_brackets and self._only_aligns(index) else role
        if role in ("layout", "array") and not has_own_brackets and self._out and self._out[-1].text == "⦃":
            self._gap = self._out.pop().spaced
            role = "cases"
        role = "cases" if role in ("dcases", "rcases") else role
        if role in ("numcases", "subnumcases") and self._text(after) == "{":
            # Its left side is its argument.
            end = self._argument_end(after)
            self._raw[index : end + 1] = [*self._raw[after + 1 : end], lexeme]
            lexeme.text = "cases"
            return index
        self._environments.append(role)
        lexeme.kind, lexeme.text = ("span", "") if role == "layout" else ("begin", role)
        self._emit(lexeme, index)
        return after

    def _only_aligns(self, begin: int) -> bool:
        """Whether an array with no bracket before it has an equation in it, and so only lays that out."""
        if self._out and (opens(self._out[-1]) or self._out[-1].text in ("|", "‖")):
            return False
        inside = self._raw[begin + 1 : begin + _LONGEST_EVALUATED]
        if text_at(inside, 0) == "{" and self._raw[begin].text == "array":
            # Past the columns, a first row may be in braces of its own.
            inside = [each for each in inside[group_end(inside, 0) + 1 :] if each.text != "\n"]
            inside = inside[1:] if text_at(inside, 0) == "{" else inside
        heads = takewhile(lambda each: each.kind != "end", (each for _, each in top_level(inside)))
        return any(each.text in RELATIONS for each in heads)

    def _command(self, index: int) -> int:
        lexeme, after = self._raw[index], index + 1
        name = lexeme.text
        if name == "left" and self._text(after) == ".":
            self._bracket_evaluation(after)
        if name in _SILENT or name in ("quad", "qquad"):
            self._gap = self._gap or lexeme.spaced
            if name.endswith("quad"):
                self._emit(Lexeme("span", "quad", lexeme.start, lexeme.end), index)
                self._gap = True
            if name in ("left", "right") and self._text(after) in ("<", ">"):
                self._raw[after].text = "⟨" if name == "left" else "⟩"
            return after + (name in ("left", "right") and self._text(after) == ".")
        if name in ("cases", "matrix", "pmatrix") and self._text(after) == "{" and self._has_rows(after, name):
            end = self._argument_end(after)
            self._raw[after].kind, self._raw[end].kind, self._raw[after].text = "begin", "end", name
            return after
        if name in _LONG_SIGNS:
            return self._long_sign(index)
        if name in ("eqno", "leqno") and self._text(after) == "(":
            return group_end(self._raw, after) + 1
        if name in _FONTS or name in _ROWS or name in _TEXTS or name in ("underbrace", "overbrace"):
            return self._unwrap(index, after + (self._text(after) == "*"))
        if name in _WITH_SILENT_ARGUMENT or name in _REMARKS:
            end = self._argument_end(after + (self._text(after) == "*"))
            if name in _REMARKS:
                self._emit(Lexeme("remark", "", lexeme.start, self._raw[end].end), index)
            return self._unwrap(index, end + 1) if name in ("overset", "stackrel", "textcolor") else end + 1
        if name == "underset":
            return self._underset(index)
        if name in ACCENT_COMMANDS:
            return self._accent(index)
        if name == "substack":
            for inner in self._raw[after : self._argument_end(after)]:
                if inner.kind == "break":
                    inner.kind, inner.text = "mark", ","
            return self._unwrap(index, after)
        if name == "not" and self._text(after) in ("=", "∈"):
            self._raw[after].text = "≠" if self._text(after) == "=" else "∉"
            return after
        lexeme.word = name if name in FUNCTIONS else ""
        self._emit(lexeme, index)
        return after

    def _has_rows(self, brace: int, command: str) -> bool:
        r"""Plain TeX's `\matrix{a & b}` is an array, and a student's `\matrix{X}` a font."""
        inside = self._raw[brace : self._argument_end(brace)]
        return command == "cases" or any(each.text in ("&", "∧") or each.kind == "break" for each in inside)

    def _long_sign(self, index: int) -> int:
        """A sign that stretches under its reason, which is dropped."""
        lexeme, after = self._raw[index], index + 1
        lexeme.kind, lexeme.text = "mark", _LONG_SIGNS[lexeme.text]
        self._emit(lexeme, index)
        after = group_end(self._raw, after) + 1 if self._text(after) == "[" else after
        return self._argument_end(after) + 1

    def _bracket_evaluation(self, dot: int) -> None:
        """Make brackets of the dot and the bar in `\\left. f \\right|_{z = 0}`."""
        depth = 1
        for index in range(dot, min(dot + _LONGEST_EVALUATED, len(self._raw))):
            if self._raw[index].kind == "command":
                depth += {"left": 1, "right": -1}.get(self._text(index), 0)
            if not depth:
                if (self._text(index + 1), self._text(index + 2)) == ("|", "_"):
                    self._raw[dot].text, self._raw[dot].word, self._raw[index + 1].text = "(", EVALUATED, ")"
                return

    def _unwrap(self, index: int, argument: int) -> int:
        """Drop the command at `index` and the braces of its argument, and keep what they hold."""
        lexeme, end = self._raw[index], self._argument_end(argument)
        self._gap = self._gap or lexeme.spaced
        if len(inside := self._raw[argument + (end > argument) : max(end, argument + 1)]) == 1:
            _note_font(inside[0], lexeme.text)
        if lexeme.text in _TEXTS:
            self._text_until = max(self._text_until, end)
        if lexeme.text.endswith("brace") and self._text(end + 1) in ("_", "^"):
            label_end = self._argument_end(end + 2)
            self._dropped.update(range(end + 2, label_end + 1))
            self._raw[end + 1] = Lexeme("remark", "", self._raw[end + 1].start, self._raw[label_end].end)
        # In a script the braces still say how far it reaches.
        if end > argument and not (self._out and self._out[-1].text in ("^", "_")):
            self._dropped.update((argument, end))
        return argument

    def _underset(self, index: int) -> int:
        """Turn `\\underset{a}{b}` into `b_{a}`."""
        raw, middle = self._raw, self._argument_end(index + 1) + 1
        end = self._argument_end(middle) + 1
        below, operator = raw[index + 1 : middle], raw[middle:end]
        raw[index:end] = [*operator, mark("_", raw[index]), *below]
        if len(operator) > 1:
            self._dropped.update((index, index + len(operator) - 1))
        return index

    def _accent(self, index: int) -> int:
        lexeme, end = self._raw[index], self._argument_end(index + 1)
        if lexeme.text in ("overline", "bar") and _is_formula(self._raw[index + 2 : end]):
            lexeme.text, lexeme.word = "conj", "conj"
            self._emit(lexeme, index)
            return index + 1
        first = next((inner for inner in self._raw[index + 1 : end + 1] if inner.kind in ("word", "letter")), None)
        if first is None:
            raise Unreadable(LexingFault.ACCENT_WITHOUT_LETTER, lexeme.span, accent=lexeme.text)
        first.kind, first.text = "letter", LETTERS.get(first.text, first.text) + ACCENT_COMMANDS[lexeme.text]
        first.start = lexeme.start
        return self._unwrap(index, index + 1)
