"""What `import` means while tests run. The modules that students write are the student's, and never the solution's.

The solution is imported under a private name, and its own imports are led there too.
"""

import ast
import builtins
import contextlib
import importlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.suites import python_in
from grader.submissions.imports import imported_words
from grader.submissions.magics import parsed
from grader.submissions.statements import statements_of
from grader.suites.stand_ins import StudentsModule

_PRIVATE = "_solution"


def solutions_module(name: str) -> ModuleType:
    return importlib.import_module(f"{_PRIVATE}.{name}")


@contextlib.contextmanager
def redirected(tests: Path, starter: Path, solutions: Path | None, students: Sequence[str]) -> Iterator[None]:
    """`students` are the modules that students write. Nothing stays imported, so no run leaves state for the next."""
    finder = _Finder(starter, solutions, {name.partition(".")[0] for name in students})
    names = {_PRIVATE, *finder.students, *map(_top, finder.sources), *map(_top, python_in(tests))}

    def take_out() -> dict[str, Any]:
        own = [name for name in list(sys.modules) if name.partition(".")[0] in names]
        return {name: sys.modules.pop(name) for name in own}

    earlier, path, writes = take_out(), sys.path[:], sys.dont_write_bytecode
    sys.path[:0], sys.dont_write_bytecode = [str(tests), str(starter)], True
    sys.meta_path.insert(0, finder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        take_out()
        sys.modules.update(earlier)
        sys.path[:], sys.dont_write_bytecode = path, writes


class _Finder:
    def __init__(self, starter: Path, solutions: Path | None, students: set[str]) -> None:
        self.students = students
        self._folders = [*filter(None, [solutions]), starter]
        given = python_in(starter)
        self.sources = given | (python_in(solutions) if solutions else {})
        # A given module is shared with the tests, unless it imports one that students write.
        self._private = students | {*map(_top, self.sources)} - {*map(_top, given)}
        imports = [(_top(file), imported_words(source)) for file, source in self.sources.items()]
        while more := {name for name, words in imports if words & self._private} - self._private:
            self._private |= more

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        top, _, rest = name.partition(".")
        if top in self.students:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if top != _PRIVATE:
            return None
        place = rest.replace(".", "/")
        for folder in self._folders * bool(rest):
            for file in (folder / place / "__init__.py", folder / f"{place}.py"):
                if file.is_file():
                    return spec_from_file_location(name, file, loader=_Loader(name, str(file), self._private))
        is_folder = any((folder / place).is_dir() for folder in self._folders)
        return ModuleSpec(name, None, is_package=True) if is_folder else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StudentsModule(spec.name, self._public_names(spec.name.replace(".", "/")))

    def exec_module(self, module: ModuleType) -> None:
        pass

    def _public_names(self, place: str) -> list[str]:
        """For `import *`. Without what it imports, or a test's `np.allclose` would be the student's."""
        source = self.sources.get(f"{place}.py") or self.sources.get(f"{place}/__init__.py", "")
        tree = parsed(source)
        statements = () if isinstance(tree, SyntaxError) else statements_of(tree, source, None)
        own = (each for each in statements if isinstance(each.node, ast.FunctionDef | ast.ClassDef | ast.Assign))
        return sorted({name for each in own for name in each.replaces if not name.startswith("_")})


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, private: set[str]) -> None:
        super().__init__(name, path)
        self._private = private

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        super().exec_module(module)

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if level or (top := name.partition(".")[0]) not in self._private:
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{_PRIVATE}.{name}", fromlist=fromlist)
        return module if fromlist else sys.modules[f"{_PRIVATE}.{top}"]


def _top(file: str) -> str:
    return file.partition("/")[0].removesuffix(".py")
