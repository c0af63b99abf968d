"""Which of a submission's files a module may import."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePosixPath
from posixpath import commonpath, dirname

from grader.submissions.magics import parsed


def module_name(path: str) -> str:
    file = PurePosixPath(path)
    return file.parent.name if file.stem == "__init__" else file.stem


@lru_cache(maxsize=256)
def imported_words(source: str) -> frozenset[str]:
    """Every word that may name a module which it imports."""
    if isinstance(tree := parsed(source), SyntaxError):
        return frozenset()
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom | ast.Call))
    texts = (ast.unparse(node) for node in imports if not isinstance(node, ast.Call) or _imports_by_name(node))
    return frozenset(word for text in texts for word in re.findall(r"\w+", text))


def _imports_by_name(call: ast.Call) -> bool:
    return getattr(call.func, "attr", getattr(call.func, "id", "")) in ("import_module", "__import__")


def with_imports(
    main: str, tree: Mapping[str, str], given: Mapping[str, str], mentions: Iterable[str], own_folders: set[str]
) -> str:
    """The file and then those that it or its tests may import, by their paths, as JSON.

    An import may lead through a `given` file that was not handed in. The folders that hold them all are left out,
    unless an import names them, so equal work is checked once.
    """
    kept, words, waiting = dict[str, str](), set[str](), [main]
    while waiting:
        kept |= {path: tree[path] for path in waiting}
        words |= {word for path in waiting for word in imported_words(tree[path])}
        reached = _through(given, {*words, *mentions, *PurePosixPath(main).parent.parts})
        packages = {str(folder / "__init__.py") for path in kept for folder in PurePosixPath(path).parents}
        waiting = [
            path for path in sorted(tree) if path not in kept and (path in packages or module_name(path) in reached)
        ]
    above = PurePosixPath(commonpath(list(map(dirname, kept)))).parts
    unnamed = len(list(takewhile(lambda folder: folder not in words | own_folders, above)))
    return json.dumps({"/".join(PurePosixPath(path).parts[unnamed:]): source for path, source in kept.items()})


def _through(given: Mapping[str, str], words: set[str]) -> set[str]:
    while True:
        more = {word for path, source in given.items() if module_name(path) in words for word in imported_words(source)}
        if more <= words:
            return words
        words |= more
