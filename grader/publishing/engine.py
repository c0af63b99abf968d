"""A wheel of the engine without the built-in course. The package is on no index, so it travels with its users."""

import base64
import hashlib
import io
import re
import zipfile
from collections.abc import Collection, Mapping
from importlib.metadata import metadata
from pathlib import Path

from grader.course.files import packed
from grader.selfcheck.finding import IN_THE_WHEEL

_PACKAGE = Path(__file__).parents[1]
_FIELDS = ("Metadata-Version", "Name", "Summary", "Requires-Python", "Requires-Dist", "Provides-Extra")
_TAGS = "Wheel-Version: 1.0\nGenerator: mlgrader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def zipped(files: Mapping[str, bytes], runnable: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in runnable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def wheel(handout: Mapping[str, bytes]) -> tuple[str, bytes]:
    """Its file name and its content. The version names the content, so that pip replaces an earlier one."""
    everything = packed(_PACKAGE.parent, _PACKAGE)
    files = {
        name: content for name, content in everything.items() if not re.match(f"grader/(builtin|{IN_THE_WHEEL})/", name)
    }
    files |= {f"grader/{IN_THE_WHEEL}/{name}": content for name, content in handout.items()}
    own = metadata("mlgrader")
    version = f"{own['Version'].partition('+')[0]}+h{hashlib.sha256(zipped(files)).hexdigest()[:8]}"
    info = f"mlgrader-{version}.dist-info"
    fields = [f"{field}: {value}\n" for field in _FIELDS for value in own.get_all(field) or ()]
    files[f"{info}/METADATA"] = "".join([*fields, f"Version: {version}\n"]).encode()
    files[f"{info}/WHEEL"] = _TAGS.encode()
    files[f"{info}/entry_points.txt"] = b"[console_scripts]\ngrader = grader.cli:main\n"
    record = [f'"{name}",sha256={_digest(content)},{len(content)}\n' for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"mlgrader-{version}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
