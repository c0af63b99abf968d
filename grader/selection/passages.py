"""A tuple whose entries are worked out one by one, each under a heading that names it: "For tree A:"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.extraction.form import Labels
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Statement
from grader.language.lexicon import words
from grader.selection.page import Page

_HEADING = re.compile(r"^(?:[^\n=:]{1,60}:|[^\n=.,]{1,60}$)", re.MULTILINE)
_COMMAND = re.compile(r"\\(?:begin|end|label)\{[^{}]*\}|\\[A-Za-z]+")


def entries_by_passage(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """The last value of each passage, in the order of the entries. Empty unless each entry has just one passage."""
    labels, text = page.form.labels, page.document.text
    if len(labels) < 2 or page.form.is_dimensions or not page.form.numeric:
        return []
    named = [(found.end(), _entry_named(found[0], labels)) for found in _HEADING.finditer(text)]
    headings = [(start, entry) for start, entry in named if entry is not None]
    headings = [each for before, each in pairwise([(0, -1), *headings]) if before[1] != each[1]]
    if sorted(entry for _, entry in headings) != list(range(len(labels))):
        return []
    values = [each for each in pool if each.has_sign("=") and page.may_be_value(each) and not each.is_supposed]
    last = {
        entry: each
        for (start, entry), (end, _) in pairwise([*headings, (len(text), -1)])
        for each in values
        if start <= each.span.start < end
    }
    return [last[entry] for entry in sorted(last)] if len(last) == len(labels) else []


def entries_by_setting(page: Page, statements: Sequence[Statement]) -> list[Statement]:
    """The last value after each of "for $D_1$" and "for $D_2$", in the order in which the question has those."""
    form = page.form
    if not form.numeric or form.labels or form.is_dimensions or form.entry_count == 1:
        return []
    leads = (each for each in statements if each.previous_word in words.opens_entry or each.next_word == ":")
    captions = {each: text for each in leads if (text := quantity_of(each.lexemes).text) in form.asked.formulas}
    settings = [each for each in form.asked.formulas if each in captions.values()]
    if not len(settings) == len(captions) == form.entry_count:
        return []
    last, setting = {}, ""
    for each in statements:
        if each in captions:
            setting = captions[each]
        elif setting and page.is_put_forward(each) and not each.is_supposed:
            last[setting] = each
    is_offer = any(each.is_alternative for each in statements)
    return [last[each] for each in settings] if len(last) == len(settings) and not is_offer else []


def _entry_named(heading: str, labels: Labels) -> int | None:
    """A name of one letter counts as a capital only, since "a" is a word."""
    said = _COMMAND.sub(" ", heading).replace("$", "")
    found = [
        entry
        for entry, names in enumerate(labels)
        if any(re.search(rf"\b{re.escape(name.upper())}\b", said.upper() if name[1:] else said) for name in names)
    ]
    return found[0] if len(found) == 1 else None
