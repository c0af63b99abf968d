"""Files as people write them when no task tells them the form. They may be right, and none of them gets a silent 0."""

import pytest

BODY = "x * (x.square().mean(-1, keepdim=True) + eps).rsqrt() * w"
MODULE = f"""
import torch
class {{}}(torch.nn.Module):
    def forward(self, x):
        w, eps = self.weight, self.eps
        return {BODY}
"""
ASKED = "`rmsnorm(x, weight, eps)`"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (MODULE.format("RMSNorm"), [ASKED, "the class `RMSNorm(torch.nn.Module)`"]),
        (MODULE.format("rmsnorm"), [ASKED, "the class `rmsnorm(torch.nn.Module)`"]),
        (MODULE.format("Norm") + "Norm()(1)", [ASKED, "the class `Norm(", "line 5"]),
        (f"def rmsnorm(x, w: list = None):\n    eps = 1e-5\n    return {BODY}", [ASKED, "`rmsnorm(x, w=None)`"]),
        (f"def rmsnorm(x, eps, w):\n    return {BODY.replace('* w', '* w.float()')}", [ASKED, "`rmsnorm(x, eps, w)`"]),
        (f"def rmsnorm(x, w, eps):\n    return {BODY}, eps", ["one tensor", "tuple"]),
    ],
)
def test_a_file_of_another_form_is_told_what_was_asked_for_and_what_it_has(run, source, words):
    findings = run(source, cases=["usual sizes"])
    assert all(each in findings.misfit for each in words) and not findings.failure, findings


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (f"def check(a, b, c): ...\ndef my_rms_norm(x, w, eps=1e-6):\n    return {BODY}", "`my_rms_norm` was tried"),
        (f"def rmsnorm(x, w, eps):\n    return {BODY}\nopen('weights.bin')", "failed after it had defined `rmsnorm`"),
    ],
)
def test_what_can_be_run_is_run_for_the_marker_to_go_by(run, source, words):
    findings = run(source, cases=["usual sizes"])
    assert words in findings.misfit and findings.faults == {"usual sizes": None}


@pytest.mark.parametrize(
    "source",
    ["def rmsnorm(x, w, epsilon): return x.no_such_method()", "def rmsnorm(a, gain, b): return a", "rmsnorm = max"],
)
def test_a_function_that_takes_the_arguments_and_fails_is_just_wrong(run, source):
    findings = run(source, cases=["usual sizes"])
    assert findings.faults["usual sizes"] and not findings.misfit


def test_parameters_of_other_names_are_pointed_out_beside_the_failures(run):
    source = """
def attention(q, k, v, mask=None):
    return (q @ k.mT / 8 + mask).softmax(-1) @ v + mask
"""
    findings = run(source, name="attention", cases=["unmasked", "causal"])
    assert findings.faults["unmasked"] is None and findings.faults["causal"]
    assert "`attention(q, k, v, causal)`" in findings.remark and "mask=None" in findings.remark


def test_a_hint_is_withheld_if_a_case_fails_in_another_way(run):
    fixed = f"def rmsnorm(x, w, eps):\n    eps = 1e-8\n    return {BODY}"
    cases = ["one row", "tiny magnitudes"]
    assert run(fixed, cases=cases).hint == "It is what `eps` = 1e-08 gives, whatever is passed."
    assert not run(fixed.replace("    return", "    assert x.dim() > 1\n    return"), cases=cases).hint
