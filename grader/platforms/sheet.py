"""A spreadsheet saved as text, in which some cells change and all others stay as they were."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.immutable import immutable

_SEPARATORS = ",;\t"
_BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"\s*-?\d+(?:([.,])\d+)?\s*")
_HEADER_WITHIN = 20


class SheetError(Exception):
    """The message is for the instructor."""


def folded(cell: str) -> str:
    return " ".join(cell.casefold().split())


def number_in(cell: str) -> float | None:
    if grouped := re.fullmatch(r"\s*(\d{1,3}(?:([.,])\d{3})+)(?!\2)[.,](\d+)\s*", cell):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def is_rounded(cell: str) -> bool:
    """Whether Excel has saved a long id as a number such as `2.02E+11`."""
    return bool(re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", cell))


@immutable
class Sheet:
    rows: list[list[str]]
    header: int
    separator: str
    _start: str
    _line_end: str

    @property
    def titles(self) -> list[str]:
        return self.rows[self.header]

    @property
    def body(self) -> list[list[str]]:
        return [row for row in self.rows[self.header + 1 :] if any(map(str.strip, row))]

    def column(self, *titles: str) -> int | None:
        return next((at for at, title in enumerate(self.titles) if folded(title) in map(folded, titles)), None)

    def spelled(self, number: float) -> str:
        """With the sheet's own decimal mark. Excel takes semicolons where that is a comma."""
        marks = (match[1] for row in self.body for cell in row if (match := _NUMBER.fullmatch(cell)) and match[1])
        return f"{round(number, 2):.10g}".replace(".", next(marks, "," if self.separator == ";" else "."))

    def content(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self._line_end).writerows(self.rows)
        return (self._start + text.getvalue()).encode("utf-8", "surrogateescape")


def cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def read_sheet(file: Path, is_header: Callable[[Sequence[str], Sequence[str]], bool], wanted: str) -> Sheet:
    """`is_header` sees a row and the next that is not empty. Bytes that are not UTF-8 pass through unchanged."""
    text = file.read_bytes().decode("utf-8", "surrogateescape")
    if "\0" in text:
        raise SheetError(f"{file} is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    start = _BYTE_ORDER_MARK * text.startswith(_BYTE_ORDER_MARK)
    line_end = match[0] if (match := re.search(r"\r\n|\n|\r", text)) else "\n"
    has_one_column = not any(separator in text for separator in _SEPARATORS)
    for separator in _SEPARATORS:
        try:
            rows = list(csv.reader(io.StringIO(text.removeprefix(start), newline=""), delimiter=separator))
        except csv.Error as error:
            raise SheetError(f"{file} could not be read: {error}") from None
        filled = [at for at, row in enumerate(rows) if any(map(str.strip, row))]
        for at, below in zip(filled[:_HEADER_WITHIN], [*(rows[at] for at in filled[1:]), []], strict=False):
            is_split = len(rows[at]) > 1 or has_one_column
            if is_split and is_header(list(map(folded, rows[at])), below):
                return Sheet(rows, at, separator, start, line_end)
    raise SheetError(f"{file} has no row of titles with {wanted}.")
