"""A function's source, from a `.py` file or from the notebook cells that it needs."""

import ast
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.submissions.kinds import without_copy_number
from grader.submissions.magics import parsed, without_magics
from grader.submissions.model import Answer, Cell
from grader.submissions.statements import Statement, needed, statements_of

WRITES_FILE = re.compile(r"\s*%%(?:writefile|file)\s+(?:-a\s+)?(\S+).*\n")
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time\b|capture|prun)")


def is_named_after(name: str, function: str) -> bool:
    """`rmsnorm.py` and `rmsnorm (1).py` are, and `rmsnorm_test.py` is not."""
    file = without_copy_number(PurePosixPath(name).name).lower()
    return bool(re.fullmatch(rf"{function.lower()}(?![a-z_]).*\.py(?:\.txt)?", file))


def program_in_file(name: str, source: str, function: str) -> Answer | None:
    """A file that is not named after the function counts only where there is no other."""
    is_named = is_named_after(name, function)
    if not source.strip() or not (is_named or mentions_definition(source, function)):
        return None
    source = without_magics(source)
    own = [each for each in _statements(source) or () if function in each.sets]
    return None if own and _is_stub(own[-1], function) else Answer(source, name, tentative=not is_named)


def program_in_notebook(name: str, cells: Sequence[Cell], function: str) -> Answer | None:
    """As in a running notebook, the last definition counts. Scratch work and magics are left out."""
    statements: list[Statement] = []
    whole: Answer | None = None
    is_in_code = any(cell.kind == "code" and mentions_definition(cell.source, function) for cell in cells)
    for cell in cells:
        place = f"{name}, cell {cell.number}"
        defines = mentions_definition(cell.source, function)
        if written := WRITES_FILE.match(cell.source):
            if program := program_in_file(written[1], cell.source[written.end() :], function):
                whole = Answer(program.text, place)
            continue
        if OTHER_LANGUAGE.match(cell.source) or (cell.kind != "code" and (is_in_code or not defines)):
            continue
        source = without_magics(cell.source)
        if (own := _statements(source, cell.number)) is None:
            # Running it tells the student where the syntax breaks.
            whole = Answer(source, place) if defines and cell.kind == "code" else whole
            continue
        own = [each for each in own if not _is_stub(each, function)]
        if any(isinstance(each.node, ast.FunctionDef) and function in each.sets for each in own):
            whole = None
        statements += own
    kept = needed(statements, function)
    defining = [each for each in kept if function in each.sets]
    if whole or not defining:
        return whole
    # A notebook that imports the function only tries out a file that defines it.
    is_imported = isinstance(defining[0].node, ast.Import | ast.ImportFrom)
    source = "".join(f"{each.text}\n" for each in kept)
    return Answer(source, f"{name}, cell {defining[-1].cell}", tentative=is_imported)


def gist(source: str, function: str) -> str:
    """The same for two copies of a program that differ in comments, layout or scratch work."""
    statements = _statements(source)
    if statements is None:
        return source
    return "\n".join(ast.dump(each.node) for each in needed(statements, function))


def _statements(source: str, cell: int | None = None) -> list[Statement] | None:
    module = parsed(source)
    return None if isinstance(module, SyntaxError) else list(statements_of(module, source, cell))


def mentions_definition(source: str, function: str) -> bool:
    return bool(re.search(rf"^[ \t]*(?:def|class)\s+{function}\s*[(:]|^{function}\s*=", source, re.MULTILINE))


def _is_stub(statement: Statement, function: str) -> bool:
    """The starter's function, left as it was."""
    return isinstance(statement.node, ast.FunctionDef) and statement.node.name == function and is_stub(statement.node)


def is_stub(node: ast.stmt) -> bool:
    """Whether it does nothing but stand in for work to come. A class that only names its base may well be an answer."""
    match node:
        case ast.FunctionDef(body=body):
            return all(map(is_stub, body))
        case ast.ClassDef(body=body):
            return any(isinstance(each, ast.FunctionDef) for each in body) and all(map(is_stub, body))
    return bool(
        re.match(r"""raise NotImplementedError|pass$|\.\.\.$|super\(\)\.__init__\(\)$|['"]""", ast.unparse(node))
    )
