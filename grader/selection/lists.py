"""Values that stand in a list: the entries of a tuple, and "A and B are 1 and 2, respectively"."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from grader.expr.symbols import SCALAR
from grader.extraction.asked import topics_of
from grader.extraction.form import entry_labelled
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Statement
from grader.language.lexicon import words
from grader.lexing.lexemes import joined_text
from grader.selection.assertions import clause_before
from grader.selection.entries import shared_entries
from grader.selection.page import Page


def labelled_entries(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """On a page of work, the last statement about each entry of a tuple, if each has one."""
    labels, last = page.form.labels, dict[int | None, Statement]()
    for statement in pool if len(pool) >= len(labels) > 1 and not page.form.is_dimensions else ():
        if statement.has_relation and not statement.is_supposed:
            if shared_entries(statement, page.document, page.form) == [0] * len(labels):
                last = dict.fromkeys(range(len(labels)), statement)
                continue
            label = statement.chain.members[0]
            quantity = quantity_of(label)
            written = [*(each.text.lower() for each in label[:1]), quantity.statistic]
            written += [quantity.argument.lower()] * (quantity.statistic in page.form.asked.words)
            last[entry_labelled([*written, *clause_before(page.document.sentence(statement))[::-1]], labels)] = (
                statement
            )
    found = [last[entry] for entry in range(len(labels)) if entry in last]
    return sorted(set(found), key=lambda each: each.span) if len(found) == len(labels) else []


def listed_entries(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """The entries of a tuple as "the roots are 2 and 5" gives them, where nothing later is as relevant."""
    count = page.form.entry_count
    if not isinstance(count, int) or not 1 < count < len(pool):
        return []
    for at in reversed(range(len(pool) - count + 1)):
        run, later = pool[at : at + count], pool[at + count :]
        is_whole = not joins_list(run[0]) and not any(map(joins_list, later[:1]))
        if is_whole and all(map(joins_list, run[1:])) and _are_alike(run) and page.is_put_forward(run[0]):
            is_asked = topics_of(page.document.sentence(run[0]).before) & page.form.asked.focus
            is_last_line = not later and not (run[0].inline or run[0].has_relation)
            if (is_asked or is_last_line) and not any(
                page.relevance(each) > 1 and page.is_put_forward(each) for each in later
            ):
                return list(run)
    return []


def worked_entries(page: Page, pool: Sequence[Statement]) -> list[Statement]:
    """The page's last equations, if there is one for each entry of a tuple and only their left sides are alike."""
    equations = [each for each in pool if each.has_sign("=") and not each.is_supposed]
    latest = {joined_text(each.chain.members[0]): each for each in equations}
    last = max(latest, key=lambda left: latest[left].span, default="")
    # As `S(2)` and `S(4)` are, and `H_{out}` and `W_{out}`.
    for shared in (slice(1, None), slice(2)):
        alike = sorted(
            (latest[left] for left in latest if left[shared] == last[shared] != ""), key=lambda each: each.span
        )
        if 1 < len(alike) < len(pool) and len(alike) == page.form.entry_count:
            return alike
    return []


def respective_value(page: Page, pool: Sequence[Statement]) -> Statement | None:
    """The value for the question's own subject in a last sentence such as "A and B are 1 and 2, respectively"."""
    if page.form.shape != SCALAR or not words.respectively.among(pool[-1].after[:3]):
        return None
    start = max((at for at, each in enumerate(pool) if not joins_list(each)), default=0)
    lead = takewhile(lambda word: word not in words.links, page.document.sentence(pool[start]).before)
    pieces = [topics_of(list(group)) for is_joint, group in groupby(lead, words.lists.__contains__) if not is_joint]
    places = [at for at, piece in enumerate(pieces) if piece & page.form.asked.focus]
    return pool[start + places[0]] if len(places) == 1 and len(pieces) == len(pool) - start > 1 else None


def joins_list(statement: Statement) -> bool:
    return bool(statement.before) and words.lists.covers(statement.before)


def _are_alike(run: Sequence[Statement]) -> bool:
    """Whether they are bare values, or labelled as `x_1` and `x_2` are."""
    labels = [each.label or ("",) for each in run]
    is_numbered = len({label[:-1] for label in labels}) == 1 and all(label[-1].isdigit() for label in labels)
    return is_numbered or not any(each.has_relation or each.is_name for each in run)
