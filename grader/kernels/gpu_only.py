"""Whether a program raised an exception because there is no GPU. Where it was raised tells that, not its wording."""

import ast
import traceback
from collections.abc import Iterator

from grader.kernels.tools import builds_cuda, words_in
from grader.submissions.magics import parsed

# What raises when it is asked for a GPU and finds none.
_GPU_MODULES = ("torch.cuda", "triton.runtime.driver", "triton.backends", "cupy", "cupy_backends")


def asked_for_a_gpu(error: BaseException, file: str, source: str) -> bool:
    """`source` is the program's, and `file` is its name in tracebacks."""
    frames = [frame for each in with_causes(error) for frame in traceback.walk_tb(each.__traceback__)]
    modules = [f"{frame.f_globals.get('__name__')}." for frame, _ in frames]
    if any(module.startswith(f"{each}.") for module in modules for each in _GPU_MODULES):
        return True
    lines = {line for frame, line in frames if frame.f_code.co_filename == file}
    if not lines or isinstance(tree := parsed(source), SyntaxError):
        return False
    return builds_cuda(words_in(source)) or any(_asks_at(tree, line) for line in lines)


def with_causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _asks_at(tree: ast.Module, line: int) -> bool:
    """Whether the statement on that line names CUDA, or refuses an argument for the device that it is on."""
    around = [
        node for node in ast.walk(tree) if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    tests: list[ast.expr]
    match around[-1:]:
        case [ast.Assert(test)]:
            tests = [test]
        case [ast.Raise()]:
            tests = [node.test for node in around if isinstance(node, ast.If)]
        case [statement]:
            own = (node for node in ast.iter_child_nodes(statement) if not isinstance(node, ast.stmt))
            return any("cuda" in name for node in own for name in _names(node))
        case _:
            return False
    return any(
        "cuda" in name or "gpu" in name or name in ("device", "is_cpu") for test in tests for name in _names(test)
    )


def _names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.Attribute(attr=name):
                yield name.lower()
            case ast.Constant(str(text)) if text.partition(":")[0] == "cuda":
                yield "cuda"
