"""A submission's pictures, with the answers that they belong to: linked files, pasted ones, a notebook's figures."""

import base64
import binascii
import io
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from grader.immutable import immutable
from grader.limits import Limits
from grader.submissions.archives import naming_the_cause, zip_entries
from grader.submissions.document import read_document
from grader.submissions.json_text import loaded
from grader.submissions.kinds import Kind, kind_by_name
from grader.submissions.model import Cell, Findings, Outline, UnreadableFile
from grader.submissions.notebook import read_cells

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".pdf")
FIGURE_TYPES = {"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/svg+xml": ".svg"}
MOST_PICTURES = 200

_LINK = re.compile(
    r"""!\[[^\[\]]*\]\(\s*<?(?P<target>[^()<>"]*)>?(?:"[^"()]*")?\s*\)"""
    r"""|<img\s[^<>]*?\bsrc\s*=\s*(?P<source>"[^"]*"|'[^']*'|[^\s<>]+)[^<>]*>"""
)
_INCLUDED = re.compile(r"\\include(?:graphics|pdf|svg)\*?\s*(?:\[[^\[\]]*\])?\s*\{([^{}]*)\}")
_PASTED = re.compile(r"data:(image/[\w+]+);base64,(.*)", re.DOTALL)
_STAND_IN = re.compile(r"PICTURE(\d{1,4})HERE")


@immutable
class PictureFile:
    name: str
    content: bytes


@immutable
class Pictures:
    by_part: Mapping[str, Sequence[PictureFile]]
    others: Sequence[PictureFile]
    """Those inside a document that stand under no answer's heading."""


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_ENDINGS)


def pictures_in(files: Mapping[str, bytes], answers: Mapping[str, str], outline: Outline, limits: Limits) -> Pictures:
    """`files` are by their paths, and `answers` by their parts. Nothing is fetched from elsewhere."""
    finder = _Finder(files)
    by_part: dict[str, list[PictureFile]] = {}
    for name, content in files.items():
        # The report's warnings already name a file that is damaged.
        with suppress(UnreadableFile, UnicodeDecodeError, RecursionError):
            if kind_by_name(name) is Kind.WORD:
                finder.embedded += _in_word(content, limits)
            for part, answer in finder.read(name, outline, limits).answers:
                by_part.setdefault(part, []).extend(finder.standing_in(" ".join([answer.text, *answer.ignored])))
    for part, text in answers.items():
        by_part.setdefault(part, []).extend(finder.named_in(text))
    placed = {picture for own in by_part.values() for picture in own}
    others = [picture for picture in dict.fromkeys(finder.embedded) if picture not in placed]
    return Pictures({part: list(dict.fromkeys(own)) for part, own in by_part.items() if own}, others[:MOST_PICTURES])


class _Finder:
    """Each picture is replaced by a word, so that the reader of answers tells whose it is."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._pictures = [name for name in files if is_picture(name)]
        self._found: list[PictureFile] = []
        self.embedded: list[PictureFile] = []

    def read(self, name: str, outline: Outline, limits: Limits) -> Findings:
        """A document's answers, with stand-ins. It is not read again if it has no picture."""
        kind, count = kind_by_name(name), len(self._found)
        if kind is Kind.LATEX and self._latex and self._found:
            from grader.submissions.converted import latex_answers
            from grader.submissions.latex import Project

            return latex_answers(name, Project(self._latex, limits), outline, set())
        if kind not in (Kind.MARKDOWN, Kind.NOTEBOOK):
            return Findings()
        text = _text(self._files[name])
        if kind is Kind.MARKDOWN:
            cells = [Cell("text", self._without_links(name, text, {}))]
        else:
            cells = list(self._notebook(name, text))
        return read_document(name, cells, outline, limits) if len(self._found) > count else Findings()

    @cached_property
    def _latex(self) -> dict[str, str]:
        def replaced(folder: str, command: re.Match[str]) -> str:
            return self._stand_in(self._file(folder, command[1].strip()) or _absent(command[1]))

        sources = {}
        for name, content in self._files.items():
            if kind_by_name(name) in (Kind.LATEX, Kind.STYLE):
                with suppress(UnicodeDecodeError):
                    sources[name] = _INCLUDED.sub(partial(replaced, posixpath.dirname(name)), _text(content))
        return sources

    def _notebook(self, name: str, text: str) -> Iterator[Cell]:
        cells, stored = read_cells(text), _field(loaded(text), "cells")
        for cell, whole in zip(cells, stored if isinstance(stored, list) else (), strict=False):
            yield Cell(cell.kind, self._without_links(name, cell.source, _field(whole, "attachments")), cell.number)
            outputs = _field(whole, "outputs")
            for output in outputs if isinstance(outputs, list) else ():
                if figure := self._figure(f"figure of cell {cell.number}", _field(output, "data")):
                    yield Cell("text", self._stand_in(figure), cell.number)

    def _without_links(self, document: str, text: str, attachments: object) -> str:
        def replaced(link: re.Match[str]) -> str:
            target = (link["target"] or link["source"] or "").strip("\"' ")
            if pasted := _PASTED.fullmatch(target):
                picture = self._figure("pasted picture", {pasted[1]: pasted[2]})
            elif target.startswith("attachment:"):
                name = target.removeprefix("attachment:")
                picture = self._figure(
                    "pasted picture", _field(attachments, name) or _field(attachments, unquote(name))
                )
            else:
                picture = self._file(posixpath.dirname(document), target)
            return self._stand_in(picture or _absent(target))

        return _LINK.sub(replaced, text)

    def _figure(self, name: str, by_type: object) -> PictureFile | None:
        for media_type, ending in FIGURE_TYPES.items():
            value = _field(by_type, media_type)
            text = "".join(map(str, value)) if isinstance(value, list) else value
            if isinstance(text, str):
                data = text.encode("utf-8", "replace")
                with suppress(binascii.Error):
                    # Jupyter stores SVG as it is, and the others in base 64.
                    self.embedded.append(PictureFile(name + ending, data if "<" in text else base64.b64decode(data)))
                    return self.embedded[-1]
        return None

    def _file(self, folder: str, target: str) -> PictureFile | None:
        """By its path or, since platforms flatten folders and LaTeX leaves out the ending, by its name alone."""
        if re.match("https?://", target):
            return None
        path = posixpath.normpath(posixpath.join(folder, unquote(target).replace("\\", "/")))
        paths = [name for name in self._files if name == path]
        paths = paths or [name for name in self._pictures if path == posixpath.splitext(name)[0]]
        wanted = posixpath.basename(path).casefold()
        paths = paths or [name for name in self._pictures if wanted in _names_of(name)]
        return PictureFile(posixpath.basename(paths[0]), self._files[paths[0]]) if paths else None

    def _stand_in(self, picture: PictureFile) -> str:
        if len(self._found) >= MOST_PICTURES:
            return ""
        self._found.append(picture)
        return f" PICTURE{len(self._found) - 1}HERE "

    def standing_in(self, text: str) -> list[PictureFile]:
        return [self._found[at] for at in sorted(map(int, _STAND_IN.findall(text))) if at < len(self._found)]

    def named_in(self, answer: str) -> list[PictureFile]:
        """Those that a formula includes, and those that the student refers to in words."""
        included = [self._file("", target.strip()) or _absent(target) for target in _INCLUDED.findall(answer)]
        named = [self._file("", name) for name in self._pictures if posixpath.basename(name) in answer]
        return list(filter(None, [*included, *named]))[:MOST_PICTURES]


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _names_of(path: str) -> tuple[str, str]:
    name = PurePosixPath(path.casefold())
    return name.name, name.stem


def _absent(target: str) -> PictureFile:
    note = f"The answer links to a picture that was not handed in: {target[:300]}"
    return PictureFile("not handed in.txt", note.encode("utf-8", "replace"))


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, dict) else None


def _in_word(document: bytes, limits: Limits) -> list[PictureFile]:
    found: list[PictureFile] = []
    room = limits.file_bytes
    with naming_the_cause():
        for entry in zip_entries(io.BytesIO(document)):
            if entry.path.as_posix().startswith("word/media/") and len(found) < MOST_PICTURES:
                content = entry.read(room + 1)
                if (room := room - len(content)) < 0:
                    break
                found.append(PictureFile(entry.path.name, content))
    return found
