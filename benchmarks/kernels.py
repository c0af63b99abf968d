"""The tuned references beside PyTorch's own kernels, and how much a kernel's efficiency varies.

Every kernel goes through the judge that grades students, so all figures are ratios to ceilings of the same run.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import torch

from grader.checks.code import load_task
from grader.kernels.examine import device_name, examine
from grader.kernels.program import Program
from grader.kernels.roofline import Timing, efficiency

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "reference" / "kernels"
EXAMPLE = ROOT / "submissions_example" / "kernels" / "tuned"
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
HELD_TO_AVX2 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
# A kernel runs in another process, which might not have been given those variables.
SAME_INSTRUCTIONS = "\nimport torch\nassert torch.backends.cpu.get_cpu_capability() == {!r}"

LEAST_OF_COPY = {"cpu": 0.95, "cuda": 0.90}
LEAST_OF_PRODUCT_ON_CPU = 0.85
LEAST_OF_FUSED_ON_GPU = 1.0
# An honest kernel above this shows that its ceiling is too low.
MOST_OF_CEILING = 1.15
MOST_VARIATION = 0.03


def source(folder: str, task: str) -> str:
    return (REFERENCE / folder / f"{task}.py").read_text(encoding="utf-8")


def timed(code: str, task: str, device: str, seed: int = 0) -> Sequence[Timing]:
    # The named cases are the tests' business. The timed outputs are still checked.
    uncased = replace(load_task(REFERENCE / f"{task}.py"), cases=())
    code += SAME_INSTRUCTIONS.format(torch.backends.cpu.get_cpu_capability())
    findings = examine(Program(code, task), uncased, device, seed)
    if not findings.timings:
        sys.exit(f"{task} was not timed: {findings}")
    if findings.doubt:
        print(f"({task} would go to review. {findings.doubt})", file=sys.stderr)
    return findings.timings


def kernels_for(task: str, device: str) -> dict[str, str]:
    plain = source("plain", task)
    return {
        "plain": plain,
        "`torch.compile`": plain + COMPILED.format(task),
        "fused op": FUSED[task],
        "the `tuned` example": (EXAMPLE / f"{task}.py").read_text(encoding="utf-8"),
        "reference": source(device, task),
    }


def compare(device: str) -> dict[str, bool]:
    print("| task | kernel | ms | GB/s | GFLOP/s | of the ceiling | mean |\n|---|---|---|---|---|---|---|")
    runs: dict[str, dict[str, Sequence[Timing]]] = {task: {} for task in TASKS}
    for task in TASKS:
        for name, code in kernels_for(task, device).items():
            timings = runs[task][name] = timed(code, task, device)
            columns = [
                " / ".join(f"{timing.seconds * 1e3:.3g}" for timing in timings),
                " / ".join(f"{timing.bytes / timing.seconds / 1e9:,.1f}" for timing in timings),
                " / ".join(f"{timing.flops / timing.seconds / 1e9:,.1f}" for timing in timings),
                " / ".join(f"{timing.efficiency:.2f}" for timing in timings),
            ]
            print(f"| {task} | {name} | {' | '.join(columns)} | {efficiency(timings):.2f} |", flush=True)
    bandwidth = statistics.median(timing.bandwidth for timing in chain(*runs["rmsnorm"].values()))
    peak = statistics.median(timing.peak for timing in chain(*runs["attention"].values()))
    print(f"\nThe ceilings' medians were {bandwidth / 1e9:,.1f} GB/s and {peak / 1e9:,.0f} GFLOP/s.\n")

    rmsnorm, attention = (efficiency(runs[task]["reference"]) for task in TASKS)
    targets = at_least("RMSNorm", rmsnorm, "the copy", LEAST_OF_COPY[device])
    if device == "cpu":
        targets |= at_least("attention", attention, "the matrix product", LEAST_OF_PRODUCT_ON_CPU)
    else:
        of_fused = attention / efficiency(runs["attention"]["fused op"])
        targets |= at_least("attention", of_fused, "the fused op", LEAST_OF_FUSED_ON_GPU)
    most = max(timing.efficiency for task in TASKS for timing in chain(*runs[task].values()))
    words = f"the best of any kernel on any shape is {most:.2f} of its ceiling (at most {MOST_OF_CEILING})"
    return targets | {words: most <= MOST_OF_CEILING}


def at_least(task: str, share: float, whole: str, least: float) -> dict[str, bool]:
    return {f"the reference {task} is at {share:.3f} of {whole} (target {least})": share >= least}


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


def machine(device: str, held: bool) -> str:
    """Virtual machines often hide a processor's name, so its family and model are given too."""
    words = device_name(device)
    if device == "cpu":
        listing = Path("/proc/cpuinfo").read_text(encoding="utf-8")
        if numbers := re.search(r"cpu family\s*: (\d+)\nmodel\s*: (\d+)", listing):
            words += f" (family {numbers[1]}, model {numbers[2]})"
        wider = held and "avx512f" in listing
        words += ", an AVX-512 processor held to " if wider else ", with "
        words += torch.backends.cpu.get_cpu_capability().replace("AVX512", "AVX-512")
    return f"{words}; torch {torch.__version__}."


def hold_to_avx2() -> None:
    """The libraries read their variables once, so this starts the benchmark again with them set."""
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        sys.exit("--avx2 needs a processor that has AVX2.")
    if not HELD_TO_AVX2.items() <= os.environ.items():
        os.execve(sys.executable, sys.orig_argv, {**os.environ, **HELD_TO_AVX2})
    if torch.backends.cpu.get_cpu_capability() != "AVX2":
        sys.exit("This PyTorch ignores ATEN_CPU_CAPABILITY, so it cannot be held to AVX2.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--gradings", type=int, default=10, help="for the variation; 0 leaves it out")
    parser.add_argument("--avx2", action="store_true", help="hold the kernels and the matrix product to AVX2")
    options = parser.parse_args()
    if options.avx2:
        hold_to_avx2()
    print(machine(options.device, options.avx2), end="\n\n")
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
