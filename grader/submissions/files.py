"""The files of one submission, from a folder, an archive or a single file. Nothing is written to disk."""

import gzip
import io
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from grader.limits import MB, Limits
from grader.submissions.model import UnreadableFile

ARCHIVE_SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_ZIP_ENTRY_SIGNATURE = b"PK\x01\x02"
_ZIP_ENCRYPTED = 0x1
# An archive can hold a copy of itself.
_DEEPEST_ARCHIVE = 4
_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    tarfile.TarError,
    zlib.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


@dataclass
class Files:
    texts: dict[str, str] = field(default_factory=dict)
    """The text of each wanted file, by its path in the submission."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """The cause, for each file or folder that could not be read."""
    links: list[str] = field(default_factory=list)
    """Links and paths that were not followed."""
    others: list[str] = field(default_factory=list)


def is_clutter(name: str) -> bool:
    """Whether a program, and not the student, made the file or folder."""
    return (name.startswith((".", "~$")) and name != "..") or name.lower() in _CLUTTER


def portable(name: str) -> str:
    """A name from the file system, spelled the same under every locale."""
    return os.fsencode(name).decode("utf-8", "replace")


def collect_files(path: Path, suffixes: tuple[str, ...], limits: Limits) -> Files:
    """Read the files at `path` that end in one of `suffixes`, and list the rest."""
    collector = _Collector(suffixes, limits)
    if path.is_symlink():
        collector.files.links.append(portable(path.name))
    elif path.is_dir():
        collector.add_folder(path)
    else:
        collector.add(portable(path.name), partial(_read_regular_file, path))
    return collector.files


def _read_regular_file(path: Path, most: int) -> bytes:
    # Opening a named pipe would wait for ever.
    if not stat.S_ISREG(path.stat().st_mode):
        raise UnreadableFile("it is not a regular file.")
    with path.open("rb") as file:
        return file.read(most)


def _read_zip_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    if entry.flag_bits & _ZIP_ENCRYPTED:
        raise UnreadableFile("it is protected by a password. Zip it again without one.")
    # zipfile unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableFile("it is packed by an unusual method. Zip it again with the usual one, Deflate.")
    with archive.open(entry) as file:
        return file.read(most)


def _read_tar_entry(archive: tarfile.TarFile, entry: tarfile.TarInfo, most: int) -> bytes:
    file = archive.extractfile(entry)
    if file is None:
        raise UnreadableFile("it is not a regular file.")
    return file.read(most)


def _decode(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UnreadableFile(f"it is not UTF-8 text (line {line}). Save it again as UTF-8.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    is_link: bool
    read: Callable[[int], bytes]


class _Collector:
    """Gathers files, charging all the archives of a submission to one allowance."""

    def __init__(self, suffixes: tuple[str, ...], limits: Limits) -> None:
        self.files = Files()
        self._suffixes = suffixes
        self._limits = limits
        self._bytes_read = 0
        self._bytes_unpacked = 0
        self._entries = 0

    def add_folder(self, root: Path) -> None:
        def name_of(path: str | Path) -> str:
            return portable(Path(path).relative_to(root).as_posix())

        def refuse(error: OSError) -> None:
            self.files.unreadable[name_of(error.filename) + "/"] = f"{error.strerror}."

        inside = root.resolve()
        for folder, subfolders, names in os.walk(root, onerror=refuse):
            subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
            names = sorted(name for name in names if not is_clutter(name))
            for name in names + subfolders:
                path = Path(folder, name)
                if not Path(os.path.realpath(path)).is_relative_to(inside):
                    self.files.links.append(name_of(path))
                elif not os.path.isdir(path):
                    self.add(name_of(path), partial(_read_regular_file, path))

    def add(self, name: str, read: Callable[[int], bytes], depth: int = 0) -> None:
        try:
            if name.lower().endswith(ARCHIVE_SUFFIXES):
                self._add_archive(name, self._read(read), depth)
            elif name.lower().endswith(self._suffixes):
                self._add_text(name, self._read(read))
            else:
                self.files.others.append(name)
        except UnreadableFile as error:
            self.files.unreadable[name] = str(error)
        except _DAMAGE as error:
            self.files.unreadable[name] = f"the archive is damaged or cut short ({error}). Upload it again."
        except OSError as error:
            self.files.unreadable[name] = f"{error.strerror or error}."

    def _read(self, read: Callable[[int], bytes]) -> bytes:
        data = read(self._limits.file_bytes + 1)
        if len(data) > self._limits.file_bytes:
            raise UnreadableFile(
                f"it is larger than the limit of {self._limits.file_bytes / MB:g} MB a file."
            )
        return data

    def _add_text(self, name: str, data: bytes) -> None:
        if self._bytes_read + len(data) > self._limits.archive_bytes:
            raise self._too_large()
        self._bytes_read += len(data)
        # An archive may hold two entries of one name, and either may be the one that was meant.
        while name in self.files.texts:
            name = f"again/{name}"
        self.files.texts[name] = _decode(data)

    def _add_archive(self, name: str, data: bytes, depth: int) -> None:
        if depth == _DEEPEST_ARCHIVE:
            raise UnreadableFile(f"archives are opened only {_DEEPEST_ARCHIVE} deep.")
        entries = []
        for entry in self._zip_entries(data) if name.lower().endswith(".zip") else self._tar_entries(data):
            entries.append(entry)
            self._check_entries(len(entries))
        size = sum(entry.size for entry in entries)
        if self._bytes_unpacked + size > self._limits.archive_bytes:
            raise self._too_large()
        self._entries += len(entries)
        self._bytes_unpacked += size
        for entry in entries:
            path = PurePosixPath(entry.name.replace("\\", "/"))
            if any(map(is_clutter, path.parts)):
                continue
            if entry.is_link or ".." in path.parts or PureWindowsPath(entry.name).anchor:
                self.files.links.append(f"{name}/{path}")
            else:
                self.add(f"{name}/{path}", entry.read, depth + 1)

    def _zip_entries(self, data: bytes) -> Iterator[_Entry]:
        # Opening a zip builds an object for every entry, so count them first.
        self._check_entries(data.count(_ZIP_ENTRY_SIGNATURE))
        archive = zipfile.ZipFile(io.BytesIO(data))
        for entry in archive.infolist():
            if not entry.filename.endswith(("/", "\\")):
                is_link = stat.S_ISLNK(entry.external_attr >> 16)
                yield _Entry(
                    entry.filename, entry.file_size, is_link, partial(_read_zip_entry, archive, entry)
                )

    def _tar_entries(self, data: bytes) -> Iterator[_Entry]:
        # tarfile would unpack a header of any size, so the bound goes on the stream beneath it.
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(self._limits.archive_bytes + 1)
            if len(data) > self._limits.archive_bytes:
                raise self._too_large()
        archive = tarfile.TarFile(fileobj=io.BytesIO(data), encoding="utf-8", errors="replace")
        for entry in archive:
            if not entry.isdir():
                is_link = entry.issym() or entry.islnk()
                yield _Entry(entry.name, entry.size, is_link, partial(_read_tar_entry, archive, entry))

    def _check_entries(self, count: int) -> None:
        if self._entries + count > self._limits.archive_entries:
            raise UnreadableFile(
                f"it goes past the limit of {self._limits.archive_entries:,} entries in a submission's "
                "archives. Leave out data sets, environments and `.git`."
            )

    def _too_large(self) -> UnreadableFile:
        return UnreadableFile(
            f"it goes past the limit of {self._limits.archive_bytes / MB:g} MB unpacked for a submission."
        )
