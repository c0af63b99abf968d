import math

import torch

from grader.testing import assert_close, assert_matches


class TestNorm:
    def test_by_hand(self, student):
        """One row, with the weights 1 and 2"""
        norm = student.RMSNorm(2, 1e-12)
        with torch.no_grad():
            norm.weight.copy_(torch.tensor([1.0, 2.0]))
        assert_close(norm(torch.tensor([[[1.0, 7.0]]])), torch.tensor([[[1 / 5, 14 / 5]]]))


class TestRope:
    def test_by_hand(self, student):
        """Two pairs at the positions 0 and 1"""
        turned = student.rope(torch.tensor([[[1.0, 0, 1, 0], [1, 0, 1, 0]]]), torch.tensor([0, 1]), 100.0)
        second = [math.cos(1), math.sin(1), math.cos(1 / 10), math.sin(1 / 10)]
        assert_close(turned, torch.tensor([[[1, 0, 1, 0], second]]), atol=1e-6)


class TestAttention:
    def test_beside_pytorch(self, student):
        """The same as PyTorch's own"""

        def attention(q, k, v):
            return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)

        assert_matches(student.causal_attention, attention, *torch.randn(3, 2, 2, 5, 4))


class TestFeedForward:
    def test_layers(self, student):
        """It has the three layers, and no bias"""
        shapes = {name: tuple(each.shape) for name, each in student.SwiGLU(4, 6).named_parameters()}
        assert shapes == {"gate.weight": (6, 4), "up.weight": (6, 4), "down.weight": (4, 6)}


class TestBlock:
    def test_causal(self, student):
        """A token depends on earlier ones, and not on later ones"""
        block, x = student.Block(8, 2, 16, 10000.0), torch.randn(1, 4, 8)
        other = torch.cat([x[:, :2], torch.randn(1, 1, 8), x[:, 3:]], dim=1)
        before, after = block(x.clone()), block(other)
        assert_close(after[:, :2], before[:, :2], atol=1e-5, name="Once the third token changes, the output before it")
        assert not torch.equal(after[:, 3], before[:, 3]), "The fourth token's output ignores the third token."
