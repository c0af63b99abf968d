"""One submission: all its files, merged into one answer for each part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.limits import Limits
from grader.submissions.document import read_document
from grader.submissions.files import Files, collect_files
from grader.submissions.json_answers import read_json_answers
from grader.submissions.model import Answer, Cell, Findings, Outline, Submission, UnreadableFile
from grader.submissions.notebook import read_cells
from grader.submissions.programs import program_in_file, program_in_notebook

_WRITTEN = (".md", ".markdown", ".txt", ".json")
_MOST_WARNINGS = 50


def read_submission(path: Path, outline: Outline, limits: Limits) -> Submission:
    suffixes = (".ipynb", *(_WRITTEN if outline.parts else ()), *([".py"] if outline.functions else ()))
    files = collect_files(path, suffixes, limits)
    answers: dict[str, list[Answer]] = {}
    programs: dict[str, list[Answer]] = {}
    warnings: list[str] = []
    for name, text in files.texts.items():
        try:
            findings, functions = _read_file(name, text, outline)
        except UnreadableFile as error:
            files.unreadable[name] = str(error)
            continue
        warnings += findings.warnings
        for found, entries in ((answers, findings.answers), (programs, functions)):
            for key, answer in entries:
                found.setdefault(key, []).append(answer)
    warnings = [*_about_files(files, outline, found_any=bool(answers or programs)), *warnings]
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"And {len(warnings) - _MOST_WARNINGS} more."]
    return Submission(
        {part: _merged(found) for part, found in answers.items()},
        {function: _merged(found) for function, found in programs.items()},
        tuple(warnings),
        has_unreadable_files=bool(files.unreadable),
    )


def _read_file(name: str, text: str, outline: Outline) -> tuple[Findings, list[tuple[str, Answer]]]:
    suffix = name.lower().rpartition(".")[2]
    if suffix == "py":
        programs = {function: program_in_file(name, text, function) for function in outline.functions}
        findings = Findings()
    elif suffix == "ipynb":
        cells = read_cells(text)
        programs = {function: program_in_notebook(name, cells, function) for function in outline.functions}
        findings = read_document(name, cells, outline) if outline.parts else Findings()
    else:
        programs = {}
        findings = (
            read_json_answers(name, text, outline)
            if suffix == "json"
            else read_document(name, [Cell("text", text)], outline)
        )
    return findings, [(function, program) for function, program in programs.items() if program]


def _merged(answers: Sequence[Answer]) -> Answer:
    given = [answer for answer in answers if answer.text.strip() or answer.fault] or list(answers)
    given = [answer for answer in given if not answer.tentative] or given
    distinct = list({" ".join(answer.text.split()): answer for answer in given}.values())
    if len(distinct) == 1:
        return given[0]
    places = " and at ".join(answer.place for answer in distinct[:3])
    return replace(
        distinct[0],
        text="\n\n".join(answer.text for answer in distinct[:3]),
        fault=f"There are different answers at {places}. Keep one.",
    )


def _about_files(files: Files, outline: Outline, *, found_any: bool) -> Iterator[str]:
    for name, cause in files.unreadable.items():
        yield f"{name} could not be read: {cause}"
    for name in files.links:
        yield f"{name} is a link or a path that leads out of the submission, and was not followed."
    if not found_any:
        wanted = [
            "answers.md, answers.json or a notebook, with headings such as `### Answer " + part + "`"
            for part in outline.parts[:1]
        ]
        wanted += [
            f"{file} or a notebook that defines `{function}`" for function, file in outline.functions.items()
        ]
        found = [*files.texts, *files.unreadable, *files.others]
        listed = ", ".join(found[:10]) + ", …" * (len(found) > 10) if found else "no files"
        yield f"No answers were found. Expected: {'; '.join(wanted)}. Found: {listed}."
