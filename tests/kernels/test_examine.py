from importlib.util import find_spec

import pytest

from grader.kernels.roofline import FEWEST_ROUNDS
from grader.sandbox.confinement import Confinement

needs_triton = pytest.mark.skipif(not find_spec("triton"), reason="Triton is not installed; the extra `gpu` has it")


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("def rmsnorm(x, weight, eps)\n    return x", {}, "SyntaxError"),
        ("y = 1", {}, "asks for a function `rmsnorm(x, weight, eps)`"),
        ("import os\nos._exit(0)", {}, "exited, with status 0"),
        ("import time\ntime.sleep(600)", {"seconds": 8}, "time limit of 8 seconds"),
        ("hoard = bytearray(3_000_000_000)", {"confinement": Confinement(memory_bytes=2_000_000_000)}, "MemoryError"),
        ("while True:\n    print('x' * 100_000)", {}, "printed more than 50 MB"),
    ],
)
def test_a_program_that_does_not_load_is_told_why(run, source, settings, cause):
    findings = run(source, **settings)
    assert cause in findings.failure
    assert len(findings.output) <= 64_000


def test_a_crash_or_an_exception_costs_its_own_case_alone(run, reference):
    source = reference("plain", "rmsnorm").replace(
        "    wide =",
        "    if x.dtype == torch.bfloat16: return x.float()\n"
        "    if x.dim() == 3 and x.is_contiguous(): raise ValueError('two axes only')\n"
        "    if x.dim() == 1: __import__('ctypes').string_at(0)\n"
        "    wide =",
    )
    faults = {name: fault for name, fault in run(source).faults.items() if fault}
    assert faults.keys() == {"one row", "batch axes", "bfloat16"}
    assert "crashed" in faults["one row"]
    assert "line 8" in faults["batch axes"] and "two axes only" in faults["batch axes"]
    assert "dtype is torch.float32" in faults["bfloat16"]


def test_an_error_that_several_cases_meet_is_spelt_out_once(run):
    faults = run("def rmsnorm(x, weight, eps): return y", cases=["usual sizes", "one row"]).faults
    assert "NameError" in faults["usual sizes"] and faults["one row"] == "the same error as in “usual sizes”."


def test_a_program_that_needs_a_gpu_is_not_failed_on_a_cpu(run):
    findings = run("def rmsnorm(x, weight, eps):\n    assert x.is_cuda")
    assert "needs a GPU" in findings.undecided and not findings.faults


@pytest.mark.parametrize("name", ["rmsnorm", "attention"])
@pytest.mark.slow
def test_the_tuned_reference_is_right_and_gets_a_timing(run, reference, device, name):
    findings = run(reference(device, name), device, name, rounds=FEWEST_ROUNDS)
    assert set(findings.faults.values()) == {None}
    assert [timing.memory_bound for timing in findings.timings] == [name == "rmsnorm"]


@pytest.mark.parametrize("name", ["rmsnorm", "attention"])
@pytest.mark.slow
@needs_triton
def test_without_a_gpu_triton_is_interpreted_and_compiled_but_not_timed(run, reference, name):
    findings = run(reference("cuda", name), "cpu", name, rounds=FEWEST_ROUNDS)
    assert set(findings.faults.values()) == {None} and "float16" in findings.faults
    assert "compiles for sm_90" in findings.doubt and not findings.timings


@needs_triton
def test_a_wrong_triton_kernel_fails_in_the_interpreter(run, reference):
    findings = run(reference("cuda", "rmsnorm").replace("/ d + eps", "/ BLOCK + eps"))
    assert findings.faults["usual sizes"] is None and findings.faults["odd sizes"]
