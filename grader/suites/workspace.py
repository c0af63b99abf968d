"""The files that a program runs among: the student's own, with the assignment's starter and data filled in."""

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from itertools import groupby
from pathlib import PurePosixPath

from grader.course.suites import Suite
from grader.immutable import immutable
from grader.submissions.magics import parsed
from grader.submissions.trimming import names_used, only_what_is_needed, without_idle_imports

_TOP = "submission"
"""It makes a package of the files at the top, for those who import them as `.layers`."""


@immutable
class Workspace:
    files: Mapping[str, bytes]
    folder: str
    """Where the assignment's files begin, and the program starts."""
    module: str
    """The dotted name of the one that is tested."""
    asked: str
    """Its name in the assignment."""


def workspaces(files: str, suite: Suite, given: Mapping[str, bytes]) -> Iterator[Workspace]:
    """The program as it was handed in and, should that fail to import, without its scratch work.

    Last of all only the part's own definitions are kept, since another part's may be at fault.
    `files` is an answer's, and `given` is what the assignment hands out.
    """
    sources: dict[str, str] = {f"{_TOP}/{path}": source for path, source in json.loads(files).items()}
    main = next(iter(sources))
    folder = main.removesuffix(f"/{suite.file}") if main.endswith(f"/{suite.file}") else main.rpartition("/")[0]
    within = PurePosixPath(main).relative_to(folder)
    module = main if _dots_in_imports(sources[main]) >= len(within.parts) else str(within)
    beside = {f"{folder}/{name}": content for name, content in given.items()}
    given_sources = [text.decode("utf-8", "replace") for name, text in beside.items() if name.endswith(".py")]
    used = {*names_used([*sources.values(), *given_sources]), *suite.defines}
    own_names = {each.removesuffix(".py") for path in (*sources, *beside) for each in path.split("/")}

    def is_missing(package: str) -> bool:
        return package not in own_names and package not in sys.modules and find_spec(package) is None

    def trimmed(path: str) -> str:
        if path != main and path.endswith("/__init__.py"):
            return sources[path]
        others = [*(text for other, text in sources.items() if other != path), *given_sources]
        mentions = {*suite.mentions, *re.findall(r"\w+", " ".join(others))}
        return only_what_is_needed(sources[path], suite.defines * (path == main), mentions)

    def workspace(own: Mapping[str, str]) -> Workspace:
        files = {path: without_idle_imports(text, used, is_missing).encode() for path, text in own.items()}
        return Workspace(beside | files, folder, module.removesuffix(".py").replace("/", "."), suite.module)

    def versions() -> Iterator[dict[str, str]]:
        yield sources
        yield (smaller := {path: trimmed(path) for path in sources})
        yield smaller | {main: only_what_is_needed(sources[main], suite.defines)}

    return (workspace(each) for each, _ in groupby(versions()))


def _dots_in_imports(source: str) -> int:
    tree = parsed(source)
    nodes = () if isinstance(tree, SyntaxError) else ast.walk(tree)
    return max((node.level for node in nodes if isinstance(node, ast.ImportFrom)), default=0)
