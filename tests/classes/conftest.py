import json
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from grader.cli import app


class Course:
    """A copy of the quiz, with a class of which every student gives another value."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(Path(__file__).parents[1] / "course" / "quiz", folder / "course")
        self.keys = folder / "course" / "reference" / "quiz"
        for number in range(12):
            self.hand_in(f"s{number:02}", {"q1.slope": "2x" if number % 2 else "x", "q1.value": str(number)})

    def hand_in(self, name, answers):
        (self.folder / "class").mkdir(exist_ok=True)
        (self.folder / "class" / f"{name}.json").write_text(json.dumps(answers))

    def on_checking(self, value, action):
        """The key of q1.value is computed anew for each answer to it, so it can act in mid-run."""
        statement = self.folder / "course" / "assignments" / "quiz" / "q1.md"
        statement.write_text(
            statement.read_text().replace(
                "  convex:", "  twice: {kind: number, points: 1, follows: [q1.value]}\n  convex:"
            )
            + "- **q1.twice**. Double it.\n"
        )
        with (self.keys / "q1.py").open("a") as plugin:
            plugin.write(
                "\nimport os, pathlib, signal\n"
                f"ARMED = pathlib.Path({str(self.folder / 'armed')!r})\n"
                "def twice(value):\n"
                f"    if value == {value} and ARMED.exists():\n"
                f"        {action}\n"
                "    return 2 * (9 if value is None else value)\n"
            )
        for file in (self.folder / "class").iterdir():
            answers = json.loads(file.read_text())
            self.hand_in(file.stem, {**answers, "q1.twice": str(2 * int(answers["q1.value"]))})

    def command(self, out, *flags):
        quiz = self.folder / "course" / "assignments" / "quiz"
        return ["grade", *map(str, (quiz, self.folder / "class", "--out", self.folder / out, *flags))]

    def grade(self, out="out", *flags):
        return CliRunner().invoke(app, self.command(out, "--jobs", 1, *flags), catch_exceptions=False)

    def written(self, out="out"):
        files = (
            file
            for file in (self.folder / out).rglob("*")
            if file.is_file() and not re.search("sqlite|unfinished|sha256", file.name)
        )
        return {file.relative_to(self.folder / out): file.read_bytes() for file in files}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
