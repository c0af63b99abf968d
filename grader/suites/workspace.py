"""The files that a program runs among: the student's own, with the assignment's starter and data filled in."""

import ast
import json
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.course.suites import Suite
from grader.immutable import immutable
from grader.submissions.magics import parsed
from grader.submissions.modules import only_what_is_needed

_TOP = "submission"
"""It makes a package of the files at the top, for those who import them as `.layers`."""


@immutable
class Workspace:
    files: Mapping[str, bytes]
    folder: str
    """Where the assignment's files begin, and the program starts."""
    module: str
    """The dotted name of the one that is tested."""


def workspaces(files: str, suite: Suite, given: Mapping[str, bytes]) -> list[Workspace]:
    """The program as it was handed in and, should that fail to import, without its scratch work.

    `files` is an answer's, and `given` is what the assignment hands out.
    """
    sources = {f"{_TOP}/{path}": source for path, source in json.loads(files).items()}
    main = next(iter(sources))
    folder = main.removesuffix(f"/{suite.file}") if main.endswith(f"/{suite.file}") else main.rpartition("/")[0]
    within = PurePosixPath(main).relative_to(folder)
    module = main if _dots_in_imports(sources[main]) >= len(within.parts) else str(within)
    beside = {f"{folder}/{name}": content for name, content in given.items()}
    beside |= {path: source.encode("utf-8", "replace") for path, source in sources.items()}
    versions = dict.fromkeys([sources[main], only_what_is_needed(sources[main], suite.defines)])
    return [
        Workspace(
            beside | {main: each.encode("utf-8", "replace")}, folder, module.removesuffix(".py").replace("/", ".")
        )
        for each in versions
    ]


def _dots_in_imports(source: str) -> int:
    tree = parsed(source)
    nodes = () if isinstance(tree, SyntaxError) else ast.walk(tree)
    return max((node.level for node in nodes if isinstance(node, ast.ImportFrom)), default=0)
