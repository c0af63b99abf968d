import io
import json
import zipfile

import pytest

from grader.limits import Limits
from grader.submissions.model import Outline
from grader.submissions.reading import read_submission
from grader.submissions.uploads import upload_at


@pytest.fixture
def outline():
    return Outline(
        parts=("p01.sum", "p01.mean", "p02.pick", "p02.why"),
        essays=frozenset({"p02.why"}),
        problems={"p01": "Sums", "p02": "Opinions"},
        functions={"rmsnorm": "rmsnorm.py"},
        choices=frozenset({"p02.pick"}),
    )


@pytest.fixture
def folder(tmp_path):
    """Writes files, given as text or bytes by their paths, into a folder."""

    def write(files, name="student"):
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            file = tmp_path / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def read(folder, outline):
    def read(files, **limits):
        path = folder(files) if isinstance(files, dict) else files
        return read_submission(upload_at(path).sources, outline, Limits(**limits))

    return read


@pytest.fixture
def zipped():
    def zipped(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()

    return zipped


@pytest.fixture
def notebook():
    """A cell is Markdown text, or a mapping from its type to its source."""

    def notebook(cells, cell_fields=(), **fields):
        typed = [next(iter(cell.items())) if isinstance(cell, dict) else ("markdown", cell) for cell in cells]
        cells = [
            {"cell_type": kind, "metadata": {}, "source": source.splitlines(True), **dict(cell_fields)}
            for kind, source in typed
        ]
        return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells, **fields})

    return notebook
