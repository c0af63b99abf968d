"""One spelling for each way to write a set or several solutions, so that later stages need know only that one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from grader.expr.symbols import Table
from grader.extraction.systems import with_definiteness_as_signs
from grader.language.lexicon import words
from grader.lexing.answers import Lexed
from grader.lexing.lexemes import Lexeme, closes, group_end, joined_text, mark, opens, split
from grader.lexing.names import letters
from grader.lexing.sets import DIFFERENCE, EMPTY_SET, INTEGERS, INTERSECTION, NATURALS, REALS, REVERSED, UNION
from grader.lexing.vocabulary import MEMBERSHIPS, OPERATORS, RELATIONS

_SIGNS = {
    spelling: sign
    for sign, spellings in {
        UNION: "cup bigcup sqcup ∪ ⋃ union",
        INTERSECTION: "cap bigcap ∩ ⋂ intersect",
        DIFFERENCE: "setminus smallsetminus backslash ∖ ⧵",
        EMPTY_SET: "emptyset varnothing empty ∅ Ø ⌀",
    }.items()
    for spelling in spellings.split()
}
_NUMBER_SETS = {"R": REALS, "Z": INTEGERS, "N": NATURALS}
_SET_OPERATORS = (UNION, INTERSECTION, DIFFERENCE)
_ROOT_NUMBERS = ("1,2", "1/2", "2,1", "1,2,3", "1,2,3,4", "±", "+,-")
_LONGEST_INTERVAL = 200
"""In lexemes."""


def with_sets_spelled(lexed: Lexed, table: Table) -> Lexed:
    lexemes = _with_names_as_signs(_with_comparisons_restored(lexed.lexemes, lexed.text), lexed.text)
    lexemes = with_definiteness_as_signs(lexemes)
    lexemes = _with_brackets_turned(_with_signs_marked(lexemes, lexed.text, table))
    return replace(lexed, lexemes=_without_stars(_without_root_numbers(_with_plus_minus(lexemes)), table))


def other_conventions(lexed: Lexed) -> Iterator[Lexed]:
    """The text as some mean it: with every `±` taking the same sign, and with zero in `ℝ^+`."""
    lexemes = lexed.lexemes
    signs = [each for each in lexemes if each.text == "±"]
    if len(signs) > 1 and not any(each.word for each in signs):
        yield replace(lexed, lexemes=[replace(each, word="±") if each.text == "±" else each for each in lexemes])
    for index in (at for at, each in enumerate(lexemes[:-2]) if each.text == REALS):
        end = group_end(lexemes, index + 2) + 1
        if joined_text(lexemes[index + 1 : end]) in ("^+", "^-", "^{+}", "^{-}"):
            zero = [mark("_", lexemes[index]), replace(lexemes[index], kind="number", text="0")]
            yield replace(lexed, lexemes=[*lexemes[:end], *zero, *lexemes[end:]])
            return


def _ends_value(lexeme: Lexeme) -> bool:
    return lexeme.kind in ("number", "letter", "word") or closes(lexeme) or lexeme.text in ("∞", "!", "|", "%")


def _with_comparisons_restored(lexemes: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """In `x<-2, x>2` the signs were taken for the brackets of an inner product. Then a number follows the second."""
    out = list(lexemes)
    for index, lexeme in enumerate(out):
        if index and lexeme.text == "⟨" and text[lexeme.start] == "<" and (end := group_end(out, index)) < len(out) - 1:
            is_repeated = out[index - 1].text == out[end - 1].text and out[end - 2].text == ","
            if is_repeated or out[end + 1].kind == "number":
                out[index], out[end] = replace(lexeme, text="<"), replace(out[end], text=">")
    return out


def _with_names_as_signs(lexemes: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """Rewrite "no solution" as `∅`, and "all real numbers" as `ℝ`, where the clause ends with it."""
    out = list(lexemes)
    for sign, phrases in ((EMPTY_SET, words.empty_set), (REALS, words.real_line)):
        for found in phrases.find_all(text.lower()) if len(text.lower()) == len(text) else ():
            inside = [at for at, each in enumerate(out) if each.start < found.end() and each.end > found.start()]
            if not inside or out[inside[0]].start < found.start() or out[inside[-1]].end > found.end():
                continue
            is_quantifier = inside[0] > 0 and out[inside[0] - 1].text.lower() in words.for_range
            following = next((each for each in out[inside[-1] + 1 :] if each.kind != "span"), None)
            if not is_quantifier and (following is None or following.text in (".", "\n")):
                named = replace(out[inside[0]], kind="mark", text=sign, end=found.end(), keyword="")
                out[inside[0] : inside[-1] + 1] = [named]
    return out


def _with_signs_marked(lexemes: Sequence[Lexeme], text: str, table: Table) -> list[Lexeme]:
    out: list[Lexeme] = []
    for index, lexeme in enumerate(lexemes):
        before = out[-1] if out else None
        after = lexemes[index + 1] if index + 1 < len(lexemes) else None
        follows_set = before is not None and before.text in (")", "]", "[", "⦄", "}", REALS, INTEGERS)
        is_between_sets = follows_set and after is not None and after.text in ("(", "[", "]", "⦃", "{")
        sign = _SIGNS.get(lexeme.text) if lexeme.kind != "word" or is_between_sets else None
        if sign == DIFFERENCE and _has_matrix(out, table):
            # In `w = A \ b` it solves a system.
            sign = None
        elif lexeme.text in ("U", "u") and is_between_sets and not table.letter(lexeme.text):
            sign = UNION if _holds_comma(out) or (before and before.text == "⦄") else None
        elif lexeme.text in _NUMBER_SETS and _is_number_set(lexeme, before, after, text, table):
            sign = _NUMBER_SETS[lexeme.text]
        elif before and follows_set and lexeme.text in ("⦃", "{", "(", "[") and _is_backslash(before, lexeme, text):
            out.append(mark(DIFFERENCE, lexeme))
        out.append(replace(lexeme, kind="mark", text=sign) if sign else lexeme)
    return out


def _has_matrix(before: Sequence[Lexeme], table: Table) -> bool:
    """Whether a declared matrix stands since the last sign."""
    side = takewhile(lambda each: each.text not in RELATIONS, reversed(letters(before[-_LONGEST_INTERVAL:])))
    return any((symbol := table.letter(each.text)) and 1 not in symbol.shape for each in side)


def _holds_comma(before: Sequence[Lexeme]) -> bool:
    """Whether the bracket that has just closed has a comma, as an interval has and a factor has not."""
    depth = 0
    for lexeme in reversed(before[-_LONGEST_INTERVAL:]):
        depth += closes(lexeme) - opens(lexeme)
        if lexeme.text == "," or (depth == 0 and opens(lexeme)):
            return lexeme.text == ","
    return False


def _is_backslash(before: Lexeme, opener: Lexeme, text: str) -> bool:
    r"""In plain text, `R \ {0}` is a difference, though LaTeX would make a space of the backslash."""
    return not opener.maths and text[before.end : opener.start].strip("} ") == "\\"


def _is_number_set(letter: Lexeme, before: Lexeme | None, after: Lexeme | None, text: str, table: Table) -> bool:
    """Whether `R` stands for the real numbers, and is no radius or reward."""
    if before and before.text in ("^", "_"):
        return False
    font = text[max(letter.start - 12, 0) : letter.start].rstrip("{ ")
    if letter.kind in ("command", "letter") or font.endswith(("mathbb", "Bbb", "mathds")):
        return True
    if table.letter(letter.text):
        return False
    follows_sign = before is not None and (before.text in MEMBERSHIPS or before.text in _SET_OPERATORS)
    if follows_sign or (before and before.keyword == "in") or (before is after is None and letter.text == "R"):
        return True
    rest = text[letter.end : letter.end + 12].replace(" ", "")
    return bool(after and after.text in _SIGNS) or rest.startswith(("\\{", "-{", "-\\{", "\\(", "\\["))


def _with_brackets_turned(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Rewrite `]0, 1[` as `(0, 1)`. A `]` opens where no value precedes it, and a `[` closes where none follows."""
    if not any(each.kind == "stray" and each.text in "[]" for each in lexemes):
        return list(lexemes)
    out = [each for at, each in enumerate(lexemes) if not (at and each is lexemes[at - 1])]
    start = 0
    while start < len(out):
        may_open = out[start].text == "[" or (out[start].text == "]" and not _follows_value(out, start))
        end = _interval_end(out, start) if may_open else None
        if end is not None:
            out[start] = replace(out[start], kind="mark", text="[" if out[start].text == "[" else "(", word=REVERSED)
            out[end] = replace(out[end], kind="mark", text="]" if out[end].text == "]" else ")")
        start = (end or start) + 1
    return out


def _follows_value(lexemes: Sequence[Lexeme], at: int) -> bool:
    return at > 0 and _ends_value(lexemes[at - 1]) and not (lexemes[at - 1].kind == "word" and lexemes[at].spaced)


def _interval_end(lexemes: Sequence[Lexeme], start: int) -> int | None:
    stretch = range(start + 1, min(start + _LONGEST_INTERVAL, len(lexemes)))
    end = next((at for at in stretch if lexemes[at].text in ("[", "]")), None)
    if end is None or not _ends_value(lexemes[end - 1]):
        return None
    inside = lexemes[start + 1 : end]
    is_balanced = sum(map(opens, inside)) == sum(map(closes, inside))
    return end if is_balanced and len(split(inside, ",;")[1]) == 1 else None


def _with_plus_minus(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """`x = +-3` and `1 +- a` have a `±`. In `1+-a` and `1 + -a` the minus belongs to `a`."""
    out: list[Lexeme] = []
    for index, lexeme in enumerate(lexemes):
        if lexeme.text == "-" and not lexeme.spaced and out and out[-1].text == "+" and index + 1 < len(lexemes):
            leads = len(out) == 1 or not _ends_value(out[-2])
            if leads or out[-1].spaced:
                out[-1] = replace(out[-1], text="±", end=lexeme.end)
                continue
        out.append(lexeme)
    return out


def _without_root_numbers(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """`x_{1,2} = ±3` says that `x = ±3`. With one value on the right, `A_{1,2}` is an entry."""
    out = list(lexemes)
    for index in range(len(out) - 4, 0, -1):
        if out[index].text == "_" and (end := group_end(out, index + 1)) + 1 < len(out) and out[end + 1].text == "=":
            is_numbered = joined_text(out[index + 1 : end + 1]).strip("{}") in _ROOT_NUMBERS
            is_in_formula = index > 1 and out[index - 2].text in OPERATORS
            if is_numbered and not is_in_formula and _has_several_values(out[end + 2 :]):
                del out[index : end + 1]
    return out


def _without_stars(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """In `x^* ∈ {0, 1}` the star only marks a solution, unless the problem has a symbol with one."""
    out = list(lexemes)
    for index in range(len(out) - 3, 0, -1):
        if out[index].text == "^" and (end := group_end(out, index + 1)) + 1 < len(out):
            is_star = joined_text(out[index + 1 : end + 1]).strip("{}") in ("*", "star")
            is_name = out[index - 1].kind in ("word", "letter") and out[end + 1].text in RELATIONS | MEMBERSHIPS
            if is_star and is_name and not any({"*", "star"} & set(each) for each in table.by_spelling):
                del out[index : end + 1]
    return out


def _has_several_values(side: Sequence[Lexeme]) -> bool:
    side = side[: next((at for at, each in enumerate(side) if each.kind in ("span", "break")), len(side))]
    first, *others = split(side, ",;")[0]
    is_listed = bool(others and others[0]) and not split(others[0], RELATIONS)[1]
    return is_listed or any(each.text == "±" for each in first)
