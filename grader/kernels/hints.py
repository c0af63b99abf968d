"""The cause of a program's wrong outputs. It is named only if it accounts for every one of them."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import torch

from grader.kernels.task import Arguments, Kernel, KernelTask
from grader.kernels.tolerance import allowance, distance, largest_in_rows
from grader.kernels.truth import computed, is_inexact, names_for
from grader.submissions.magics import parsed

_MOST_CONSTANTS = 50


@dataclass(frozen=True)
class WrongOutput:
    arguments: Arguments
    output: torch.Tensor


def hint_for(wrong: Sequence[WrongOutput], task: KernelTask, source: str = "") -> str:
    """`source` is the program's. A number in it may have taken an argument's place."""
    if not wrong:
        return ""
    judged = [_Judged(each, task) for each in wrong]
    for hint, bug in (*task.bugs.items(), *_fixed_arguments(task, wrong[0].arguments, source)):
        if all(each.is_what(bug) for each in judged):
            return hint
    if all(each.is_wrong_only_where_not_finite() for each in judged):
        return "Look for an overflow, a division by zero or elements that are never written."
    if all(each.is_imprecise() for each in judged):
        return "Errors this small often come from a lower precision inside, such as TF32 or fp16."
    return ""


class _Judged:
    def __init__(self, wrong: WrongOutput, task: KernelTask) -> None:
        self._arguments, self._output, self._task = wrong.arguments, wrong.output, task
        self._truth = computed(task.formula, wrong.arguments, torch.float64)
        if is_inexact(wrong.output):
            self._error = distance(wrong.output, self._truth)
            self._allowed = allowance(self._truth, wrong.output.dtype, task, wrong.arguments)

    def is_what(self, bug: Kernel) -> bool:
        # An overflow shows only in fp32.
        return any(self._is(bug, dtype) for dtype in (torch.float64, torch.float32))

    def _is(self, bug: Kernel, dtype: torch.dtype) -> bool:
        try:
            value = computed(bug, self._arguments, dtype)
        except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError):
            return False  # The bug has no output for this call.
        if value.shape != self._output.shape:
            return False
        if not is_inexact(self._output):
            return bool((value == self._output).all())
        # A bug's output may be larger than the truth or worse conditioned, so it need only be far closer than that.
        closeness = max(1e-3, 4 * torch.finfo(self._output.dtype).eps)
        near = self._allowed + closeness * largest_in_rows(self._error)
        return bool((distance(self._output, value) <= near).all())

    def is_wrong_only_where_not_finite(self) -> bool:
        """Or in the same rows, since an infinity in a row's sum turns the rest of it to zero."""
        if not is_inexact(self._output):
            return False
        is_spoilt = self._error.isinf().any(-1, keepdim=True)
        return bool(((self._error <= self._allowed) | is_spoilt).all())

    def is_imprecise(self) -> bool:
        unit = torch.finfo(torch.bfloat16).eps * self._task.conditioning(*self._arguments)
        return self._output.dtype == torch.float32 and bool(
            (self._error <= 2 * unit * largest_in_rows(self._truth)).all()
        )


def _fixed_arguments(task: KernelTask, arguments: Arguments, source: str) -> Iterator[tuple[str, Kernel]]:
    def with_fixed(at: int, value: object, *given: object) -> torch.Tensor:
        return task.formula(*given[:at], value, *given[at + 1 :])

    for at, (name, given) in enumerate(zip(names_for(task, arguments), arguments, strict=True)):
        values = [True, False] if isinstance(given, bool) else _floats_in(source) if isinstance(given, float) else []
        for value in values:
            yield f"It is what `{name}` = {value} gives, whatever is passed.", partial(with_fixed, at, value)


def _floats_in(source: str) -> list[float]:
    nodes = () if isinstance(tree := parsed(source), SyntaxError) else ast.walk(tree)
    found = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, float))
    return list(dict.fromkeys(found))[:_MOST_CONSTANTS]
