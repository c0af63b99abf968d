"""Which entry of a tuple is which, where they are labelled and may stand in any order."""

import re
from collections.abc import Sequence

from grader.expr.errors import Span, Unreadable
from grader.expr.symbols import Table
from grader.extraction.asked import is_topic, topics_of
from grader.extraction.form import Form, Labels, entry_labelled
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Document, Statement
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import split, top_level
from grader.selection.assertions import clause_before
from grader.selection.captions import as_asked, captioned_orders
from grader.selection.faults import SelectionFault
from grader.selection.labels import Fit, label_of, names_exactly

_SENTENCE_END = re.compile(r"[.;\n]")
_WORD = re.compile(r"[^\W\d_]+")
_SUBSCRIPT = re.compile(r"_\{?[a-z]\b")
_DERIVATIVE = re.compile(r"(?:\\frac)?[∂d]\w*/?[∂d](\w+)")
_NUMBERED_WORD = re.compile(r"[a-z]{2,30}[-_ ]?\d{1,3}\b")
_LETTER = re.compile(r"(?<=[a-z]{2} )\$?([A-Z])\$?(?= [a-z]|:)")
_NUMBERED = re.compile(r"(.*?)(\d{1,100})\W*")


def order_of(entries: Sequence[Statement], form: Form, text: str) -> list[int]:
    """Return the entries' indices in the order asked for: by their labels, captions or numbers, or as written."""
    labels = form.labels
    if any(is_unsolved(each, labels) for each in entries):
        raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)
    if form.entry_count == 1 and words.column.among(_WORD.findall(text[: entries[0].span.start].lower())[-1:]):
        raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)
    if len(orders := captioned_orders(entries, text, form)) == 1:
        return as_asked(orders)
    written = list(map(_entry_label, entries))
    positions = _labelled_positions(entries, written, labels, text)
    if set(positions) == set(range(len(entries))):
        return [positions.index(index) for index in range(len(entries))]
    if orders:
        raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)
    if not all(written) or len(set(written)) < len(written):
        if labels and all(name or _has_own_words(each) for name, each in zip(written, entries, strict=True)):
            raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)
        return list(range(len(entries)))
    numbered = [match for label in written if (match := _NUMBERED.fullmatch(label))]
    if len(numbered) == len(written) and len({match[1] for match in numbered}) == 1:
        return sorted(range(len(entries)), key=lambda index: int(numbered[index][2]))
    if sorted(written) == list("xyz"[: len(written)]):
        return sorted(range(len(entries)), key=written.__getitem__)
    raise Unreadable(SelectionFault.ENTRIES_UNCLEAR)


def is_unsolved(statement: Statement, labels: Labels) -> bool:
    """Whether it is an equation that is still to be solved for an entry, as `2a + b = 0` is."""
    if not (labels and statement.has_relation) or is_bare_name(left := statement.chain.members[0]):
        return False
    quantity, letters = quantity_of(left), [each.text for _, each in top_level(left) if len(each.text) == 1]
    is_named = quantity.name or quantity.by or quantity.argument or ":" in letters
    return not is_named and entry_labelled([each.lower() for each in letters], labels) is not None


def shared_entries(statement: Statement, document: Document, form: Form) -> list[int] | Unreadable | None:
    """One value for every entry, as in `a = b = 2` and "both have rank 2". None if it is not given so."""
    count = form.entry_count
    if not isinstance(count, int) or count == 1:
        return None
    names = [quantity_of(each) for each in statement.chain.members[:-1]]
    said = [[each.argument.lower(), each.text.lower()] for each in names]
    if {entry_labelled(each, form.labels) for each in said} >= set(range(count)) or _names_all(statement, form):
        return [0] * count
    clause = clause_before(document.sentence(statement))
    if not words.every_entry.among(clause) and not (len(names) >= count and all(each.name for each in names[:count])):
        return None
    rest = [word for word in clause if word not in words.leads_shared_value]
    is_plain = all(is_topic(word) for word in rest) and topics_of(rest) <= form.asked.topics
    return [0] * count if is_plain and not statement.has_relation else Unreadable(SelectionFault.ENTRIES_UNCLEAR)


def shared_statement(statements: Sequence[Statement], table: Table, form: Form) -> Statement | None:
    """The last statement about any quantity of "Give a and b", if it is `a = b = 2`."""
    listed = form.asked.listed if form.shape == (len(form.asked.listed), 1) else ()
    about = (
        each
        for each in reversed(statements)
        if each.has_sign("=") and any(label_of(each, asked, table).fit > Fit.UNKNOWN for asked in listed)
    )
    last = next(about, None)
    return last if last and _names_all(last, form) and not any(each.is_alternative for each in statements) else None


def _names_all(statement: Statement, form: Form) -> bool:
    names, listed = statement.chain.members[:-1], form.asked.listed
    is_equation = all(sign.text == "=" for sign in statement.chain.signs) and len(listed) == form.entry_count
    return is_equation and all(any(names_exactly(each, asked) for each in names if each) for asked in listed)


def numbered_entries(statements: Sequence[Statement], form: Form) -> list[Statement]:
    """The last statement about each of `G_0` to `G_5`, where those are asked for as one tuple. Else nothing."""
    count = form.entry_count
    asked = [each.text.partition("_")[0] for each in form.asked.quantities if not each.by]
    last = {
        each.label: each
        for each in statements
        if each.label and each.label[0] in asked and each.label[-1].isdigit() and len(each.label) > 1
    }
    is_vector = any(each.label in [(name,) for name in asked] and not each.is_aside for each in statements)
    are_numbers = not any(each.text in ",&\\\\" for entry in last.values() for each in entry.chain.members[-1])
    is_whole = (
        len(last) == count != 1
        and are_numbers
        and not is_vector
        and not any(each.is_alternative for each in statements)
    )
    return sorted(last.values(), key=lambda each: each.span) if is_whole else []


def listed_entries(statements: Sequence[Statement], table: Table, form: Form) -> list[Statement]:
    """The last statement about each quantity of "Give P(y = 0) and P(y = 1)", in that order. Else nothing."""
    if form.shape != (len(form.asked.listed), 1) or any(each.is_alternative for each in statements):
        return []
    if form.labels and [entry_labelled([each.names[0].lower()], form.labels) for each in form.asked.listed] != list(
        range(len(form.labels))
    ):
        return []
    found = []
    for asked in form.asked.listed:
        labels = {each: label_of(each, asked, table) for each in statements if not each.is_supposed}
        fits = {each: label.fit for each, label in labels.items() if label.fit > Fit.UNKNOWN and not label.indices}
        found += [each for each, fit in fits.items() if fit == max(fits.values())][-1:]
    return found if len(set(found)) == len(form.asked.listed) else []


def is_reordered(text: str, value: Span, labels: Labels) -> bool:
    """Whether the sentence around a whole tuple names its entries in another order than the part does."""
    if not labels:
        return False
    before = words.starts_clause.split(_SENTENCE_END.split(text[: value.start])[-1])[-1]
    after = words.ends_clause.split(_SENTENCE_END.split(text[value.end :], maxsplit=1)[0])[0]
    for clause in (before, after):
        spoken = _WORD.findall(_SUBSCRIPT.sub("", clause.lower()))
        said = [at for word in spoken if (at := entry_labelled([word], labels)) is not None]
        if len(said) == len(set(said)) == len(labels) and said != sorted(said):
            return True
    return False


def _labelled_positions(
    entries: Sequence[Statement], written: Sequence[str], labels: Labels, text: str
) -> list[int | None]:
    """Return where each entry belongs, by its own label or by the nearest words. One may be found by elimination."""
    ends = [0, *(each.span.end for each in entries)]
    positions = []
    for start, entry, name in zip(ends, entries, written, strict=False):
        label, lead = name.lower().rstrip("'"), text[start : entry.lexemes[0].start]
        # Chinese is not cut into words, so its labels are looked for in the text itself.
        chinese = [each for names in labels for each in names if not each.isascii() and each in lead]
        beside = [(*entry.before[::-1], *sorted(chinese, key=lead.rfind, reverse=True)), entry.after[:3]]
        # As in "Set 1:" and "The rank of A is".
        spoken = [*reversed(_NUMBERED_WORD.findall(lead.lower())), *reversed(_LETTER.findall(lead))]
        nearer, further = beside if entries[0].before else beside[::-1]
        members = entry.chain.members
        own = [each.text.lower() for each in members[0] if each.kind == "word"] if members[1:] and not name else []
        # In `V(B) = 1` the argument tells the entries apart.
        own += [quantity_of(members[0]).argument.lower(), quantity_of(members[0]).statistic] * bool(members[1:])
        positions.append(
            entry_labelled([label, *label.split("_"), *own, *nearer, *map(_joined, spoken), *further], labels)
        )
    if len(free := set(range(len(entries))) - set(positions)) == positions.count(None) == 1 < len(labels):
        positions[positions.index(None)] = free.pop()
    return positions


def _joined(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def _has_own_words(entry: Statement) -> bool:
    return any(word not in words.lists and word not in (":", ".") for word in entry.before)


def _entry_label(entry: Statement) -> str:
    """Return an entry's name or, for `dL/dw = …`, what it is the derivative by."""
    members, signs = split(entry.lexemes, "=")
    written = "".join(lexeme.text for lexeme in members[0] if lexeme.text not in "{}()")
    derivative = _DERIVATIVE.fullmatch(written) if signs else None
    if derivative:
        return derivative[1]
    argument = quantity_of(members[0]).argument if signs and entry.label else ""
    return "".join(entry.label or ()) + f"({argument})" * (len(argument) == 1 and argument.isupper())
