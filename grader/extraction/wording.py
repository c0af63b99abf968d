"""An answer as a run of words, in which each statement is one `□`. It gives the sentence that a statement stands in.

Unlike a statement's own `before` and `after`, it keeps remarks in brackets and the ends of paragraphs, reaches past
other statements, and has Chinese in English words.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from grader.expr.errors import Span
from grader.immutable import immutable
from grader.language.lexicon import words

FORMULA = "□"
STOP = "."
"""It stands for any end of a sentence, also that of a paragraph or an item."""
LINE = "¶"
"""The end of a line, which ends a sentence only if a new one seems to start after it."""

_LONGEST_SENTENCE = 80
_PIECE = re.compile(
    r"""(?P<after_display>(?:\$\$|\\\]|\\end\{(?:align|equation)\*?\})[ \t]+(?=(?P<opening>[A-Z][a-z]+)[ ,:]))
    |(?P<markup>\\(?:begin|end|label|tag|color|textcolor|[hv]space)\*?\{[^{}\n]*\}|\\[()\[\]])
    |(?P<stop>\n[ \t>]*\n|[.!。！](?![A-Za-z0-9])|<br\s*/?>)
    |(?P<line>\n|\\\\|\\newline)
    |(?P<arrow>[=-]>|[⇒⟹→∴]|\\(?:[Rr]ightarrow|Longrightarrow|(?:Longl|L)eftrightarrow|implies|iff|therefore)\b)
    |\\[A-Za-z]+|[A-Za-z.]+\((?=\s*\Z)|(?<![\w'’])[B-HJ-Zb-z](?![\w'’.])
    |(?P<word>(?:[A-Za-z]\.){2,}|[A-Za-z][A-Za-z0-9]*(?:['’][a-z]+)?|\d+)
    |(?P<chinese>[\u3400-\u9fff]+)
    |(?P<mark>[,;:()?，；：（）？—]|(?<=\s)--?(?=\s))""",
    re.VERBOSE,
)
_MARKS = {"，": ",", "；": ";", "：": ":", "（": "(", "）": ")", "？": "?", "—": ",", "-": ",", "--": ","}

Words = tuple[str, ...]


@immutable
class Sentence:
    """The words around one statement."""

    before: Words
    after: Words
    starts_line: bool
    """Whether the statement is the first thing on its line."""


class Wording:
    def __init__(self, text: str, statements: Iterable[Span]) -> None:
        self.words: list[str] = []
        self._starts: list[int] = []
        self._places: list[int] = []
        self._sentences: dict[int, Sentence] = {}
        position = 0
        for start, end in sorted(statements):
            self.words += words_of(text[position:start])
            self._starts.append(start)
            self._places.append(len(self.words))
            # In "layer 2" the number is part of a name.
            is_numbering = text[start:end].isdigit() and words.numbered_thing.among(self.words[-1:])
            self.words.append(text[start:end] if is_numbering else FORMULA)
            position = max(position, end)
        self.words += words_of(text[position:])

    def place(self, statement: Span) -> int:
        """The index of a statement's `□` among the words."""
        return self._places[max(bisect_right(self._starts, statement.start) - 1, 0)]

    def after(self, statement: Span) -> list[str]:
        return self.words[self.place(statement) + 1 :]

    def sentence(self, statement: Span) -> Sentence:
        if (at := self.place(statement)) not in self._sentences:
            self._sentences[at] = self._sentence_at(at)
        return self._sentences[at]

    def _sentence_at(self, at: int) -> Sentence:
        start = at
        # A colon before an empty line still introduces what follows.
        while start and self.words[start - 1] in (STOP, LINE):
            start -= 1
        starts_line = start < at or not at
        if STOP in self.words[start:at] and self.words[start - 1] != ":" and self.words[start - 1] not in words.links:
            start = 0
        before = _until_stop(self.words[max(start - _LONGEST_SENTENCE, 0) : start][::-1])[::-1]
        after = _until_stop(self.words[at + 1 : at + _LONGEST_SENTENCE])
        # A sentence whose subject is a formula has no capital to show that it starts.
        is_ended = after[:2] == (LINE, FORMULA) and words.copula.among(after[2:3])
        return Sentence(before, () if is_ended else after, starts_line)


def _until_stop(run: list[str]) -> Words:
    return tuple(run[: run.index(STOP)] if STOP in run else run)


def words_of(text: str) -> Iterator[str]:
    """The words of a text in lower case, with its punctuation."""
    for piece in _PIECE.finditer(text):
        match piece.lastgroup:
            case "stop":
                yield STOP
            case "after_display":
                yield LINE if piece["opening"].lower() in words.never_opens else STOP
            case "line":
                starts_anew = re.match(
                    r"[ \t>]*(?:[-*+•] |\d+[.)] |\**[A-Z][a-z]*[ ,:])", text[piece.end() : piece.end() + 60]
                )
                yield STOP if starts_anew else LINE
            case "arrow":
                yield words.concludes.plainest
            case "word":
                word = piece[0].lower().replace("’", "'")
                yield word if word.endswith("n't") else word.partition("'")[0]
                if word.endswith("'d"):
                    yield words.unreal.plainest
                if word in words.contracted_copula:
                    yield words.copula.plainest
            case "chinese":
                yield from words.glossed(piece[0])
            case "mark":
                yield _MARKS.get(piece[0], piece[0])
