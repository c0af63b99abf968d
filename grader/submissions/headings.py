"""What a line of Markdown announces: an answer, a problem, or something else."""

import difflib
import re
import unicodedata
from dataclasses import dataclass

from grader.submissions.model import Outline

USUAL_LEVEL = 3

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060"))
_HASHES = re.compile(r"[ ]{0,3}(#{1,6})(?:\s|$)")
_ANSWER = re.compile(
    r"""[\s>*_]* (?: \\?(?P<hashes>[#＃]+) | <h(?P<tag>[1-6])[^<>]*> )?
        [\s*_`]* (?:<a\s[^<>]*>\s*</a>\s*)? answer (?:\s+(?:to|for)(?=\s))? [\s*_`:：\-–—(\[]*
        (?P<id> [^\W_] (?:[\w-]|\\_)* (?: \s*[.．。]\s* [^\W_] (?:[\w-]|\\_)* )? )
        (?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSING_MARKS = re.compile(r"</h[1-6]>|\{#[\w.-]+\}|<a\s[^<>]*>\s*</a>|\s#+\s*$|¶", re.IGNORECASE)
_POINTS = re.compile(
    r"[(\[（]\s*[\d.]+\s*(?:bonus\s+)?(?:points?|pts?|marks?|分)[^()\[\]]*[)\]）]", re.IGNORECASE
)
_NUMBERED_PROBLEM = re.compile(r"(?:problem|question|exercise)\s*\w?\d")


@dataclass(frozen=True)
class AnswerHeading:
    level: int
    written_id: str
    part: str | None
    """The part that it names, if there is one."""
    rest: str
    """What follows the id on the line, other than marks and points."""


def heading_level(line: str) -> int | None:
    match = _HASHES.match(line)
    return len(match[1]) if match else None


def answer_heading(line: str, outline: Outline) -> AnswerHeading | None:
    match = _ANSWER.match(line.translate(_INVISIBLE))
    if not match:
        return None
    written = re.sub(r"[\s\\]", "", unicodedata.normalize("NFKC", match["id"])).replace("。", ".").rstrip("_")
    part = next((part for part in outline.parts if part.casefold() == written.casefold()), None)
    rest = _POINTS.sub("", _CLOSING_MARKS.sub("", match["rest"])).lstrip("*_`)].")
    rest = re.sub(r"^\s*[:：][*_]*(?=\s|$)", ":", rest).replace("：", ":", 1).strip()
    level = len(match["hashes"] or "") or int(match["tag"] or 0)
    if level:
        # "### Answers" and "#### Answer in words" are ordinary headings.
        names_something = "." in written or (
            level <= USUAL_LEVEL and written.casefold() not in ("s", "sheet")
        )
        if not names_something:
            return None
    elif "." not in written or rest[:1] not in ("", ":"):
        # Without heading marks it may be a sentence: "Answer p01.gradient gives the sum."
        return None
    return AnswerHeading(level or USUAL_LEVEL, written, part, "" if rest == ":" else rest)


def names_part(line: str, outline: Outline) -> str | None:
    """The part whose id opens a heading."""
    first = re.match(r"[\w.-]*\w", _words(line))
    return next((part for part in outline.parts if first and part.casefold() == first[0]), None)


def names_problem(line: str, outline: Outline) -> bool:
    """Whether a heading opens a problem's statement."""
    words = _words(line)
    first = re.split(r"\W", words, maxsplit=1)[0]
    return bool(_NUMBERED_PROBLEM.match(words)) or any(
        first == problem.casefold() or words.lstrip("0123456789.:) ") == title.casefold()
        for problem, title in outline.problems.items()
    )


def unknown_part_warning(place: str, written_id: str, outline: Outline) -> str:
    written_id = written_id[:80]
    nearest = difflib.get_close_matches(written_id.casefold(), outline.parts, n=1, cutoff=0)
    hint = f" The nearest id is `{nearest[0]}`." if nearest else ""
    return f"{place}: no written part has the id `{written_id}`, so this answer was not graded.{hint}"


def _words(line: str) -> str:
    return line.strip("#*_` \t").casefold()
