"""A module that tests are run on, with the files that it imports: from `.py` files, or from a notebook."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from grader.submissions.imports import imported_words, module_name, with_imports
from grader.submissions.magics import parsed, without_magics
from grader.submissions.model import Answer, Cell, WantedModule
from grader.submissions.programs import OTHER_LANGUAGE, WRITES_FILE, is_stub, mentions_definition
from grader.submissions.statements import Statement, needed_by, statements_of
from grader.submissions.trimming import definitions_among

_COPY = re.compile(r"(?i)(?:-\d+| ?\(\d+\)| copy| - copy)*\.py(?:-\d+| ?\(\d+\))*(?:\.txt)?$")
FROM_A_NOTEBOOK = "your_notebook.py"
_MISSPELT = 0.8
"""How alike a name must be to the one asked for, to be taken for a misspelling of it."""


class Modules:
    """All the Python of one submission."""

    def __init__(
        self,
        files: Mapping[str, str],
        notebooks: Mapping[str, Sequence[Cell]],
        wanted: Mapping[str, WantedModule],
        starters: Mapping[str, str],
        given: Mapping[str, str] | None = None,
    ) -> None:
        """`given` are the files that will lie beside it, where they are other than the `starters`."""
        self._given = starters if given is None else given
        self._wanted = wanted
        self._starters = starters
        self._known = {*starters, *(each.file for each in wanted.values())}
        self._folders = {folder for path in self._known for folder in PurePosixPath(path).parent.parts}
        self._files = {name: without_magics(source) for name, source in files.items()}
        self._notebooks = notebooks

    def answers_in(self, name: str) -> Iterator[tuple[str, Answer]]:
        """What that file gives each part. Code that was left as the starter had it is no answer."""
        for part, wanted in self._wanted.items():
            if name in self._files:
                found = [self._in_file(name, name, self._files[name], wanted, self._tree)]
            else:
                found = list(self._in_notebook(name, wanted))
            yield from ((part, each) for each in found if each)

    def is_understood(self, name: str) -> bool:
        """Whether it is one of the assignment's files, or holds something that was asked for."""
        sources = (
            [self._files[name]] if name in self._files else [cell.source for cell in self._notebooks.get(name, ())]
        )
        names = {each for wanted in self._wanted.values() for each in wanted.names}
        is_a_starter = name in self._files and self._is_starter(self._placed(name), sources[0])
        return is_a_starter or any(mentions_definition(source, each) for source in sources for each in names)

    @cached_property
    def _tree(self) -> dict[str, str]:
        """Of two files for one place, such as `layers.py` and `layers (1).py`, the one that was worked on."""
        placed = [(self._placed(name), name, source) for name, source in self._files.items()]
        placed.sort(key=lambda each: (not self._is_starter(each[0], each[2]), each[0] == each[1]))
        return {path: source for path, _, source in placed}

    def _placed(self, name: str) -> str:
        """Where the assignment has the file, since platforms number copies and drop folders."""
        *folders, file = PurePosixPath(name).parts
        path = "/".join([*(each.replace(".", "_") for each in folders), _COPY.sub("", file).replace(".", "_") + ".py"])
        for known in sorted(self._known, key=len, reverse=True):
            if _ends_with(path.lower(), known.lower()):
                return path[: -len(known)] + known
        folder, _, file = path.rpartition("/")
        alike = [known for known in self._known if _ends_with(known.lower(), file.lower())]
        return str(PurePosixPath(folder, alike[0])) if len(alike) == 1 and file != "__init__.py" else path

    def _is_starter(self, path: str, source: str) -> bool:
        given = (text for name, text in self._starters.items() if _ends_with(path, name))
        return any(text.split() == source.split() for text in given)

    def _in_file(self, name: str, place: str, source: str, wanted: WantedModule, tree: dict[str, str]) -> Answer | None:
        path = self._placed(name)
        is_named = _ends_with(path, wanted.file)
        if not (is_named or any(mentions_definition(source, each) for each in wanted.names)):
            return None
        if isinstance(statements := _statements(source), SyntaxError):
            fault = f"Python cannot read {place}, line {statements.lineno}: {statements.msg}."
            return Answer(source, place, fault=fault, tentative=not is_named)
        if any(each.sets & {*wanted.names} for each in statements):
            answer = self._answer(statements, path, place, wanted, tree | {path: source})
            return answer and replace(answer, tentative=not is_named)
        starred = {word for each in statements if "*" in each.sets for word in imported_words(each.text)}
        others = (text for other, text in tree.items() if module_name(other) in starred)
        if is_named and any(mentions_definition(text, each) for text in others for each in wanted.names):
            return Answer(source, place, files=self._program(path, tree | {path: source}, wanted))
        return self._misspelt(statements, place, wanted) if is_named else None

    def _in_notebook(self, name: str, wanted: WantedModule) -> Iterator[Answer | None]:
        folder = PurePosixPath(name).parent
        written: dict[str, tuple[str, str]] = {}
        statements: list[Statement] = []
        broken = None
        for cell in self._notebooks.get(name, ()):
            place = f"{name}, cell {cell.number}"
            if cell.kind == "code" and (writes := WRITES_FILE.match(cell.source)):
                file = str(folder / "/".join(re.findall(r"[^/.][^/]*", writes[1].removeprefix("/content/"))))
                earlier = written[file][1] + "\n" if " -a" in writes[0] and file in written else ""
                written[file] = (place, earlier + cell.source[writes.end() :])
            elif cell.kind == "code" and not OTHER_LANGUAGE.match(cell.source):
                own = _statements(source := without_magics(cell.source), cell.number)
                if any(mentions_definition(source, each) for each in wanted.names):
                    is_broken = isinstance(own, SyntaxError)
                    broken = self._in_file(FROM_A_NOTEBOOK, place, source, wanted, {}) if is_broken else None
                statements += () if isinstance(own, SyntaxError) else own
        written = {file: each for file, each in written.items() if file.endswith(".py")}
        own_files = ((self._placed(file), source) for file, (_, source) in written.items())
        tree = self._tree | {path: source for path, source in own_files if not self._is_starter(path, source)}
        for file, (place, source) in written.items():
            yield self._in_file(file, place, source, wanted, tree)
        defining = [each for each in statements if each.sets & {*wanted.names} and not _is_import(each)]
        if broken:
            yield replace(broken, tentative=False)
        elif defining:
            path = self._placed(str(folder / FROM_A_NOTEBOOK))
            # The rest of a notebook is scratch work, which is never run.
            source = _text(needed_by(statements, [*wanted.names, *definitions_among(statements, wanted.mentions)]))
            yield self._answer(statements, path, f"{name}, cell {defining[-1].cell}", wanted, tree | {path: source})
        elif not written:
            yield self._misspelt(statements, name, wanted)

    def _answer(
        self, statements: Sequence[Statement], path: str, place: str, wanted: WantedModule, tree: Mapping[str, str]
    ) -> Answer | None:
        kept = needed_by(statements, wanted.names)
        last = {name: each for each in kept for name in wanted.names if name in each.sets}
        given = _statements(self._starters.get(wanted.file, ""))
        given = () if isinstance(given, SyntaxError) else given
        # What it builds on may have been written since, for another part.
        unwritten = {_dump([each]) for each in given if "raise NotImplementedError" in each.text}
        is_unwritten = all(is_stub(each.node) or _dump([each]) in unwritten for each in last.values())
        if is_unwritten or _dump(needed_by(given, wanted.names)) == _dump(kept):
            return None
        return Answer(_text(kept), place, files=self._program(path, tree, wanted))

    def _program(self, main: str, tree: Mapping[str, str], wanted: WantedModule) -> str:
        return with_imports(main, tree, self._given, wanted.mentions, self._folders)

    def _misspelt(self, statements: Sequence[Statement], place: str, wanted: WantedModule) -> Answer | None:
        asked = {name for each in self._wanted.values() for name in each.names}
        given = self._starters.get(wanted.file, "")
        own = {
            _folded(node.name): node.name
            for each in statements
            if isinstance(node := each.node, ast.FunctionDef | ast.ClassDef)
            and not (node.name in asked or is_stub(node) or mentions_definition(given, node.name))
        }
        for name in wanted.names:
            alike = [each for each in own if _folded(name) in each] or get_close_matches(
                _folded(name), own, 1, _MISSPELT
            )
            if alike:
                fault = f"{place} defines no `{name}`, which the tests need. It has `{own[alike[0]]}`."
                return Answer(_text(needed_by(statements, [own[alike[0]]])), place, fault=fault, tentative=True)
        return None


def code_of(source: str) -> str:
    """The same for two texts that differ in comments or layout."""
    statements = _statements(source)
    return source if isinstance(statements, SyntaxError) else _dump(statements)


def definitions_of(source: str, names: Sequence[str]) -> str:
    statements = _statements(source)
    return source if isinstance(statements, SyntaxError) else _text(needed_by(statements, names))


@lru_cache(maxsize=64)
def _statements(source: str, cell: int | None = None) -> Sequence[Statement] | SyntaxError:
    module = parsed(source)
    return module if isinstance(module, SyntaxError) else list(statements_of(module, source, cell))


def _ends_with(path: str, end: str) -> bool:
    return f"/{path}".endswith(f"/{end}")


def _folded(name: str) -> str:
    return name.casefold().replace("_", "")


def _text(statements: Sequence[Statement]) -> str:
    pieces = (f"\n{each.text}\n\n" if "\n" in each.text else f"{each.text}\n" for each in statements)
    return "".join(pieces).strip() + "\n"


def _dump(statements: Sequence[Statement]) -> str:
    return "\n".join(ast.dump(each.node) for each in statements)


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)
