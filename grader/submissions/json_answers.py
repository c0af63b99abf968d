"""Answers from `answers.json`: an object from part id to text."""

import json
import re

from grader.submissions.headings import unknown_part_warning
from grader.submissions.json_text import loaded, plain_text
from grader.submissions.model import MOST_WARNINGS, Answer, Findings, Outline, UnreadableFile
from grader.submissions.placeholders import without_placeholder

# JSON reads the start of `\frac`, `\beta`, `\theta`, `\rho` or `\nabla` as a control character.
_SWALLOWED_COMMAND = re.compile(
    r"[\b\f][a-z]|\t(?:heta|op|ext|imes|ilde|frac|au|anh?)|\r(?:ho|ight|angle|[vV]ert)|\n(?:abla|eq\b)"
)


class _Members(tuple[tuple[str, object], ...]):
    """A JSON object that keeps repeated keys."""


def read_json_answers(name: str, text: str, outline: Outline) -> Findings:
    # Numbers stay as written: a float would round them.
    members = loaded(text, object_pairs_hook=_Members, parse_int=str, parse_float=str, parse_constant=str)
    if not isinstance(members, _Members):
        raise UnreadableFile('it must hold one object, such as {"part id": "answer"}.')
    answers = [(key, _answer(value, f"{name}, entry {n}")) for n, (key, value) in enumerate(members, 1)]
    parts = {part.casefold(): part for part in outline.parts}
    known, warnings = [], list[str]()
    for key, answer in answers:
        if part := parts.get(key.strip().casefold()):
            known.append((part, answer))
        elif len(warnings) <= MOST_WARNINGS:
            warnings.append(unknown_part_warning(answer.place, plain_text(key), outline))
    return Findings(tuple(known), tuple(warnings))


def _answer(value: object, place: str) -> Answer:
    text = "" if value is None else _spelled(value)
    if text is None:
        return Answer("", place, fault=f"The answer at {place} must be text, a number or a list of them.")
    if _SWALLOWED_COMMAND.search(text):
        fault = f"The answer at {place} has a single backslash. JSON needs two, as in `\\\\theta`."
        return Answer(plain_text(json.dumps(text, ensure_ascii=False)[1:-1]), place, fault=fault)
    return Answer(without_placeholder(plain_text(text)).strip(), place)


def _spelled(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        items = [item for item in map(_spelled, value) if item is not None]
        if len(items) == len(value):
            return f"[{', '.join(items)}]" if items else ""
    return None
