"""A test's function that a program calls. It runs in the judge, and gradients reach its arguments all the same."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from grader.suites.arrays import is_tensor

Arguments = tuple[Any, ...]
Options = tuple[tuple[str, Any], ...]


def gradient_mode(is_on: object) -> contextlib.AbstractContextManager[object]:
    torch = sys.modules.get("torch")
    return torch.set_grad_enabled(bool(is_on)) if torch else contextlib.nullcontext()


def has_gradients() -> bool:
    return "torch" not in sys.modules or bool(sys.modules["torch"].is_grad_enabled())


def pulling(iterator: Iterator[Any]) -> Callable[[], tuple[Any, ...]]:
    """An iterator crosses as this function, which gives its next item, or nothing."""
    return lambda: tuple(islice(iterator, 1))


def pulled(pull: Callable[[], tuple[Any, ...]]) -> Iterator[Any]:
    while items := pull():
        yield items[0]


def called(function: Callable[..., Any], arguments: Arguments, options: Options) -> tuple[Any, object]:
    """In the judge. Its result, and the function that gives the gradients for its arguments if there are any."""
    if any(each.is_leaf for each in _inputs(arguments)):
        # Another argument may depend on that leaf, and the program will count that path itself.
        leaves = {id(each): each if each.is_leaf else each.detach().requires_grad_() for each in _inputs(arguments)}
        arguments = tuple(leaves.get(id(each), each) for each in arguments)
    result = function(*arguments, **dict(options))
    if not ((inputs := _inputs(arguments)) and is_tensor(result) and result.grad_fn):
        return result, None
    from grader.suites.gradients import backward_of

    return result.detach(), backward_of(result, inputs)


def returned(result: Any, backward: Any, arguments: Arguments) -> Any:
    """In the program's process, what `called` gave."""
    if backward is None:
        return result
    from grader.suites.gradients import joined

    return joined(result.clone(), _inputs(arguments), backward)


def _inputs(arguments: Arguments) -> list[Any]:
    """Each once, or it would get its gradient twice."""
    return list({id(each): each for each in arguments if is_tensor(each) and each.requires_grad}.values())
