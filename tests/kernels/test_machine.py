"""A kernel loses no points to what the grading machine lacks."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import torch

from grader.kernels import tools
from grader.kernels.gpu_only import asked_for_a_gpu
from grader.kernels.roofline import FEWEST_ROUNDS
from grader.sandbox import system

PLAIN = "def rmsnorm(x, weight, eps):\n    return x * (x.square().mean(-1, keepdim=True) + eps).rsqrt() * weight\n"
WRONG = "def rmsnorm(x, weight, eps):\n    return x * weight\n"
COMPILED = "import torch\n@torch.compile\ndef f(x): ..."
EXTENSION = "from torch.utils.cpp_extension import load_inline"


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """A machine with no Triton, no compiler, no ninja and no headers."""
    monkeypatch.setattr(tools, "find_spec", lambda name: None)
    monkeypatch.setattr(tools, "find_program", lambda name: None)
    monkeypatch.setattr(tools.sysconfig, "get_path", lambda name: str(tmp_path))


@pytest.mark.parametrize(
    ("source", "device", "names"),
    [
        (PLAIN, "cuda", []),
        ('"""No triton, no g++"""\nimport re\nre.compile("x")  # torch.compile\ncc = 1', "cpu", []),
        ("import triton.language as tl", "cpu", ["Triton"]),
        ("try:\n    from triton import jit\nexcept ImportError:\n    jit = None", "cpu", ["Triton"]),
        ("import triton", "cuda", ["Triton", "a C++ compiler", "Python's headers"]),
        (COMPILED, "cpu", ["a C++ compiler", "Python's headers"]),
        (COMPILED, "cuda", ["Triton", "a C++ compiler", "Python's headers"]),
        ("import torch as t\nf = t.compile(f)", "cpu", ["a C++ compiler", "Python's headers"]),
        ("from torch import compile", "cpu", ["a C++ compiler", "Python's headers"]),
        (EXTENSION, "cpu", ["a C++ compiler", "Python's headers", "ninja"]),
        ("load_inline('a', '', cuda_sources='')", "cuda", ["nvcc"]),
        ("import os\nos.system(f'cd {d} && /usr/bin/g++-13 a.cpp')", "cpu", ["a C++ compiler"]),
        ("import triton\ndef broken(", "cpu", []),
    ],
)
def test_only_what_a_program_uses_is_missed(bare, source, device, names):
    assert [tool.name for tool in tools.missing_tools(source, device, ())] == names


def test_what_the_assignment_bars_is_not_missed(bare):
    assert not tools.missing_tools(COMPILED, "cpu", ["torch.compile"])


def test_a_compiler_must_work_and_be_the_one_that_the_program_names(monkeypatch):
    assert not tools.missing_tools(f"{COMPILED}\n{EXTENSION}\nrun(which('clang++-0') or 'c++')", "cpu", ())
    assert [tool.name for tool in tools.missing_tools("run(['clang++-0'])", "cpu", ())] == ["clang++-0"]
    monkeypatch.setenv("CXX", shutil.which("false"))
    assert tools.missing_tools(COMPILED, "cpu", ()) == [tools.COMPILER]


@pytest.mark.parametrize(
    ("body", "asked"),
    [
        ("assert x.is_cuda, 'bitte eine Grafikkarte'", True),
        ("assert x.device == torch.device('meta')", True),
        ("if x.device.type != 'cuda':\n        raise ValueError('no')", True),
        ("if x.is_cuda:\n        return x\n    else:\n        raise NotImplementedError", True),
        ("check(x.is_cuda)", True),
        ("torch.cuda.set_stream(None) or torch.cuda.Stream(device='cpu')", True),
        ("assert x.dim() == 7, 'expected a cuda gpu tensor'", False),
        ("if not x.is_cuda:\n        return x.view(7)", False),
        ("return torch.zeros(-1, device=x.device)", False),
    ],
)
def test_a_gpu_is_asked_for_by_what_the_code_does_not_by_what_it_says(body, asked):
    source = f"import torch\ndef check(holds):\n    assert holds\ndef f(x):\n    {body}\nf(torch.ones(2))"
    with pytest.raises(Exception) as raised:
        exec(compile(source, "own.py", "exec"), {})
    assert asked_for_a_gpu(raised.value, "own.py", source) == asked


def test_a_gpu_that_is_asked_for_through_a_variable_is_seen(run):
    findings = run("import torch\nwhere = 'cuda'\nscale = torch.ones(1, device=where)")
    assert "needs a GPU" in findings.undecided and "--device cuda" in findings.alert


def test_a_wrong_kernel_is_still_wrong_on_a_bare_machine_unless_it_fell_back(run, bare):
    assert run(WRONG, cases=["usual sizes"]).faults["usual sizes"]
    findings = run(f"if False:\n    import triton\n{WRONG}", cases=["usual sizes"])
    assert not findings.faults and "Triton" in findings.undecided and "mlgrader[gpu]" in findings.alert


@pytest.mark.parametrize(
    ("head", "words"),
    [
        ("from no_such_package import rearrange", "`no_such_package`"),
        ("import importlib\ntry:\n    importlib.import_module('no_such.part')\nexcept ImportError: ...", "`no_such`"),
        ("import subprocess\nsubprocess.run(['no-such-assembler'])", "`no-such-assembler`"),
        ("from os import a_name_of_another_version", "An import failed"),
        ("from .layers import norm", "Only the file that defines the function is loaded"),
        ("import signal\nsignal.raise_signal(signal.SIGILL)", "instructions that this processor lacks"),
        ("import torch\nraise torch.OutOfMemoryError('CUDA out of memory')", "out of memory on the GPU"),
    ],
)
def test_whatever_a_program_asks_the_machine_for_in_vain_sends_it_to_a_person(run, head, words):
    findings = run(f"{head}\n{WRONG}", cases=["usual sizes"])
    assert words in findings.undecided and findings.alert and not findings.failure


def test_an_import_that_is_never_reached_or_that_a_library_tries_excuses_nothing(run):
    source = f"import mimetypes, zoneinfo\n{WRONG}\nif __name__ == '__main__':\n    import no_such_package"
    assert run(source, cases=["usual sizes"]).faults["usual sizes"]


def test_a_right_program_that_did_without_a_package_is_right(run):
    findings = run(f"try:\n    import no_such_package\nexcept ImportError: ...\n{PLAIN}", cases=["usual sizes"])
    assert findings.faults == {"usual sizes": None} and tools.names_of(findings.missing) == "`no_such_package`"


def too_much(*arguments):
    return torch.empty(1 << 60, dtype=torch.uint8)


def too_much_on_a_gpu(*arguments):
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")


@pytest.mark.parametrize("allocate", [too_much, too_much_on_a_gpu])
def test_the_judges_own_failure_to_allocate_costs_no_case_and_leaves_speed_to_a_person(run, monkeypatch, allocate):
    monkeypatch.setattr("grader.kernels.race.copy_of", allocate)
    findings = run(PLAIN, rounds=FEWEST_ROUNDS, cases=["usual sizes"])
    assert findings.faults == {"usual sizes": None} and not findings.timings
    assert "no fault of yours" in findings.doubt and "could not get the memory" in findings.alert


def test_with_no_memory_even_for_the_cases_all_goes_to_a_person(run, monkeypatch):
    monkeypatch.setattr("grader.kernels.program.owned_region", too_much)
    findings = run(WRONG, rounds=FEWEST_ROUNDS, cases=["usual sizes"])
    assert findings.undecided and not findings.faults and "could not get the memory" in findings.alert


def test_a_program_that_fills_the_gpu_only_when_timed_keeps_its_cases(run):
    full = "    if x.numel() > 1 << 20: raise __import__('torch').OutOfMemoryError\n    return"
    findings = run(PLAIN.replace("    return", full), rounds=FEWEST_ROUNDS, cases=["usual sizes"])
    assert findings.faults == {"usual sizes": None} and "too little for the program" in findings.alert


def test_a_program_that_is_killed_when_memory_runs_out_goes_to_review(run, monkeypatch, tmp_path):
    source = "import os\nos.abort()"
    assert "crashed" in run(source).failure

    class Counters:
        counts = iter([3, 4])

        def read_text(self):
            return f"pgfault 7\noom_kill {next(self.counts)}\n"

    monkeypatch.setattr(system, "_COUNTERS", Counters())
    assert "out of memory" in run(source).undecided


@pytest.mark.slow
def test_right_kernels_await_review_where_triton_and_the_compiler_are_really_absent(reference, tmp_path):
    programs = {
        "triton": reference("cuda", "rmsnorm"),
        "cpp": reference("cpu", "rmsnorm"),
        "compiled": f"import torch\n@torch.compile\n{PLAIN}",
    }
    for name, source in programs.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "rmsnorm.py").write_text(source)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text("import sys\nsys.modules['triton'] = None")
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    grade = ["grade", "kernels", tmp_path / "class", "--out", tmp_path / "out", "--device", "cpu", "--unconfined"]
    output = subprocess.check_output(
        [sys.executable, "-m", "grader", *grade], env={"PATH": str(tmp_path / "site"), "PYTHONPATH": path}, text=True
    )
    for name in programs:
        tests = json.loads((tmp_path / "out" / name / "results.json").read_bytes())["tests"]
        assert [test["extra_data"]["verdict"] for test in tests[:2]] == ["review", "review"], tests[0]["output"]
    assert "lacks Triton" in output and "Install g++" in output
