"""A task's named cases, put to a student's program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch

from grader.kernels.hints import WrongOutput, hint_for
from grader.kernels.memory import Planner
from grader.kernels.program import Raised, Runner
from grader.kernels.task import Arguments, KernelTask
from grader.kernels.tolerance import fault_in
from grader.kernels.truth import is_inexact, names_for, output_for, tensors_in
from grader.sandbox.process import Stopped

# Starting a process takes seconds, so a program that keeps dying is not given a turn at every case.
_RESTARTS = 2


@dataclass(frozen=True)
class Call:
    arguments: Arguments
    like: torch.Tensor
    """It has the output's shape and dtype, and no data."""

    @property
    def dtypes(self) -> tuple[torch.dtype, ...]:
        return tuple(tensor.dtype for tensor in (*tensors_in(self.arguments), self.like))


Calls = Mapping[str, Sequence[Call]]
"""By the name of their case."""


@dataclass
class Checked:
    faults: dict[str, str | None]
    """Each case's fault, or None. A case that cannot be judged on this device is left out."""
    raised: dict[str, tuple[Call, Raised]] = field(default_factory=dict)
    """The call at which a case ended in an exception."""
    hint: str = ""


def build_calls(task: KernelTask, seed: int) -> Calls:
    generator = torch.Generator().manual_seed(seed)
    return {
        case.name: [Call(tuple(each), output_for(task, each)) for each in case.build(generator)] for case in task.cases
    }


def unfixed_cases(task: KernelTask) -> list[str]:
    """Those whose shapes or numbers depend on the seed. A program with a bug may pass them one day and not the next."""

    def forms(seed: int) -> dict[str, object]:
        generator = torch.Generator().manual_seed(seed)
        return {case.name: [Planner().place_all(each) for each in case.build(generator)] for case in task.cases}

    first, *others = map(forms, range(4))
    return [name for name, form in first.items() if any(other[name] != form for other in others)]


def bytes_needed(calls: Calls) -> int:
    def size(call: Call) -> int:
        planner = Planner()
        planner.place_all((*call.arguments, call.like))
        return planner.size

    return max((size(call) for case in calls.values() for call in case), default=0)


def check_cases(runner: Runner, task: KernelTask, calls: Calls) -> Checked:
    checked = Checked(dict.fromkeys(calls, "not run, since the program kept crashing."))
    wrong: list[WrongOutput] = []
    cases_by_error: dict[str, str] = {}
    are_only_outputs_wrong, restarts = True, 0
    for name, case in calls.items():
        faults: list[str] = []
        outputs: list[WrongOutput] = []
        is_lost = False
        for call in () if _lacks_a_dtype(runner, case) else case:
            setting = f"with {_setting(task, call.arguments)}:"
            try:
                output, after = made(runner, call)
            except (Raised, Stopped) as error:
                first = cases_by_error.setdefault(str(error), name)
                faults.append(f"{setting} {error}" if first == name else f"the same error as in “{first}”.")
                is_lost = isinstance(error, Stopped) or "broken device" in error.causes
                if isinstance(error, Raised):
                    checked.raised[name] = call, error
                break
            if changed := _changed(task, call.arguments, after):
                faults.append(f"{setting} `{changed}` was changed in place.")
            elif fault := fault_in(output, task, call.arguments):
                faults.append(f"{setting} {fault}")
                outputs.append(WrongOutput(call.arguments, output))
        # Asked again, since it may be this case that first showed the program to need Triton's interpreter.
        if _lacks_a_dtype(runner, case):
            del checked.faults[name]
            checked.raised.pop(name, None)
            cases_by_error = {error: case for error, case in cases_by_error.items() if case != name}
        else:
            checked.faults[name] = next(iter(faults), None)
            wrong += outputs
            are_only_outputs_wrong &= len(outputs) == len(faults)
        if is_lost:
            if (restarts := restarts + 1) > _RESTARTS:
                break
            runner.start()
    if are_only_outputs_wrong:
        checked.hint = hint_for(wrong, task, runner.program.source)
    return checked


def has_bfloat16() -> bool:
    return bool(torch.cuda.is_bf16_supported(including_emulation=False))


def made(runner: Runner, call: Call) -> tuple[torch.Tensor, Arguments]:
    """The program's output, and its arguments as it left them."""
    planner = Planner()
    layouts, slot = planner.place_all(call.arguments), planner.place(call.like)
    shared = runner.region.arguments(layouts)
    for target, value in zip(shared, call.arguments, strict=True):
        if isinstance(value, torch.Tensor):
            target.copy_(value)
    output = runner.region.tensor(slot).fill_(torch.nan if is_inexact(call.like) else 0)
    if runner.device == "cuda":
        torch.cuda.synchronize()
    runner.ask("call", arguments=layouts, output=slot)
    return output.to("cpu", copy=True), shared


def _lacks_a_dtype(runner: Runner, case: Sequence[Call]) -> bool:
    lacks_bfloat16 = runner.interpreted or (runner.device == "cuda" and not has_bfloat16())
    return lacks_bfloat16 and any(torch.bfloat16 in call.dtypes for call in case)


def _changed(task: KernelTask, before: Arguments, after: Arguments) -> str:
    """The name of an argument that is not as it was."""
    for name, given, left in zip(names_for(task, before), before, after, strict=True):
        if isinstance(given, torch.Tensor) and not torch.allclose(given, left.cpu(), 0, 0, equal_nan=True):
            return name
    return ""


def _setting(task: KernelTask, arguments: Arguments) -> str:
    def described(name: str, value: object) -> str:
        if not isinstance(value, torch.Tensor):
            return f"{name} = {value!r}"
        strides = "" if value.is_contiguous() else f" of strides {list(value.stride())}"
        return f"{name} {str(value.dtype).removeprefix('torch.')} {list(value.shape)}{strides}"

    return ", ".join(map(described, names_for(task, arguments), arguments))
