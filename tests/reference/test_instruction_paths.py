"""The tuned CPU kernels are right with each width of vector that this processor can run, not only with its widest."""

import itertools
import runpy
import subprocess
from pathlib import Path

import pytest
import torch

from grader.checks.code import load_task
from grader.kernels.tolerance import fault_in

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "reference" / "kernels"
EXAMPLE = ROOT / "submissions_example" / "kernels" / "tuned"
LANES = {"DEFAULT": 4, "AVX2": 8, "AVX512": 16}


def edges(name, random):
    """Sizes on both sides of a vector, a cache line, a tile and a block, on every path."""
    if name == "rmsnorm":
        for rows, d in itertools.product([*range(1, 10), 33], [1, 3, 4, 8, 15, 16, 17, 24, 32, 100, 528]):
            yield torch.randn(rows, d, generator=random), torch.randn(d, generator=random), 1e-5
    else:
        # No narrower head: the tolerance goes by a row's largest element, which would too often be near zero.
        lengths = [1, 11, 12, 13, 24, 25, 47, 48, 49, 127, 128, 129, 144, 257]
        for seq, dim, causal in itertools.product(lengths, [7, 16, 20, 72], [True, False]):
            yield *torch.randn(3, 1, 2, seq, dim, generator=random), causal


@pytest.fixture(params=LANES)
def lanes(request, monkeypatch, tmp_path):
    widest = LANES.get(torch.backends.cpu.get_cpu_capability(), LANES["DEFAULT"])
    if LANES[request.param] > widest:
        pytest.skip(f"this processor lacks {request.param}")
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: request.param)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.chdir(tmp_path)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield LANES[request.param]
    torch.set_num_threads(threads)


def assert_right(file):
    name, random = file.stem, torch.Generator().manual_seed(0)
    kernel, task = runpy.run_path(str(file))[name], load_task(REFERENCE / file.name)
    calls = [*(arguments for case in task.cases for arguments in case.build(random)), *edges(name, random)]
    for arguments in calls:
        output = kernel(*arguments)
        assert (output.shape, output.dtype) == (arguments[0].shape, arguments[0].dtype)
        assert fault_in(output, task, arguments) is None, arguments[0].shape


@pytest.mark.parametrize("name", ["rmsnorm", "attention"])
def test_a_reference_takes_the_path_that_pytorch_takes_and_is_right_on_it(name, lanes, monkeypatch):
    run = subprocess.run

    def run_with_a_check(command, input, **options):
        return run(command, input=f"{input}\nstatic_assert(W == {lanes});", **options)

    monkeypatch.setattr(subprocess, "run", run_with_a_check)
    assert_right(REFERENCE / "cpu" / f"{name}.py")


@pytest.mark.usefixtures("lanes")
@pytest.mark.parametrize("name", ["rmsnorm", "attention"])
def test_the_tuned_example_is_right_on_every_path(name):
    assert_right(EXAMPLE / f"{name}.py")
