"""A function's source, from a `.py` file or from the notebook cells that it needs."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.submissions.model import Answer, Cell

_WRITES_FILE = re.compile(r"\s*%%(?:writefile|file)\s+(?:-a\s+)?(\S+).*\n")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_MAGIC = re.compile(r"^([ \t]*)(?:\w+\s*=\s*)?(?:[%!][%A-Za-z./]|\?\w|[\w.]+\?+$).*", re.MULTILINE)
_SHOWS_SOMETHING = {"print", "display", "plt", "input", "get_ipython", "exit"}


@dataclass(frozen=True)
class _Statement:
    cell: Cell
    text: str
    node: ast.stmt


def _parsed(source: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def _mentions_definition(source: str, function: str) -> bool:
    return bool(re.search(rf"^[ \t]*def\s+{function}\s*\(|^{function}\s*=", source, re.MULTILINE))


def _is_stub(node: ast.stmt, function: str) -> bool:
    """The starter's function, left as it was."""
    if not (isinstance(node, ast.FunctionDef) and node.name == function):
        return False
    return all(
        re.match(r"""raise NotImplementedError|pass$|\.\.\.$|['"]""", ast.unparse(line)) for line in node.body
    )


def program_in_file(name: str, source: str, function: str) -> Answer | None:
    """A file that is not named after the function counts only where there is no other."""
    is_named = bool(re.match(rf"{function}(?![a-z_])", PurePosixPath(name).name.lower()))
    if not source.strip() or not (is_named or _mentions_definition(source, function)):
        return None
    module = _parsed(source)
    own = [node for node in module.body if function in _bound(node)] if module else []
    return None if own and _is_stub(own[-1], function) else Answer(source, name, tentative=not is_named)


def program_in_notebook(name: str, cells: Sequence[Cell], function: str) -> Answer | None:
    """As in a running notebook, the last definition counts. Scratch work, magics and shell lines are left out."""
    statements: list[_Statement] = []
    whole: Answer | None = None
    for cell in cells:
        place = f"{name}, cell {cell.number}"
        if written := _WRITES_FILE.match(cell.source):
            if program := program_in_file(written[1], cell.source[written.end() :], function):
                whole = Answer(program.text, place)
            continue
        if cell.kind != "code" or _OTHER_LANGUAGE.match(cell.source):
            continue
        source = cell.source if _parsed(cell.source) else _MAGIC.sub(r"\1pass", cell.source)
        if (module := _parsed(source)) is None:
            whole = Answer(source, place) if _mentions_definition(source, function) else whole
            continue
        own = [
            _Statement(cell, _text(node, source), node)
            for node in module.body
            if not _is_stub(node, function)
        ]
        if any(isinstance(each.node, ast.FunctionDef) and each.node.name == function for each in own):
            whole = None
        statements += own
    defining = [each for each in statements if function in _bound(each.node)]
    if whole or not defining:
        return whole
    source = "\n".join(each.text for each in _needed(statements, function))
    return Answer(f"{source}\n", f"{name}, cell {defining[-1].cell.number}")


def _text(node: ast.stmt, source: str) -> str:
    decorators = getattr(node, "decorator_list", None)
    if decorators:
        return "\n".join(source.split("\n")[decorators[0].lineno - 1 : node.end_lineno])
    return ast.get_source_segment(source, node) or ""


def _bound(node: ast.AST) -> set[str]:
    """The global names that a statement sets, or sets a part of."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias(name=name, asname=alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return _used(node.value)
        case ast.comprehension() | ast.Lambda():
            return set()
    return set().union(*map(_bound, ast.iter_child_nodes(node)))


def _used(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    used: set[str] = set().union(*map(_used, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        outside = set().union(*map(_used, [node.args, *getattr(node, "decorator_list", [])]))
        shared = {name for inner in ast.walk(node) if isinstance(inner, ast.Global) for name in inner.names}
        own = {inner.arg for inner in ast.walk(node) if isinstance(inner, ast.arg)}
        own |= {
            inner.id
            for inner in ast.walk(node)
            if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store)
        }
        return (used - own) | outside | shared
    return used


def _needed(statements: Sequence[_Statement], function: str) -> list[_Statement]:
    names, kept = {function, "*", "annotations"}, set[int]()
    while True:
        found = {index for index, each in enumerate(statements) if _bound(each.node) & names}
        # What builds an extension binds no name, but stands before the statement that loads it.
        loads = {
            statements[index].cell: index
            for index in sorted(found)
            if isinstance(statements[index].node, ast.Assign)
        }
        found |= {
            index
            for index, each in enumerate(statements)
            if index < loads.get(each.cell, -1)
            and isinstance(each.node, ast.Expr | ast.With)
            and not _used(each.node) & {function, *_SHOWS_SOMETHING}
        }
        if found == kept:
            return [statements[index] for index in sorted(kept)]
        kept = found
        names = names.union(*(_used(statements[index].node) for index in kept))
