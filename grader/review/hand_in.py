"""A student's own files, as a marker may safely see them: as pictures, as plain text, or as a download."""

import re
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from grader.classes import keeping
from grader.immutable import immutable
from grader.limits import Limits
from grader.submissions.kinds import Kind, kind_by_name
from grader.submissions.model import UnreadableFile
from grader.submissions.notebook import read_cells

MOST_PAGES = 200
_SECONDS_TO_DRAW = 30
_LONGEST_TEXT = 200_000
# By a file's first bytes, since its name may be wrong or have lost its ending.
_SIGNATURES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavif",
    "image/svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg",
    "pdf": rb"\s*%PDF",
    "photo": rb"....ftyp(?:hei|hev|m[is]f1)|II\*\0|MM\0\*|BM....\0\0\0\0",
}


@immutable
class Exhibit:
    """One of the files that a run kept for the marker."""

    number: int
    """It stands for the file in addresses, since a file's name often has its student's."""
    path: Path
    part: str
    """The part whose answer it belongs to, if that is known."""
    form: str
    """The media type of a picture that browsers show; `pdf` or `photo` for one that has to be drawn; or nothing."""

    @property
    def name(self) -> str:
        is_numbered = self.path.parent.name != keeping.FOLDER
        return self.path.name.partition(" ")[2] if is_numbered else self.path.name

    @property
    def ending(self) -> str:
        return self.path.suffix.lower() if re.fullmatch(r"\.[A-Za-z\d]{1,8}", self.path.suffix) else ""

    @property
    def is_drawn(self) -> bool:
        return self.form in ("pdf", "photo")

    @property
    def pages(self) -> int:
        """0 if it is no picture, or cannot be drawn."""
        return int(self._drawn() or 0) if self.is_drawn else int(bool(self.form))

    def page(self, number: int) -> tuple[bytes, str] | None:
        """A picture and its media type. Pages count from 0."""
        if not self.is_drawn:
            return (self.path.read_bytes(), self.form) if self.form else None
        return (jpeg, "image/jpeg") if (jpeg := self._drawn(str(number))) else None

    def _drawn(self, page: str = "") -> bytes:
        try:
            return _drawn(self.form, self.path, self.path.stat().st_mtime_ns, page)
        except (subprocess.TimeoutExpired, OSError):
            return b""

    def text(self, limits: Limits) -> str:
        """Nothing if it has none that can be read."""
        from grader.submissions.word import read_word

        with suppress(UnreadableFile, UnicodeDecodeError, RecursionError, OSError):
            content, kind = self.path.read_bytes(), kind_by_name(self.name)
            if kind is Kind.WORD:
                text = "\n".join(line.text for line in read_word(self.name, content, limits))
            elif kind is Kind.NOTEBOOK:
                text = "\n\n".join(cell.source for cell in read_cells(content.decode("utf-8-sig")))
            else:
                text = "" if b"\0" in content else content.decode("utf-8-sig")
            return text[:_LONGEST_TEXT] + "\n[Download the file for the rest.]" * (len(text) > _LONGEST_TEXT)
        return ""


@lru_cache(maxsize=128)
def _drawn(form: str, file: Path, changed: int, page: str) -> bytes:
    # Started by its path, it would have this folder's `queue.py` in place of Python's own.
    program = f"import runpy; runpy.run_path({str(Path(__file__).with_name('drawing.py'))!r}, run_name='__main__')"
    command = [sys.executable, "-c", program, form, str(file.resolve()), page]
    child = subprocess.run(
        command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_SECONDS_TO_DRAW, cwd=sys.prefix
    )
    return b"" if child.returncode else child.stdout


def exhibits(own: Path) -> list[Exhibit]:
    """`own` is the student's folder of results."""
    files = [*sorted(own.glob(f"{keeping.FOLDER}/*"), key=_in_order), *sorted(own.glob(f"{keeping.PICTURES}/*/*"))]
    found: list[Exhibit] = []
    for file in files:
        # A run may be replacing the files.
        with suppress(OSError):
            if file.is_file() and not file.is_symlink():
                folder = file.parent.name
                part = "" if folder in (keeping.FOLDER, keeping.OTHERS) else folder
                found.append(Exhibit(len(found) + 1, file, part, _form_of(file)))
    return found


def _in_order(file: Path) -> list[tuple[int, str]]:
    """`page2` comes before `page10`."""
    return [(len(piece) * piece.isdecimal(), piece) for piece in re.split(r"(\d+)", file.name.casefold())]


def _form_of(file: Path) -> str:
    with file.open("rb") as opened:
        head = opened.read(2048)
    return next((form for form, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), "")
