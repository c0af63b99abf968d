"""Mathematics and authors' Markdown as HTML that needs no script and no other file."""

import base64
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.reports.mathml import for_browsers

_LONGEST_TYPESET = 3000
_DEEPEST_TYPESET = 60
_NOT_MATHEMATICS = re.compile(r"\\(?:href|url|style|class|cssId|unicode|def|newcommand)|[\ue000-\ue002]")
_POINTER = re.compile(r"(.*\n *\^+)\n")
_LONGEST_SET_ASIDE = 1000
_LATEX = re.compile(r"\\[A-Za-z]|[_^]")
_WORD = re.compile(r"(?<![\\{\w])[^\W\d_]{3,}|\b(?:is|so|of|by|to|we|as|in|at|if)\b|[\n%#&]")
_BEFORE_PUNCTUATION = re.compile(r"</math>([.,;:)?!]+)")
# As in Pandoc, a formula has no space inside its dollar signs and no digit after them. So prices stay text.
_SPAN = re.compile(r"`([^`\n]+)`|(?<![\\$])\$(?![\s$])([^$`\n]*[^$`\s\\])\$(?![\d$])")
_ROWS_OF_NUMBERS = re.compile(r"\(([-+\d./e, …]+(?:;[-+\d./e, …]+)+)\)")
_POWER_OF_TEN = re.compile(r"(?<=\d)e\+?(-?)0*(\d+)\b")
_QUESTION = re.compile(
    r"<(li|p)><strong>([\w.-]+)</strong>(?: \([^()<]*\))?[.:]? ?((?:(?!</?(?:li|p|ul|ol)>).)+)</\1>", re.DOTALL
)
_PICTURE_KINDS = {"svg": "svg+xml", "jpg": "jpeg"}
_LARGEST_LINKED = 100_000
"""The most bytes that a linked file may have, if it is to travel inside a page."""


@lru_cache(maxsize=4096)
def mathml(latex: str, is_display: bool = True) -> Markup:
    is_huge = len(latex) > _LONGEST_TYPESET or latex.count(r"\left") + latex.count(r"\frac") > _DEEPEST_TYPESET
    if not (is_huge or _NOT_MATHEMATICS.search(latex)) and (xml := for_browsers(latex, is_display=is_display)):
        return Markup(xml)
    return Markup("<code>{}</code>").format(latex)


def with_code(message: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


def with_formulas(message: str) -> Markup:
    """In a message, code stands between backticks and a formula between dollar signs."""
    parts = _SPAN.split(message)
    html = [str(escape(parts[0]))]
    for code, formula, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        html += [f"<code>{escape(code)}</code>" if code else mathml(_as_printed(formula), False), escape(text)]
    return _kept_together("".join(html))


def _kept_together(html: str) -> Markup:
    """Otherwise a full stop after a formula may begin the next line."""
    *closed, rest = _BEFORE_PUNCTUATION.split(html)
    for at in range(0, len(closed), 2):
        before, start, formula = closed[at].rpartition("<math")
        closed[at : at + 2] = f'{before}<span class="whole">{start}{formula}</math>', f"{closed[at + 1]}</span>"
    return Markup("".join([*closed, rest]))


def set_aside(stretches: Sequence[str]) -> Markup:
    """They have lost their dollar signs, so one is typeset if it has LaTeX and no words."""
    kept = " … ".join(stretches)[:_LONGEST_SET_ASIDE].split(" … ")
    shown = (mathml(each, False) if _LATEX.search(each) and not _WORD.search(each) else each for each in kept)
    return Markup(" … ").join(shown)


def _as_printed(formula: str) -> str:
    """A message writes matrices and powers of ten so that they can be read as plain text."""

    def matrix(rows: re.Match[str]) -> str:
        return r"\begin{pmatrix}" + rows[1].replace(",", " &").replace(";", r" \\") + r"\end{pmatrix}"

    return _POWER_OF_TEN.sub(r" \\times 10^{\1\2}", _ROWS_OF_NUMBERS.sub(matrix, formula))


@lru_cache(maxsize=4096)
def with_pointer(message: str) -> Markup:
    """A caret finds its place only in a fixed-width font, on lines that do not wrap."""
    if not (pointer := _POINTER.match(message)):
        return with_formulas(message)
    return Markup('<pre class="pointer">{}</pre>{}').format(pointer[1], with_formulas(message[pointer.end() :]))


def _formula(latex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return mathml(latex, False)
    # The converter does not know `aligned`, so each of its rows is a line of its own.
    aligned = re.fullmatch(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", latex, re.DOTALL)
    if aligned and r"\begin" not in aligned[1]:
        return "".join(f'<div class="reading">{mathml(row.replace("&", ""))}</div>' for row in aligned[1].split(r"\\"))
    return mathml(latex)


def _file_at(address: object, folder: Path) -> Path | None:
    file = (folder / unquote(str(address))).resolve()
    return file if file.is_file() and file.is_relative_to(folder) else None


def _embedded(file: Path, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _picture(renderer: Any, tokens: Sequence[Token], at: int, options: Any, page: dict[str, Any]) -> str:
    if not (file := _file_at(tokens[at].attrs["src"], page["folder"])):
        return str(escape(f"[{tokens[at].content}]"))
    kind = f"image/{_PICTURE_KINDS.get(ending := file.suffix[1:].lower(), ending)}"
    return str(Markup('<img alt="{}" src="{}">').format(tokens[at].content, _embedded(file, kind)))


def _link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, page: dict[str, Any]) -> str:
    """A handout has its starters beside the page. A report has nothing beside it, so it carries a linked file."""
    address = str(tokens[at].attrs["href"])
    if urlsplit(address).scheme or address.startswith("#") or page["in_handout"]:
        return str(Markup('<a href="{}">').format(address.removeprefix("starter/")))
    if (file := _file_at(address, page["folder"])) and file.stat().st_size <= _LARGEST_LINKED:
        return str(Markup('<a download="{}" href="{}">').format(file.name, _embedded(file, "application/octet-stream")))
    return "<a>"


@cache
def _markdown(*disabled: str) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable(disabled)
    markdown.use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)
    markdown.add_render_rule("image", _picture)
    markdown.add_render_rule("link_open", _link)
    markdown.add_render_rule("table_open", lambda *_: '<div class="scroll"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return markdown


@lru_cache(maxsize=1024)
def essay(text: str) -> Markup:
    """A student's or a marker's Markdown, in which links and pictures stay text."""
    return _kept_together(_markdown("link", "image", "autolink", "reference", "code").render(text))


def phrase(text: str) -> Markup:
    """The same for a few words, which make no paragraph."""
    return _kept_together(_markdown("link", "image", "autolink", "reference", "code").renderInline(text))


@lru_cache(maxsize=1024)
def prose(text: str, folder: Path, in_handout: bool = False) -> Markup:
    """An author's Markdown. Pictures and linked files are taken from `folder`, and from nowhere else."""
    return _kept_together(_markdown().render(text, {"folder": folder, "in_handout": in_handout}))


@lru_cache(maxsize=1024)
def questions(statement: str, folder: Path) -> dict[str, Markup]:
    """By their parts' ids, the items and paragraphs of a statement that begin with one in bold, without that lead."""
    return {found[2]: Markup(found[3]) for found in _QUESTION.finditer(prose(statement, folder))}
