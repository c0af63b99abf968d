"""The stage's entrances: one for each thing that a part may ask for. Each cuts a text into statements, once.

They differ in what they rewrite first. `9,000` is one number only where a number is asked for, for example.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import PastLimit
from grader.expr.symbols import SCALAR, Table
from grader.extraction import numerals, piecewise, systems, tuples, units
from grader.extraction.counts import with_count_in_digits
from grader.extraction.cutting import cut
from grader.extraction.definitions import take_definitions
from grader.extraction.faults import ExtractionFault
from grader.extraction.foreign import with_foreign_words_as_prose
from grader.extraction.form import Form
from grader.extraction.instances import has_only_sizes, without_instances
from grader.extraction.magnitudes import with_magnitudes_read
from grader.extraction.shorthands import is_shorthand, with_shorthands_renamed
from grader.extraction.statements import Definitions, Document, Statement
from grader.extraction.updates import without_step_numbers
from grader.extraction.variables import with_variables_marked
from grader.language.lexicon import words
from grader.lexing.answers import Lexed
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import SIMILAR, Lexeme, group_end, joined_text, mark, split, text_at, top_level
from grader.lexing.vocabulary import MEMBERSHIPS, RELATIONS
from grader.limits import Limits

_THOUSANDS = re.compile(r"\d\{?,\}?\d{3}")
_CHARACTERS_A_STATEMENT = 50
"""Statements are weighed against one another, so their number is limited too, in step with the length of an answer."""


def extract(lexed: Lexed, table: Table) -> Document:
    """Rewrite nothing, as for a derivation."""
    return _document(lexed, _with_hedges_opened(lexed.lexemes), table)


def extract_for_value(lexed: Lexed, table: Table, form: Form) -> Document:
    lexemes, found = numerals.with_exponents_joined(_with_hedges_opened(lexed.lexemes)), units.Units()
    lexemes = systems.with_results_ungrouped(_with_definitions_opened(lexemes))
    if form.numeric and form.shape == SCALAR:
        lexemes = numerals.with_tildes_as_about(numerals.without_currencies(lexemes))
        lexemes = numerals.with_recurring_decimals_read(lexemes)
        lexemes = numerals.with_percent_signs(numerals.with_commas_read(lexemes, lexed.text))
        lexemes = numerals.with_times_as_word(lexemes, table, form.asked.text)
        lexemes = with_magnitudes_read(with_count_in_digits(lexemes, form.asked), table, form.unit, form.asked)
    is_count = not form.numeric and form.shape == SCALAR and has_only_sizes(table)
    if is_count and _THOUSANDS.search(lexed.text):
        lexemes = numerals.with_commas_read(lexemes, lexed.text)
    if not form.numeric:
        lexemes = with_variables_marked(lexemes)
    elif not form.has_unit:
        lexemes = units.without_rates(lexemes, table, form.asked)
    if form.admits_proportion:
        lexemes = _with_proportions_as_equations(lexemes)
    if form.is_threshold:
        lexemes = numerals.without_lower_bound(lexemes)
    elif form.is_least:
        lexemes = numerals.without_at_least(lexemes)
    if form.unit == "%":
        lexemes = numerals.without_last_percent_signs(lexemes)
    if form.has_unit:
        lexemes = lexemes if form.per else units.without_asked_scope(lexemes, form.asked)
        lexemes, found = units.with_units(lexemes, table, any_word=form.numeric)
    if form.is_count or form.asks_for_shape:
        lexemes = _without_bullet(lexemes, lexed.text)
    if form.asks_for_shape:
        lexemes = tuples.with_dimensions_listed(lexemes, table)
    if not lexed.boxes or any(
        each.text in words.case_word and each.start in range(*lexed.boxes[-1]) for each in lexemes
    ):
        lexemes = piecewise.with_cases_environment(lexemes)
    lexemes = piecewise.with_intervals_as_inequalities(lexemes)
    has_delimiters = any(lexeme.kind == "span" for lexeme in lexemes)
    document = _document(lexed, tuples.with_entries_labelled(_with_assignment(lexemes), form.labels), table)
    statements = [without_step_numbers(each, table) for each in document.statements]
    document = replace(document, statements=without_instances(statements, table) if is_count else statements)
    return replace(document, has_delimiters=has_delimiters, units=found.by_start, common_unit=found.common)


def extract_for_relations(lexed: Lexed, table: Table) -> Document:
    lexemes = systems.ungrouped(_with_hedges_opened(lexed.lexemes))
    # Where every letter is a symbol, `x = 1` is one of the system's equations unless words make it a definition.
    return _document(lexed, lexemes, table, only_announced=table.open)


def has_relation(lexed: Lexed) -> bool:
    """Whether a text has a sign such as `=` or `∈` that is not inside a formula."""
    lexemes = systems.ungrouped(_with_hedges_opened(lexed.lexemes))
    members, signs = split([lexeme for lexeme in lexemes if lexeme.kind != "span"], MEMBERSHIPS)
    return bool(split(lexemes, RELATIONS)[1] or (signs and is_bare_name(members[0])))


def _document(lexed: Lexed, lexemes: Sequence[Lexeme], table: Table, *, only_announced: bool = False) -> Document:
    lexemes = with_foreign_words_as_prose(lexemes, lexed.text)
    statements, definitions = _statements(lexemes, table, only_announced=only_announced)
    most = max(table.limits.answer_characters, Limits.answer_characters) // _CHARACTERS_A_STATEMENT
    if len(statements) > most:
        raise PastLimit(ExtractionFault.TOO_MANY_STATEMENTS, limit=f"{most:,}")
    has_delimiters = any(lexeme.kind == "span" for lexeme in lexemes)
    return Document(lexed.text, _with_conditions(statements), definitions, lexed.boxes, has_delimiters)


def _statements(
    lexemes: Sequence[Lexeme], table: Table, *, only_announced: bool
) -> tuple[list[Statement], Definitions]:
    if renamed := with_shorthands_renamed(lexemes, table):
        statements, definitions = take_definitions(cut(renamed, table), table, only_announced=only_announced)
        if any(is_shorthand(each.spellings[0][0], table) for each in definitions.new):
            return statements, definitions
    return take_definitions(cut(lexemes, table), table, only_announced=only_announced)


def _with_conditions(statements: Sequence[Statement]) -> list[Statement]:
    linked = list(statements)
    for index in range(len(linked) - 1, 0, -1):
        following = linked[index]
        if len(following.before) == 1 and following.previous_word in words.conditional and following.has_relation:
            linked[index - 1] = replace(linked[index - 1], condition=following)
    return linked


def _with_hedges_opened(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Drop the brackets of `40 (or 60)`, which offers a second value and must not pass for a remark."""
    out = list(lexemes)
    for index, lexeme in reversed(list(top_level(lexemes))):
        if lexeme.text == "(" and index + 1 < len(out) and words.in_english(out[index + 1].text) in words.hedge:
            end = group_end(out, index)
            out[index : end + 1] = out[index + 1 : end]
    return out


def _with_definitions_opened(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Drop the brackets of "(where $u = x + 1$)", which would be passed over as a remark."""
    out = list(lexemes)
    for index, lexeme in reversed(list(top_level(lexemes[:-1]))):
        if (
            lexeme.text == "("
            and lexeme.spaced
            and not lexeme.maths
            and _is_legend(out[index + 1 : (end := group_end(out, index))])
        ):
            where = replace(lexeme, kind="prose", text=words.explains.plainest)
            out[index : end + 1] = [where, *out[index + 1 : end]]
        elif lexeme.text == "(" and not lexeme.maths and lexemes[index + 1].text in words.defines:
            end = group_end(out, index)
            members, signs = split([each for each in out[index + 2 : end] if each.kind != "span"], "=")
            if signs and is_bare_name(members[0]) and out[index + 2].kind == "span":
                out[index : end + 1] = out[index + 1 : end]
    return out


def _is_legend(inside: Sequence[Lexeme]) -> bool:
    """As `(B = batch_size, L = n_layers)` is."""
    items = [[each for each in item if each.kind != "span"] for item in split(inside, ",")[0]]
    return all(
        text_at(item, 1) == "="
        and item[0].text.isalpha()
        and len(item) > 2
        and is_bare_name(item[2:])
        and "_" in joined_text(item)
        for item in items
    )


def _without_bullet(lexemes: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """No count or size is negative, so a dash and a space before one mark an item of a list."""
    first = next((at for at, each in enumerate(lexemes) if each.kind != "break"), 0)
    is_bullet = text_at(lexemes, first) == "-" and not lexemes[first].maths and text[lexemes[first].end :][:1] == " "
    is_sum = any(each.text == "+" for each in lexemes)
    return [*lexemes[:first], *lexemes[first + (is_bullet and not is_sum) :]]


def _with_proportions_as_equations(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    return [replace(each, text="=") if each.text == "∝" and each.word != SIMILAR else each for each in lexemes]


def _with_assignment(lexemes: Sequence[Lexeme]) -> Sequence[Lexeme]:
    """Where a value is asked for, `a<-b` is R's assignment, and no inequality."""
    for index, lexeme in top_level(lexemes[:-1]):
        if lexeme.text == "<" and lexemes[index + 1].text == "-" and not lexemes[index + 1].spaced:
            name = [each for each in lexemes[:index] if each.kind not in ("span", "break")]
            return [*lexemes[:index], mark("=", lexeme), *lexemes[index + 2 :]] if is_bare_name(name) else lexemes
    return lexemes
