"""Whether an output is right: the rule, and the words for a failure."""

import torch

from grader.kernels.task import Arguments, Kernel, KernelTask

# Units of rounding that are allowed on top of the plain version's own error. A half type is rounded a few
# times on the way; in fp32 the order of a long sum shows too.
_ROUNDINGS = {torch.float32: 8, torch.float16: 2, torch.bfloat16: 2}


def fault_in(output: torch.Tensor, task: KernelTask, arguments: Arguments) -> str | None:
    """What is wrong with an output of the right shape and dtype, if anything is."""
    truth = _computed(task.formula, arguments, torch.float64)
    plain = _computed(task.formula, arguments, torch.float32).to(output.dtype)
    # Each row is held to its own size. Late rows of causal attention are small beside the first, and could
    # otherwise be left at zero.
    size = truth.abs().amax(-1, keepdim=True)
    floor = _ROUNDINGS[output.dtype] * torch.finfo(output.dtype).eps * task.conditioning(*arguments)
    allowed = 2 * (plain - truth).abs().amax(-1, keepdim=True) + floor * size

    error = (output - truth).abs().nan_to_num(nan=torch.inf)
    if (error <= allowed).all():
        return None
    worst = tuple(int(index) for index in torch.unravel_index((error - allowed).argmax(), error.shape))
    fault = (
        f"element {list(worst)} is {output[worst].item():.8g} and should be {truth[worst].item():.8g} "
        f"± {allowed[worst[:-1]].item():.2g}; {int((error > allowed).sum()):,} of {error.numel():,} are off."
    )
    if not output.isfinite().all():
        return f"{fault} Look for an overflow, a division by zero or elements that are never written."
    for hint, bug in task.bugs.items():
        # A bug can be worse conditioned than the task, so it need only be far closer than the truth is.
        apart = (output - _computed(bug, arguments, torch.float64)).abs()
        if (apart <= allowed).all() or apart.max() < error.max() / 1000:
            return f"{fault} {hint}"
    if output.dtype == torch.float32 and (error <= 2 * torch.finfo(torch.bfloat16).eps * size).all():
        return f"{fault} An error this small often comes from a lower precision inside, such as TF32 or fp16."
    return fault


def _computed(kernel: Kernel, arguments: Arguments, dtype: torch.dtype) -> torch.Tensor:
    return kernel(*(value.to(dtype) if isinstance(value, torch.Tensor) else value for value in arguments))
