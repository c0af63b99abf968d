"""Replacing macros by their meanings, and taking the branches of conditionals. It follows TeX, and runs nothing."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from grader.limits import Limits
from grader.markup import packages
from grader.markup.commands import INCLUDES, SOLUTIONS
from grader.markup.conditionals import decided, opens_conditional, skip_branch
from grader.markup.counters import STYLES, Counters
from grader.markup.definitions import DEFINERS, Macros
from grader.markup.macros import NO_VALUE, TRUE, Macro, Parameter
from grader.markup.notes import Notes
from grader.markup.stream import Malformed, Spent, Stream
from grader.markup.tokens import Marker, Primitive, Runaway, is_named_command, joined, tokenize

Include = Callable[[str, str], Sequence[str]]
"""Given a command such as `\\input` and the name that follows it, it returns the file's tokens."""

_ANSWERS_A_USE = 10
"""One use of a macro may do as much work as writing out so many of the longest answers."""
_USES_A_PAGE = 4
"""How many macros may run away before all are given up."""
_WORK_A_CHARACTER = 30
_WORK_AN_EXPANSION = 20
# `\frac\a\b` takes each macro whole, however many tokens it stands for.
_ARGUMENT_COUNTS = {f"\\{name}": 2 for name in ("frac", "dfrac", "tfrac", "binom")} | {
    f"\\{name}": 1 for name in ("sqrt", "hat", "widehat", "bar", "overline", "tilde", "widetilde", "vec", "boxed")
}
_LOOKS_AHEAD = ("\\@ifstar", "\\@ifnextchar")
_EXPANDED_EARLY = ("\\expandafter", "\\csname", "\\else", "\\fi")
_END_OF_NAME = "\\endcsname"
_TEST = re.compile(r"\\If(Boolean|NoValue|Value)(TF|T|F)")
_INTEGER = re.compile(r"-?\d{1,9}")
_MOST_COUNTERS = 200


@cache
def _package_macros() -> Macros:
    expander = Expander(Limits(), Notes(), {})
    expander.expand(tokenize(packages.DEFINITIONS))
    return {name: replace(macro, is_assumed=True) for name, macro in expander.macros.items()}


class Expander:
    def __init__(
        self, limits: Limits, notes: Notes, macros: Mapping[str, Macro] | None = None, include: Include | None = None
    ) -> None:
        self.macros = dict(_package_macros() if macros is None else macros)
        self._notes, self._include = notes, include
        self._for_a_use = _ANSWERS_A_USE * limits.answer_characters
        self._for_the_page = _USES_A_PAGE * self._for_a_use
        self._counters = Counters()
        self._stream = Stream((), 0)
        self._out: list[str] = []
        self._shadowed: list[Macros] = []
        """For each open group, the definitions that its end brings back."""
        self._wanted = [0]
        """For each open brace, how many arguments the latest command such as `\\frac` still waits for."""
        self._branches: list[bool] = []
        """For each open conditional, whether it was decided. The others are left in the text."""

    @property
    def waiting(self) -> int:
        """How many tokens are still to be read."""
        return len(self._stream)

    def expand(self, tokens: Sequence[str]) -> list[str]:
        stream = self._stream = Stream((), self._for_a_use)
        out = self._out = list[str]()
        self._add_source(tokens)
        use, start, granted = "", 0, stream.allowance
        while stream:
            token = stream.pop()
            if token[0] != "\\":
                if token == "$" and len(out) == start and out[-1:] == ["$"]:
                    # Only a definition stood between them, and two dollars together would open a display.
                    out.append(" ")
                self._emit(token)
                continue
            if stream.in_source:
                self._for_the_page -= granted - stream.allowance
                use, start = token, len(out)
                granted = stream.allowance = max(0, min(self._for_a_use, self._for_the_page))
            try:
                self._command(token)
            except Malformed:
                # Lexing knows `\norm` too, and would take the option for its argument.
                has_option = token in self.macros and self.macros[token].is_assumed and stream.peek() == "["
                out.append(token + "WithOption" * has_option)
            except Spent:
                stream.drop_expansions()
                out[start:] = [Runaway(use)]
        return out

    def _add_source(self, tokens: Sequence[str]) -> None:
        self._for_the_page += _WORK_A_CHARACTER * sum(map(len, tokens))
        self._stream.push_source(tokens)

    def _emit(self, token: str) -> None:
        if token == "{" or token.startswith("\\begin{"):
            self._shadowed.append({})
        elif self._shadowed and (token == "}" or token.startswith("\\end{")):
            self.macros |= self._shadowed.pop()
        if token == "}" and len(self._wanted) > 1:
            self._wanted.pop()
        elif not token.isspace():
            self._wanted[-1] = _ARGUMENT_COUNTS.get(token, self._wanted[-1] - (len(token) if token.isalpha() else 1))
            self._wanted += [0] * (token == "{")
        self._out.append(token)

    def _command(self, token: str) -> None:
        stream = self._stream
        if type(token) is Marker:
            self._emit(token)
        elif token in self.macros and type(token) is not Primitive and not self._is_called(token):
            self._use(self.macros[token], token[1:].lower())
        elif token in DEFINERS:
            self._define(token)
        elif token in ("\\begin", "\\end"):
            self._environment(token, self._word())
        elif opens_conditional(token) or token in ("\\else", "\\fi"):
            self._conditional(token)
        elif token == "\\csname":
            stream.push([f"\\{self._spelt(stream.until([_END_OF_NAME]))}"])
        elif token == "\\expandafter":
            self._expand_second()
        elif self._include and token in INCLUDES:
            stream.optional()
            self._add_source(self._include(token, "".join(self._file_name() for _ in range(INCLUDES[token]))))
        elif not (self._choose(token) or self._count(token)):
            self._emit(token)

    def _is_called(self, token: str) -> bool:
        """Whether an assumed macro is written as a function, as in `\\norm(x)`. Lexing reads that as it stands."""
        macro = self.macros[token]
        takes_argument = Parameter() in macro.parameters
        return macro.is_assumed and takes_argument and self._stream.upcoming() in ("(", "\\left", "_", "^")

    def _use(self, macro: Macro, name: str = "") -> None:
        self._stream.charge(_WORK_AN_EXPANSION)
        tokens = macro.expansion(self._stream)
        if name in SOLUTIONS and not macro.is_constant:
            tokens = [Marker(f"\\begin{{{name}}}"), *tokens, Marker(f"\\end{{{name}}}")]
        is_argument = self._wanted[-1] > 0 and macro.is_constant
        self._stream.push(["{", *tokens, "}"] if is_argument else tokens)

    def _expand_second(self) -> None:
        """After `\\expandafter`, the next token waits until the one after it has been expanded."""
        stream, waiting, second = self._stream, list[str](), "\\expandafter"
        while second == "\\expandafter":
            waiting += stream.argument() if stream.upcoming() != "{" else stream.take(stream.blanks() + 1)[-1:]
            is_due = stream.upcoming() in self.macros or stream.upcoming() in _EXPANDED_EARLY
            second = stream.take(stream.blanks() + 1)[-1] if is_due else ""
        if second:
            self._command(second)
        stream.push(waiting)

    def _word(self) -> str:
        """An argument that is a name or a number, which may itself be kept in a macro."""
        return self._spelt(self._stream.argument())

    def _spelt(self, tokens: Sequence[str]) -> str:
        return "".join("".join(self.macros[each].body[:20]) if each in self.macros else each for each in tokens).strip()

    def _file_name(self) -> str:
        if self._stream.upcoming() == "{":
            return self._word()
        self._stream.take(self._stream.blanks())
        name = ""
        while self._stream.peek().strip(" \t\n}") and not is_named_command(self._stream.peek()):
            name += self._stream.pop()
        return name

    def _define(self, token: str) -> None:
        try:
            defined = DEFINERS[token](self._stream, self.macros)
        except Malformed:
            # Nothing says where a broken definition ends. Most are one line long.
            self._stream.skip_line()
            return
        except Spent:
            # It is only a fault to use it.
            if token not in ("\\edef", "\\xdef"):
                raise
            return
        while not self._shadowed and self._stream.peek() == "}":
            self._stream.pop()
        if any(self._needs_tex(macro) for macro in defined.values()):
            self.macros = {name: old for name, old in self.macros.items() if not (name in defined and old.is_assumed)}
            return
        # A second `\newcommand` is an error that leaves the first standing, except in MathJax or in another group.
        clashes = [name for name, macro in defined.items() if self.macros.get(name, macro) != macro]
        if (
            token == "\\newcommand"
            and clashes
            and self._is_own(clashes[0])
            and not self._notes.shows(token + clashes[0])
        ):
            return
        if self._shadowed and token not in ("\\gdef", "\\xdef") and self._out[-1:] != ["\\global"]:
            earlier = {name: self.macros[name] for name in defined if name in self.macros}
            self._shadowed[-1].update({name: old for name, old in earlier.items() if name not in self._shadowed[-1]})
        self.macros |= defined

    def _is_own(self, name: str) -> bool:
        return not self.macros[name].is_assumed and self.macros[name].body != (name,)

    def _needs_tex(self, macro: Macro) -> bool:
        """Whether it is written in LaTeX's internals, as a restyled `\\section` is. Its name then says more."""
        named = (token for token in macro.body if is_named_command(token) and token not in self.macros)
        return any(token.startswith("\\@") and token not in _LOOKS_AHEAD for token in named)

    def _environment(self, edge: str, name: str) -> None:
        token = f"{edge}{{{name}}}"
        if token not in self.macros:
            self._emit(token)
        elif edge == "\\begin":
            self._use(self.macros[token])
            self._emit(Marker(token))
        else:
            self._stream.push([Marker(token)])
            self._use(self.macros[token])

    def _conditional(self, token: str) -> None:
        if token not in ("\\else", "\\fi"):
            outcome = decided(token, self._stream, self.macros)
            if outcome is None:
                self._emit(token)
            if outcome is not False or skip_branch(self._stream, self.macros, to_else=True) == "\\else":
                self._branches.append(outcome is not None)
            return
        was_decided = bool(self._branches) and self._branches[-1]
        if not was_decided:
            self._emit(token)
        elif token == "\\else":
            skip_branch(self._stream, self.macros, to_else=False)
        if self._branches and (was_decided or token == "\\fi"):
            self._branches.pop()

    def _choose(self, token: str) -> bool:
        """Take the branch of a test that a macro makes of its arguments. Return whether `token` is such a test."""
        stream = self._stream
        if token in _LOOKS_AHEAD:
            wanted = "*" if token == "\\@ifstar" else "".join(stream.argument())
            yes, no = stream.argument(), stream.argument()
            holds = stream.accept("*") if token == "\\@ifstar" else stream.upcoming() == wanted
        elif test := _TEST.fullmatch(token):
            value = stream.argument()
            holds = value == [TRUE] if test[1] == "Boolean" else (value == [NO_VALUE]) == (test[1] == "NoValue")
            yes, no = (stream.argument() if branch in test[2] else [] for branch in "TF")
        else:
            return False
        stream.push(yes if holds else no)
        return True

    def _count(self, token: str) -> bool:
        """Make, change or print one of the document's own counters. Return whether `token` does."""
        stream, counters = self._stream, self._counters
        if token == "\\newcounter" and len(counters.values) < _MOST_COUNTERS:
            name = self._word()
            counters.add(name, joined(stream.optional() or ()))
            self.macros[f"\\the{name}"] = Macro(("\\arabic", "{", name, "}"))
            return True
        if stream.peek() != "{" or stream.peek(1) not in counters.values or stream.peek(2) != "}":
            return False
        if token in STYLES:
            stream.push(tokenize(STYLES[token](counters.values[self._word()])))
        elif token in ("\\stepcounter", "\\refstepcounter"):
            counters.step(self._word())
        elif token in ("\\setcounter", "\\addtocounter"):
            name, amount = self._word(), self._word()
            if _INTEGER.fullmatch(amount):
                counters.values[name] = int(amount) + counters.values[name] * (token == "\\addtocounter")
        else:
            return False
        return True
