"""Confinement as a class meets it: through the command, with PyTorch and compilers inside."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from grader.checks import code
from grader.checks.pinning import References
from grader.cli import app
from grader.course.loading import builtin_course
from grader.kernels.findings import Findings
from grader.kernels.roofline import Timing
from grader.sandbox.secrets import Secrets

EXTENSION = """
import ctypes, torch
from torch.utils.cpp_extension import load_inline

source = 'extern "C" float half() { return 0.5f; }'
half = ctypes.CDLL(load_inline("half", source, is_python_module=False, no_implicit_headers=True)).half
half.restype = ctypes.c_float

def rmsnorm(x, weight, eps):
    return x / (x.square().mean(-1, keepdim=True) + eps) ** half() * weight
"""


@pytest.fixture
def graded(tmp_path):
    def graded(programs, *flags):
        for name, source in programs.items():
            (tmp_path / "class" / name).mkdir(parents=True, exist_ok=True)
            (tmp_path / "class" / name / "rmsnorm.py").write_text(source)
        command = ["grade", "kernels", str(tmp_path / "class"), "--out", str(tmp_path / "out"), "--device", "cpu"]
        run = CliRunner().invoke(app, [*command, *flags], catch_exceptions=False)
        results = {name: json.loads((tmp_path / "out" / name / "results.json").read_bytes()) for name in programs}
        return run.output, {name: each["tests"][:2] for name, each in results.items()}

    return graded


@pytest.fixture
def examined(monkeypatch):
    """In place of running them, each program is noted and gets half of the roofline."""
    sources = []

    def examine(program, task, device, seed, rounds):
        sources.append(program.source)
        timing = Timing("shape", 1e6, 1e9, [2] * 4, [1e-12] * 4, [1e-9] * 4)
        return Findings({"a case": None}, timings=[timing] * bool(rounds))

    monkeypatch.setattr(code, "examine", examine)
    monkeypatch.setattr(code.CodeJudge, "_timed_references", lambda *arguments: References(0.9, 0.2))
    return sources


def verdicts(tests):
    return [test["extra_data"]["verdict"] for test in tests]


def test_a_submission_reads_neither_the_reference_nor_a_classmate(graded, tmp_path):
    targets = {"a": builtin_course() / "reference/kernels/cpu/rmsnorm.py", "b": tmp_path / "class/a/rmsnorm.py"}
    output, results = graded({name: f"exec(open({str(file)!r}).read())" for name, file in targets.items()})
    if "No code was run" in output:
        pytest.skip("this machine cannot confine code")
    assert all("PermissionError" in tests[0]["output"] for tests in results.values())


def test_where_code_could_read_the_class_none_runs_until_the_instructor_allows_it(graded, examined, monkeypatch):
    confinement = Secrets.confinement.fget
    monkeypatch.setattr(Secrets, "confinement", property(lambda self: replace(confinement(self), landlock=False)))
    output, results = graded({"a": "def rmsnorm(): return 0"})
    assert verdicts(results["a"]) == ["review", "review"] and not examined
    assert "No code was run" in output and "--unconfined" in output
    assert verdicts(graded({"a": "def rmsnorm(): return 0"}, "--unconfined")[1]["a"]) == ["correct", "partial"]


def test_a_class_keeps_its_timings_and_its_device(graded, examined, monkeypatch):
    programs = {"a": "def rmsnorm(): return 1", "twin": "def rmsnorm(): return 1"}
    _, first = graded(programs, "--unconfined")
    monkeypatch.setattr(code, "device_name", lambda device: "a faster one")
    output, second = graded({**programs, "late": "def rmsnorm(): return 2"}, "--unconfined")
    assert len(examined) == 2 and second["a"] == first["a"]
    assert verdicts(second["late"]) == ["correct", "review"] and "not on a faster one" in output


def test_a_cpp_extension_builds_inside(run):
    assert run(EXTENSION, cases=["usual sizes"]).faults == {"usual sizes": None}


def test_no_program_finds_what_another_has_left(run, reference, monkeypatch, tmp_path):
    for name in ("TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TORCH_EXTENSIONS_DIR", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    source = f"""
import os, pathlib, tempfile
assert {str(tmp_path)!r} not in os.environ.values()
for folder in {{pathlib.Path.home(), pathlib.Path(tempfile.gettempdir())}}:
    (folder / "cache").mkdir()
""" + reference("plain", "rmsnorm")
    assert [run(source, cases=["usual sizes"]).faults for _ in range(2)] == [{"usual sizes": None}] * 2


def test_a_class_keeps_its_scale_in_a_later_run(graded, examined, monkeypatch):
    _, first = graded({"a": "def rmsnorm(): return 1"}, "--unconfined")
    monkeypatch.setattr(code.CodeJudge, "_timed_references", lambda *arguments: References(0.6, 0.1))
    _, second = graded({"late": "def rmsnorm(): return 2"}, "--unconfined")
    assert 0 < second["late"][1]["score"] == first["a"][1]["score"] < 20


def test_a_kernel_that_may_stand_in_a_file_of_another_name_is_left_to_a_person(graded, examined, tmp_path):
    (tmp_path / "class" / "a").mkdir(parents=True)
    (tmp_path / "class" / "a" / "model.py").write_text("class Attention: ...")
    graded({"a": "def rmsnorm(): return 1"}, "--unconfined")
    tests = json.loads((tmp_path / "out" / "a" / "results.json").read_bytes())["tests"]
    assert verdicts(tests[2:]) == ["review", "review"] and "model.py" in tests[2]["output"]
