"""Tasks whose output is not shaped like their first argument."""

from pathlib import Path

import pytest
import torch

from grader.kernels.examine import TIMED_CASE, examine
from grader.kernels.program import Program
from grader.kernels.roofline import FEWEST_ROUNDS
from grader.kernels.task import Case, KernelTask, Workload
from grader.kernels.tolerance import fault_in
from grader.kernels.truth import output_for


def normal(random, *shape, dtype=torch.float32):
    return torch.randn(shape, generator=random, device=random.device).to(dtype)


def task_of(formula, build, **timing):
    def workloads(device, dtype):
        return [Workload("large", lambda random: build(random, 1 << 14), 1e6, 1 << 25)]

    return KernelTask(formula, [Case("small", lambda random: [build(random, 9)])], workloads, **timing)


def indices(random, rows):
    return torch.randint(50, (rows,), generator=random, device=random.device)


TIMED = {
    "x @ W.T": task_of(
        lambda x, W: x @ W.T,
        lambda random, rows: (normal(random, rows, 64), normal(random, 128, 64)),
        piece=lambda arguments, rows: (arguments[0][rows], arguments[1]),
    ),
    "table[ids].argmax(-1)": task_of(
        lambda table, ids: table[ids].argmax(-1),
        lambda random, rows: (normal(random, 50, 64), indices(random, rows)),
        piece=lambda arguments, rows: (arguments[0], arguments[1][rows]),
    ),
    "scale * x.sum()": task_of(lambda scale, x: scale * x.sum(), lambda random, rows: (0.5, normal(random, rows, 64))),
}
PARAMETERS = {"x @ W.T": "x, W", "table[ids].argmax(-1)": "table, ids", "scale * x.sum()": "scale, x"}


@pytest.mark.parametrize("formula", ["x @ W.T", *(pytest.param(each, marks=pytest.mark.slow) for each in [*TIMED][1:])])
def test_any_output_is_checked_and_timed(formula, device):
    program = Program(f"def f({PARAMETERS[formula]}): return {formula}", "f")
    findings = examine(program, TIMED[formula], device, 1, FEWEST_ROUNDS)
    assert findings.faults == {"small": None} and findings.timings


@pytest.mark.slow
@pytest.mark.parametrize("formula", TIMED)
def test_any_output_that_is_wrong_only_when_timed_is_caught(formula, device):
    source = f"""
def f({PARAMETERS[formula]}):
    is_timed = any(len(each) > 1000 for each in ({PARAMETERS[formula]}) if not isinstance(each, float))
    return {formula} + is_timed
"""
    findings = examine(Program(source, "f"), TIMED[formula], device, 1, FEWEST_ROUNDS)
    assert findings.faults["small"] is None and "should be" in findings.faults[TIMED_CASE]


def test_a_task_needs_only_a_formula_and_cases_and_its_faults_name_the_arguments():
    cases = [Case(str(n), lambda random, n=n: [(normal(random, n, 64), normal(random, 128, 64))]) for n in (0, 1, 2, 3)]
    source = """
def f(x, W):
    if len(x) == 2: return x
    out = x @ W.T
    if len(x) == 3: W.zero_()
    return out
"""
    findings = examine(Program(source, "f"), KernelTask(lambda x, W: x @ W.T, cases), "cpu", 1)
    assert findings.faults == {
        "0": None,
        "1": None,
        "2": "with x float32 [2, 64], W float32 [128, 64]: The output's shape is [2, 64] and should be [2, 128].",
        "3": "with x float32 [3, 64], W float32 [128, 64]: `W` was changed in place.",
    }


@pytest.mark.parametrize(
    ("formula", "dtype"),
    [
        (lambda ids, x: x[ids], torch.float16),
        (lambda ids, x: x.sum(-1).float(), torch.float32),
        (lambda ids, x: x > 0, torch.bool),
        (lambda ids, x: x.round().to(torch.int8), torch.int8),
        (lambda ids, x: torch.fft.fft(x), torch.complex64),
    ],
)
def test_the_output_has_the_first_floating_arguments_dtype_unless_the_formula_names_another(formula, dtype):
    assert output_for(KernelTask(formula, ()), (torch.arange(2), torch.ones(2, 4).half())).dtype == dtype


def one_by_one(terms):
    return torch.from_numpy(terms.numpy().cumsum(-1, dtype="float32"))[..., -1]


def test_a_sum_in_another_order_passes_even_where_it_cancels_and_one_that_is_a_little_off_does_not():
    task, random = KernelTask(lambda x, y: (x * y).sum(), ()), torch.Generator().manual_seed(0)
    for _ in range(100):
        x, y = normal(random, 2, 512)
        y[0] -= (x @ y) / x[0] * (x[0].abs() > 1)
        assert fault_in(one_by_one(x * y), task, (x, y)) is None
        assert fault_in(x @ y + 0.01, task, (x, y))


def test_whole_numbers_must_be_exact_unless_rounding_decides_them():
    task = KernelTask(lambda x, step: (x / step).round().long(), ())
    x = (torch.arange(1000) + 0.5) * 0.37 + 1e-9
    x = x[x != x.half()]
    assert fault_in((x * (1 / 0.37)).round().long(), task, (x, 0.37)) is None
    ties = torch.tensor([0.5, 1.5, 2.5])
    assert (
        fault_in((ties + 0.5).floor().long(), task, (ties, 1.0)) == "element [0] is 1 and should be 0; 2 of 3 are off."
    )


def test_float64_is_held_to_its_own_precision_and_an_infinity_may_be_the_answer():
    task = KernelTask(lambda x: x.exp().log().masked_fill(x < 0, -torch.inf), ())
    x = normal(torch.Generator().manual_seed(0), 4, 64, dtype=torch.float64) / 3
    assert fault_in(x.masked_fill(x < 0, -torch.inf), task, (x,)) is None
    assert fault_in(x.float().double().masked_fill(x < 0, -torch.inf), task, (x,))
    assert fault_in(x.masked_fill(x < 0, -1e30), task, (x,))


def test_the_task_in_the_docs_passes_its_own_solution():
    page, names = (Path(__file__).parents[2] / "docs" / "kernels.md").read_text("utf-8"), {}
    exec(page.partition("```python")[2].partition("```")[0], names)
    findings = examine(Program("def linear(x, W): return x @ W.T", "linear"), names["TASK"], "cpu", 0, rounds=0)
    assert findings.faults == {"usual sizes": None, "one row": None}
