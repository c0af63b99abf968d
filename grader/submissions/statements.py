"""Which of a notebook's statements a function needs. The rest is scratch work, which is never run."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

_SHOWS_SOMETHING = {"print", "display", "plt", "input", "get_ipython", "exit"}
_LOADS_A_BUILD = re.compile(r"\b(?:CDLL|LoadLibrary|load|load_library)\(")
_FILLS = {"append", "extend", "insert", "update", "add", "setdefault"}


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int | None
    text: str
    node: ast.stmt

    @cached_property
    def sets(self) -> set[str]:
        """The global names that it may set, or change a part of."""
        return _set_by(self.node)

    @cached_property
    def replaces(self) -> set[str]:
        """Those of them whose earlier value is gone for certain."""
        match self.node:
            case ast.FunctionDef() | ast.ClassDef() | ast.ImportFrom():
                return self.sets - {"*"}
            case ast.Assign(targets=targets):
                return {target.id for target in targets if isinstance(target, ast.Name)}
        return set()

    @cached_property
    def uses(self) -> set[str]:
        return _used_by(self.node)

    @cached_property
    def uses_later(self) -> set[str]:
        """What its functions look up when they are called."""
        functions = (each for each in ast.walk(self.node) if isinstance(each, ast.FunctionDef | ast.Lambda))
        return self.uses & _union(map(_used_by, functions))


def statements_of(module: ast.Module, source: str, cell: int | None) -> Iterator[Statement]:
    lines = source.split("\n")
    for node in module.body:
        if isinstance(node, ast.Import):
            # `import torch, seaborn` must not need seaborn on the grading machine.
            singles = (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
            yield from (Statement(cell, ast.unparse(single), single) for single in singles)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            first = min(each.lineno for each in (node, *node.decorator_list))
            yield Statement(cell, "\n".join(lines[first - 1 : node.end_lineno]), node)
        else:
            yield Statement(cell, ast.get_source_segment(source, node) or "", node)


def needed(statements: Sequence[Statement], function: str) -> list[Statement]:
    """In their order, the statements that leave `function` as running all of them would."""
    statements = [each for each in statements if not _tries_out(each, function)]
    at_the_end = {function, "*"}
    while True:
        kept = _feeding(statements, at_the_end, function)
        later = _union(each.uses_later for each in kept)
        if later <= at_the_end:
            return [*filter(_is_future, statements), *kept]
        at_the_end |= later


def needed_by(statements: Sequence[Statement], names: Sequence[str]) -> list[Statement]:
    kept = {each for name in names for each in needed(statements, name)}
    return [*filter(_is_future, statements), *(each for each in statements if each in kept and not _is_future(each))]


def _feeding(statements: Sequence[Statement], at_the_end: set[str], function: str) -> list[Statement]:
    wanted, kept, building = set(at_the_end), list[Statement](), set[int | None]()
    for each in reversed(statements):
        # What builds an extension sets no name, but stands before the statement that loads it.
        builds = (
            each.cell in building
            and isinstance(each.node, ast.Expr | ast.With)
            and not each.uses & {function, *_SHOWS_SOMETHING}
        )
        if each.sets & wanted or builds or (kept and each.text.startswith("os.environ[")):
            kept.append(each)
            is_definition = isinstance(each.node, ast.FunctionDef)
            wanted = (wanted - each.replaces) | (each.uses if is_definition else _reached(each, statements))
            if not is_definition and _LOADS_A_BUILD.search(each.text):
                building.add(each.cell)
    return kept[::-1]


def _reached(statement: Statement, statements: Sequence[Statement]) -> set[str]:
    """The names that it uses, and those that any function it may call does."""
    names = set(statement.uses)
    while more := _union(each.uses_later for each in statements if each.sets & names) - names:
        names |= more
    return names


def _is_future(statement: Statement) -> bool:
    return isinstance(statement.node, ast.ImportFrom) and statement.node.module == "__future__"


def _tries_out(statement: Statement, function: str) -> bool:
    """A test or a benchmark may reuse a name that the function needs, but is no part of it."""
    node = statement.node
    if isinstance(node, ast.FunctionDef | ast.ClassDef) or function in statement.sets:
        return False
    return (isinstance(node, ast.If) and "__name__" in _used_by(node.test)) or any(
        isinstance(each, ast.Call) and isinstance(each.func, ast.Name) and each.func.id == function
        for each in ast.walk(node)
    )


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)


def _set_by(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias(name=name, asname=alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return _used_by(node.value)
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))):
            return {name} if method in _FILLS else set()
        case ast.For(body=body):
            return _union(map(_set_by, body))
        case ast.comprehension() | ast.Lambda():
            return set()
    return _union(map(_set_by, ast.iter_child_nodes(node)))


def _used_by(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(id=name, ctx=context):
            return {name} if isinstance(context, ast.Load) else set()
        case ast.AugAssign(target=ast.Name(id=name), value=value):
            return {name} | _used_by(value)
    used = _union(map(_used_by, ast.iter_child_nodes(node)))
    match node:
        case ast.FunctionDef() | ast.Lambda():
            inside = list(ast.walk(node))
            outside = _union(map(_used_by, [node.args, *getattr(node, "decorator_list", [])]))
            shared = {name for each in inside if isinstance(each, ast.Global) for name in each.names}
            own = {each.arg for each in inside if isinstance(each, ast.arg)}
            own |= {each.id for each in inside if isinstance(each, ast.Name) and type(each.ctx) is ast.Store}
            return (used - own) | outside | shared
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own = _union(_set_by(loop.target) for loop in node.generators)
            return (used - own) | _used_by(node.generators[0].iter)
        case ast.For():
            return (used - _set_by(node.target)) | _used_by(node.iter)
    return used
