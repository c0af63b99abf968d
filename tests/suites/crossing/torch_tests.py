import io

import pytest
import torch
from torch import nn

from grader.testing import assert_gradients_match, assert_matches, not_secret


@not_secret
class Tiny(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(2, 1)

    def forward(self, x):
        return self.linear(x).tanh()


@pytest.fixture
def pair(student, reference):
    own, solution = student.Scaled(5).eval(), reference.Scaled(5).eval()
    assert not own.load_state_dict(solution.state_dict()).missing_keys
    return own, solution


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.bool, torch.int64, torch.complex64])
@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3)])
def test_any_tensor(student, dtype, shape):
    x = torch.randn(shape) * 3
    found = student.cast(x, dtype)
    assert found.dtype == dtype and torch.equal(found, x.to(dtype))


def test_strides(student):
    assert student.is_contiguous(torch.ones(2, 3)) and not student.is_contiguous(torch.ones(2, 3).T)


def test_named_results(student):
    assert student.largest(torch.tensor([1, 5, 2])).indices == 1


def test_a_module(pair):
    own, solution = pair
    assert isinstance(own, nn.Module) and not isinstance(own, nn.Linear) and isinstance(own.linear, nn.Linear)
    assert isinstance(own.scale, nn.Parameter) and own.scale is own.scale
    assert_matches(own, solution, torch.randn(4, 5))
    assert_gradients_match(own, solution, torch.randn(4, 5))


def test_weights_set_through_data(pair):
    own, x = pair[0], torch.randn(4, 5)
    before = own(x)
    own.scale.data.mul_(2)
    assert torch.equal(own(x), 2 * before)
    own.scale.data = torch.zeros(3)
    assert not own(x).any()


def test_backward(pair):
    x = torch.randn(4, 5, requires_grad=True)
    pair[1](x * 2).sum().backward()
    expected, x.grad = x.grad, None
    pair[0](x * 2).sum().backward()
    assert torch.allclose(x.grad, expected) and torch.allclose(pair[0].scale.grad, pair[1].scale.grad)


def test_a_result_that_is_passed_back(student):
    x = torch.tensor(2.0, requires_grad=True)
    y = student.f(x)
    (student.f(y) + y).backward()
    assert x.grad == 4 * 8 + 4


def test_gradcheck(student):
    assert torch.autograd.gradcheck(student.f, torch.randn(3, dtype=torch.float64, requires_grad=True))


def test_no_grad(pair):
    with torch.no_grad():
        assert not pair[0](torch.randn(5)).requires_grad


def test_double(pair):
    assert pair[0].scale.dtype == torch.float32
    assert pair[0].double()(torch.randn(5).double()).dtype == pair[0].scale.dtype == torch.float64


def test_training_here(pair):
    x = torch.randn(8, 5)
    for module in pair:
        for _ in range(3):
            module.zero_grad()
            module(x).square().mean().backward()
            with torch.no_grad():
                for each in module.parameters():
                    each -= each.grad / 10
    assert torch.allclose(pair[0](x), pair[1](x))


def test_a_module_of_the_tests(student):
    linear = nn.Linear(2, 1)
    student.train(linear, torch.tensor([3.0, -4.0]))
    student.clip(list(linear.parameters()), 2)
    assert linear.weight.grad.tolist() == [[2, -2]]


def test_a_class_of_the_tests(student):
    model = Tiny().eval()
    student.train(model, torch.ones(2))
    assert model.linear.bias.grad is not None and model.training


def test_a_checkpoint(student, tmp_path):
    def trained():
        optimiser = torch.optim.SGD((model := Tiny()).parameters(), 0.1, momentum=0.9)
        student.train(model, torch.randn(2))
        optimiser.step()
        return model, optimiser

    for place in (tmp_path / "saved.pt", io.BytesIO()):
        saved, loaded = trained(), trained()
        student.save(*saved, place)
        getattr(place, "seek", int)(0)
        student.load(*loaded, place)
        torch.testing.assert_close(*(each[0].state_dict() for each in (saved, loaded)))
        torch.testing.assert_close(*(each[1].state_dict()["state"] for each in (saved, loaded)))


@pytest.mark.parametrize("product", [lambda a, b: a * b, not_secret(lambda a, b: a * b), torch.mul])
def test_gradients_through_a_function_of_the_tests(student, product):
    x = torch.tensor(3.0, requires_grad=True)
    student.cube(product, x).backward()
    assert x.grad == 27


def test_a_closure_and_a_scheduler(student):
    model, x = nn.Linear(1, 1, bias=False), torch.ones(1)
    nn.init.ones_(model.weight)
    optimiser = student.Descent(model.parameters(), 0.5)
    scheduler = torch.optim.lr_scheduler.StepLR(optimiser, 1, 0.5)
    for _ in range(2):
        optimiser.zero_grad()
        optimiser.step(lambda: model(x).backward())
        scheduler.step()
    assert model.weight == 0.25


def test_the_default_dtype(student):
    torch.set_default_dtype(torch.float64)
    found = student.Scaled(2).scale.dtype
    torch.set_default_dtype(torch.float32)
    assert (found, student.Scaled(2).scale.dtype) == (torch.float64, torch.float32)


def test_a_hook(student):
    module, shapes = student.Scaled(5), []
    with module.linear.register_forward_hook(lambda layer, given, result: shapes.append(result.shape)):
        module(torch.ones(4, 5))
    module(torch.ones(2, 5))
    assert shapes == [(4, 3)] and issubclass(student.Scaled, nn.Module)


def test_a_seed(student, reference):
    def drawn(module):
        torch.manual_seed(3)
        return module.Scaled(5).linear.weight, torch.rand(4)

    torch.testing.assert_close(drawn(student), drawn(reference))


def test_a_size(student):
    assert student.apply(not_secret(lambda shape: shape.numel()), torch.Size([2, 3])) == 6


def test_a_tensor_with_no_data(student):
    assert student.apply(not_secret(lambda size: torch.ones(size, device="meta")), 3).shape == (3,)
