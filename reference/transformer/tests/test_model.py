import contextlib

import pytest
import torch

from grader.testing import assert_close, assert_gradients_match, assert_matches


def with_equal_weights(module, solution):
    own = dict(module.named_parameters())
    with torch.no_grad():
        for name, weight in solution.named_parameters():
            assert name in own, f"It has no parameter `{name}`. It has {list(own)}."
            assert own[name].shape == weight.shape, f"`{name}` should have the shape {tuple(weight.shape)}."
            own[name].copy_(weight.normal_())
    return module, solution


class TestNorm:
    """Outside the test of eps, x is so large that a slip with eps does not show in any draw."""

    @pytest.fixture
    def norms(self, student, reference):
        return lambda d, eps: with_equal_weights(student.RMSNorm(d, eps), reference.RMSNorm(d, eps))

    @pytest.mark.points(3)
    @pytest.mark.parametrize("shape", [(2, 5, 16), (6, 6), (2, 3, 4, 7)], ids=["sequences", "square", "four axes"])
    def test_values(self, norms, shape):
        """Inputs of any shape"""
        assert_matches(*norms(shape[-1], 1e-5), 1000 * (torch.randn(shape) + 1))

    @pytest.mark.points(2)
    @pytest.mark.parametrize("eps", [1e-2, 1e-9])
    def test_eps(self, norms, eps):
        """The given eps, where it is as large as the mean square"""
        assert_matches(*norms(8, eps), torch.randn(2, 3, 8) * eps**0.5)

    @pytest.mark.points(2)
    def test_gradients(self, norms):
        """The gradients"""
        assert_gradients_match(*norms(8, 1e-5), 1000 * torch.randn(2, 3, 8))


class TestRope:
    @pytest.mark.points(3)
    @pytest.mark.parametrize("shape", [(6, 8), (2, 4, 4), (2, 3, 5, 16)], ids=["one sequence", "a batch", "heads"])
    def test_values(self, student, reference, shape):
        """Any leading axes"""
        assert_matches(student.rope, reference.rope, torch.randn(shape), torch.arange(shape[-2]), 10000.0)

    @pytest.mark.points(2)
    def test_positions(self, student, reference):
        """Positions that do not start at 0, or follow each other"""
        positions = torch.tensor([10, 40, 100, 200, 400]) + torch.randint(20, (5,))
        assert_matches(student.rope, reference.rope, torch.randn(2, 5, 32), positions, 10000.0)

    def test_base(self, student, reference, rng):
        """Another base"""
        assert_matches(student.rope, reference.rope, torch.randn(2, 6, 8), torch.arange(6), float(rng.integers(20, 90)))


class TestAttention:
    @pytest.mark.points(2)
    @pytest.mark.parametrize("axes", [(7,), (2, 3, 6)], ids=["one sequence", "heads"])
    def test_values(self, student, reference, axes):
        """Values of another width than the keys"""
        q, k, v = (torch.randn(*axes, width) for width in (8, 8, 3))
        assert_matches(student.causal_attention, reference.causal_attention, q, k, v)

    def test_large(self, student, reference):
        """Scores that overflow their exponential"""
        q, k, v = torch.randn(3, 2, 6, 4)
        assert_matches(student.causal_attention, reference.causal_attention, q + 12, k / 10 + 12, v)

    def test_gradients(self, student, reference):
        """The gradients"""
        assert_gradients_match(student.causal_attention, reference.causal_attention, *torch.randn(3, 2, 5, 4))


class TestFeedForward:
    @pytest.fixture
    def layers(self, student, reference):
        return with_equal_weights(student.SwiGLU(6, 10), reference.SwiGLU(6, 10))

    @pytest.mark.points(2)
    def test_values(self, layers):
        """Its values"""
        assert_matches(*layers, torch.randn(2, 3, 6))

    def test_gradients(self, layers):
        """The gradients"""
        assert_gradients_match(*layers, torch.randn(2, 3, 6))


class TestBlock:
    """It is held to the student's own pieces, so that a slip in one costs points once."""

    def wired(self, student, block, x, heads, base):
        def in_heads(layer):
            return layer(block.attention_norm(x.clone())).unflatten(-1, (heads, -1)).transpose(1, 2).contiguous()

        q, k = (student.rope(in_heads(layer), torch.arange(x.shape[1]), base) for layer in (block.query, block.key))
        attended = block.out(student.causal_attention(q, k, in_heads(block.value)).transpose(1, 2).flatten(-2))
        fed = block.feedforward(block.feedforward_norm(x + attended))
        assert attended.any() and fed.any(), "Its attention or its feed-forward layer gives only zeros."
        return x + attended + fed

    def block(self, student, heads, base):
        block = student.Block(12, heads, 20, base)
        with torch.no_grad():
            for weight in block.parameters():
                weight.uniform_(-1, 1)
        return block

    @pytest.mark.points(4)
    @pytest.mark.parametrize(("heads", "base"), [(1, 10000.0), (3, 50.0)], ids=["one head", "three heads"])
    def test_wiring(self, student, reference, heads, base):
        """Its pieces are joined as the statement says"""
        block, x = self.block(student, heads, base), torch.randn(2, 5, 12)
        found, solution = block(x.clone()), reference.Block(12, heads, 20, base)
        # A block that is right as a whole need not have got there through those pieces.
        with contextlib.suppress(AssertionError, RuntimeError):
            solution.load_state_dict(block.state_dict(), strict=False)
            assert_close(found, solution(x), rtol=1e-3, atol=1e-3)
            return
        assert_close(found, self.wired(student, block, x, heads, base), rtol=1e-3, atol=1e-3)

    def test_training(self, student):
        """Every parameter gets a gradient"""
        block = self.block(student, 2, 10000.0)
        block(torch.randn(2, 5, 12)).square().sum().backward()
        idle = [name for name, each in block.named_parameters() if each.grad is None or not each.grad.any()]
        assert not idle, f"No gradient reaches {', '.join(idle)}."
