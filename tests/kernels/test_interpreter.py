"""Triton without a GPU. The interpreter lacks parts of the language, and that is no fault of a student's."""

from importlib.util import find_spec

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("triton"), reason="the extra `gpu` has Triton")]

ROOT = "tl.rsqrt(tl.sum(row * row) / d + eps)"
IN_ASSEMBLY = (
    'tl.inline_asm_elementwise("rsqrt.approx.f32 $0, $1;", "=f,f", [tl.sum(row * row) / d + eps], tl.float32, True, 1)'
)


@pytest.fixture
def changed(run, reference):
    def examined(new, old=ROOT, **settings):
        source = reference("cuda", "rmsnorm")
        assert old in source
        return run(source.replace(old, new), cases=["usual sizes", "bfloat16"], **settings)

    return examined


def test_what_compiles_and_cannot_be_interpreted_goes_to_a_person(changed):
    findings = changed(IN_ASSEMBLY)
    assert "compiles for sm_90, but" in findings.undecided and "--device cuda" in findings.alert


def test_what_the_compiler_refuses_too_is_wrong(changed):
    findings = changed("tl.rsqrt(no_such_name)")
    assert "no_such_name" in findings.faults["usual sizes"] and not findings.undecided


def test_the_interpreters_slowness_is_not_the_students(changed):
    findings = changed("    __import__('time').sleep(60)\n    d = x", "    d = x", seconds=3)
    assert "interpreter is slow" in findings.undecided


def test_a_loop_with_bounds_from_arguments_is_interpreted(changed):
    """With NumPy 2.4, Triton 3.6's own interpreter cannot."""
    findings = changed(f"0.0\n    for _ in range(d, d + 1):\n        scale = {ROOT}")
    assert findings.faults == {"usual sizes": None}


def test_a_kernel_that_has_the_functions_name_is_not_taken_for_it(run):
    findings = run("import triton\n@triton.jit\ndef rmsnorm(X, W, Y, N): pass")
    assert "It has `rmsnorm(X, W, Y, N)`" in findings.misfit
