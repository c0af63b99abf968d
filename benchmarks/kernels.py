"""The tuned references beside PyTorch's own kernels, and how much a kernel's efficiency varies.

Every kernel goes through the judge that grades students, so all figures are ratios to ceilings of the same run.
"""

import argparse
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from grader.checks.code import load_task
from grader.kernels.examine import device_name, examine
from grader.kernels.program import Program
from grader.kernels.roofline import Timing, efficiency

REFERENCE = Path(__file__).parents[1] / "reference" / "kernels"
TASKS = ("rmsnorm", "attention")
FUSED = {
    "rmsnorm": """
import torch

def rmsnorm(x, weight, eps):
    return torch.rms_norm(x, weight.shape, weight, eps)
""",
    "attention": """
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

def attention(q, k, v, causal):
    with sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.MATH]):
        return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=causal)
""",
}
COMPILED = "\n{0} = torch.compile({0}, dynamic=False)"
LEAST_OF_COPY = 0.90
LEAST_OF_FUSED = {"cpu": 0.85, "cuda": 1.0}
MOST_VARIATION = 0.03


def source(folder: str, task: str) -> str:
    return (REFERENCE / folder / f"{task}.py").read_text(encoding="utf-8")


def timed(code: str, task: str, device: str, seed: int = 0) -> Sequence[Timing]:
    # The named cases are the tests' business. The timed outputs are still checked.
    uncased = replace(load_task(REFERENCE / f"{task}.py"), cases=())
    findings = examine(Program(code, task), uncased, device, seed)
    if not findings.timings:
        sys.exit(f"{task} was not timed: {findings}")
    if findings.doubt:
        print(f"({task} would go to review. {findings.doubt})", file=sys.stderr)
    return findings.timings


def compare(device: str) -> dict[str, bool]:
    print("| task | kernel | ms | GB/s | TFLOP/s | efficiency |\n|---|---|---|---|---|---|")
    reached = {}
    for task in TASKS:
        plain = source("plain", task)
        kernels = {
            "plain": plain,
            "`torch.compile`": plain + COMPILED.format(task),
            "fused op": FUSED[task],
            "tuned": source(device, task),
        }
        for name, code in kernels.items():
            timings = timed(code, task, device)
            reached[task, name] = efficiency(timings)
            columns = [
                " / ".join(f"{timing.seconds * 1e3:.3g}" for timing in timings),
                " / ".join(f"{timing.bytes / timing.seconds / 1e9:.4g}" for timing in timings),
                " / ".join(f"{timing.flops / timing.seconds / 1e12:.3g}" for timing in timings),
            ]
            print(f"| {task} | {name} | {' | '.join(columns)} | {reached[task, name]:.2f} |", flush=True)
    print(f"\nCeilings: {timings[0].bandwidth / 1e9:.4g} GB/s and {timings[0].peak / 1e12:.3g} TFLOP/s.")
    of_copy, least = reached["rmsnorm", "tuned"], LEAST_OF_FUSED[device]
    of_fused = reached["attention", "tuned"] / reached["attention", "fused op"]
    return {
        f"tuned rmsnorm is at {of_copy:.2f} of the copy (target {LEAST_OF_COPY})": of_copy >= LEAST_OF_COPY,
        f"tuned attention is at {of_fused:.2f} of the fused op (target {least})": of_fused >= least,
    }


def vary(device: str, gradings: int, setting: str) -> dict[str, bool]:
    targets = {}
    for task in TASKS:
        reached = [efficiency(timed(source(device, task), task, device, seed)) for seed in range(gradings)]
        variation = statistics.stdev(reached) / statistics.mean(reached)
        words = f"{task}, {gradings} gradings {setting}: {min(reached):.3f} to {max(reached):.3f}"
        targets[f"{words}, varying by {variation:.1%} (target 3%)"] = variation <= MOST_VARIATION
    return targets


def said(targets: dict[str, bool]) -> bool:
    for target, met in targets.items():
        print(f"- {'met' if met else 'MISSED'}: {target}", flush=True)
    return all(targets.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--gradings", type=int, default=10, help="for the variation; 0 leaves it out")
    options = parser.parse_args()
    print(f"{device_name(options.device)}, torch {torch.__version__}\n")
    met = said(compare(options.device))
    if options.gradings > 1:
        met &= said(vary(options.device, options.gradings, "alone"))
    if options.gradings > 1 and options.device == "cpu":
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            try:
                met &= said(vary(options.device, options.gradings, "beside a busy process"))
            finally:
                busy.kill()
    sys.exit(not met)


if __name__ == "__main__":
    main()
