import torch

from grader.testing import assert_close


class TestAdamW:
    def test_first_step(self, student):
        """The first step moves each entry by the learning rate"""
        p = torch.nn.Parameter(torch.tensor([1.0, 2.0]))
        optimiser = student.AdamW([p], lr=0.1, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.0)
        p.grad = torch.tensor([3.0, -4.0])
        optimiser.step()
        assert_close(p, torch.tensor([0.9, 2.1]), name="The parameter")


class TestSchedule:
    def test_corners(self, student):
        """The start, the peak and the end"""
        assert_close([student.learning_rate(step, 2.0, 10, 50) for step in (0, 10, 50)], [0, 2, 0], atol=1e-6)
