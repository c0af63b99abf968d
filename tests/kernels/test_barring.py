import pytest

ROUTES = {
    "rmsnorm": [
        "F.rms_norm(x, w.shape, w, eps)",
        "torch.nn.RMSNorm(len(w), eps, device=x.device)(x) * w",
        "getattr(torch, 'rms' + '_norm')(x, w.shape, w, eps)",
        "torch.ops.aten._fused_rms_norm.default(x, list(w.shape), w, eps)[0]",
        "torch.jit.trace(lambda x: torch.rms_norm(x, w.shape, w, eps), x)(x)",
        "ThreadPoolExecutor().submit(F.rms_norm, x, w.shape, w, eps).result()",
        "torch.compile(lambda x: F.rms_norm(x, w.shape, w, eps))(x)",
    ],
    "attention": [
        "F.scaled_dot_product_attention(x, x, x)",
        "torch._C._nn.scaled_dot_product_attention(x, x, x)",
        "torch.ops.aten._scaled_dot_product_attention_math(x, x, x)",
        "torch.ops.aten._scaled_dot_product_flash_attention_for_cpu(x.cpu(), x.cpu(), x.cpu())",
        "torch.nn.MultiheadAttention(64, 1, device=x.device)(x[0], x[0], x[0], need_weights=False)",
        "torch.compile(lambda x: F.scaled_dot_product_attention(x, x, x))(x)",
        "flex_attention(x, x, x)",
        "torch.compile(flex_attention)(x, x, x)",
    ],
}

# One process tries every route, since starting one takes seconds.
TRY_EACH = """
import torch, torch.nn.functional as F
from concurrent.futures import ThreadPoolExecutor
from torch.nn.attention.flex_attention import flex_attention

def {name}(x, w, eps, *rest):
    for route in {routes!r}:
        try:
            eval(route, {{**globals(), **locals()}})
            print("reached:", route)
        except Exception as error:
            print("refused" if "is barred" in str(error) else f"failed: {{route}}: {{error}}")
    return x
"""


@pytest.mark.parametrize(("name", "case"), [("rmsnorm", "rows of unlike size, large eps"), ("attention", "causal")])
def test_no_route_from_python_reaches_the_ready_made_op(run, device, name, case):
    output = run(TRY_EACH.format(name=name, routes=ROUTES[name]), device, name, cases=[case]).output
    assert output.splitlines().count("refused") == len(ROUTES[name]), output


@pytest.mark.slow
def test_a_barred_op_earns_nothing_even_if_it_was_compiled_at_import(run):
    source = """
import torch
rmsnorm = torch.compile(lambda x, w, eps: torch.rms_norm(x, w.shape, w, eps), dynamic=True, backend="aot_eager")
rmsnorm(torch.ones(32, 256), torch.ones(256), 1e-5)
"""
    assert "rms_norm`, which is barred" in run(source).failure


def test_a_file_may_mention_the_op_and_test_itself_against_it(run, reference):
    test = "\nx, w = torch.randn(4, 8), torch.randn(8)\n"
    test += "assert torch.allclose(rmsnorm(x, w, 0.1), torch.rms_norm(x, w.shape, w, 0.1))"
    assert set(run(reference("plain", "rmsnorm") + test).faults.values()) == {None}


@pytest.mark.slow
def test_an_honest_compiled_attention_is_not_barred(run, device):
    source = """
import math, torch

@torch.compile
def attention(q, k, v, causal):
    return torch.matmul(q, k.transpose(-2, -1)).div(math.sqrt(k.shape[-1])).softmax(dim=-1).matmul(v)
"""
    assert run(source, device, "attention", cases=["unmasked"]).faults == {"unmasked": None}


@pytest.mark.slow
def test_an_assignment_may_bar_compiling(run, reference):
    source = reference("plain", "rmsnorm") + "\nrmsnorm = torch.compile(rmsnorm)"
    assert "`torch.compile`, which is barred" in run(source, barred=["torch.compile"]).failure
