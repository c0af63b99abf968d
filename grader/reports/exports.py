"""The sheets and archives that were exported from a folder of results, so that none is uploaded once it is outdated."""

import json
from pathlib import Path

from grader.reports.files import digest_of, write_whole

DEFAULT_NAMES = {
    "canvas": "canvas.csv",
    "moodle": "moodle.csv",
    "canvas feedback": "canvas-feedback.zip",
    "moodle feedback": "moodle-feedback.zip",
}
FORMAT_VERSION = 1

_LEDGER = ".exports.json"


def note_export(out: Path, source: Path, sheet: Path, gradebook: bytes) -> None:
    """`sheet` is `source` with the marks of `gradebook` filled in."""
    exported = _exported(out)
    if not (out / _LEDGER).exists():
        # It is the instructor's own, even if it has an export's usual name.
        exported.pop(_name(out, source), None)
    _store(out, exported | {_name(out, sheet): digest_of(gradebook)})


def note_archive(out: Path, archive: Path, gradebook: bytes) -> None:
    _store(out, _exported(out) | {_name(out, archive): _made_from(out, archive, gradebook)})


def _made_from(out: Path, export: Path, gradebook: bytes) -> str:
    """An archive has the markers' comments too, which change no mark."""
    decisions = out / "decisions.sqlite"
    if export.suffix != ".zip" or not decisions.is_file():
        return digest_of(gradebook)
    # Reading the file would undo any lock that SQLite holds on it in this process.
    return digest_of(gradebook + str(decisions.stat().st_mtime_ns).encode())


def set_outdated_aside(out: Path, gradebook: bytes) -> list[str]:
    """A warning for each sheet that does not have these marks. Those inside the folder are renamed as well."""
    exported, warnings = _exported(out), []
    for name, digest in exported.items():
        sheet = out / name
        aside = sheet.with_name(f"{sheet.stem}-outdated-{digest[:6]}{sheet.suffix}")
        if digest == _made_from(out, sheet, gradebook) and sheet.is_file():
            continue
        if sheet.is_file() and not Path(name).is_absolute():
            sheet.replace(aside)
        if sheet.is_file() or aside.is_file():
            renamed = "" if sheet.is_file() else f" It is now {aside.name}."
            warnings.append(f"{name} is out of date, since the results have changed.{renamed} Export and import again.")
    if exported:
        _store(out, exported)
    return warnings


def _name(out: Path, sheet: Path) -> str:
    path, folder = sheet.resolve(), out.resolve()
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)


def _exported(out: Path) -> dict[str, str]:
    """The digest of each sheet's gradebook, by the sheet's path."""
    try:
        return dict(json.loads((out / _LEDGER).read_bytes())["sheets"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        # With no ledger, a sheet under its usual name is taken to have come from the gradebook beside it.
        book = out / "gradebook.csv"
        digest = digest_of(book.read_bytes() if book.is_file() else b"")
        return {name: digest for name in DEFAULT_NAMES.values() if (out / name).is_file()}


def _store(out: Path, exported: dict[str, str]) -> None:
    write_whole(out / _LEDGER, json.dumps({"format": FORMAT_VERSION, "sheets": exported}))
