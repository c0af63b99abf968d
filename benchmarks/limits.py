"""How quickly, and in how much memory, answers past a limit are refused. Each is tried in a fresh process."""

import json
import subprocess
import sys

REFUSED = {
    "a tower": "9^9^9^9",
    "a tower of symbols": "(x^2+2)^(9^9^9)",
    "a factorial": "(10^9)!",
    "factorials of factorials": "((99!)!)!",
    "a binomial": r"\binom{10^9}{5 \cdot 10^8}",
    "an exponent": "1e999999999",
    "exponentials": "exp(exp(exp(exp(9))))",
    "brackets": "(" * 5000 + "x" + ")" * 5000,
    "roots": "√" * 5000 + "x",
    "powers": "x" + "^x" * 5000,
    "a sum": r"\sum_{k=1}^{10^{12}} k x",
    "nested sums": r"\sum_{k=1}^{99} \sum_{l=1}^{99} \sum_{m=1}^{99} x",
    "a product": r"\prod_{k=1}^{10^9} k",
    "length": "x + " * 100_000 + "x",
}
MOST_SECONDS, MOST_MB = 1, 200
ONE = """
import json, resource, sys, time, grader
grader.compare("x", "2x")
start = time.perf_counter()
verdict = grader.compare("x", sys.stdin.read()).verdict
print(json.dumps([verdict, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000]))
"""


def main() -> None:
    met = True
    print("| answer | verdict | seconds | peak MB |\n|---|---|--:|--:|")
    for name, answer in REFUSED.items():
        verdict, seconds, size = json.loads(subprocess.check_output([sys.executable, "-c", ONE], input=answer.encode()))
        print(f"| {name} | {verdict} | {seconds:.3f} | {size:.0f} |")
        met &= verdict == "unreadable" and seconds < MOST_SECONDS and size < MOST_MB
    sys.exit(not met)


if __name__ == "__main__":
    main()
