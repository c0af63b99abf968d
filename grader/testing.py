"""What an author's tests import, to compare a student's results with the solution's. See docs/code.md."""

import base64
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from grader.limits import MB
from grader.report import Picture
from grader.suites import tolerance
from grader.suites.arrays import is_array, is_tensor
from grader.suites.differences import first_fault
from grader.suites.process import StudentsProcess
from grader.suites.secrecy import NOT_SECRET
from grader.suites.stand_ins import under_test
from grader.suites.tolerance import Change, changed, unchanged

__all__ = ["assert_close", "assert_gradients_match", "assert_matches", "keep_figure", "not_secret"]

T = TypeVar("T")

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LARGEST_PICTURE = 2 * MB


def assert_close(
    actual: Any, expected: Any, *, rtol: float = 1e-5, atol: float = 1e-8, name: str = "The result"
) -> None:
    """Numbers, arrays, tensors, and tuples, lists or dicts of them. Shapes must be equal, and nothing is broadcast."""
    if fault := first_fault(actual, expected, tolerance.within(expected, rtol, atol), name, ()):
        raise AssertionError(fault)


def assert_matches(
    student: Callable[..., Any],
    solution: Callable[..., Any],
    *arguments: Any,
    rtol: float | None = None,
    atol: float | None = None,
    conditioning: float = 1,
    outputs: Sequence[str] = (),
) -> None:
    """Call both, each with its own copy of the arguments. With no `rtol` or `atol`, the tolerance is calibrated.

    `conditioning` widens a calibrated tolerance, and `outputs` names the members of a tuple for the feedback.
    """

    def solved(change: Change) -> Any:
        return changed(solution, change)(*changed(arguments, change))

    actual = student(*changed(arguments, unchanged))
    _compare(actual, solved, (rtol, atol, conditioning), _setting(solution, arguments), outputs)


def assert_gradients_match(
    student: Callable[..., Any],
    solution: Callable[..., Any],
    *arguments: Any,
    rtol: float | None = None,
    atol: float | None = None,
    conditioning: float = 1,
) -> None:
    """Compare PyTorch's gradients for every real tensor among the arguments, and for a module's parameters by name."""
    import torch

    seed = int(torch.randint(1 << 30, ()))
    names = _names(solution, arguments)
    weights = [name for name, each in _parameters(solution).items() if each.requires_grad]

    def gradients(function: Any, change: Change) -> dict[str, torch.Tensor]:
        given = changed(arguments, change)
        pairs = zip(names, given, arguments, strict=True)
        inputs = {name: each.requires_grad_() for name, each, original in pairs if _is_real(original)}
        own = _parameters(function) if weights else {}
        for name in weights:
            if name not in own or not own[name].requires_grad:
                raise AssertionError(f"It has no parameter `{name}` that is trained. It has {list(own)}.")
        inputs |= {name: own[name] for name in weights}
        results = [each for _, each in tolerance.entries(function(*given)) if _is_real(each) and each.requires_grad]
        if not results:
            raise AssertionError("No gradient flows from the result. Was it detached, or computed outside PyTorch?")
        generator = torch.Generator().manual_seed(seed)
        upstream = [torch.randn(each.shape, generator=generator).to(each.dtype) for each in results]
        found = torch.autograd.grad(results, list(inputs.values()), upstream, materialize_grads=True)
        return dict(zip(inputs, found, strict=True))

    with torch.enable_grad():
        actual = gradients(student, unchanged)
        _compare(
            tuple(actual.values()),
            lambda change: tuple(gradients(changed(solution, change), change).values()),
            (rtol, atol, conditioning),
            _setting(solution, arguments),
            [f"the gradient for `{name}`" for name in actual],
        )


def keep_figure(figure: Any = None, caption: str = "") -> None:
    """Keep a Matplotlib figure or axes that the student's code returned, or else the one that it drew last.

    The part then waits for a person, who sees the picture at the marking desk.
    """
    process = under_test.get()
    assert isinstance(process, StudentsProcess)
    png = process.ask("picture", figure)
    if not (isinstance(png, bytes) and png.startswith(_PNG_SIGNATURE) and len(png) <= _LARGEST_PICTURE):
        raise AssertionError(f"The figure must make a PNG of at most {_LARGEST_PICTURE // MB} MB.")
    process.record.pictures.append(Picture(caption, base64.b64encode(png).decode()))


def not_secret(defined: T) -> T:
    """Mark a test's class or function whose code may go to the student's process, with the values that it names."""
    setattr(defined, NOT_SECRET, True)
    return defined


def _compare(
    actual: Any,
    solved: Callable[[Change], Any],
    closeness: tuple[float | None, float | None, float],
    setting: str,
    outputs: Sequence[str],
) -> None:
    rtol, atol, conditioning = closeness
    expected = solved(unchanged)
    if rtol is None and atol is None:
        allowances = tolerance.calibrated(solved, expected, conditioning)
    else:
        allowances = tolerance.within(expected, rtol or 0, atol or 0)
    if fault := first_fault(actual, expected, allowances, "the result", outputs):
        raise AssertionError(f"With {setting}, {fault}" if setting else fault)


def _is_real(value: Any) -> bool:
    return is_tensor(value) and bool(value.is_floating_point())


def _parameters(function: Any) -> dict[str, Any]:
    return dict(function.named_parameters()) if hasattr(function, "named_parameters") else {}


def _names(solution: Any, arguments: Sequence[object]) -> list[str]:
    try:
        bound = inspect.signature(getattr(solution, "forward", solution)).bind(*arguments).arguments
    except (TypeError, ValueError):
        bound = {}
    return list(bound) if len(bound) == len(arguments) else [f"argument {at + 1}" for at in range(len(arguments))]


def _setting(solution: Any, arguments: Sequence[Any]) -> str:
    def told(name: str, value: Any) -> str:
        if is_tensor(value) or (is_array(value) and value.ndim):
            return f"{name} of shape {tuple(value.shape)}"
        return f"{name} = {value:.6g}" if isinstance(value, int | float) and not isinstance(value, bool) else ""

    return ", ".join(filter(None, map(told, _names(solution, arguments), arguments)))
