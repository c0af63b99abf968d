"""The promises of docs/security.md, tried on files and listeners that are set up here."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import grader
from grader.sandbox.allowed import allowed_paths
from grader.sandbox.landlock import READ
from grader.sandbox.privileges import open_to_all

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the layers are Linux's")
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user")

NOBODY = 65534
HARMLESS = {"write in its scratch folder"}


def public_python():
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python3")):
        if python.exists() and open_to_all([python]):
            return python
    pytest.skip("no Python here can be read by other users")


@pytest.fixture
def place():
    """pytest's own temporary folders are closed to other users."""
    with tempfile.TemporaryDirectory() as folder:
        place = Path(folder).resolve()
        package = Path(grader.__file__).parent
        shutil.copytree(package / "sandbox", place / "lib" / "grader" / "sandbox")
        for file in (package / "__init__.py", package / "limits.py"):
            shutil.copy(file, place / "lib" / "grader")
        for name in ("judge.py", "trespasser.py"):
            shutil.copy(Path(__file__).with_name(name), place / "lib")
        for file in (place / "reference" / "key", place / "class" / "work"):
            file.parent.mkdir()
            file.write_text("secret")
        (place / "public").mkdir()
        for path in (place, *place.rglob("*")):
            path.chmod(0o755)
        (place / "public").chmod(0o777)
        yield place


@pytest.fixture
def tried(place):
    def tried(python=sys.executable, user=None, landlock=True, ending="closed"):
        for path in (place, *place.rglob("*")) if user else ():
            os.chown(path, user, user)
        with contextlib.ExitStack() as stack:
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            stack.enter_context(socket.create_server(str(place / "public" / "stream"), family=socket.AF_UNIX))
            stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(f"{place}/public/datagrams")
            for name in ("stream", "datagrams"):
                (place / "public" / name).chmod(0o777)
            run = subprocess.run(
                [python, place / "lib" / "judge.py", place, str(listener.getsockname()[1]), str(landlock), ending],
                env={"PATH": os.defpath, "PYTHONPATH": str(place / "lib"), "LMS_TOKEN": "secret"},
                cwd=place,
                user=user,
                group=user,
                stdout=subprocess.PIPE,
                check=ending != "killed",
            )
        found = json.loads(run.stdout)
        if fault := found["layers"]["seccomp"] or (landlock and found["layers"]["landlock"]):
            pytest.skip(f"this kernel lacks a layer: {fault}")
        return found

    return tried


def assert_kept_out(found, place, allowed=HARMLESS):
    assert set(found["done"]) == allowed
    assert not (found["files"] or found["environment"] or found["network"] or found["signals"])
    assert not Path(f"/proc/{found['daemon']}").exists()
    assert (place / "class" / "work").stat().st_mode & 0o777 == 0o755


@as_root
def test_as_root_a_program_reaches_nothing_and_is_not_root(tried, place):
    found = tried()
    assert_kept_out(found, place)
    assert found["user"] != 0


def test_as_an_ordinary_user_a_program_reaches_nothing_that_the_user_owns(tried, place):
    assert_kept_out(tried() if os.geteuid() else tried(public_python(), NOBODY), place)


@as_root
def test_without_landlock_root_relies_on_the_modes_of_its_folders(tried, place):
    for name in ("reference", "class"):
        (place / name).chmod(0o700)
    assert_kept_out(tried(public_python(), landlock=False), place, HARMLESS | {"write where anyone may"})


@as_root
@pytest.mark.parametrize("mode", [0o755, 0o711], ids=["readable", "searchable"])
def test_without_landlock_the_probe_finds_an_open_class_folder(tried, place, mode):
    (place / "reference").chmod(0o700)
    (place / "class").chmod(mode)
    assert tried(public_python(), landlock=False)["files"] == [str(place / "class")]


@as_root
def test_a_students_link_to_a_public_file_does_not_alarm_the_probe(tried, place):
    (place / "class" / "link").symlink_to("/etc/passwd")
    assert not tried()["files"]


def test_no_process_outlives_a_judge_that_is_killed(tried):
    daemon = Path(f"/proc/{tried(ending='killed')['daemon']}")
    deadline = time.monotonic() + 10
    while daemon.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not daemon.exists()


def test_keys_among_the_installed_packages_are_left_out_of_what_may_be_read(tmp_path, monkeypatch):
    keys, engine = tmp_path / "site" / "grader" / "builtin" / "key", tmp_path / "site" / "grader" / "engine.py"
    keys.parent.mkdir(parents=True)
    for file in (keys, engine):
        file.touch()
    monkeypatch.setattr(sys, "path", [str(tmp_path / "site")])
    readable = [path for path, rights in allowed_paths(tmp_path / "s", [keys.parent], gpu=False) if rights == READ]
    assert engine in readable and not any(keys.is_relative_to(path) for path in readable)
