"""Is a near miss of a key ever accepted?

Each formula, relation and number key of the course is given one slip in every place that admits it, then
seeded pairs of slips. An evaluator that shares no code with the checker's picks those that are wrong for
their part. They are printed, as LaTeX and as plain text in turn, and graded. It also works out
the part marks that each may earn, as a named mistake or by its entries. Each that is not marked `wrong` or given those
marks is listed as a line of JSON, and the exit status is 1 if any is `correct`, `too many points` or `error`.
"""

import argparse
import itertools
import json
import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grader.expr import operations as ops
from grader.expr.latex import latex
from grader.expr.operators.arrays import TUPLE
from grader.expr.operators.basic import MATRIX_POWER, PRODUCT, QUOTIENT
from grader.expr.symbols import SCALAR
from grader.expr.tree import Binder, Name, Node, Op, count_uses, is_op, number, walk
from tests.properties.edits import edited, is_abbreviation
from tests.properties.keys import CourseKey, course_keys, problem_set_keys
from tests.properties.oracle import differ
from tests.properties.plain import plain
from tests.properties.slips import SLIPS

PAIR = "two slips"
OVERPAID = "too many points"
_IN_LATEX = re.compile("derivative|mask|distribution|column_of_ones|broadcast|identity")


@dataclass(frozen=True)
class Mutant:
    key: CourseKey
    slip: str
    node: Node
    answer: str

    def is_wrong(self) -> bool:
        table = self.key.part.table
        # Such a problem admits `q k^T` for an inner product, so the text does not mean what the tree does.
        if table.loose_dot and _has_outer_product(self.node):
            return False
        # A matrix's root is outside the notation.
        exponents = [each.args[1] for each in walk(self.node) if is_op(each, MATRIX_POWER)]
        if any(count_uses(exponent, QUOTIENT) for exponent in exponents):
            return False
        return self.deserved() < 1

    def deserved(self) -> float:
        """The share of the points that it may earn, since it is not shown to differ from what earns them."""
        key = self.key

        def is_like(theirs: Node, ours: Node) -> bool:
            return not differ(theirs, ours, key.part.table, key.mode)

        shares = [share for node, share in [(key.node, 1), *key.others] if is_like(node, self.node)]
        if "entry_points" in key.mode and self.node.shape == key.node.shape:
            assert key.mode["entry_points"] == "equal"
            shares.append(fmean(map(is_like, _entries(key.node), _entries(self.node))))
        return max(shares, default=0)

    def verdict(self) -> str:
        try:
            result = self.key.judged(self.answer)
        except Exception:  # noqa: BLE001  One exception must not end a long run.
            traceback.print_exc(limit=-2)
            return "error"
        is_overpaid = result.verdict == "partial" and result.share > self.deserved() + 1e-9
        return OVERPAID if is_overpaid else result.verdict


def _entries(node: Node) -> Sequence[Node]:
    return node.args if is_op(node, TUPLE) else [ops.entry(node, [number(at + 1)]) for at in range(node.shape[0])]


def _has_plain_text(node: Node) -> bool:
    return not any(
        is_abbreviation(each)
        or (isinstance(each, (Op, Binder)) and (each.op.is_estimate or _IN_LATEX.match(each.op.name)))
        for each in walk(node)
    )


def _has_outer_product(node: Node) -> bool:
    return any(
        left.shape != SCALAR and left.shape[1] == 1 and right.shape == left.shape[::-1]
        for each in walk(node)
        if is_op(each, PRODUCT)
        for left, right in itertools.pairwise(each.args)
    )


def _with_numbers(key: CourseKey) -> CourseKey:
    """A number's answer has the parameters' values, where its key has their names."""

    def filled(node: Node) -> Node:
        if isinstance(node, Name) and node.symbol in key.part.parameters and node.symbol.body:
            return filled(node.symbol.body)
        return replace(node, args=tuple(map(filled, node.args)))

    return replace(key, node=filled(key.node)) if key.part.kind == "number" else key


def _slipped(key: CourseKey, node: Node, slip: str) -> list[Node]:
    table = key.part.table
    if key.part.kind == "number":
        usable = (each for each in table.symbols if each.role != "free" and each not in key.part.parameters)
        table = replace(table, symbols=tuple(usable))
    return edited(node, table, SLIPS[slip])


def _distinct(found: Iterable[tuple[CourseKey, str, Node]]) -> Iterator[Mutant]:
    printers = itertools.cycle((latex, plain))
    seen = set()
    for key, slip, node in found:
        if (mark := (key.part.id, latex(node))) not in seen and node != key.node:
            seen.add(mark)
            yield Mutant(key, slip, node, (next(printers) if _has_plain_text(node) else latex)(node))


def _singles(keys: Iterable[CourseKey]) -> Iterator[tuple[CourseKey, str, Node]]:
    return ((key, slip, node) for key in keys for slip in SLIPS for node in _slipped(key, key.node, slip))


def _pairs(keys: list[CourseKey], random: Random) -> Iterator[tuple[CourseKey, str, Node]]:
    while True:
        key = random.choice(keys)
        node = key.node
        for _ in range(2):
            while not (found := _slipped(key, node, random.choice(list(SLIPS)))):
                continue
            node = random.choice(found)
        yield key, PAIR, node


def mutants(key: CourseKey) -> list[Mutant]:
    """Every single slip of a key, once."""
    return list(_distinct(_singles([_with_numbers(key)])))


def _table(heading: str, counts: Counter[tuple[str, str]]) -> str:
    verdicts = list(dict.fromkeys(["correct", "wrong", *(each for _, each in counts)]))
    rows = {name: [counts[name, verdict] for verdict in verdicts] for name, _ in counts}
    rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    lines = [f"| {heading} | mutants | {' | '.join(verdicts)} |", "|---|" + "--:|" * (len(verdicts) + 1)]
    lines += [f"| {name} | {' | '.join(f'{n:,}' for n in [sum(row), *row])} |" for name, row in rows.items()]
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=2000, help="how many mutants have two slips")
    parser.add_argument("--seed", type=int, default=0, help="it chooses the pairs")
    parser.add_argument("--only", default=[""], nargs="+", help="the starts of part ids")
    options = parser.parse_args()
    every = course_keys() | problem_set_keys()
    keys = [_with_numbers(key) for name, key in every.items() if name.startswith(tuple(options.only))]
    if not keys:
        parser.error(f"no formula, relation or number part starts with {' or '.join(options.only)}")

    by_slip: Counter[tuple[str, str]] = Counter()
    by_kind: Counter[tuple[str, str]] = Counter()
    harmless = pairs = 0
    # Bounded, since a few small keys may not have as many distinct pairs as were asked for.
    drawn = itertools.islice(_pairs(keys, Random(options.seed)), 10 * options.pairs)
    for mutant in _distinct(itertools.chain(_singles(keys), drawn)):
        if mutant.slip == PAIR and pairs == options.pairs:
            break
        if not mutant.is_wrong():
            harmless += 1
            continue
        pairs += mutant.slip == PAIR
        verdict, part = mutant.verdict(), mutant.key.part
        by_slip[mutant.slip, verdict] += 1
        by_kind[part.kind, verdict] += 1
        if verdict not in ("wrong", "partial"):
            case = {"part": part.id, "answer": mutant.answer, "verdict": verdict, "slip": mutant.slip}
            print(json.dumps(case, ensure_ascii=False), flush=True)

    accepted = sum(count for (_, verdict), count in by_kind.items() if verdict == "correct")
    print(_table("slip", by_slip), _table("kind of part", by_kind), sep="\n\n")
    print(f"\n{accepted} of {by_kind.total():,} distinct wrong mutants of {len(keys)} keys were accepted.")
    print(f"{harmless:,} more were left out, as not shown to be wrong for their part.")
    return int(any(verdict in ("correct", OVERPAID, "error") for _, verdict in by_kind))


if __name__ == "__main__":
    sys.exit(main())
