"""The submissions in a class's folder, each with a name of its own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.submissions.files import is_clutter, portable

# What an instructor or a platform keeps beside the submissions.
_PAPERWORK = (".csv", ".xlsx", ".yaml", ".yml")
_README = ("readme", "readme.md", "readme.txt")
# In bytes. Disks allow 255, and a name that is taken grows by a number.
_LONGEST_NAME = 240


@dataclass(frozen=True)
class Upload:
    name: str
    """It names the student in the gradebook, and the folder of their results."""
    path: Path

    @classmethod
    def at(cls, path: Path) -> "Upload":
        name = path.name if path.is_dir() else re.sub(r"(?i)(?<=.)\.tar$", "", path.stem)
        return cls(_folder_name(name), path)


def find_uploads(folder: Path, reserved: Iterable[str] = ()) -> list[Upload]:
    """List a class. No name is in `reserved` or is another's, even on a disk that ignores case.

    A file of a kind that cannot be graded is listed too, so that its student is told and not lost.
    """
    found = [Upload.at(path) for path in sorted(folder.iterdir()) if _is_submission(path)]
    taken = {_folded(name) for name in reserved}
    claims = Counter(_folded(upload.name) for upload in found) + Counter(taken)
    taken |= {name for name, count in claims.items() if count == 1}
    uploads = []
    for upload in found:
        name = upload.name
        if claims[_folded(name)] > 1:
            name = whole = _folder_name(upload.path.name)
            copy = 1
            while _folded(name) in taken:
                copy += 1
                name = f"{whole} ({copy})"
            taken.add(_folded(name))
        uploads.append(Upload(name, upload.path))
    return uploads


def _is_submission(path: Path) -> bool:
    name = path.name.lower()
    return not is_clutter(name) and (path.is_dir() or not (name in _README or name.endswith(_PAPERWORK)))


def _folder_name(name: str) -> str:
    return portable(name).encode()[:_LONGEST_NAME].decode("utf-8", "ignore")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().rstrip(". ")
