"""The packages and compilers that a program uses and this machine lacks. Its failure then says nothing about it.

Any module or program counts that it was seen to ask for in vain. Compilers fail in too many ways for that, and
PyTorch asks for Triton on a program's behalf, so the use of those is read from the source.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path, PurePath

from grader.submissions.magics import parsed

_COMPILERS = {"c++", "g++", "clang++", "cc", "gcc", "clang"}
_CUDA_SOURCES = {"cuda_sources", "CUDAExtension", "nvcc"}


@dataclass(frozen=True)
class Tool:
    name: str
    cure: str
    """For the instructor."""


TRITON = Tool("Triton", "Install the extra `mlgrader[gpu]`, on Linux.")
COMPILER = Tool("a C++ compiler", "Install g++.")
HEADERS = Tool("Python's headers", "Install python3-dev.")
NINJA = Tool("ninja", "Install the extra `mlgrader[kernels]`.")
NVCC = Tool("nvcc", "Install the CUDA toolkit.")


def missing_tools(source: str, device: str, barred: Collection[str], not_found: Collection[str] = ()) -> list[Tool]:
    """`not_found` are the modules and programs that it asked for in vain while it ran."""
    words = words_in(source)
    may_compile = not any(fnmatch("torch.compile", pattern) for pattern in barred)
    compiles = may_compile and "torch.compile" in words
    # On a GPU, torch.compile writes Triton, and Triton builds a launcher in C for each kernel.
    uses_triton = "triton" in words or (compiles and device == "cuda")
    builds_a_module = compiles or "cpp_extension" in words or (uses_triton and device == "cuda")
    # A program that names several compilers is taken to use whichever it finds.
    named = sorted(word for word in words if re.sub(r"-\d+$", "", PurePath(word).name) in _COMPILERS)
    uses_a_compiler = builds_a_module or bool(named) or "CXX" in words

    missing = []
    if uses_triton and not find_spec("triton"):
        missing.append(TRITON)
    if uses_a_compiler and not _compiles_cpp():
        missing.append(COMPILER)
    elif named and not any(map(find_program, named)):
        missing.append(Tool(named[0], "Install it."))
    if builds_a_module and not Path(sysconfig.get_path("include"), "Python.h").is_file():
        missing.append(HEADERS)
    if "cpp_extension" in words and not find_program("ninja"):
        missing.append(NINJA)
    if device == "cuda" and builds_cuda(words) and not _has_nvcc():
        missing.append(NVCC)
    named_already = {tool.name.lower() for tool in missing} | (_COMPILERS if COMPILER in missing else set())
    others = [name for name in not_found if name not in named_already]
    return missing + [Tool(f"`{name}`", f"Install `{name}`, if students may use it.") for name in others]


def names_of(tools: Collection[Tool]) -> str:
    return " and ".join(tool.name for tool in tools)


def alert_for(missing: Collection[Tool]) -> str:
    cures = " ".join(tool.cure for tool in missing)
    return f"Code awaits review, since this machine lacks {names_of(missing)}. {cures} Then grade again."


def builds_cuda(words: Collection[str]) -> bool:
    return any(PurePath(word).name in _CUDA_SOURCES or word.endswith(".cu") for word in words)


def find_program(name: str) -> str | None:
    """Where a student's process would find it."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    return shutil.which(name, path=path)


def words_in(source: str) -> set[str]:
    """The modules, attributes and keywords that it names, and the words of its one-line strings, such as commands."""
    if isinstance(tree := parsed(source), SyntaxError):
        return set()
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    torch = {"torch"} | {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.name == "torch"}
    words: set[str] = set()
    for node in ast.walk(tree):
        if not (isinstance(node, ast.Constant) and node in docstrings):
            words.update(_words_of(node, torch))
    return words


def _words_of(node: ast.AST, names_of_torch: Collection[str | None]) -> Iterator[str]:
    match node:
        case ast.Attribute(ast.Name(owner), "compile") if owner in names_of_torch:
            yield "torch.compile"
        case ast.ImportFrom(str(module), names):
            yield from (*module.split("."), *(f"{module}.{each.name}" for each in names))
        case ast.alias(name):
            yield from name.split(".")
        case ast.Attribute(attr=word) | ast.keyword(str(word)):
            yield word
        case ast.Constant(str(text)) if "\n" not in text.strip():
            yield from text.split()


def _compiles_cpp() -> bool:
    """Finding the program is not enough: macOS has a stub in its place, and gcc may be there without C++."""
    if not (compiler := find_program(os.environ.get("CXX", "c++"))):
        return False
    command = [compiler, "-fsyntax-only", "-x", "c++", "-"]
    return not subprocess.run(command, input=b"#include <cstdint>\n", capture_output=True, check=False).returncode


def _has_nvcc() -> bool:
    """In the places where PyTorch looks."""
    home = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH") or "/usr/local/cuda"
    return bool(find_program("nvcc") or find_program(f"{home}/bin/nvcc"))
