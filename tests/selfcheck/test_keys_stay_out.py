"""A handout, with all that is inside its wheel and its notebook, is searched for the built-in assignments' keys.

A key counts as shown if something in a file is graded right for its part, or is the key's text but for spacing.
`grader.authoring.leaks` has the rule for keys so simple that they turn up by chance.
"""

import io
import json
import re
import zipfile
from functools import cache

import pytest

from grader.authoring.leaks import Leaks, key_is_given
from grader.authoring.quotations import text_in
from grader.checks.checker import Checker
from grader.checks.written import KINDS
from grader.course.loading import builtin_names, load_assignment
from grader.publishing.engine import zipped
from grader.publishing.handout import handout

WRITTEN = ("ml-exam", "attention", "problem-set")


@cache
def built(name):
    return handout(Checker(load_assignment(name)), practice=False)


def unpacked(files):
    for name, content in files.items():
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from unpacked({f"{name}/{each}": archive.read(each) for each in archive.namelist()})
        else:
            # A wheel lists its files' sizes and digests, which are any numbers at all.
            yield name, re.sub(rb",sha256=.*", b"", content) if name.endswith("/RECORD") else content


def squeezed(text):
    return re.sub(r"\\(?:left|right|[,;! ])|[\s{}\\]", "", text)


@cache
def keys_of(name):
    """The search, and the text of each key that the search would find."""
    assignment = load_assignment(name)
    leaks = Leaks(assignment)
    formulas = [part for part in assignment.parts if part.kind in ("formula", "relation")]
    written = {part.id: part.secret.values["key"] for part in formulas if "key" in part.secret.values}
    return leaks, {part: squeezed(key) for part, key in written.items() if part in leaks.anywhere(f"${key}$")}


@cache
def keys_in(text):
    found, bare = {}, squeezed(text)
    for leaks, written in map(keys_of, WRITTEN):
        found |= {part: key for part, key in written.items() if key in bare} | leaks.anywhere(text)
    return found


def shown_in(files):
    return {
        (part, name, shown)
        for name, content in unpacked(files)
        for part, shown in keys_in(text_in(name, content)).items()
    }


def test_every_assignment_with_keys_is_searched_for():
    assignments = map(load_assignment, builtin_names())
    assert {each.name for each in assignments if any(part.kind in KINDS for part in each.parts)} == set(WRITTEN)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRITTEN)
def test_no_file_of_a_handout_shows_a_key(name):
    given = {part.id for part in load_assignment(name).parts if part.kind != "text" and key_is_given(part)}
    statements = re.compile(rf"(^answers\.\w+|^statements\.html|/assignments/{name}/\w+\.md)$")
    assert len(list(unpacked(built(name)))) > 150
    assert not [each for each in shown_in(built(name)) if not (each[0] in given and statements.search(each[1]))]


def test_a_handout_does_not_say_which_keys_its_statements_show():
    files = {name: content for name, content in built("attention").items() if name.endswith(".md")}
    assert any(map(key_is_given, load_assignment("attention").parts))
    assert not [name for name, content in files.items() if b"key_is_given" in content]


def in_a_wheel(source):
    return {"_grader/engine.whl": zipped({"grader/module.py": source.encode()})}


def in_a_notebook(*lines):
    return {"answers.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": lines}]}).encode()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "files"),
    [
        ("p06.phi2", in_a_wheel("# `3,750 (or more)` offers a second value.")),
        ("p23.layernorm", in_a_wheel('"""`0,875` has a decimal comma."""')),
        ("p21.moe_share", in_a_wheel("SHARE = '12.5%'")),
        ("p17.total", in_a_wheel("# It says 512 MiB twice.")),
        ("p17.per_token", in_a_wheel("# `4Ld` holds two names.")),
        ("p09.theta", in_a_wheel('"""As in `-\\\\Sigma^{-1} (\\\\mu_0 - \\\\mu_1)`."""')),
        ("p19.post_jacobian", in_a_wheel("# The product N + N F is no sum.")),
        ("p16.weight", in_a_wheel(r"# Twice `2 \cdot (-G_j/(H_j+\lambda))` has the key within it.")),
        ("a04.cosine", in_a_notebook("It is $\\frac{k^T q}\n", "{\\|k\\| \\|q\\|}$.")),
        ("p24.fp32", {"figures/ridge.svg": b'<svg><text x="1">9.75</text></svg>'}),
        ("p25.eps01", {"_grader/handout.json": b'{"parts": [{"value": 1.495}]}'}),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_planted_key_is_found(part, files):
    assert part in {found for found, _, _ in shown_in(built("attention") | files)}
