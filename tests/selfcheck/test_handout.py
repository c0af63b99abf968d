import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import grader
from grader.checks.checker import Checker
from grader.checks.code import load_task
from grader.course.loading import load_assignment
from grader.expr.latex import latex

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def released(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")

    def released(name, *flags):
        out = folder / "".join([name, *flags])
        assert out.exists() or command("release", name, "--out", out, *flags).exit_code == 0
        return out

    return released


@pytest.fixture
def copied(released, tmp_path, monkeypatch):
    def copied(*arguments):
        monkeypatch.chdir(shutil.copytree(released(*arguments), tmp_path / "mine"))
        return tmp_path / "mine"

    return copied


def squeezed(text):
    return re.sub(r"[\s\\]", "", text)


def everything_in(folder):
    contents = {}
    for file in filter(Path.is_file, folder.rglob("*")):
        contents[str(file.relative_to(folder))] = file.read_bytes()
        if file.suffix == ".whl":
            with zipfile.ZipFile(io.BytesIO(file.read_bytes())) as wheel:
                contents |= {name: wheel.read(name) for name in wheel.namelist()}
    return contents


def strings_in(value):
    if isinstance(value, str):
        return [value]
    return [each for inner in (value.values() if isinstance(value, dict) else value) for each in strings_in(inner)]


def secrets_of(name):
    """Keys, mistakes, rubrics, definitions, lines of solutions and of plug-ins, and the hidden cases' names."""
    assignment = load_assignment(name)
    checker = Checker(assignment)
    found = [text for part in assignment.parts for text in strings_in(dict(part.secret.values))]
    found += [latex(symbol.body) for part in assignment.parts for symbol in part.secret_symbols]
    found += [
        latex(key)
        for part in assignment.parts
        if checker.written.has(part.id) and (key := checker.written.key(part.id))
    ]
    for file in assignment.reference.rglob("*.md"):
        found += [line for line in file.read_text("utf-8").splitlines() if not line.startswith(("#", "|--"))]
    for file in assignment.reference.rglob("*.py"):
        found += [
            line
            for line in file.read_text("utf-8").splitlines()
            if len(line) > 50 and "import " not in line and "def " not in line
        ]
    for problem in checker.tasks.values():
        public = {case.name for case in load_task(assignment.folder / "public" / f"{problem.id}.py").cases}
        found += [f'Case("{case.name}"' for case in load_task(problem.parts[0].plugin).cases if case.name not in public]
    # A statement may give a step of its solution; whether it gives a key away is for `grader validate` to say.
    given = squeezed("".join(file.read_text("utf-8") for file in assignment.folder.glob("*.md")))
    return {each for each in map(squeezed, found) if len(each) >= 12 and each not in given}


@pytest.mark.parametrize("name", ["ml-exam", "attention", "problem-set", "kernels"])
def test_a_handout_holds_nothing_secret_and_a_practice_one_does(released, name):
    secrets = secrets_of(name)
    contents = everything_in(released(name))
    text = squeezed(b"".join(contents.values()).decode("utf-8", "replace"))
    assert not [path for path in contents if "reference" in path or "builtin" in path]
    assert not [each for each in secrets if each in text]
    practice = squeezed(b"".join(everything_in(released(name, "--practice")).values()).decode("utf-8", "replace"))
    assert sum(each in practice for each in secrets) > len(secrets) / 2 > 5
    assert "anyone can read them" in (released(name, "--practice") / "README.md").read_text()


@pytest.mark.parametrize("name", ["ml-exam", "attention", "problem-set", "kernels"])
def test_a_handout_that_is_handed_in_untouched_has_no_answers(released, name):
    assert {part.verdict for part in grader.grade(name, released(name, "--practice")).parts} == {"missing"}
    nbformat.validate(nbformat.read(released(name) / "answers.ipynb", 4))
    page = (released(name) / "statements.html").read_text("utf-8")
    assert not re.search(r'src="(?!data:)|<script|\$', page)
    assert not re.search(r"\\[A-Za-z]", "".join(re.findall(r"<math.*?</math>", page, re.DOTALL)))


def test_a_release_writes_over_nothing(command, released):
    run = command("release", "attention", "--out", released("attention", "--practice"))
    assert run.exit_code == 2 and "not empty" in run.output


def answer(folder, **answers):
    sheet = (folder / "answers.md").read_text("utf-8")
    for part, text in answers.items():
        heading = f"### Answer {part.replace('_', '.')}\n\n"
        sheet = sheet.replace(f"{heading}*Your answer here.*", heading + text)
    (folder / "answers.md").write_text(sheet, "utf-8")


def test_the_check_reads_the_latex_sheet(command, copied):
    sheet = copied("ml-exam") / "answers.tex"
    text = sheet.read_text("utf-8").replace("% Your own macros go here.", r"\newcommand{\inv}[1]{#1^{-1}}")
    for heading, own in (("p09.theta", r"$\inv\Sigma (\mu_1 - \mu_0)$"), (r"p21.gqa\_factor", "4")):
        text = text.replace(f"{{Answer {heading}}}", f"{{Answer {heading}}}\n{own}")
    sheet.write_text(text, "utf-8")
    output = command("check").output
    assert "not checked for being right (2): p09.theta, p21.gqa_factor" in output and "Missing (97)" in output
    assert "Warning" not in output


def test_the_check_shows_readings_and_faults_and_never_says_that_all_passed(command, copied):
    answer(copied("ml-exam"), p09_theta=r"inv(Sigma) (mu_1 - mu_0)", p06_phi1="(5000")
    run = command("check")
    assert run.exit_code == 1
    for words in (
        r"\Sigma^{-1}",
        "Unreadable (1): p06.phi1",
        "Missing (97)",
        "not checked for being right (1): p09.theta",
    ):
        assert words in run.output
    only = command("check", "--only", "P09.theta")
    assert only.exit_code == 0 and "p06" not in only.output and "not checked" in only.output
    assert grader.check("p09.theta", r"\mu_1").verdict == "unchecked"
    assert "Did you mean" in command("check", "--only", "p99").output


def test_an_answer_that_may_be_in_a_pdf_is_one_to_fix(command, copied):
    folder = copied("attention")
    answer(folder, a02_shape="(3, 512)")
    (folder / "scan.pdf").write_bytes(b"%PDF-1.7")
    run = command("check")
    assert run.exit_code == 1 and "Missing (16)" in run.output and "scan.pdf" in run.output
    assert "a person decides" not in run.output


def test_a_practice_check_gives_the_verdicts_of_grade(command, copied):
    sheet = shutil.copy(ROOT / "submissions_example/attention/misled/answers.ipynb", copied("attention", "--practice"))
    report, output = grader.grade("attention", sheet), command("check").output
    assert all(f"{part.id}  {part.verdict}\n" in output for part in report.parts if part.verdict != "missing")
    assert f"{report.score:g} of 30 points" in output


def test_pytest_has_a_test_for_each_part_and_needs_neither_torch_nor_linux(copied, tmp_path):
    folder = copied("attention")
    answer(folder, a02_shape="(3, 512)", a02_q="7")
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nsys.modules.update(torch=None, resource=None, fcntl=None, pwd=None)"
    )
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--basetemp", tmp_path / "t"],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "16 failed, 1 skipped" in run.stdout


@pytest.mark.slow
def test_code_is_run_on_the_public_cases_and_timed(command, copied, monkeypatch):
    monkeypatch.setattr("grader.checks.code.ROUNDS", 4)
    folder = copied("kernels")
    source = "def rmsnorm(x, weight, eps):\n    y = x.float()\n"
    source += "    return (y * (y.square().mean(-1, keepdim=True) + eps).rsqrt() * weight).to(x.dtype)"
    (folder / "rmsnorm.py").write_text(source)
    output = command("check", "--only", "rmsnorm", "--device", "cpu").output
    assert "3 public cases pass" in output and "hidden cases were not checked" in output and "Efficiency" in output

    cells = ["%pip install x", "def rmsnorm(x, weight, eps):\n    return x * 1", "grader.check('rmsnorm.correct')"]
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=cells))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    assert "0 of 3 cases pass" in grader.check("rmsnorm.correct").message


def test_a_handout_of_a_later_format_says_what_to_install(command, copied):
    manifest = copied("attention") / "_grader" / "handout.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_bytes()), "format": 3}))
    assert "later grader" in command("check").output
