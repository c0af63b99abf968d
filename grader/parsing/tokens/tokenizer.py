"""Lexemes to the grammar's tokens. The symbol table says which letters make one name, and which scripts index it."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import FaultKind, Misfit, Unreadable
from grader.expr.symbols import SCALAR, Table
from grader.lexing.brackets import paired
from grader.lexing.faults import LexingFault
from grader.lexing.lexemes import (
    BOLD,
    INCOMPLETE,
    UNCLEAR_NUMBER,
    Lexeme,
    group_end,
    mark,
    text_at,
    top_level,
)
from grader.lexing.names import Match, greek_at, letters, run_at, symbol_at, word_at
from grader.lexing.numpy_options import ALONG, EINSUM
from grader.lexing.vocabulary import (
    CLOSERS,
    FUNCTIONS,
    INDICATOR_WORDS,
    LEFT_DIVISION,
    LETTERS,
    OPERATOR_WORDS,
    RELATIONS,
)
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens import calls, differentials, indices, integrals, numbered, rows, sets, signs, tagged
from grader.parsing.tokens.slice_marks import with_slices_marked
from grader.parsing.tokens.stream import Stream, Token
from grader.parsing.tokens.symbols import read_declared, read_undeclared
from grader.parsing.tokens.typesetting import as_usually_typed

_TYPES = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys([*"*·×/@⊙⊘⊗", "//", LEFT_DIVISION], "TIMES"),
    **dict.fromkeys([*RELATIONS, "∈", "∉"], "RELATION"),
    **dict.fromkeys(",;:", "COMMA"),
    **dict.fromkeys("!%'", "POSTFIX"),
    **dict.fromkeys("∑∏∇∂√#¬∫", "FUNCTION"),
    **dict.fromkeys(["∧", "∨"], "LOGIC"),
    "…": "DOTS",
    "⊤": "NAME",
    "∞": "NAME",
}
_KEYWORDS = {
    "and": ("LOGIC", "∧"),
    "or": ("LOGIC", "∨"),
    "if": ("IF", "if"),
    "else": ("ELSE", "else"),
    "in": ("RELATION", "∈"),
    "to": ("DOTS", "…"),
}
# What a misspelt command may be meant as, besides a function.
_COMMANDS = ("frac", "sum", "prod", "cdot", "times", "left", "right", "partial", "nabla", "top", *LETTERS)
_MOMENTS = ("Var", "var", "Cov", "cov", "E")
_REFUSED_MARKS: dict[str, FaultKind] = {
    "±": SyntaxFault.PLUS_OR_MINUS,
    "∝": SyntaxFault.PROPORTIONAL,
    ".": SyntaxFault.FULL_STOP,
    INCOMPLETE: LexingFault.ARGUMENT_MISSING,
    "—": SyntaxFault.DASH,
    UNCLEAR_NUMBER: SyntaxFault.UNCLEAR_NUMBER,
}


def _starts_value(lexeme: Lexeme) -> bool:
    return lexeme.kind in ("number", "letter") or lexeme.text == "("


def _starts_factor(lexeme: Lexeme) -> bool:
    return lexeme.kind == "letter" or (not lexeme.spaced and lexeme.text in ("(", "∑", "∏", "\\frac"))


def tokenize(lexemes: Sequence[Lexeme], table: Table) -> list[Token]:
    tokenizer = _Tokenizer(table)
    tokenizer.read(with_slices_marked(paired(as_usually_typed(letters(lexemes), table), table.limits), table))
    return tokenizer.tokens


class _Tokenizer(Stream):
    """Each method reads what starts at `at` and returns where the next thing starts. It may rewrite `lexemes`."""

    def read(self, lexemes: Sequence[Lexeme]) -> None:
        own, index = list(lexemes), 0
        while index < len(own):
            index = self._step(own, index)

    def _step(self, lexemes: list[Lexeme], at: int) -> int:
        lexeme = lexemes[at]
        if (condition := self._indicator(lexemes, at)) is not None:
            return condition
        match lexeme.kind:
            case "number":
                self.emit("NUMBER", lexeme.text, lexeme)
                return at + 1
            case "letter":
                return self._word(lexemes, at)
            case "command":
                return self._command(lexemes, at)
            case "begin":
                end = group_end(lexemes, at)
                self._environment(lexeme, lexemes[at + 1 : end])
                return end + 1
            case "prose" if lexeme.keyword in _KEYWORDS:
                self.emit(*_KEYWORDS[lexeme.keyword], lexeme)
                return at + 1
            case "break":
                return at + 1
        return self._mark(lexemes, at)

    def _mark(self, lexemes: list[Lexeme], at: int) -> int:
        lexeme, text = lexemes[at], lexemes[at].text
        if text in CLOSERS:
            end = group_end(lexemes, at)
            inside = lexemes[at + 1 : end]
            if text == "{" and not inside:
                return end + 1
            if text == "{" and len(inside) == 1 and inside[0].kind == "letter" and not self._is_argument(lexemes, end):
                lexemes[at : end + 1] = [replace(inside[0], spaced=lexeme.spaced)]
                return at
            if text == "{":
                if (prefixed := _without_infix(inside)) is not inside and inside[0].text in "∂d":
                    # `{∂ \over ∂x}` acts on what follows its braces.
                    lexemes[at : end + 1] = prefixed
                    return at
                inside = prefixed
            is_argument = bool(self.tokens) and (
                self.tokens[-1].type == "FUNCTION" or (not lexeme.spaced and text == "(")
            )
            if matrix := rows.spaced_rows(inside, lexeme) or (not is_argument and rows.block_rows(inside, lexeme)):
                self._environment(replace(lexeme, text="array"), matrix)
            else:
                self.group(lexeme.word or text, inside, lexeme)
            return end + 1
        if found := signs.sign_at(lexemes, at):
            self.tokens += [Token(found.type, each, lexeme.start, word=found.word) for each in found.texts]
            return found.end
        if text in ("^", "_"):
            word = lexeme.word or "**" * (text == "^" and lexeme.end - lexeme.start == 2)
            indices.check_exponent(lexemes, at)
            self.tokens.append(Token("SCRIPT", text, lexeme.start, lexeme.spaced, None, word))
            return self._argument(lexemes, at + 1, lexeme, script=text)
        if text in self.table.by_first and (match := differentials.given_derivative(lexemes, at, self.table)):
            return read_declared(self, lexemes, at, match)
        if text in ("\\frac", "\\binom"):
            self.emit("PAIR", text[1:], lexeme)
            differentials.mark_differentials(lexemes, at, self.table)
            return self._argument(lexemes, self._argument(lexemes, at + 1, lexeme), lexeme)
        if text == "." and (method := run_at(lexemes, at + 1)) in ("T", "t", "transpose", "dot"):
            end = at + 1 + len(method)
            self.emit(*(("TIMES", "@") if method == "dot" else ("POSTFIX", "⊤")), lexeme)
            return end + 2 * ([other.text for other in lexemes[end : end + 2]] == ["(", ")"])
        if text == "." and self.tokens and lexemes[at + 1 :] and _starts_factor(lexemes[at + 1]):
            self.emit("TIMES", "·", lexeme)
            return at + 1
        if (
            text == "%"
            and lexemes[at + 1 :]
            and (lexeme.spaced or not lexemes[at + 1].spaced)
            and _starts_value(lexemes[at + 1])
        ):
            if not at or lexemes[at - 1].kind == "number":
                raise Unreadable(SyntaxFault.REMAINDER_OR_PERCENT, lexeme.span)
            self.emit("TIMES", "mod", lexeme)
            return at + 1
        if text == "∫":
            integrals.bracket_integrand(lexemes, at, self.table)
        if text in "∇∂" and not self.table.calculus and not differentials.is_of_unknown(lexemes, at, self.table):
            fault = Unreadable if differentials.gives_derivatives(self.table) else Misfit
            raise fault(SyntaxFault.DERIVATIVE_LEFT, lexeme.span)
        if text in "∑∏":
            indices.subscript_first(lexemes, at + 1)
            sets.tidy_limits(lexemes, at + 1)
            sets.drop_quantifier(lexemes, at + 1)
            sets.write_out_difference(lexemes, at + 1)
            indices.keep_leading_minus(lexemes, at + 1)
        if text not in _TYPES:
            raise Unreadable(_REFUSED_MARKS.get(text, SyntaxFault.UNKNOWN_MARK), lexeme.span, mark=text)
        self.emit(_TYPES[text], text, lexeme)
        return at + 1

    def _is_argument(self, lexemes: list[Lexeme], end: int) -> bool:
        r"""Whether the braces that close at `end` hold all of a function's argument, as in `\log{a} b`."""
        follows_function = bool(self.tokens) and self.tokens[-1].type == "FUNCTION" and self.tokens[-1].text.isalpha()
        return follows_function and end + 1 < len(lexemes) and lexemes[end + 1].kind == "letter"

    def _argument(self, lexemes: list[Lexeme], at: int, owner: Lexeme, script: str = "") -> int:
        """Read one operand as a group of its own."""
        if at >= len(lexemes):
            fault = SyntaxFault.SCRIPT_MISSING if script else SyntaxFault.ARGUMENTS_MISSING
            raise Unreadable(fault, owner.span, sign=owner.text)
        lexeme = lexemes[at]
        if lexeme.text in CLOSERS:
            end = group_end(lexemes, at)
            self.group(lexeme.word or lexeme.text, lexemes[at + 1 : end], lexeme)
            return end + 1
        if owner.text in ("\\frac", "\\binom") and lexeme.text.isdigit() and len(lexeme.text) > 1:
            rest = replace(lexeme, text=lexeme.text[1:], start=lexeme.start + 1, spaced=False)
            lexemes[at : at + 1] = [replace(lexeme, text=lexeme.text[0]), rest]
        if owner.text in ("\\frac", "\\binom") and lexeme.kind == "letter" and not greek_at(lexemes, at):
            self.group("", [replace(lexeme, word="")], lexeme)
            return at + 1
        self.emit("OPEN", "", lexeme)
        while script == "^" and lexemes[at].text in ("+", "-") and at + 1 < len(lexemes):
            at = self._step(lexemes, at)
        if (
            script == "_"
            and lexeme.kind == "letter"
            and not greek_at(lexemes, at)
            and not self._has_script(lexemes, at)
        ):
            self.emit("NAME", lexeme.text, lexeme, self.table.letter(lexeme.text))
            end = at + 1
        elif script == "^" and lexeme.text == "T":
            self.emit("NAME", "T", lexeme, self.table.letter("T"))
            end = at + 1
        else:
            end = self._step(lexemes, at)
            last = self.tokens[-1]
            is_call = last.type == "FUNCTION" or (last.symbol and last.symbol.callable)
            if script == "^" and is_call and end < len(lexemes) and lexemes[end].text == "(":
                end = self._step(lexemes, end)
        self.emit("CLOSE", "", lexeme)
        return end

    def _has_script(self, lexemes: list[Lexeme], at: int) -> bool:
        """Whether the letter is a name with a subscript of its own, as in plain `grad_theta_j`."""
        return at + 1 < len(lexemes) and lexemes[at + 1].text == "_"

    def _command(self, lexemes: list[Lexeme], at: int) -> int:
        lexeme = lexemes[at]
        if lexeme.text == "sqrt":
            if at + 1 < len(lexemes) and lexemes[at + 1].text == "[":
                self.emit("PAIR", "root", lexeme)
                return self._argument(lexemes, self._argument(lexemes, at + 1, lexeme), lexeme)
            self.emit("ROOT", "sqrt", lexeme)
            return self._argument(lexemes, at + 1, lexeme, script="√")
        if signs.sign_at(lexemes, at):
            return self._mark(lexemes, at)
        if lexeme.text in (ALONG, EINSUM, "conj") and lexeme.word:
            self.emit("FUNCTION", lexeme.text, lexeme)
            return at + 1
        if operator := calls.operator_at(lexemes, at):
            return self._operator(lexemes, at, *operator)
        if lexeme.text in FUNCTIONS:
            self.emit("FUNCTION", FUNCTIONS[lexeme.text], lexeme)
            if lexeme.text in ("min", "max"):
                indices.keep_leading_minus(lexemes, at + 1)
            return at + 1
        if lexeme.text in ("setminus", "backslash") and self.tokens and self.tokens[-1].type in ("CLOSE", "NAME"):
            lexemes[at] = mark(LEFT_DIVISION, lexeme)
            return at
        # A course's own macro, such as `\xx`, may be declared as a spelling.
        if len(lexeme.text) > 1 and (symbol := self.table.letter(lexeme.text)):
            return read_declared(self, lexemes, at, Match(symbol, at + 1, ()))
        spelled = letters([replace(lexeme, kind="word")])
        match = symbol_at(spelled, 0, self.table)
        is_call = calls.call_at([*spelled, *lexemes[at + 1 :]], 0, 0, self.table)
        if (match and match.end == len(spelled)) or is_call or (lexeme.text in _MOMENTS and self._has_moments):
            lexemes[at : at + 1] = spelled
            return at
        if close := difflib.get_close_matches(lexeme.text, [*FUNCTIONS, *_COMMANDS], 1):
            raise Unreadable(SyntaxFault.MISSPELT_COMMAND, lexeme.span, name=lexeme.text, meant=close[0])
        raise Unreadable(SyntaxFault.UNKNOWN_COMMAND, lexeme.span, name=lexeme.text)

    @property
    def _has_moments(self) -> bool:
        return self.table.has_random or self.table.has_chance

    def _operator(self, lexemes: list[Lexeme], at: int, name: str, end: int) -> int:
        """One that is spelt as a word and has a subscript, as `lim` and `arg max` do."""
        if name == "∫":
            lexemes[at:end] = [mark(name, lexemes[at])]
            return at
        self.emit("FUNCTION", name, lexemes[at])
        indices.keep_leading_minus(lexemes, end)
        return end

    def _environment(self, begin: Lexeme, inside: Sequence[Lexeme]) -> None:
        if begin.text not in ("array", "cases", "vmatrix"):
            raise Unreadable(LexingFault.UNKNOWN_ENVIRONMENT, begin.span, name=begin.text)
        self.emit("BEGIN", begin.text, begin)
        for row in rows.case_rows(inside) if begin.text == "cases" else rows.array_rows(inside):
            for cell in row:
                self.group("{", cell, cell[0] if cell else begin)
            self.emit("ROW", "", begin)
        self.emit("CLOSE", "", begin)

    def _indicator(self, lexemes: list[Lexeme], at: int) -> int | None:
        """Read `1{y = 0}` as `[y = 0]`, which the grammar takes for an indicator. Return None if none starts here."""
        word = run_at(lexemes, at) or lexemes[at].text
        if word not in INDICATOR_WORDS:
            return None
        start = at + (len(word) if lexemes[at].word else 1)
        start += text_at(lexemes, start) == "_" or (text_at(lexemes, start) == "^" and lexemes[at].word == BOLD)
        if start >= len(lexemes) or lexemes[start].text not in CLOSERS:
            return None
        end = group_end(lexemes, start)
        inside = lexemes[start + 1 : end]
        while inside and inside[0].text in CLOSERS and group_end(inside, 0) == len(inside) - 1:
            inside = inside[1:-1]
        if not any(_TYPES.get(lexeme.text) == "RELATION" for _, lexeme in top_level(inside)):
            return None
        self.group("[", inside, lexemes[at])
        return end + 1

    def _word(self, lexemes: list[Lexeme], at: int) -> int:
        lexeme, table = lexemes[at], self.table
        run = run_at(lexemes, at)
        if run == lexeme.word and lexeme.keyword in _KEYWORDS and lexeme.spaced and at + len(run) < len(lexemes):
            following = lexemes[at + len(run)]
            if at and (following.spaced or following.text in CLOSERS):
                self.emit(*_KEYWORDS[lexeme.keyword], lexeme)
                return at + len(run)
        if run == lexeme.word == "In" and text_at(lexemes, at + 2) == "(" and not table.open:
            self.emit("FUNCTION", FUNCTIONS["ln"], replace(lexeme, word=""))
            return at + 2
        if run == lexeme.word == "Id" and not table.open:
            del lexemes[at + 1]
            lexemes[at] = replace(lexeme, word="I")
            return at
        if run == lexeme.word in ("mod", "not") and signs.sign_at(lexemes, at):
            return self._mark(lexemes, at)
        if run == lexeme.word and (operator := calls.operator_at(lexemes, at)):
            return self._operator(lexemes, at, *operator)
        greek = greek_at(lexemes, at) if run == lexeme.word or table.open else []
        letter, letter_end = greek[0] if greek else (lexeme.text, at + 1)
        if letter == "π" and _is_full_turn(lexemes, at, letter_end, table):
            return read_undeclared(self, lexemes, at, letter, letter_end)
        is_respelt = letter_end == at + 1 and tagged.respell(lexemes, at, table)
        if not is_respelt and (table.open or letter in table.by_first or letter.lower() in table.by_first):
            indices.subscript_first(lexemes, letter_end, letter, table)
        match = symbol_at(lexemes, at, table) or indices.with_power_last(lexemes, at, table)
        end = match.end if match else at
        if call := calls.call_at(lexemes, at, end, table):
            self.emit("FUNCTION", call[0], replace(lexeme, word=""))
            return call[1]
        if word := self._function_at(lexemes, at, end):
            return self._function(lexemes, at, word)
        if letter in "ΣΠ" and indices.is_big_operator(lexemes, letter_end, declared=bool(match) or table.open):
            lexemes[at:letter_end] = [mark("∑" if letter == "Σ" else "∏", lexeme)]
            return at
        if letter == "d" and table.calculus and differentials.mark_plain_differentials(lexemes, at, table):
            return at
        # `xi` is x with the index i where there is no ξ, but `eta` is never e times t times a.
        if match and (end >= letter_end or (match.symbol.over and letter_end - at == 2)):
            return read_declared(self, lexemes, at, match)
        if not match and _is_chosen(lexemes, letter_end) and (family := numbered.family_of(letter, table)):
            return read_declared(self, lexemes, at, Match(family, letter_end, ()))
        if not match and (inner := greek_at(lexemes, at)) and inner[0][0] == "π":
            letter, letter_end = inner[0]
        return read_undeclared(self, lexemes, at, letter, letter_end)

    def _function_at(self, lexemes: list[Lexeme], at: int, declared_end: int) -> str:
        run, words = run_at(lexemes, at), [word_at(lexemes, at)]
        if self._has_moments:
            words += [word for word in _MOMENTS if run.startswith(word)]
        if self.table.growth and (run or lexemes[at].text) in ("O", "Θ", "Theta"):
            words.append(run or "Θ")
        greek = greek_at(lexemes, at)
        word = max(words, key=len)
        return word if at + len(word) > max(declared_end, greek[0][1] if greek and word != "Theta" else at) else ""

    def _function(self, lexemes: list[Lexeme], at: int, word: str) -> int:
        end = at + len(word)
        if word in OPERATOR_WORDS:
            lexemes[at:end] = [replace(lexemes[at], kind="mark", text=OPERATOR_WORDS[word], word=word)]
            return at
        has_base = word == "log" and text_at(lexemes, end) in ("2", "10") and text_at(lexemes, end + 1) != "π"
        if has_base and not lexemes[end].spaced:
            word, end = word + lexemes[end].text, end + 1
        name = FUNCTIONS.get(word) or (word.capitalize() if word in _MOMENTS else "O")
        self.emit("FUNCTION", name, replace(lexemes[at], word=""))
        return end


def _is_full_turn(lexemes: Sequence[Lexeme], at: int, end: int, table: Table) -> bool:
    """Where π holds the weights of a mixture, the `2π` of a density still has the constant."""
    symbol = table.letter("π")
    is_several = symbol is not None and bool(symbol.over or symbol.shape != SCALAR)
    return is_several and at > 0 and lexemes[at - 1].text == "2" and text_at(lexemes, end) not in ("_", "^")


def _is_chosen(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether a subscript with a letter in it starts at `at`."""
    inside = lexemes[at + 1 : indices.script_end(lexemes, at + 1)]
    return bool(inside) and lexemes[at].text == "_" and any(each.kind == "letter" for each in inside)


def _without_infix(inside: list[Lexeme]) -> list[Lexeme]:
    """Turn `a \\over b` and `a \\choose b` into their prefix forms."""
    for index, lexeme in top_level(inside):
        if lexeme.kind == "command" and lexeme.text in ("over", "choose"):
            left, right = mark("{", lexeme), mark("}", lexeme)
            command = mark("\\frac" if lexeme.text == "over" else "\\binom", lexeme)
            return [command, left, *inside[:index], right, left, *inside[index + 1 :], right]
    return inside
