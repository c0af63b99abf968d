"""Autograd across the two processes. Importing this imports torch.

A tensor that the student's code computed arrives with the leaves that it depends on, and with a handle that gives their
gradients. In the test it is then one node of the graph, so `backward` and `torch.autograd.grad` work as usual.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch

Backward = Callable[[torch.Tensor], Sequence[torch.Tensor | None]]


def leaves_of(tensor: torch.Tensor) -> tuple[torch.Tensor, ...]:
    leaves, waiting, seen = [], [tensor.grad_fn], set()
    while waiting:
        if (node := waiting.pop()) is not None and node not in seen:
            seen.add(node)
            leaves += [node.variable] if hasattr(node, "variable") else []
            waiting += [earlier for earlier, _ in node.next_functions]
    return tuple(leaves)


def backward_of(tensor: torch.Tensor, leaves: Sequence[torch.Tensor]) -> Backward:
    return lambda upstream: torch.autograd.grad(tensor, leaves, upstream, retain_graph=True, allow_unused=True)


class _YourCode(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, result: list[torch.Tensor], backward: Backward, *leaves: torch.Tensor) -> torch.Tensor:
        # Holding the leaves keeps them mirrored until their gradients have arrived.
        context.backward_there, context.leaves = backward, leaves
        return result.pop()

    @staticmethod
    def backward(context: Any, *upstream: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return None, None, *context.backward_there(upstream[0])


def joined(tensor: torch.Tensor, leaves: Sequence[torch.Tensor], backward: Backward) -> torch.Tensor:
    with torch.enable_grad():
        node: torch.Tensor = _YourCode.apply([tensor], backward, *leaves)
    return node
