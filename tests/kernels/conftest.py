from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import torch

from grader.checks.code import load_task
from grader.course.loading import load_assignment
from grader.kernels.correctness import build_calls
from grader.kernels.examine import examine
from grader.kernels.hints import WrongOutput, hint_for
from grader.kernels.program import Program
from grader.kernels.tolerance import fault_in

REFERENCE = Path(__file__).parents[2] / "reference" / "kernels"

# On small tensors a second thread only waits, and for long on a busy machine.
torch.set_num_threads(1)


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda") and not torch.cuda.is_available():
        pytest.skip("PyTorch finds no CUDA device")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def device(request):
    return request.param


@pytest.fixture(scope="session")
def tasks():
    return {name: load_task(REFERENCE / f"{name}.py") for name in ("rmsnorm", "attention")}


@pytest.fixture(scope="session")
def judged(tasks):
    """The cases that a function fails in this process, and its hint."""
    calls = cache(lambda name, seed: build_calls(tasks[name], seed))

    def judged(kernel, name, seed, source=None):
        failed, wrong = set(), []
        for case, its_calls in calls(name, seed).items():
            for call in its_calls:
                if fault_in(output := kernel(*call.arguments), tasks[name], call.arguments):
                    failed.add(case)
                    wrong.append(WrongOutput(call.arguments, output))
        return failed if source is None else hint_for(wrong, tasks[name], source)

    return judged


@pytest.fixture(scope="session")
def reference():
    return lambda folder, name: (REFERENCE / folder / f"{name}.py").read_text()


@pytest.fixture(scope="session")
def run(tasks):
    """Examine a program as the built-in assignment does, but on one workload and, if asked, on few cases."""
    barred = {problem.id: problem.code.barred for problem in load_assignment("kernels").problems}

    def examined(source, device="cpu", name="rmsnorm", rounds=0, cases=None, **settings):
        whole = tasks[name]
        task = replace(
            whole,
            cases=[case for case in whole.cases if cases is None or case.name in cases],
            workloads=lambda *arguments: whole.workloads(*arguments)[:1],
        )
        program = Program(source, name, **{"barred": barred[name], **settings})
        return examine(program, task, device, seed=7, rounds=rounds)

    return examined
