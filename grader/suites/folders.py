"""The temporary files that a test names to a program. Each process has a folder of its own, and only bytes cross.

So no link or pipe that the program makes can lead a test anywhere else.
"""

import glob
import shutil
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.suites.arrays import require_room

_MOST_FILES = 10_000

Entry = bytes | Literal["folder", "gone"]


class SharedFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.names: list[str] = []
        """All that begins with one of them is shared, since `np.save` and the like add an ending."""
        self._agreed: dict[str, Entry] = {}

    def within(self, path: str) -> str | None:
        prefix = f"{self.root}/"
        return path.removeprefix(prefix) if path.startswith(prefix) else None

    def share(self, name: str) -> None:
        if name not in self.names and name.strip("/.") and ".." not in PurePosixPath(name).parts:
            self.names.append(name)

    def changes(self) -> list[tuple[str, Entry]]:
        now: dict[str, Entry] = {}
        for name in self.names:
            parent = (self.root / name).parent
            now |= {str(parent.relative_to(self.root)): "folder"} if parent.is_dir() else {}
            for top in parent.glob(f"{glob.escape(PurePosixPath(name).name)}*"):
                for path in (top, *top.rglob("*")):
                    if path.is_dir() or path.is_file():
                        now[str(path.relative_to(self.root))] = "folder" if path.is_dir() else path.read_bytes()
        gone: list[tuple[str, Entry]] = [(name, "gone") for name in self._agreed.keys() - now if self._has(name)]
        found = gone + [(name, entry) for name, entry in now.items() if self._agreed.get(name) != entry]
        self._agreed = now
        return found

    def apply(self, changes: list[tuple[str, Entry]], *, is_trusted: bool) -> None:
        for name, entry in changes:
            if not (is_trusted or self._has(name)):
                continue
            self._agreed[name], path = entry, self.root / name
            if entry == "gone":
                del self._agreed[name]
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
            elif isinstance(entry, bytes):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(entry)
            else:
                path.mkdir(parents=True, exist_ok=True)
            if len(self._agreed) > _MOST_FILES:
                raise ValueError(name)
        require_room([sum(map(len, self._agreed.values())) if changes else 0])

    def _has(self, name: str) -> bool:
        starts = tuple(str(PurePosixPath(each)) for each in self.names)
        return name.startswith(starts) and ".." not in PurePosixPath(name).parts
