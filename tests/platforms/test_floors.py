"""The oldest Python and the oldest release of each library that pyproject.toml admits."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# The extras for kernels are left out, since their oldest torch is a download of gigabytes.
EXTRAS = ("cluster", "review", "tests")
# Between them, these use every library.
TESTS = (
    *("reading/test_units.py", "classes/test_cluster.py", "course", "reports", "review/test_desk.py"),
    *("submissions/test_reading.py", "checks/test_feedback.py", "test_comparing.py"),
    *("review/test_hand_in.py", "suites/test_handing_in.py"),
)


def floors():
    extras = [line for extra in EXTRAS for line in PROJECT["optional-dependencies"][extra]]
    for requirement in map(Requirement, [*PROJECT["dependencies"], *extras]):
        (floor,) = (each.version for each in requirement.specifier if each.operator == ">=")
        yield f"{requirement.name}=={floor}"


@pytest.mark.slow
def test_the_grader_works_with_the_oldest_releases_that_it_admits(tool, tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "PYTEST"))}

    def run(*command):
        subprocess.run(command, cwd=ROOT, env=environment, check=True)

    run(tool(f"python{PROJECT['requires-python'].removeprefix('>=')}"), "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    run(python, "-m", "pip", "install", "--quiet", "--editable", ".", *floors())
    run(python, "-m", "grader", "grade", "--help")
    files = [f"tests/{each}" for each in TESTS]
    run(
        python,
        "-m",
        "pytest",
        "-q",
        "-m",
        "not slow",
        "--basetemp",
        tmp_path / "tests",
        "--ignore-glob=*browser*",
        *files,
    )
