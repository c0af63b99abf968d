"""One submission: all its files, merged into one answer for each part."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from grader.limits import Limits
from grader.submissions.document import read_document
from grader.submissions.files import Files, collect_files
from grader.submissions.json_answers import read_json_answers
from grader.submissions.model import (
    MOST_WARNINGS,
    Answer,
    Cell,
    Findings,
    Outline,
    Source,
    Submission,
    UnreadableFile,
)
from grader.submissions.notebook import read_cells
from grader.submissions.programs import gist, is_named_after, program_in_file, program_in_notebook
from grader.submissions.typed import as_markdown

# Browsers and Notepad add a second suffix.
_NOTEBOOK = (".ipynb", ".ipynb.json", ".ipynb.txt")
_PYTHON = (".py", ".py.txt")
_JSON = (".json", ".json.txt")
# An answer that was typed into Canvas or Moodle.
_TYPED = ("text.html",)
_WRITTEN = (".md", ".markdown", ".txt", *_JSON, *_TYPED)
_DIFFERENT = "There are different answers"


def read_submission(sources: Sequence[Source], outline: Outline, limits: Limits) -> Submission:
    suffixes = (*_NOTEBOOK, *(_WRITTEN if outline.parts else ()), *(_PYTHON if outline.functions else ()))
    files = collect_files(sources, suffixes, limits)
    answers: dict[str, list[Answer]] = {}
    programs: dict[str, list[Answer]] = {}
    warnings: list[str] = []
    for name, text in files.texts.items():
        try:
            findings = _answers(name, text, outline, limits)
            functions = _programs(name, text, outline)
        except UnreadableFile as error:
            files.unreadable[name] = str(error)
            continue
        except RecursionError:
            files.unreadable[name] = "it is nested too deeply."
            continue
        warnings += findings.warnings
        for found, entries in ((answers, findings.answers), (programs, functions)):
            for key, answer in entries:
                found.setdefault(key, []).append(answer)
    for name, cause in files.unreadable.items():
        for function in filter(partial(is_named_after, name), outline.functions):
            programs.setdefault(function, [Answer("", name, fault=f"{name} could not be read: {cause}")])
    warnings = [*_about_files(files, outline, found_any=bool(answers or programs)), *warnings]
    merged = {part: _merged(found, _words) for part, found in answers.items()}
    if len(files.texts) > 1 and sum(each.fault.startswith(_DIFFERENT) for each in merged.values()) > 2:
        warnings.insert(
            len(files.unreadable), "Its files disagree on several parts. Are they drafts, or several students' work?"
        )
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = ["There are more warnings than these."]
    return Submission(
        merged,
        {name: _merged(found, partial(gist, function=name)) for name, found in programs.items()},
        tuple(warnings),
        tuple(files.unreadable),
    )


def _answers(name: str, text: str, outline: Outline, limits: Limits) -> Findings:
    file = PurePosixPath(name).name.lower()
    if not outline.parts or file.endswith(_PYTHON):
        return Findings()
    if file.endswith(_NOTEBOOK):
        return read_document(name, read_cells(text), outline, limits)
    # A log or a configuration is no answer sheet, so its form is no fault.
    signs, folded = [*outline.parts, *["answer"] * (not file.endswith(_JSON))], text.casefold()
    if "answer" not in file and not any(sign.casefold() in folded for sign in signs):
        return Findings()
    if text.startswith("{\\rtf"):
        raise UnreadableFile("it is rich text (RTF). Save it again as plain text.")
    if file.endswith(_TYPED):
        text = as_markdown(text)
    if file.endswith(_JSON):
        return read_json_answers(name, text, outline)
    return read_document(name, [Cell("text", text)], outline, limits)


def _programs(name: str, text: str, outline: Outline) -> list[tuple[str, Answer]]:
    if name.lower().endswith(_PYTHON):
        find = partial(program_in_file, name, text)
    elif name.lower().endswith(_NOTEBOOK) and outline.functions:
        find = partial(program_in_notebook, name, read_cells(text))
    else:
        return []
    return [(function, program) for function in outline.functions if (program := find(function))]


def _words(text: str) -> str:
    return " ".join(text.strip("$` \n").split())


def _merged(answers: Sequence[Answer], identity: Callable[[str], str]) -> Answer:
    given = [answer for answer in answers if answer.text.strip() or answer.fault] or list(answers)
    given = [answer for answer in given if not answer.tentative] or given
    distinct = list({identity(answer.text): answer for answer in given}.values()) if given[1:] else given
    if len(distinct) == 1:
        return given[0]
    places = " and at ".join(answer.place for answer in distinct[:3])
    return replace(
        distinct[0],
        text="\n\n".join(answer.text for answer in distinct[:3]),
        fault=f"{_DIFFERENT} at {places}. Keep one.",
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
        wanted += [f"{file} or a notebook that defines `{function}`" for function, file in outline.functions.items()]
        found = [*files.texts, *files.unreadable, *files.others]
        listed = ", ".join(found[:10]) + ", …" * (len(found) > 10) if found else "no files"
        yield f"No answers were found. Expected: {'; '.join(wanted)}. Found: {listed}."
