"""The statements with room for the answers, as Markdown and as a notebook, and the headings alone as LaTeX."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from pylatexenc.latexencode import unicode_to_latex

from grader.checks.written import CODE_KINDS
from grader.course.model import Assignment
from grader.submissions.owners import stamp_of

_SETUP = """\
# Optional. Once the grader is installed (see README.md), this shows how an answer is read. It hands nothing in.
# import grader
# grader.check({arguments})"""
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage[margin=1in]{geometry}
\usepackage{amsmath, amssymb, bm, graphicx}

% The problems are in statements.html. Leave the headings as they are, and hand in this file, not only its PDF.
% Your own macros go here.

\begin{document}"""
_CODE_CELL: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
_TEXT_CELL: dict[str, Any] = {"cell_type": "markdown"}
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def _blocks(assignment: Assignment, starters: Mapping[str, bytes]) -> Iterator[tuple[bool, str]]:
    """Each with whether it is code."""
    yield False, f"# {assignment.title}\n\n{assignment.introduction}".strip()
    # A module's cell follows the last problem that is about it.
    last = {part.suite.file: problem for problem in assignment.problems for part in problem.parts if part.suite}
    for problem in assignment.problems:
        yield False, f"## {problem.id} {problem.title}\n\n{problem.statement}".replace("](starter/", "](")
        for part in problem.parts:
            if part.kind not in CODE_KINDS:
                yield False, f"### Answer {part.id}\n\n*Your answer here.*"
        if problem.code and (starter := starters.get(f"{problem.code.function}.py")):
            yield True, starter.decode().strip()
        for file in (file for file in last if last[file] is problem and file in starters):
            yield True, f"%%writefile {file}\n{starters[file].decode().strip()}"


def markdown_sheet(assignment: Assignment) -> bytes:
    return ("\n\n".join(text for _, text in _blocks(assignment, {})) + "\n").encode()


def latex_sheet(assignment: Assignment, owner: str = "") -> bytes:
    """It has no statements, since an author's Markdown need not be LaTeX that compiles."""
    blocks = [_PREAMBLE, f"\\begin{{center}}\\Large {_in_latex(assignment.title)}\\end{{center}}"]
    blocks += [f"% {stamp_of(owner)}"] * bool(owner)
    for problem in assignment.problems:
        if written := [part for part in problem.parts if part.kind not in CODE_KINDS]:
            blocks.append(f"\\section*{{{_in_latex(f'{problem.id} {problem.title}')}}}")
            blocks += [f"\\subsection*{{Answer {_id_in_latex(part.id)}}}\n\n% Your answer here." for part in written]
    return "\n\n".join([*blocks, "\\end{document}\n"]).encode()


def _in_latex(text: str) -> str:
    # pdfLaTeX stops at a character that it has no command for.
    return str(unicode_to_latex(text, unknown_char_policy="ignore", unknown_char_warning=False))


def _id_in_latex(part: str) -> str:
    return part.replace("_", "\\_")


def notebook_sheet(assignment: Assignment, starters: Mapping[str, bytes], owner: str = "") -> bytes:
    """nbformat would validate each cell, which takes longer than all else in a class's handouts."""
    first = assignment.parts[0]
    arguments = f'"{first.id}"' + ', r"your answer"' * (first.kind not in CODE_KINDS)
    arguments += f", student={json.dumps(owner, ensure_ascii=False)}" * bool(owner)
    blocks = list(_blocks(assignment, starters))
    blocks.insert(1, (True, _SETUP.format(arguments=arguments)))
    cells = [
        {"id": f"cell-{number}", "metadata": {}, "source": text.splitlines(keepends=True)}
        | (_CODE_CELL if is_code else _TEXT_CELL)
        for number, (is_code, text) in enumerate(blocks)
    ]
    notebook = {"cells": cells, "metadata": _KERNEL, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False).encode()
