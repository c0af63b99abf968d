"""The cells of a Jupyter notebook."""

import json

from grader.submissions.json_text import loaded, plain_text
from grader.submissions.model import Cell, UnreadableFile


def read_cells(text: str) -> list[Cell]:
    """Read a notebook without validating it: its ids, metadata and outputs decide no grade."""
    match loaded(text):
        case {"cells": list(cells)}:
            return [_cell(cell, number) for number, cell in enumerate(cells, 1)]
        case {"nbformat": 3}:
            return read_cells(_upgraded(text))
    raise UnreadableFile("it is not a notebook: it has no list of cells.")


def _upgraded(text: str) -> str:
    import nbformat

    try:
        return json.dumps(nbformat.convert(nbformat.reader.reads(text), 4))
    except (nbformat.ValidationError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise UnreadableFile("it is a damaged notebook of format 3. Save it again in Jupyter.") from error


def _cell(cell: object, number: int) -> Cell:
    if not isinstance(cell, dict):
        raise UnreadableFile(f"cell {number} is damaged. Save the notebook again in Jupyter.")
    source = cell.get("source") or ""
    lines = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise UnreadableFile(f"cell {number} does not hold text. Save the notebook again in Jupyter.")
    kind = cell.get("cell_type")
    return Cell("code" if kind == "code" else "text", plain_text("".join(lines)), number)
