"""The claim of an answer that gives a value: its candidates, and in each the formulas that could be meant.

All that wording decides is decided here. A fault is kept in the claim and not raised, since it matters only if the
formula that it belongs to turns out to be the one that is read.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from grader.expr.errors import Misfit, NotationError, Span, Unreadable
from grader.expr.symbols import SCALAR, Spelling, Table
from grader.extraction.asked import is_topic
from grader.extraction.counts import in_digits
from grader.extraction.form import Form
from grader.extraction.statements import Document, Statement
from grader.extraction.units import stands_for_unit
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.language.units import is_memory_unit
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import APPROXIMATE, ENTRYWISE, Lexeme, group_end, joined_text, span_of, split
from grader.lexing.scanner import scan
from grader.lexing.vocabulary import FUNCTIONS, LETTERS
from grader.selection import qualifiers
from grader.selection.assertions import is_asked_bound
from grader.selection.candidates import is_a_count, is_announced, is_comment, is_offered, works_out_a_bound
from grader.selection.captions import is_named_in_other_order, is_order_assumed
from grader.selection.cases import may_have_other_case, proviso_of, support_of
from grader.selection.changes import has_own_meaning
from grader.selection.conventions import remark_after
from grader.selection.doubts import doubt_of
from grader.selection.entries import is_reordered, order_of, shared_entries
from grader.selection.faults import SelectionFault
from grader.selection.finding import find
from grader.selection.labels import Fit, Label
from grader.selection.last_words import last_words
from grader.selection.page import Finding
from grader.selection.qualifying import bracket_after

_MOST_OTHERS = 30
_LONGEST_TAIL = 120
"""In characters."""
_BRACE = re.compile(r"\\(?:under|over)brace")
_FUNCTION_OF_NAME = re.compile(r"(-|\d+[-+*·/]?|\\frac\d+|log|ln|exp|sqrt|√)?□(\^-1|\^2|[-+*/]\d+)?")


@immutable
class _Setting:
    """What all the formulas of one answer share."""

    document: Document
    form: Form
    last: Statement
    """The last candidate."""


@immutable
class Side:
    """A member of a chain, as a formula that may be the value."""

    lexemes: Sequence[Lexeme]
    """Without its unit, a leading `min` or a closing `∈ R^d`."""
    unit: str
    is_name: bool
    is_label: bool
    """Whether it is a name that starts the chain."""
    fault: NotationError | None
    """Why it can't be the value, whatever it holds."""
    doubt: NotationError | None
    """Why it can't be trusted even if it parses."""
    setting: _Setting
    is_approximate: bool = False
    """Whether `≈`, `~` or a word such as "about" brings it in."""
    unit_span: Span | None = None

    @cached_property
    def span(self) -> Span:
        return span_of(self.lexemes)

    @property
    def is_worked(self) -> bool:
        """Whether the page shows work: two equations, or a chain with a line between its ends."""
        document = self.setting.document
        return sum(len(each.chain.signs) for each in (*document.statements, *document.definitions.statements)) > 1

    @property
    def is_sketch(self) -> bool:
        """Whether it is an array with dots, which may only show the entries of the member before it."""
        return (
            self.lexemes[-1].kind == "end"
            and self.lexemes[-1].text != "cases"
            and any(each.text == "…" for each in self.lexemes)
        )

    @property
    def may_repeat(self) -> bool:
        """Whether it is written as `0.75 (3/4)` is, which may be one value twice and no product."""
        bracket = next((at for at, each in enumerate(self.lexemes[:4]) if at and each.text == "(" and each.spaced), 0)
        is_multiplied = any(each.text in "*·×" for each in self.lexemes[:bracket])
        return bool(bracket) and self.lexemes[-1].text == ")" and not is_multiplied

    @property
    def is_reordered(self) -> bool:
        """Whether its sentence names a tuple's entries in another order than the part does."""
        document = self.setting.document
        form = self.setting.form
        is_spoken_otherwise = not document.boxes and is_reordered(document.text, self.span, form.labels)
        return is_spoken_otherwise or is_named_in_other_order(document.text, self.span, form)

    @property
    def may_be_completed(self) -> bool:
        """Whether the words after it may complete it, as "clipped to [0, 1]" does."""
        return qualifiers.may_complete(self._tail)

    @property
    def entrywise_word(self) -> str | None:
        """A word after it such as "elementwise", unless it has a sign of its own for that."""
        if any(each.text in "⊙∘" or each.word == ENTRYWISE for each in self.lexemes):
            return None
        found = words.entrywise.find(remark_after(self.span.end, self.setting.document.text))
        return found[0] if found else None

    @property
    def objection(self) -> Unreadable | None:
        """What the rest of the text holds against it, if it is the answer's last value."""
        form, last, tail = self.setting.form, self.setting.last, self._tail
        if tail and (said := qualifiers.retraction(tail, is_count=form.numeric and is_a_count(last))):
            return Unreadable(SelectionFault.RETRACTED, words=said)
        counted = qualifiers.counted_for(self.setting.document.text[: last.lexemes[0].start], tail) if form.per else []
        if counted and set(counted).isdisjoint(form.per):
            return Unreadable(SelectionFault.COUNTED_OTHERWISE, thing=form.per[0])
        if form.has_unit and not form.numeric and qualifiers.counts_elements(tail):
            return Unreadable(SelectionFault.ELEMENTS_FOR_UNIT)
        return None

    @property
    def _tail(self) -> str:
        return self.setting.document.text[self.span.end :]


@immutable
class Candidate:
    """A statement that may give the value."""

    sides: Sequence[Side]
    """From the chain's end back to its start. The first that has the form asked for is the value."""
    fault: NotationError | None
    """Why it gives no value. It then has no sides."""
    is_offered: bool
    """Whether it is one of several alternatives, as in "3 or 4"."""
    is_optional: bool
    """Whether it may be passed over if it can't be read, as a name in a sentence may."""
    label: Label


@immutable
class ValueClaim:
    candidates: Sequence[Candidate]
    entries: Sequence[int] | Unreadable | None
    """If the candidates may be the entries or rows of one value: their order, or why that is unclear."""
    hedged: bool
    """Whether the candidates are offered as alternatives, and do not merely share a text."""
    proviso: Sequence[Lexeme]
    """An inequality under which alone the value is said to hold, if there is one."""
    support: Sequence[Lexeme]
    """An inequality after the value, outside which the value may be meant to be 0."""
    has_other_statements: bool
    others: Callable[[], Iterable[Candidate]]
    """The statements that were passed over."""
    numerals: Callable[[], Iterable[Lexeme]]
    """The numbers that stand inside those, where only words chose the answer, and those that closely follow it."""
    remark: str
    """What stands in a bracket after the value. It may finish the value off."""
    is_sure: bool
    """Whether nothing later on the page could be meant as the answer."""
    doubt: Unreadable | None
    """Why a person must say whether the value is claimed at all."""
    is_order_assumed: Callable[[], bool]
    """Whether a tuple's entries may be meant in another order."""
    last_words: Sequence[Candidate]
    """Later values that are put forward as the answer too. One that is not optional must be readable."""


def select_value(document: Document, table: Table, form: Form) -> ValueClaim:
    finding = find(document, table, form)
    if not (found := finding.statements):
        raise Unreadable(SelectionFault.NO_VALUE)
    setting, all_comments = _Setting(document, form, found[-1]), all(map(is_comment, found))

    def candidate(statement: Statement) -> Candidate:
        label = finding.labels.get(statement, Label(Fit.UNKNOWN))
        is_named_in_passing = statement.inline and statement.is_name and statement is not found[-1]
        is_optional = is_named_in_passing or (is_comment(statement) and not all_comments and label.fit <= Fit.UNKNOWN)
        is_optional |= finding.final is not None and statement.span < finding.final.span
        sides, fault = _sides(statement, label, setting)
        return Candidate(sides, fault, len(found) > 1 and is_offered(statement), is_optional, label)

    proviso = proviso_of(found[-1], document, form)
    return ValueClaim(
        candidates=list(map(candidate, found)),
        entries=list(range(len(found))) if finding.is_ordered else _entries(found, document, form),
        hedged=_is_hedged(found, document, form),
        proviso=proviso,
        support=() if form.numeric else support_of(found[-1], document),
        has_other_statements=len(document.statements) > 1 or (len(finding.labels) > 1 and form.shape != SCALAR),
        others=lambda: map(candidate, finding.others[-_MOST_OTHERS:]),
        numerals=lambda: _numerals(finding, document, form) if form.numeric else (),
        remark=bracket_after(found[-1], document),
        is_sure=finding.is_sure
        and not _is_gathered(found, document, form)
        and not _names_its_parts(found[-1], finding, document)
        and not has_own_meaning(found[-1], document, table)
        and not (_is_in_bits(found[-1], form) or may_have_other_case(found[-1], document, form)),
        doubt=doubt_of(finding, document, table, form),
        is_order_assumed=lambda: is_order_assumed(found, document.text, form),
        last_words=[
            replace(candidate(each), is_optional=not is_announced(each)) for each in last_words(found, document)
        ],
    )


def _is_gathered(found: Sequence[Statement], document: Document, form: Form) -> bool:
    """Whether a tuple's entries were picked out from among other statements, with no label to go by."""
    is_bare = any(not each.label for each in found) and len(document.statements) > len(found)
    return len(found) == form.entry_count != 1 and is_bare and not all(each.is_listed for each in found[1:])


def _names_its_parts(statement: Statement, finding: Finding, document: Document) -> bool:
    """What is asked for may be under one of its braces, unless the whole has that name."""
    is_named = statement in finding.labels and finding.labels[statement].fit > Fit.UNKNOWN
    return not is_named and bool(_BRACE.search(document.text, *statement.span))


def _numerals(finding: Finding, document: Document, form: Form) -> list[Lexeme]:
    """Short ones stand in any work by chance, so they count only after the value, as in "14.4, so 15 cards"."""
    last, found = finding.statements[-1], dict[str, Lexeme]()
    for statement in finding.others if finding.is_by_words else ():
        found |= {each.text: each for each in statement.lexemes if each.kind == "number" and len(each.text) > 1}
    named = (each.span.start for each in document.statements if each.span > last.span and each.has_sign("="))
    tail = "" if document.is_boxed(last.lexemes) else document.text[last.span.end : next(named, None)][:_LONGEST_TAIL]
    later = scan(tail[: rejected.start()] if (rejected := words.contrasts.find(tail)) else tail)
    found |= {each.text: each for each in later if each.kind == "number"}
    found |= {each.text: spelt for each in later if (spelt := in_digits(each))}
    return [each for text, each in found.items() if len(text) > 2 or text not in form.asked.numerals][-_MOST_OTHERS:]


def _entries(found: Sequence[Statement], document: Document, form: Form) -> list[int] | Unreadable | None:
    if len(found) == 1:
        return shared_entries(found[0], document, form)
    rows = form.shape[0] if form.shape else len(found)
    if not isinstance(rows, int) or rows == 1 or any(each.is_alternative for each in found[1:]):
        return None
    if not (all(each.is_listed for each in found[1:]) or (form.shape and len(found) == rows)):
        return None
    try:
        return order_of(found, form, document.text)
    except Unreadable as error:
        return error


def _is_in_bits(statement: Statement, form: Form) -> bool:
    """An entropy is often given in bits where no unit is asked for. The key may then still be in nats."""
    return statement.next_word in words.information_unit and words.information.among(form.asked.words)


def _is_hedged(found: Sequence[Statement], document: Document, form: Form) -> bool:
    if document.has_delimiters and not form.numeric:
        return False
    # "3e6 s, or about 35 days" offers no choice.
    if any(words.roughly.among(each.before[-1:]) and each.is_alternative for each in found):
        return False
    # Nor does "8, or 9 with the bias", but a person must say which setting is the question's.
    if any(each.is_alternative and each.next_word in words.opens_remark_on_setting for each in found):
        return False
    # A list with words around it may be work, such as the terms of a mean.
    if len(found) > 2 and document.has_words and not any(each.is_alternative for each in found):
        return False
    places = [at for at, each in enumerate(document.statements) if each in found]
    if not all(each.is_alternative or each.is_listed for each in found[1:]) or (
        places and places[-1] - places[0] >= len(found)
    ):
        return False
    # `z = 0.5, a = 0.6` is work on the way, not two guesses.
    lefts = [each.chain.members[0] for each in found if each.has_relation]
    names = {each.label for each in found} - {None, ()}
    if len(names | {(left[0].text,) for left in lefts if len(left) == 1 and left[0].kind == "word"}) > 1:
        return False
    listed = found if found[-1].is_listed else found[:-1]
    return all(each.next_word in words.hedge or each.next_word in ("", ",", ".", ";") for each in listed)


def _sides(statement: Statement, label: Label, setting: _Setting) -> tuple[list[Side], NotationError | None]:
    document, form = setting.document, setting.form
    members, signs = statement.chain.members, statement.chain.signs
    # A formula may be followed by its sign, as in `v = x^2 ≥ 0`.
    if (
        signs
        and signs[-1].text in ("≥>≤<" if label.fit > Fit.UNKNOWN and signs[1:] else "≥>")
        and [each.text for each in members[-1]] == ["0"]
        and not form.numeric
    ):
        members = members[:-1]
    # In `a = b ≠ c` the value is only set against another, and so is a number in `p = 0.7 > 0.5`.
    is_plain = is_bare_name(members[0]) or {each.kind for each in members[0]} in ({"number"}, {"number", "mark"})
    is_compared = len(signs) > 1 and (signs[-1].text == "≠" or (form.numeric and signs[-1].text != "=" and is_plain))
    if is_compared and len(members) > len(signs):
        members = members[:-1]
    # The result may be given its name at the end, as in `… = \text{mode}`.
    if len(members) > 2 and _is_asked_noun(joined_text(members[-1]).strip("{}") or " ".join(statement.after), form):
        members = members[:-1]
    # A derivative that was worked out may be set to zero in the same line.
    is_set_to_zero = label.fit > Fit.UNKNOWN and statement.equals_zero and len(members) > 2 and not form.numeric
    if is_set_to_zero or (label.is_last and members[0]):
        members = members[:-1]
    if document.is_boxed(statement.lexemes):
        members = members[: 1 + max((at for at, member in enumerate(members) if document.is_boxed(member)), default=0)]
    if works_out_a_bound(statement, form):
        start = max(at for at, sign in enumerate(signs, 1) if sign.text != "=")
        members, signs = members[start:], signs[start:]
    if unequal := [sign for sign in signs[: len(members) - 1] if sign.text != "="]:
        return [], Unreadable(SelectionFault.INEQUALITY_FOR_VALUE, unequal[0].span)
    if not members[-1]:
        return [], Unreadable(SelectionFault.SIDE_MISSING, statement.lexemes[-1].span)
    is_alone = len(members) == 1
    after = () if _is_in_bits(statement, form) else statement.after
    if after and _is_asked_unit(after[0], form):
        after = after[1:]
    word = qualifiers.changing_word(statement.before if is_alone else (), after)
    if word and not (form.numeric and word in words.at_most and is_asked_bound(word, form.asked)):
        # A Chinese word has been replaced by an English one, which the student would not find in the answer.
        is_written = word in document.text.lower()
        return [], Unreadable(
            SelectionFault.CHANGED_BY_WORD if is_written else SelectionFault.CHANGED_BY_WORDS, word=word
        )
    if form.leading and (aim := qualifiers.aim(statement.before)) not in (None, form.leading):
        return [], Misfit(SelectionFault.OPPOSITE_AIM, wanted=form.leading, found=aim)
    if not is_alone and (name := _name_in_function(members[0], form.names)):
        return [], Unreadable(SelectionFault.OTHER_QUANTITY, members[0][0].span, name=name)
    doubt = _unknown_word_before(statement) if is_alone and not form.numeric else None
    is_about = [words.roughly.among(statement.before[-2:]), *(sign.word == APPROXIMATE for sign in signs)]
    sides = [
        _side(member, setting, doubt, is_first=not at, is_about=is_about[at])
        for at, member in enumerate(members)
        if member
    ]
    return sides[::-1], None


def _is_asked_noun(word: str, form: Form) -> bool:
    return len(word) > 3 and word.lower() in form.asked.words and is_topic(word.lower()) and word not in LETTERS


def _is_asked_unit(word: str, form: Form) -> bool:
    """As "bytes" is under "How many bytes …?", if the question has no other unit."""
    units = {each.removesuffix("s") for each in form.asked.words if is_memory_unit(each)}
    return is_memory_unit(word) and units == {word.removesuffix("s")}


def _side(
    member: Sequence[Lexeme], setting: _Setting, doubt: NotationError | None, *, is_first: bool, is_about: bool
) -> Side:
    document, wanted = setting.document, setting.form.leading
    lexemes, unit = _without_space(member), ""
    aim, lexemes = _leading_aim(lexemes) if wanted else ("", lexemes)
    unit_span = None
    if lexemes and stands_for_unit(lexemes[-1]):
        lexemes, unit, unit_span = lexemes[:-1], document.units[lexemes[-1].start], lexemes[-1].span
    fault: NotationError | None = None
    if aim and aim != wanted:
        fault = Misfit(SelectionFault.OPPOSITE_AIM, wanted=wanted, found=aim)
    elif stray := next(filter(stands_for_unit, lexemes if document.units else ()), None):
        fault = Unreadable(SelectionFault.UNIT_INSIDE, stray.span)
    is_name = is_bare_name(member)
    is_call = member[0].text in FUNCTIONS and member[1:] and group_end(member, 1) == len(member) - 1
    return Side(
        lexemes,
        unit or document.common_unit,
        is_name,
        is_first and (is_name or bool(is_call and member[1].text == "⟨")),
        fault,
        doubt,
        setting,
        is_about or document.text[: member[0].start].rstrip(" $").endswith("~"),
        unit_span,
    )


def _unknown_word_before(statement: Statement) -> Unreadable | None:
    """With no `$` to say where the formula starts, a misspelt first name would pass for prose."""
    word = statement.previous_word
    if statement.lexemes[0].maths or not (word.isascii() and word.isalpha()):
        return None
    return None if word in words.common or word in words.verb else Unreadable(SelectionFault.WORD_OR_SYMBOL, word=word)


def _leading_aim(lexemes: Sequence[Lexeme]) -> tuple[str, Sequence[Lexeme]]:
    """Part `min` from `\\arg\\min_w f`. Return the empty string, and the whole formula, if none leads it."""
    start = int(lexemes[0].text == "arg")
    aim = lexemes[start].text.removeprefix("arg")[:3] if start < len(lexemes) else ""
    if aim not in ("min", "max") or start + 1 >= len(lexemes):
        return "", lexemes
    start += 1
    if lexemes[start].text == "_" and start + 1 < len(lexemes):
        start = group_end(lexemes, start + 1) + 1
    return aim, lexemes[start:]


def _name_in_function(label: Sequence[Lexeme], names: Sequence[Spelling]) -> str | None:
    """Return the name of what is asked for if the label is a function of it, such as `1 - K` or `\\log K`."""
    written = "".join(LETTERS.get(lexeme.text, lexeme.text) for lexeme in label if lexeme.text not in "{}")
    written = written if "^(" in written else written.replace("(", "").replace(")", "")
    for name in map("".join, names):
        before, found, after = written.partition(name)
        if found and (before or after) and _FUNCTION_OF_NAME.fullmatch(f"{before}□{after}"):
            return name
    return None


def _without_space(lexemes: Sequence[Lexeme]) -> Sequence[Lexeme]:
    """Drop a closing `∈ R^d` or `∈ [0, 1]`."""
    pieces = split(lexemes, "∈")[0]
    if len(pieces) != 2 or not all(pieces):
        return lexemes
    value, space = pieces
    is_interval = space[0].text in "[(" and group_end(space, 0) == len(space) - 1
    return value if is_interval or (is_bare_name(space) and space[0].text == "R") else lexemes
