"""A student's file without what keeps it from being imported here. Every line that is left keeps its number."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from grader.submissions.magics import parsed
from grader.submissions.statements import Statement, needed_by, statements_of

_ANYTHING = '__import__("unittest.mock").mock.MagicMock()'


def definitions_among(statements: Sequence[Statement], words: Collection[str]) -> list[str]:
    """Functions, classes and constants. Any other name that happens to be among the words is scratch work."""
    return sorted(
        {
            name
            for each in statements
            for name in each.replaces
            if name in words and (name.isupper() or isinstance(each.node, ast.FunctionDef | ast.ClassDef))
        }
    )


def only_what_is_needed(source: str, names: Sequence[str], mentions: Collection[str] = ()) -> str:
    """What `names` need, and what those of its definitions need that are among the `mentions`."""
    if isinstance(tree := parsed(source), SyntaxError):
        return source
    statements = list(statements_of(tree, source, None))
    lines = [""] * (source.count("\n") + 1)
    for each in needed_by(statements, [*names, *definitions_among(statements, mentions)]):
        first = min(getattr(node, "lineno", 0) for node in (each.node, *getattr(each.node, "decorator_list", ())))
        # Statements may share a line, and `import a, b` has become two.
        if lines[first - 1]:
            lines[first - 1] += f"; {each.text}"
        else:
            lines[first - 1 : first + each.text.count("\n")] = each.text.split("\n")
    return "\n".join(lines)


def names_used(sources: Iterable[str]) -> set[str]:
    """Outside of type annotations."""
    return {name for source in sources for name in _used(parsed(source))}


def _used(tree: ast.AST | SyntaxError) -> Iterator[str]:
    waiting = [tree]
    while waiting:
        match node := waiting.pop():
            case SyntaxError():
                continue
            case ast.Name(id=name) | ast.Attribute(attr=name):
                yield name
            case ast.ImportFrom(names=aliases):
                yield from (each.name for each in aliases if each.asname)
        annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
        waiting += [each for each in ast.iter_child_nodes(node) if each not in annotations]


def without_idle_imports(source: str, used: Collection[str], is_missing: Callable[[str], bool]) -> str:
    """A missing package cannot matter if only annotations name it, or nothing does. Its names get placeholders."""
    tree, lines = parsed(source), source.encode("utf-8", "replace").splitlines(keepends=True)
    for node in reversed([] if isinstance(tree, SyntaxError) else tree.body):
        if isinstance(node, ast.Import | ast.ImportFrom) and (text := _stood_in_for(node, used, is_missing)):
            first, last = node.lineno - 1, (node.end_lineno or 0) - 1
            # The brackets take up as many lines as the import did.
            own = f"{text}; (".encode() + b"\n" * (last - first) + b")"
            whole = lines[first][: node.col_offset] + own + lines[last][node.end_col_offset :]
            lines[first : last + 1] = whole.splitlines(keepends=True)
    return b"".join(lines).decode()


def _stood_in_for(node: ast.Import | ast.ImportFrom, used: Collection[str], is_missing: Callable[[str], bool]) -> str:
    """Nothing, if it stays as it is."""
    is_from = isinstance(node, ast.ImportFrom)
    pieces, has_changed = [], False
    for alias in node.names:
        package = (getattr(node, "module", None) or alias.name).partition(".")[0]
        name = alias.asname or alias.name.partition(".")[0]
        is_idle = name != "*" and name not in used and not getattr(node, "level", 0) and is_missing(package)
        if is_from and not is_idle:
            return ""
        pieces.append(f"{name} = {_ANYTHING}" if is_idle else ast.unparse(ast.Import([alias])))
        has_changed |= is_idle
    return "; ".join(pieces) * has_changed
