"""Whether a right page keeps its verdict when it is laid out anew, and loses it when it goes on to claim otherwise.

    python benchmarks/altered_pages.py FOLDER... [--show]

The folders are those of writeups.py. Each number or formula that is rightly credited there is altered in each way.
The exit status is 1 if any altered page is misjudged.
"""

import argparse
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from writeups import ACCEPTED, REJECTED, checks, graded, outcome, reported

from grader.course.loading import load_assignment

_MARGIN = 40


def _wrapped(page: str) -> str:
    """Tables, comments and definitions end with their line, so those stay whole."""
    lines = (
        [line]
        if any(sign in line for sign in ("|", "#", "%", "command", "\\def"))
        else textwrap.wrap(line, _MARGIN, break_long_words=False, break_on_hyphens=False) or [""]
        for line in page.split("\n")
    )
    return "\n".join(piece for line in lines for piece in line) if "\\begin" in page else page


STILL_RIGHT: dict[str, Callable[[str], str]] = {
    "LaTeX wrapped at a margin": _wrapped,
    "Windows line ends": lambda page: page.replace("\n", "\r\n"),
    "a heading with points": lambda page: f"Problem 7 (10 points)\n\n{page}",
    "a closing remark with a number": lambda page: f"{page}\n\nThis problem took me 3 hours.",
}
# In each ending, OTHER stands for a wrong value.
NO_LONGER_RIGHT = {
    "another final answer": "Therefore, the final answer is $OTHER$.",
    "another value in a box": "$$\\boxed{OTHER}$$",
    "an alternative": "Or it could be $OTHER$.",
    "a second thought": "Actually, it is $OTHER$.",
    "a withdrawal": "But this is wrong.",
}


def altered(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The name of each alteration, its outcome, and the altered page."""
    for case, result in graded(folder):
        path, part = folder / "course" / "assignments" / case["assignment"], case["part"]
        if result.verdict != "correct" or case["expect"] != "correct" or not (other := _wrong_value(path, part)):
            continue
        pages = [(name, "correct", alter(case["answer"])) for name, alter in STILL_RIGHT.items()]
        for name, ending in NO_LONGER_RIGHT.items():
            pages.append((name, "wrong", f"{case['answer']}\n\n{ending.replace('OTHER', other)}"))
        for name, expected, page in pages:
            if page != case["answer"]:
                yield name, outcome(expected, checks(path).result(part, {part: page}).verdict), page


@cache
def _wrong_value(assignment: Path, part_id: str) -> str:
    """Three times the key, if that is wrong. Else the empty string."""
    part = next(each for each in load_assignment(assignment).parts if each.id == part_id)
    other = f"3 ({part.secret.values.get('key')})"
    is_value = part.kind in ("number", "formula")
    return other if is_value and checks(assignment).result(part_id, {part_id: other}).verdict == "wrong" else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each page that is misjudged")
    options = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, found, page in (each for folder in options.folders for each in altered(folder)):
        counts[name][found] += 1
        if options.show and found in (ACCEPTED, REJECTED):
            print(f"## {name}: {found}\n{page}\n")
    return reported("alteration | pages", list(counts.items()))


if __name__ == "__main__":
    sys.exit(main())
