"""Math-Verify's side of `checker.py`, run in its own environment.

It reads pairs of key and answer as JSON, and writes whether each was accepted and its seconds of CPU.
"""

import json
import logging
import re
import sys
import time

from math_verify import parse, verify


def parsed(text: str) -> list[object]:
    """Math-Verify finds LaTeX only between delimiters, so an answer that has none is given them."""
    return parse(text if re.search(r"\$|(?<!\\)\\[(\[]", text) else f"${text}$")


def main() -> None:
    logging.disable(logging.WARNING)
    pairs = json.load(sys.stdin)
    keys = {key: parsed(key) for key in dict.fromkeys(key for key, _ in pairs)}
    for key, gold in keys.items():
        verify(gold, parsed(f"2 ({key})"))
    outcomes = []
    for key, answer in pairs:
        start = time.process_time()
        is_accepted = verify(keys[key], parsed(answer))
        outcomes.append((is_accepted, time.process_time() - start))
    json.dump(outcomes, sys.stdout)


if __name__ == "__main__":
    main()
