"""`grader.check`, for one answer in a notebook."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.checks.checker import Attempt, Examiner
from grader.checks.written import CODE_KINDS
from grader.course.files import text_of
from grader.course.model import Assignment, Part
from grader.grading import outline_of
from grader.limits import Limits
from grader.report import PartReport, Result
from grader.reports.pages import part_html
from grader.reports.text import reading_lines
from grader.selfcheck.checking import UnknownPart, check_here, parts_named
from grader.selfcheck.finding import for_part
from grader.submissions.model import Cell
from grader.submissions.modules import Modules
from grader.submissions.programs import program_in_notebook

_NOTEBOOK = "this notebook"
# What Python makes of `\theta`, `\frac`, `\alpha`, `\beta`, `\rho` and `\vec` in a string that is not raw.
_SWALLOWED = ("\th", "\ti", "\top", "\tex", "\tau", "\f", "\a", "\b", "\rh", "\rig", "\v", "\nabla")


@dataclass(frozen=True, repr=False)
class Checked:
    """A notebook shows it typeset, and a terminal as text."""

    _part: PartReport

    @property
    def verdict(self) -> str:
        return self._part.verdict

    @property
    def message(self) -> str:
        return self._part.result.message

    @property
    def read_as(self) -> str:
        return self._part.result.read_as

    def __repr__(self) -> str:
        return "\n".join([f"{self._part.id}: {self.verdict}", *reading_lines(self._part)])

    def _repr_html_(self) -> str:
        return part_html(self._part, Limits())


def check(
    part: str,
    answer: str | None = None,
    *,
    earlier: Mapping[str, str] | None = None,
    assignment: str | Path | None = None,
    student: str | None = None,
) -> Checked:
    """Check one answer as far as the handout allows, or in full where the keys are at hand.

    For a code part, give the source, or nothing to take the function from the cells that the notebook has run.
    `earlier` holds your answers to the parts that this one builds on. An unknown part raises `ValueError`.
    Where each student has their own numbers and no handout is near, `student` is the id that yours were drawn for.
    """
    examiner = for_part(part, assignment, student)
    own, *others = parts_named(part, examiner.assignment)
    if others:
        raise UnknownPart(f"`{part}` is a whole problem. Name one part, such as `{own.id}`.")
    if own.suite:
        return _tested(own, answer, examiner)
    is_code = own.kind in CODE_KINDS
    text = str(answer) if answer is not None else _from_the_cells(own, examiner.assignment)
    if not text.strip():
        result = Result("missing", "No answer was given.")
    elif not is_code and any(each in text for each in _SWALLOWED):
        result = Result("unreadable", 'Python has swallowed a backslash. Put an r before the quotes: r"\\theta".')
    else:
        texts = (text, *((earlier or {}).get(each, "") for each in examiner.follows(own.id)))
        results = check_here(examiner, Attempt(own.id.partition(".")[0] if is_code else own.id, texts))
        result = results[-1 if own.kind == "speed" else 0]
    return Checked(PartReport(own.id, "", own.kind, own.points, own.bonus, text, result))


def _tested(part: Part, source: str | None, examiner: Examiner) -> Checked:
    """The source that is given counts first, then the cells that have run, and then the files in this folder."""
    assert part.suite
    outline, file = outline_of(examiner.assignment), part.suite.file
    paths = (name for name in {*outline.starters, *outline.code_files} if Path(name).is_file())
    files = {name: text_of(Path(name)) for name in paths} | ({} if source is None else {file: source})
    modules = Modules(files, {_NOTEBOOK: _cells_run()}, {part.id: outline.modules[part.id]}, outline.starters)
    places = [_NOTEBOOK] * (source is None) + [file] * (file in files)
    found = [each for place in places for _, each in reversed(list(modules.answers_in(place)))]
    if not found:
        result = Result("missing", f"No `{part.suite.defines[0]}` of your own was found in a cell or in {file}.")
    elif found[0].fault:
        result = Result("unreadable", found[0].fault)
    else:
        result = check_here(examiner, Attempt(part.id, (found[0].files,)))[0]
    return Checked(PartReport(part.id, "", part.kind, part.points, part.bonus, found[0].text if found else "", result))


def _cells_run() -> list[Cell]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    sources = shell.history_manager.input_hist_raw if shell else ()
    return [Cell("code", source, number) for number, source in enumerate(sources)]


def _from_the_cells(part: Part, assignment: Assignment) -> str:
    code = next(problem.code for problem in assignment.problems if part in problem.parts)
    if not (code and part.kind in CODE_KINDS):
        return ""
    program = program_in_notebook(_NOTEBOOK, _cells_run(), code.function)
    return program.text if program else ""
