"""p17 to p24: Transformers, and what they cost on a GPU."""

import math
import re
from itertools import product

import numpy as np
import pytest
import torch
from torch import nn
from torch.autograd.functional import jacobian
from torch.nn import functional as F

derives = pytest.mark.derives


def cache_bytes(layers, heads, head_width, tokens=1):
    """Every tensor that attention takes from earlier tokens."""
    keys = values = torch.zeros((), dtype=torch.float16).expand(layers, heads, tokens, head_width)
    return keys.nbytes + values.nbytes


def bound(moving, computing):
    return "memory-bound" if moving > computing else "compute-bound"


@derives("p17.per_token", "p17.per_token_size", "p17.total")
def test_the_cache_sizes_are_those_of_half_precision_tensors(key):
    for layers, heads, head_width in [(1, 1, 8), (3, 4, 5), (32, 32, 128)]:
        key.equals("p17.per_token", cache_bytes(layers, heads, head_width), L=layers, d=heads * head_width)
    for part, tokens in [("p17.per_token_size", 1), ("p17.total", 1024)]:
        size = cache_bytes(32, 32, 4096 // 32, tokens)
        key.equals(part, size)
        assert key.accepts(part, f"{size} B")


@derives("p18.angle")
def test_the_angle_is_that_of_the_product_of_the_two_rotations(key, seeded):
    theta, generator = 0.2 * torch.rand(()), torch.tensor([[0.0, -1], [1, 0]])
    for m, n in [(2, 7), (9, 1), (4, 4)]:
        turn = torch.matrix_exp(m * theta * generator).T @ torch.matrix_exp(n * theta * generator)
        key.equals("p18.angle", torch.atan2(turn[1, 0], turn[0, 0]), m=m, n=n, theta=theta)


@derives("p18.targets")
def test_only_rotating_the_targets_makes_attention_depend_on_offsets_alone(key, seeded):
    tokens = dict(zip("qkv", torch.randn(3, 4, dtype=torch.complex128), strict=True))

    def output(targets, start):
        turn = torch.exp(0.3j * torch.arange(start, start + 4.0))
        inputs = (torch.view_as_real(each * turn if name in targets else each) for name, each in tokens.items())
        return F.scaled_dot_product_attention(*inputs)

    for targets in ["q", "k", "v", "qk", "qv", "kv", "qkv"]:
        is_relative = torch.allclose(output(targets, 0), output(targets, 5))
        assert key.accepts("p18.targets", ", ".join(targets)) == is_relative


@derives("p19.prenorm", "p19.pre_jacobian", "p19.post_jacobian")
def test_the_blocks_and_their_jacobians_are_those_of_torchs_transformer_layer(key, seeded):
    layer, x = nn.TransformerEncoderLayer(4, 1, 6, dropout=0, activation="gelu"), torch.randn(4)
    # This leaves the layer's second block, whose sublayer works on one token.
    layer.norm1 = nn.Identity()
    nn.init.zeros_(layer.self_attn.out_proj.weight)
    norm, sublayer = layer.norm2, nn.Sequential(layer.linear1, nn.GELU(), layer.linear2)

    def block(x):
        return layer(x[None])[0]

    layer.norm_first = True
    key.equals("p19.prenorm", block(x), x_l=x, LN=norm, Sublayer=sublayer)
    key.equals("p19.pre_jacobian", jacobian(block, x), N=jacobian(norm, x), F=jacobian(sublayer, norm(x)))
    layer.norm_first = False
    key.equals("p19.post_jacobian", jacobian(block, x), N=jacobian(norm, x + sublayer(x)), F=jacobian(sublayer, x))


@derives("p19.identity_path")
def test_the_identity_path_is_in_the_block_that_passes_gradients_when_its_sublayers_are_silent(key, seeded):
    for name, norm_first in [("pre-norm", True), ("post-norm", False)]:
        layer = nn.TransformerEncoderLayer(4, 1, 6, dropout=0, norm_first=norm_first)
        for weight in (layer.self_attn.out_proj.weight, layer.linear2.weight):
            nn.init.zeros_(weight)
        is_unchanged = torch.allclose(jacobian(layer, torch.randn(1, 4)).squeeze(), torch.eye(4))
        assert key.accepts("p19.identity_path", name) == is_unchanged


@derives("p20.g1", "p20.g2", "p20.g3", "p20.g4")
def test_each_gate_acts_as_it_does_when_hooked_into_a_head(key, seeded):
    x = torch.randn(4, 5)
    sizes = {"W_Q": (5, 3), "W_K": (5, 3), "W_V": (5, 2), "W_O": (2, 5)}
    layers = {name: nn.Linear(*size, bias=False) for name, size in sizes.items()}
    given = {name: layer.weight.T for name, layer in layers.items()} | {"X": x}

    def gate(rows):
        return rows * rows.roll(1, -1).sigmoid()

    def attend(values):
        return F.scaled_dot_product_attention(layers["W_Q"](x), layers["W_K"](x), values, is_causal=True)

    def output():
        return layers["W_O"](attend(layers["W_V"](x)))[-1]

    def gating(name):
        return layers[name].register_forward_hook(lambda layer, inputs, output: gate(output))

    weights = attend(torch.eye(4))
    with layers["W_O"].register_forward_pre_hook(lambda layer, inputs: gate(inputs[0])):
        key.equals("p20.g1", output(), S=weights, G=gate, **given)
    with gating("W_V"):
        key.equals("p20.g2", output(), S=weights, G=gate, **given)
    for part, name in [("p20.g3", "W_K"), ("p20.g4", "W_Q")]:
        scores = torch.tensor([float(key(part, j=j, G=gate, **given)) for j in range(4)])
        with gating(name):
            torch.testing.assert_close(scores.softmax(0), attend(torch.eye(4))[-1])
        # The softmax hides an added term, but a zero token has the score zero.
        key.equals(part, 0, j=0, G=gate, **given | {"X": x * torch.arange(4)[:, None]})


@derives("p21.rmsnorm_formula", "p21.swiglu_formula")
def test_rmsnorm_and_swiglu_are_those_of_torch(key, seeded):
    x, gamma = torch.randn(2, 4)
    for i, entry in enumerate(F.rms_norm(x, [4], gamma, eps=0.3), 1):
        key.equals("p21.rmsnorm_formula", entry, x=x, gamma=gamma, epsilon=0.3, i=i)
    gate, up, down = torch.randn(4, 6), torch.randn(4, 6), torch.randn(6, 4)
    hidden = F.glu(x @ torch.cat([up, gate], 1)) * (x @ gate)
    key.equals("p21.swiglu_formula", hidden @ down, x=x, W_1=gate, W_2=up, W_3=down)


@derives("p21.gqa_factor", "p21.moe_share")
def test_the_savings_are_those_of_a_grouped_cache_and_a_router(key, seeded):
    key.equals("p21.gqa_factor", cache_bytes(24, 64, 64) / cache_bytes(24, 8, 64))
    chosen = torch.randn(10, 32).topk(4).indices
    key.equals("p21.moe_share", torch.zeros(10, 32).scatter(1, chosen, 1).mean())


@derives("p22.times16", "p22.bound16", "p22.times64", "p22.bound64")
def test_the_times_are_those_of_a_machine_that_is_balanced_at_32_repeats(key, flops):
    def work(repeat):
        def kernel(array):
            for _ in range(repeat):
                array = array * array

        return np.array([2 * np.zeros(10).nbytes, flops(kernel, 10)])

    rates = work(32) / 0.7
    for repeat in (16, 64):
        times = work(repeat) / rates
        key.equals(f"p22.times{repeat}", times, T_move=0.7)
        assert key.accepts(f"p22.bound{repeat}", bound(*times))


@derives("p23.layernorm", "p23.rmsnorm", "p23.bound")
def test_the_intensities_are_counted_operations_over_the_bytes_of_all_arrays(key, flops):
    def layernorm(x, gamma, beta):
        centred = x - x.sum() / len(x)
        return gamma * centred / ((centred * centred).sum() / len(x) + 1e-5) ** 0.5 + beta

    def rmsnorm(x, gamma):
        return gamma * x / ((x * x).sum() / len(x)) ** 0.5

    for norm, inputs in [(layernorm, 3), (rmsnorm, 2)]:
        # The difference between two widths drops the work that does not grow.
        operations = flops(norm, *[16] * inputs) - flops(norm, *[8] * inputs)
        moved = (inputs + 1) * torch.zeros(8, dtype=torch.bfloat16).nbytes
        key.equals(f"p23.{norm.__name__}", operations / moved)
        assert key.accepts("p23.bound", bound(moved / 2e12, operations / 19.5e12))


@derives("p24.fp32", "p24.bf16")
def test_the_bound_changes_at_each_ridge_point(key, course):
    bandwidth, *peaks = map(float, re.findall(r"([\d.]+)\sT(?:B|FLOP)/s", course.problems["p24"].statement))
    for (part, peak), side in product(zip(["p24.fp32", "p24.bf16"], peaks, strict=True), (-1, 1)):
        operations = key(part) * math.exp(side * 1e-9)
        assert bound(1 / bandwidth, operations / peak) == ("compute-bound" if side > 0 else "memory-bound")
