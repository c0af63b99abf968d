"""One submission: all its files, merged into one answer for each part."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from grader.limits import Limits
from grader.submissions.document import read_document
from grader.submissions.files import Files, Text, collect_files
from grader.submissions.json_answers import read_json_answers
from grader.submissions.kinds import Kind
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
from grader.submissions.modules import Modules, code_of
from grader.submissions.names import listed
from grader.submissions.notebook import read_cells
from grader.submissions.owners import stamps_in
from grader.submissions.programs import gist, mentions_definition, program_in_file, program_in_notebook
from grader.submissions.unread import digest_of, files_to_keep, unread_files

_DIFFERENT = "There are different answers"
_WRITTEN = (Kind.MARKDOWN, Kind.JSON, Kind.TYPED, Kind.LATEX, Kind.STYLE, Kind.WORD)


def read_submission(sources: Sequence[Source], outline: Outline, limits: Limits) -> Submission:
    wanted = (Kind.NOTEBOOK, *_WRITTEN * bool(outline.parts), *[Kind.PYTHON] * bool(outline.code_files))
    files = collect_files(sources, wanted, limits)
    answers: dict[str, list[Answer]] = {}
    programs: dict[str, list[Answer]] = {}
    warnings: list[str] = []
    understood, partly_read, unheaded = set[str](), list[str](), list[str]()
    modules = _modules(files, outline)
    for name, read in _readers(files, outline, limits, understood):
        try:
            findings = read()
            functions = _programs(name, files.texts[name], outline) if name in files.texts else []
            functions += modules.answers_in(name)
        except UnreadableFile as error:
            files.unreadable[name] = str(error)
            continue
        except RecursionError:
            files.unreadable[name] = "it is nested too deeply."
            continue
        warnings += findings.warnings
        has_a_starter = name in files.texts and _has_a_starter(files.texts[name], outline)
        if findings.answers or functions or has_a_starter or modules.is_understood(name):
            understood.add(name)
            partly_read += [name] * findings.is_partial
            if not findings.answers and files.texts[name].kind is Kind.NOTEBOOK:
                unheaded.append(name)
        for found, entries in ((answers, findings.answers), (programs, functions)):
            for key, answer in entries:
                found.setdefault(key, []).append(answer)
    merged = {part: _merged(found, _words) for part, found in answers.items()}
    answered = [*(part for part, answer in merged.items() if answer.says_something), *programs]
    is_whole = len(answered) == len(outline.parts) + len(outline.functions) + len(outline.modules)
    unread = [] if is_whole else unread_files(files, understood, outline, answered)
    warnings = [*_about_files(files, unread, outline, found_any=bool(answers or programs)), *warnings]
    unread += [] if is_whole else partly_read
    if outline.parts and not set(answered) & set(outline.parts):
        # A notebook that holds the code may hold the written work too, under headings of its own.
        unread += unheaded
    if len(files.texts) > 1 and sum(each.fault.startswith(_DIFFERENT) for each in merged.values()) > 2:
        warnings.insert(
            len(files.unreadable), "Its files disagree on several parts. Are they drafts, or several students' work?"
        )
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = ["There are more warnings than these."]
    return Submission(
        merged,
        {name: _merged(found, _same_code(name, outline)) for name, found in programs.items()},
        tuple(warnings),
        tuple(files.unreadable),
        tuple(unread),
        "" if is_whole else digest_of([*files.unreadable, *unread], files, limits),
        files_to_keep(files, [] if is_whole else [*files.unreadable, *unread], merged.values()),
        stamps_in(text.content for text in files.texts.values()),
    )


def _readers(
    files: Files, outline: Outline, limits: Limits, understood: set[str]
) -> Iterator[tuple[str, Callable[[], Findings]]]:
    """Each document with what reads it. A file that LaTeX includes is none, and joins `understood`."""
    if latex := [name for name, text in files.texts.items() if text.kind is Kind.LATEX]:
        from grader.submissions.converted import latex_answers
        from grader.submissions.latex import Project

        project = Project({name: text.content for name, text in files.texts.items()}, limits)
        for name in project.in_order(latex):
            if name not in understood:
                yield name, partial(latex_answers, name, project, outline, understood)
    for name, data in files.word_documents.items():
        from grader.submissions.converted import word_answers

        yield name, partial(word_answers, name, data, outline, limits)
    for name, text in files.texts.items():
        if text.kind not in (Kind.LATEX, Kind.STYLE) and (name not in understood or text.kind is Kind.PYTHON):
            yield name, partial(_answers, name, text, outline, limits)


def _answers(name: str, file: Text, outline: Outline, limits: Limits) -> Findings:
    kind, text = file.kind, file.content
    if kind is Kind.NOTEBOOK:
        cells = read_cells(text)
        return read_document(name, cells, outline, limits) if outline.parts else Findings()
    if not outline.parts or kind is Kind.PYTHON:
        return Findings()
    # A log or a configuration is no answer sheet, so its form is no fault.
    signs, folded = [*outline.parts, *["answer"] * (kind is not Kind.JSON)], text.casefold()
    is_sheet = "answer" in PurePosixPath(name).name.lower() or (outline.headings and kind is not Kind.JSON)
    if not (is_sheet or any(sign.casefold() in folded for sign in signs)):
        return Findings()
    if text.startswith("{\\rtf"):
        raise UnreadableFile("it is rich text (RTF). Save it again as plain text.")
    if kind is Kind.JSON:
        return read_json_answers(name, text, outline)
    if kind is Kind.TYPED:
        from grader.submissions.typed import as_markdown

        text = as_markdown(text)
    return read_document(name, [Cell("text", text)], outline, limits)


def _programs(name: str, file: Text, outline: Outline) -> list[tuple[str, Answer]]:
    if file.kind is Kind.PYTHON:
        find = partial(program_in_file, name, file.content)
    elif file.kind is Kind.NOTEBOOK and outline.functions:
        find = partial(program_in_notebook, name, read_cells(file.content))
    else:
        return []
    return [(function, program) for function in outline.functions if (program := find(function))]


def _modules(files: Files, outline: Outline) -> Modules:
    notebooks: dict[str, list[Cell]] = {}
    for name, text in files.texts.items() if outline.modules else ():
        # A damaged one is reported when its turn comes.
        with contextlib.suppress(UnreadableFile, RecursionError):
            notebooks |= {name: read_cells(text.content)} if text.kind is Kind.NOTEBOOK else {}
    sources = {name: text.content for name, text in files.texts.items() if text.kind is Kind.PYTHON and outline.modules}
    return Modules(sources, notebooks, outline.modules, outline.starters)


def _same_code(name: str, outline: Outline) -> Callable[[str], str]:
    return code_of if name in outline.modules else partial(gist, function=name)


def _has_a_starter(file: Text, outline: Outline) -> bool:
    """A function that was left as it was given is no answer, and yet its file is understood."""
    if not outline.functions or file.kind not in (Kind.PYTHON, Kind.NOTEBOOK):
        return False
    sources = [file.content] if file.kind is Kind.PYTHON else [cell.source for cell in read_cells(file.content)]
    return any(mentions_definition(source, function) for source in sources for function in outline.functions)


def _words(text: str) -> str:
    return " ".join(text.strip("$` \n").split())


def _merged(answers: Sequence[Answer], identity: Callable[[str], str]) -> Answer:
    given = [answer for answer in answers if answer.says_something] or list(answers)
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


def _about_files(files: Files, unread: Sequence[str], outline: Outline, *, found_any: bool) -> Iterator[str]:
    for name, cause in files.unreadable.items():
        yield f"{name} could not be read: {cause}"
    for name in files.links:
        yield f"{name} is a link or a path that leads out of the submission, and was not followed."
    if found_any and (passed_over := [name for name in unread if name not in files.links]):
        yield f"No answers were read from {listed(passed_over)}."
    if not found_any:
        wanted = [
            f"answers.md, answers.json, a notebook, LaTeX or Word, with headings such as `### Answer {part}`"
            for part in outline.parts[:1]
        ]
        wanted += [f"{file} or a notebook that defines `{function}`" for function, file in outline.functions.items()]
        names = [f"`{name}`" for each in outline.modules.values() for name in each.names]
        files_asked = listed(list(dict.fromkeys(each.file for each in outline.modules.values())))
        wanted += [f"{files_asked} or a notebook, with your own {listed(names)}"] * bool(names)
        found = list(dict.fromkeys([*files.texts, *files.word_documents, *files.unreadable, *files.others]))
        yield f"No answers were found. Expected: {'; '.join(wanted)}. Found: {listed(found) or 'no files'}."
