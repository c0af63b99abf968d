import csv
import json
import re

import pytest

PROBLEM = r"""---
title: A cache
parameters:
  L: 11..999
  d: one of 512, 768, 1024
  heads: = d / 64
conditions: L > heads
symbols: {x: real}
parts:
  size: {kind: number, points: 2}
  slope: {kind: formula, points: 1}
  grows: {kind: choice, points: 1, options: {yes: [], no: []}}
---
There are {{ L }} layers of width {{ d }}.

- **q.size** (2 points). How many numbers are cached for a token?
- **q.slope** (1 point). Differentiate $x^{{ heads }}$.
- **q.grows** (1 point). Does the cache grow?
"""
KEYS = """
size:
  key: 2Ld
  mistakes:
    keys-only: {answer: L d, feedback: 'Each of the {{ L }} layers has values too.'}
slope: {key: 'heads x^{heads - 1}'}
grows: {key: yes}
"""
SOLUTION = r"""### Answer q.size
$2 \cdot {{ L }} \cdot {{ d }} = {{ 2 L d }}$
### Answer q.slope
${{ heads }} x^{{ heads - 1 }}$
### Answer q.grows
yes
"""
ROSTER = "id,name,email,group\ns1,Careful,careful@example.edu,\n002,Rushed,,\ns3,Quiet,,Team A\ns4,Misled,,Team A\n"


class Term:
    def __init__(self, root, command):
        self.root, self.command = root, command
        self.folder, self.roster, self.out = root / "assignments" / "quiz", root / "roster.csv", root / "out"
        self.write("assignments/quiz/assignment.yaml", "format: 1\ntitle: Quiz\nproblems: [q]\nshow_solutions: true")
        self.write("assignments/quiz/q.md", PROBLEM)
        self.write("reference/quiz/q.yaml", KEYS)
        self.write("reference/quiz/solutions/q.md", SOLUTION)
        self.write("roster.csv", ROSTER)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def change(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def release(self):
        run = self.command("release", self.folder, "--roster", self.roster, "--out", self.root / "handouts")
        assert run.exit_code == 0, run.output

    def numbers(self, student):
        page = (self.root / "handouts" / student / "statements.html").read_text(encoding="utf-8")
        return tuple(map(int, re.search(r"There are (\d+) layers of width (\d+)", page).groups()))

    def hand_in(self, folder, numbers, before=""):
        layers, width = numbers
        answers = {"size": 2 * layers * width, "slope": f"{width // 64} x^{{{width // 64 - 1}}}", "grows": "yes"}
        text = "".join(f"### Answer q.{part}\n{answer}\n\n" for part, answer in answers.items())
        self.write(f"class/{folder}/answers.md", f"{before}\n\n{text}")

    def grade(self, *flags):
        run = self.command("grade", self.folder, self.root / "class", "--out", self.out, "--jobs", 1, *flags)
        assert run.exit_code == 0, run.output
        self.said = " ".join(run.output.split())
        rows = csv.DictReader((self.out / "gradebook.csv").open(encoding="utf-8-sig"))
        return {row["submission"]: (float(row["score"]), float(row["awaiting_review"])) for row in rows}

    def results(self, submission):
        return json.loads((self.out / submission / "results.json").read_bytes())


@pytest.fixture
def term(tmp_path, command):
    return Term(tmp_path, command)
