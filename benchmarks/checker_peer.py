"""Math-Verify's side of `checker.py`, run in its own environment.

It reads a line of JSON with all keys. For each further line, a key and an answer, it writes whether the answer was
accepted and its seconds of CPU.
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
    keys = {key: parsed(key) for key in json.loads(input())}
    for key, gold in keys.items():
        verify(gold, parsed(f"2 ({key})"))
    print("ready", flush=True)
    for key, answer in map(json.loads, sys.stdin):
        start = time.process_time()
        is_accepted = verify(keys[key], parsed(answer))
        print(json.dumps([is_accepted, time.process_time() - start]), flush=True)


if __name__ == "__main__":
    main()
