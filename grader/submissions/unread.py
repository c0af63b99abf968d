"""The files of a submission in which an answer may stand unseen. While there is one, no missing answer is final."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import PurePosixPath

from grader.limits import Limits
from grader.submissions.archives import naming_the_cause
from grader.submissions.files import Files
from grader.submissions.kinds import Kind
from grader.submissions.model import Answer, Outline, UnreadableFile
from grader.submissions.names import HANDOUT_FILES
from grader.submissions.pictures import FIGURE_TYPES, is_picture
from grader.submissions.sections import A_PICTURE


def unread_files(files: Files, understood: Collection[str], outline: Outline, answered: Collection[str]) -> list[str]:
    """`understood` are the files with a heading or a function that was asked for, even if it was left empty.

    `answered` are the parts and functions that have an answer. Files that were refused, as damaged ones are, are not
    among those returned.
    """
    kinds = _kinds(files)
    rest = [name for name in kinds if name not in understood and name not in files.unreadable]
    if understood:
        rest = [name for name in rest if PurePosixPath(name).name not in outline.given_files | HANDOUT_FILES]
    if answered:
        # Beside answers, a data set is only a data set. So are notes, if their student knows how to head an answer.
        needs_headings = bool(outline.parts) and not any(part in answered for part in outline.parts)
        suspect = (Kind.OTHER, Kind.LATEX, Kind.WORD, *(Kind.MARKDOWN, Kind.NOTEBOOK, Kind.TYPED) * needs_headings)
        # A function that was not found may stand in any code, under another name or as a class.
        code = (Kind.PYTHON, Kind.NOTEBOOK) * any(function not in answered for function in outline.functions)
        rest = [name for name in rest if kinds[name] in (*suspect, *code)]
    return [*rest, *files.links]


def _kinds(files: Files) -> dict[str, Kind]:
    texts = {name: text.kind for name, text in files.texts.items()}
    return files.others | texts | dict.fromkeys(files.word_documents, Kind.WORD)


def files_to_keep(
    files: Files, unread: Collection[str], answers: Iterable[Answer]
) -> dict[str, Callable[[int], bytes]]:
    """Those that were not read and, if there are pictures or an answer is in doubt, those that may show it."""
    names = list(unread)
    if _has_pictures(files) or any(
        each.doubt or each.unseen or each.alternative is not None or A_PICTURE in each.text for each in answers
    ):
        names += [name for name, kind in _kinds(files).items() if kind not in (Kind.DATA, Kind.PYTHON, Kind.JSON)]
    return {name: files.readers[name] for name in names if name in files.readers}


def _has_pictures(files: Files) -> bool:
    notebooks = (text.content for text in files.texts.values() if text.kind is Kind.NOTEBOOK)
    has_figures = any(f'"{media_type}"' in notebook for notebook in notebooks for media_type in FIGURE_TYPES)
    return has_figures or any(map(is_picture, files.others))


def digest_of(names: Sequence[str], files: Files, limits: Limits) -> str:
    """It changes with the files' content and not with their names, which platforms change."""
    digests, room = [], limits.archive_bytes
    for name in names:
        content = name.encode()
        if name in files.readers and room > 0:
            try:
                with naming_the_cause():
                    content = files.readers[name](min(limits.file_bytes, room))
            except UnreadableFile as error:
                content += str(error).encode("utf-8", "replace")
        room -= len(content)
        digests.append(hashlib.sha256(content).digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:16]
