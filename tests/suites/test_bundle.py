"""The Gradescope bundle of an assignment in NumPy alone, set up from nothing."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest

TESTS = """
    from work import f
    from grader.testing import assert_matches

    def test_square(reference, rng):
        assert_matches(f, reference.f, rng.normal(size=(3, 3)))

    def test_a_diagonal(data):
        import numpy as np
        assert f(np.loadtxt(data / "diagonal.txt")).tolist() == [1, 2]
"""
SOLUTION = "import einops\ndef f(x):\n    return einops.reduce(x, 'rows columns -> rows', 'sum')\n"


@pytest.mark.slow
def test_the_bundle_installs_the_assignments_packages_and_no_torch(course, command, tool):
    data = {"assignments/lab/data/diagonal.txt": "1 0\n0 2\n"}
    course.set(TESTS, SOLUTION, files=data, settings="packages: [numpy, einops]")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = os.pathsep.join([str(Path(tool("python3.10")).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        assert command("bundle", course.folder, "--out", root / "bundle.zip").exit_code == 0
        zipfile.ZipFile(root / "bundle.zip").extractall(root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        subprocess.run(["bash", "source/setup.sh"], cwd=root, env=environment, check=True)
        assert list(root.glob("venv/lib/*/site-packages/einops")) and not list(root.glob("venv/lib/*/*/torch"))
        (root / "submission_metadata.json").write_text("{}")
        (root / "submission").mkdir()
        for source, score in [(SOLUTION, 10), (SOLUTION.replace("-> rows", "-> columns"), 5)]:
            (root / "submission" / "work.py").write_text(source)
            subprocess.run(["bash", "run_autograder"], cwd=root, env=environment, check=True)
            results = json.loads((root / "results" / "results.json").read_bytes())
            assert results["score"] == score, results
