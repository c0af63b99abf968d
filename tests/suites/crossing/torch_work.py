import torch
from torch import nn


def f(x):
    return x.square()


def cast(x, dtype):
    return x.to(dtype)


def is_contiguous(x):
    return x.is_contiguous()


def largest(x):
    return x.max(0)


def clip(parameters, most):
    for each in parameters:
        each.grad.clamp_(-most, most)


def train(module, x):
    module.train()(x).sum().backward()


def apply(function, x):
    return function(x)


def cube(product, x):
    return product(product(x, x), x)


class Descent(torch.optim.SGD):
    pass


def save(model, optimiser, place):
    torch.save([model.state_dict(), optimiser.state_dict()], place)


def load(model, optimiser, place):
    for each, state in zip((model, optimiser), torch.load(place), strict=True):
        each.load_state_dict(state)


class Scaled(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.linear = nn.Linear(features, 3)
        self.scale = nn.Parameter(torch.ones(3))
        self.dropout = nn.Dropout(0.5)

    def forward(self, x):
        return self.dropout(self.linear(x)) * self.scale
