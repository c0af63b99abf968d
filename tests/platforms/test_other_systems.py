"""Windows and Macs, imitated on Linux: by hiding what they lack, and by reading requirements as their pip would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement

from grader.sandbox.system import NEEDS_WSL

ROOT = Path(__file__).parents[2]
KERNEL = "def rmsnorm(x, weight, eps):\n    return x\n"
AS_ON_WINDOWS = (
    "import os, sys\ndel os.fork, os.sched_getaffinity\nsys.modules.update(resource=None, fcntl=None, pwd=None)\n"
)
WITHOUT_TORCH = "sys.modules['torch'] = None\n"


@pytest.fixture(scope="module")
def handout(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels") / "handout"
    assert command("release", "kernels", "--out", folder).exit_code == 0
    (folder / "rmsnorm.py").write_text(KERNEL)
    return folder


def on_windows(*arguments, cwd, more=""):
    program = f"{AS_ON_WINDOWS}{more}from grader.cli import main\nmain()"
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=cwd,
        env={**os.environ, "COLUMNS": "200"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert "Traceback" not in done.stdout
    return done.returncode, done.stdout.count(NEEDS_WSL)


def test_on_windows_the_check_of_a_kernel_says_in_one_line_to_use_wsl(handout):
    assert on_windows("check", "--only", "rmsnorm", cwd=handout) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "more", "status"),
    [
        (["check", "rmsnorm.py", "--assignment", "kernels", "--only", "rmsnorm"], WITHOUT_TORCH, 0),
        (["grade", "kernels", "rmsnorm.py", "--out", "out"], "", 0),
        (["grade", "kernels", "rmsnorm.py", "--out", "out"], WITHOUT_TORCH, 2),
        (["validate", "kernels"], "", 2),
        (["doctor"], "", 0),
    ],
    ids=["check with keys", "grade", "grade without torch", "validate", "doctor"],
)
def test_on_windows_every_command_that_would_run_code_says_so(arguments, more, status, tmp_path):
    (tmp_path / "rmsnorm.py").write_text(KERNEL)
    assert on_windows(*arguments, cwd=tmp_path, more=more) == (status, 1)


def test_on_an_intel_mac_the_check_says_why_code_is_not_run(command, handout, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(handout, tmp_path / "mine"))
    monkeypatch.setattr("grader.checks.needs.find_spec", lambda name: None)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("grader.checks.needs.sys", type("Mac", (), {"platform": "darwin"}))
    run = command("check", "--only", "rmsnorm")
    assert run.exit_code == 0 and "no build for Intel Macs" in run.output


def wanted_on(system, machine, file):
    lines = [line.partition(" ; ") for line in file.read_text().splitlines() if not line.startswith("#")]
    where = {"sys_platform": system, "platform_machine": machine}
    return [name for name, _, marker in lines if not marker or Marker(marker).evaluate(where)]


@pytest.mark.parametrize(("system", "machine"), [("darwin", "x86_64"), ("win32", "AMD64")])
def test_a_handout_asks_for_no_torch_where_it_cannot_be_had_or_used(handout, system, machine):
    wheel, runner = wanted_on(system, machine, handout / "requirements.txt")
    assert (handout / wheel).is_file() and runner == "pytest"


def test_torch_is_pinned_on_linux_and_may_be_the_last_one_built_for_macos_13(handout):
    for file in (handout / "requirements.txt", ROOT / "constraints.txt"):
        linux, mac = (Requirement(wanted_on(*each, file)[-1]) for each in (("linux", "x86_64"), ("darwin", "arm64")))
        assert str(linux).startswith("torch==") and mac.name == "torch" and "2.11.0" in mac.specifier
    assert any(name.endswith("[kernels]") for name in wanted_on("darwin", "arm64", handout / "requirements.txt"))
