"""Triton where there is no GPU: kernels are interpreted, or else compiled for an H100 and not launched."""

from typing import Any

from grader.kernels.hooks import after_import


def watch_interpreter(launches: list[str]) -> None:
    """Add the name of each kernel that Triton's interpreter runs to `launches`."""

    def watch(interpreter: Any) -> None:
        launch = interpreter.GridExecutor.__call__

        def watched(executor: Any, *arguments: Any, **options: Any) -> Any:
            launches.append(executor.fn.__name__)
            return launch(executor, *arguments, **options)

        interpreter.GridExecutor.__call__ = watched
        if interpreter.triton.__version__.startswith("3.6."):
            _mend_loop_bounds(interpreter)

    after_import("triton.runtime.interpreter", watch)
    after_import("triton.runtime.autotuner", _tune_nothing)


def _mend_loop_bounds(interpreter: Any) -> None:
    """Triton 3.6 calls `int` on an array of one element, which NumPy refuses from 2.4 on."""
    patch = interpreter._patch_lang_tensor

    def patched(tensor: Any, scope: Any) -> None:
        patch(tensor, scope)
        scope.set_attr(tensor, "__index__", lambda self: int(self.handle.data.item()))

    interpreter._patch_lang_tensor = patched


def compile_in_place_of_launching() -> None:
    import triton
    from triton.backends.compiler import GPUTarget

    class AbsentCard:
        def get_current_device(self) -> int:
            return 0

        def get_current_stream(self, device: int) -> int:
            return 0

        def get_current_target(self) -> Any:
            return GPUTarget("cuda", 90, 32)

    run = triton.JITFunction.run

    def compile_only(kernel: Any, *arguments: Any, **options: Any) -> Any:
        return run(kernel, *arguments, **{**options, "warmup": True})

    triton.runtime.driver.set_active(AbsentCard())
    triton.JITFunction.run = compile_only
    after_import("triton.runtime.autotuner", _tune_nothing)


def _tune_nothing(autotuner: Any) -> None:
    """Tuning needs a GPU's clock. With equal times the first configuration wins."""
    autotuner.Autotuner._bench = lambda *arguments, **options: [0.0]
