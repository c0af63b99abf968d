"""What else a value may mean, by another convention. If one of these is right, a person decides."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations

from grader.expr import operations as ops
from grader.expr.operators.arrays import ARRAY, ENTRY, NORM, TUPLE
from grader.expr.operators.basic import NEGATIVE, QUOTIENT
from grader.expr.operators.functions import LOG, LOGARITHM, PI
from grader.expr.symbols import SCALAR
from grader.expr.tree import Node, is_number, is_op, number, walk
from grader.extraction.form import Form
from grader.extraction.statements import Document
from grader.extraction.wording import words_of
from grader.language.lexicon import words
from grader.selection.candidates import is_a_count

_MANY_PERCENT = re.compile(r"(?<![\d.])[1-9]\d?(?:\.\d{1,9})? ?\\?%")
_MOST_PERMUTED = 4
"""Entries. Of more, only the reverse is tried."""
_LARGEST_ENTRY = 5


def by_other_conventions(node: Node, document: Document, form: Form) -> Iterator[Node]:
    if "log" in document.text and any(is_op(each, LOG) and each.shape == SCALAR for each in walk(node)):
        # An entropy's logarithm is often to base 2 without saying so.
        yield from (_to_base(node, base) for base in (2, 10))
    if form.numeric and form.entry_count != 1 and words.direction.among(form.asked.words):
        # The key is one of its multiples.
        lengths = [number(1), NORM(node), *_entries_over_small_numbers(node)]
        yield from (ops.divide(node, each) for length in lengths for each in (length, NEGATIVE(length)))
    if form.numeric and is_op(node, ARRAY, TUPLE) and len(node.args) > 2 and form.asks_for_shape:
        # Channels stand first or last.
        yield from (replace(node, args=(*node.args[cut:], *node.args[:cut])) for cut in (1, -1))
    if not form.numeric or form.shape != SCALAR:
        return
    is_percentage = words.percentage.among(form.asked.words)
    if document.has_words or is_percentage:
        # "The accuracy is 87."
        yield ops.divide(node, number(100))
    if is_percentage or _MANY_PERCENT.search(document.text):
        # The key may be a number of percent.
        yield ops.multiply(node, number(100))
    for power, names in ((3, words.thousand), (6, words.million), (9, words.billion)):
        if any(f"in {name}s" in form.asked.text.lower() for name in names):
            # "Answer in millions."
            yield ops.divide(node, number(10**power))
    if words.angle.among(form.asked.words):
        radian = ops.divide(number(180), PI())
        yield from (ops.multiply(node, radian), ops.divide(node, radian))
    yield from _as_count_or_share(node, document, form)
    if document.has_words and words.factor.among(words_of(document.text)):
        # To shrink by a factor of 4 is to be multiplied by 1/4.
        yield ops.divide(number(1), node)


def _entries_over_small_numbers(node: Node) -> Iterator[Node]:
    """Divided by one of these, a vector has a small whole number among its entries."""
    cells = [ENTRY(node, number(1))] if not is_op(node, ARRAY, TUPLE) else node.args[:_MOST_PERMUTED]
    return (ops.divide(cell, number(each)) for cell in cells for each in range(1, _LARGEST_ENTRY + 1))


def _as_count_or_share(node: Node, document: Document, form: Form) -> Iterator[Node]:
    """Of 10 points that the question speaks of, "2 errors" may be the share 0.2, and `2/10` the count 2."""
    totals = [int(each) for each in sorted(form.asked.numerals) if each.isdigit()]
    is_share = is_op(node, QUOTIENT) and any(is_number(node.args[1], each) for each in totals)
    if is_share and words.how_many_of.find(form.asked.text.lower()):
        yield node.args[0]
    is_counted = any(is_a_count(each) and not each.has_relation for each in document.statements[-1:])
    if is_counted and not words.how.among(form.asked.words):
        yield from (ops.divide(node, number(each)) for each in totals)


def in_other_orders(node: Node) -> Iterator[Node]:
    if not is_op(node, ARRAY, TUPLE):
        return
    if len(node.args) > _MOST_PERMUTED:
        yield replace(node, args=node.args[::-1])
    else:
        yield from (replace(node, args=order) for order in islice(permutations(node.args), 1, None))


def _to_base(node: Node, base: int) -> Node:
    args = tuple(_to_base(each, base) for each in node.args)
    if is_op(node, LOG) and node.shape == SCALAR:
        return LOGARITHM(args[0], number(base))
    return replace(node, args=args) if args else node
