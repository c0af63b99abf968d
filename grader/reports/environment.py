"""The templates, with their filters and their style."""

import base64
import hashlib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader.reports import markup, wording

_TEMPLATES = Path(__file__).with_name("templates")
_FONT = Path(__file__).with_name("font") / "maths.woff2"


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than filling them, so they are kept as Python keeps a module."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_Compiled(str(_TEMPLATES / "__pycache__"), f"%s.{_version()}.pyc"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # The templates have no constants to fold, and looking for them slows their compiling.
        optimized=False,
    )
    pages.filters |= {
        "mathml": markup.mathml,
        "prose": markup.prose,
        "essay": markup.essay,
        "phrase": markup.phrase,
        "set_aside": markup.set_aside,
        "message": markup.with_formulas,
        "with_pointer": markup.with_pointer,
        "with_code": markup.with_code,
        "label": wording.label,
        "speed_label": wording.speed_label,
        "advice": wording.advice,
        "in_a_link": lru_cache(maxsize=4096)(quote),
        "points": lambda value: f"{round(value, 2):g}",
        "base64": lambda text: _base64(text.encode()),
    }
    pages.globals |= {"asset": _asset, "asset_digest": _asset_digest, "maths_font": _maths_font}
    return pages


def _version() -> str:
    """Of what a compiled template depends on besides its own source."""
    return hashlib.sha256(jinja2.__version__.encode() + Path(__file__).read_bytes()).hexdigest()[:8]


@cache
def _asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text("utf-8"))


def _asset_digest(name: str) -> Markup:
    """By which a page's policy admits that script, and no other."""
    return Markup(f"sha256-{_base64(hashlib.sha256(_asset(name).encode()).digest())}")


@cache
def _maths_font() -> Markup:
    return Markup(f"data:font/woff2;base64,{_base64(_FONT.read_bytes())}")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
