"""What an assignment says about a code part that its author's tests judge, and about the packages that code may use."""

import ast
import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field, PrivateAttr

from grader.course.files import packed
from grader.course.settings import Fields, OneOrMany, Settings

_PYTHON_FILE = r"(?:[A-Za-z_]\w*/)*[A-Za-z_]\w*\.py"

Package = Annotated[
    str, Field(pattern=r"^[A-Za-z0-9][\w.-]*(?:\[[\w, -]+\])? *(?:(?:[<>=~!]=|[<>]) *[\w.*+]+ *,? *)*$")
]
"""As pip takes it, such as `einops` or `scipy>=1.11`."""


class Suite(Settings):
    file: str = Field(pattern=rf"^{_PYTHON_FILE}$")
    """The student's module, for which the fixture `student` stands."""
    defines: OneOrMany[Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]] = Field(min_length=1)
    """The functions and classes that the student writes for this part."""
    tests: OneOrMany[Annotated[str, Field(pattern=rf"^{_PYTHON_FILE}(?:::\w+)*$")]] = ()
    """Files, or tests in them, as pytest names them."""
    barred_ops: OneOrMany[str] = ()
    seconds: float = Field(default=20, gt=0, allow_inf_nan=False)
    memory_bytes: int = Field(default=8_000_000_000, gt=0)
    _mentions: tuple[str, ...] = PrivateAttr(())

    @property
    def mentions(self) -> tuple[str, ...]:
        """The words in its tests that may name another module, function or class of the student's."""
        return self._mentions

    @property
    def module(self) -> str:
        return self.file.removesuffix(".py").replace("/", ".")


def suite_of(question: Fields, problem: str, folder: Path, reference: Path | None) -> Suite:
    """With no `reference`, only the public half is at hand."""
    suite = question.validated(Suite)
    suite = suite.model_copy(update={"tests": suite.tests or (f"test_{problem.replace('-', '_')}.py",)})
    if reference:
        for file in files_named(suite.tests):
            if not ((hidden := reference / "tests" / file).is_file() or (folder / "public" / file).is_file()):
                raise question.error("tests", f"they belong in {hidden}, or in {folder / 'public'} if they are public")
        if not (solution := reference / "solutions" / suite.file).is_file():
            raise question.error("file", f"your solution belongs in {solution}, which is missing")
    halves = [folder / "public", *([reference / "tests"] if reference else [])]
    own = set(files_named(suite.tests))
    sources = (
        source
        for half in halves
        for name, source in python_in(half).items()
        if name in own or not Path(name).name.startswith("test_")
    )
    suite._mentions = tuple(sorted({word for source in sources for word in _reached_for(source)}))
    return suite


def _reached_for(source: str) -> Iterator[str]:
    """What is imported, what follows a dot, and what is named in a string, as for `getattr` and `patch`."""
    # pytest reports a file that cannot be read.
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.alias(name=name) | ast.ImportFrom(module=str(name)) | ast.Attribute(attr=name):
                    yield from name.split(".")
                case ast.Constant(value=str(name)) if name.replace(".", "_").isidentifier():
                    yield from name.split(".")


def files_named(tests: tuple[str, ...]) -> Iterator[str]:
    return iter(dict.fromkeys(each.partition("::")[0] for each in tests))


def package_name(package: str) -> str:
    return re.split(r"[^\w.-]", package)[0].lower()


def python_in(folder: Path) -> dict[str, str]:
    """The sources, by their paths within it."""
    files = packed(folder, folder).items()
    return {name: content.decode("utf-8-sig", "replace") for name, content in files if name.endswith(".py")}
