import itertools
import json
import sys
from pathlib import Path

import pytest
import yaml

SHEETS = yaml.safe_load(Path(__file__).with_name("sheets.yaml").read_text(encoding="utf-8"))
SHEET = "### Answer p01.sum\n1\n"


@pytest.mark.parametrize("case", SHEETS.values(), ids=SHEETS)
def test_an_untidy_sheet_gives_its_answers(case, read, notebook):
    files = {f"answers.{kind}": case[kind] for kind in ("md", "json") if kind in case}
    submission = read(files or {"answers.ipynb": notebook(case["cells"])})
    found = submission.answers.items()
    assert {part: each.text for part, each in found if each.text and not each.fault} == case["answers"]
    faults = {part: each.fault for part, each in found if each.fault}
    assert faults.keys() == case.get("faults", {}).keys()
    for part, words in case.get("faults", {}).items():
        assert words in faults[part]
    for words, warning in zip(case.get("warnings", []), submission.warnings, strict=True):
        assert words in warning


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"cell_fields": {"id": "same"}},
        {"cell_fields": {"id": "a"}, "nbformat_minor": 4},
        {"metadata": {"kernelspec": {"name": "python3"}, "colab": {}}},
    ],
    ids=["no ids", "duplicate ids", "ids in 4.4", "Colab"],
)
def test_a_notebooks_ids_and_metadata_decide_nothing(fields, read, notebook):
    submission = read({"answers.ipynb": notebook(["# Exam", SHEET], **fields)})
    assert (submission.answers["p01.sum"].text, submission.warnings) == ("1", ())


def test_a_notebook_of_format_3_is_read(read):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": [SHEET]}]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": cells}]}
    assert read({"answers.ipynb": json.dumps(old)}).answers["p01.sum"].text == "1"


def test_30_mb_of_stored_output_costs_nothing(read, notebook):
    outputs = [{"output_type": "stream", "name": "stdout", "text": ["loss 0.1 " * 100] * 33_500}]
    text = notebook([{"code": SHEET}], {"outputs": outputs})
    assert len(text) > 30_000_000
    assert read({"answers.ipynb": text}).answers["p01.sum"].text == "1"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("answers.md", "### Answer p01.sum\né".encode("cp1252"), "not UTF-8 text (line 2)"),
        ("answers.md", SHEET.encode("utf-16"), "not UTF-8"),
        ("answers.md", r"{\rtf1 ### Answer p01.sum}", "rich text"),
        ("answers.ipynb", '{"cells": [{"cell_type": "markd', "cut short"),
        ("answers.ipynb", "", "empty"),
        ("answers.ipynb", "<!doctype html>", "web page"),
        ("answers.ipynb", '{"cells": [3]}', "cell 1 is damaged"),
        ("answers.json", "[" * 100_000, "nested too deeply"),
        ("answers.zip", b"PK\x03\x04 and no more", "damaged"),
        ("answers.tar.gz", b"\x1f\x8b\x08", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_named_with_its_cause_and_costs_no_other(name, content, cause, read):
    submission = read({name: content, "more/answers.md": SHEET})
    assert submission.answers["p01.sum"].text == "1"
    assert submission.warnings[0].startswith(f"{name} could not be read")
    assert cause in submission.warnings[0]


@pytest.mark.parametrize(("files", "found"), [({}, "no files"), ({"exam.pdf": "%PDF"}, "exam.pdf")])
def test_a_submission_without_answers_says_what_was_expected_and_found(files, found, read):
    [warning] = read(files).warnings
    assert "Expected: answers.md" in warning
    assert f"Found: {found}." in warning


def test_the_same_answer_in_two_files_is_graded_once(read, notebook):
    answer = read({"answers.md": SHEET, "answers.ipynb": notebook([SHEET])}).answers["p01.sum"]
    assert (answer.text, answer.fault) == ("1", "")


def test_a_log_beside_the_answers_draws_no_warning(read):
    assert read({"answers.md": SHEET, "config.json": "{oops", "log.txt": "epoch 1"}).warnings == ()


@pytest.mark.parametrize("line", ["$$", "```a", "<!--", "---", "# h", "### Answer p01.mean", "**b**", "\\[ x"])
def test_the_work_on_a_run_of_one_kind_of_line_grows_with_its_length_and_no_faster(line, read):
    def steps(lines):
        counter, outer = itertools.count(), sys.gettrace()

        def step(*_):
            next(counter)
            return step

        sys.settrace(step)
        try:
            submission = read({"answers.md": f"{SHEET}### Answer p01.mean\n" + f"{line}\n" * lines})
        finally:
            sys.settrace(outer)
        assert submission.answers["p01.sum"].text == "1"
        return next(counter)

    assert steps(1200) < 3.5 * steps(400)
