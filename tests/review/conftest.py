"""A small graded class, its desk, and a marker who uses the desk's pages without their script."""

import csv
import html
import json
import re
import shutil
import socket
import threading
from contextlib import ExitStack
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
import uvicorn

from grader.review.desk import Desk
from grader.review.server import application

HTML = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
CLASS = {
    "careful": {"loss.slope": "x(wx - y)", "walk.why": f"The gradient is local. A step can overshoot. {HTML}"},
    "rushed": {"loss.slope": "w x^2 - x y", "walk.why": "It overshoots."},
    "typist": {"loss.slope": "2x(wx - y", "loss.value": "0.25"},
}
CRITERIA = ("Names the gradient.", "Tells of curvature.", "Gives an example.", "Is brief.")


class Graded:
    def __init__(self, command, folder, stack):
        self.command, self._stack = command, stack
        self.course, self.out = folder, folder / "out"
        (folder / "class").mkdir()
        self.desk = self.address = None

    def hand_in(self, name, answers):
        (self.course / "class" / f"{name}.json").write_text(json.dumps({**CLASS.get(name, {}), **answers}))

    def hand_in_files(self, name, files):
        shutil.rmtree(self.course / "class" / name, ignore_errors=True)
        for path, content in files.items():
            file = self.course / "class" / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def set_rubric(self, *weights, criteria=CRITERIA):
        """Of `walk.why`, which is then worth their sum."""
        problem, keys = self.course / "assignments/quiz/walk.md", self.course / "reference/quiz/walk.yaml"
        problem.write_text(re.sub(r"text, points: \d+", f"text, points: {sum(weights)}", problem.read_text()))
        rubric = [{"criterion": text, "points": points} for text, points in zip(criteria, weights, strict=False)]
        keys.write_text(keys.read_text().partition("why:")[0] + f"why: {json.dumps({'rubric': rubric})}\n")

    def grade(self, *flags):
        self._settle()
        quiz = self.course / "assignments" / "quiz"
        return self.command("grade", quiz, self.course / "class", "--out", self.out, "--jobs", 1, *flags).output

    def _settle(self):
        if self.desk:
            self.desk.publish()

    def column(self, name):
        self._settle()
        with (self.out / "gradebook.csv").open(encoding="utf-8-sig") as file:
            return {row["submission"]: float(row[name]) for row in csv.DictReader(file)}

    def scores(self):
        scores = self.column("score")
        assert scores == {name: json.loads((self.out / name / "results.json").read_bytes())["score"] for name in scores}
        return list(scores.values())

    def feedback(self, name, part):
        self._settle()
        tests = json.loads((self.out / name / "results.json").read_bytes())["tests"]
        return next(test["output"] for test in tests if test["extra_data"]["part"] == part)

    def exported(self, *flags):
        names = self.column("score")
        sheet = "".join(f"{name},{at},{name},\n" for at, name in enumerate(names, 1))
        (self.course / "sheet.csv").write_text(f"Student,ID,SIS Login ID,Quiz (7)\n{sheet}")
        assert self.command("export", self.out, "--canvas", self.course / "sheet.csv", *flags).exit_code == 0
        return [row.rpartition(",")[2] for row in (self.out / "canvas.csv").read_text().splitlines()[1:]]

    def serve(self, token="token"):
        """In a thread, which starts much sooner than the command does."""
        self.desk = Desk(self.out)
        listener = self._stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        config = uvicorn.Config(application(self.desk, token, "login"), log_config=None, lifespan="off")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(setattr, server, "should_exit", True)
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/"
        return self.address

    def alias(self, name):
        self.desk.refresh()
        return next(alias for alias, (upload, _) in self.desk.scripts().items() if upload.name == name)

    def of(self, name, part):
        """The address to which a script's page links."""
        return f"part/{part}?at={self.alias(name)}&all=1&one=1"

    def marker(self, name="first"):
        return Visitor(self.address or self.serve(), name)


class Page(HTMLParser):
    def __init__(self, visitor, response):
        super().__init__()
        self._visitor, self.url, self.html = visitor, response.url, response.read().decode()
        self.forms, self._area = [], None
        self.feed(self.html)
        self.text = " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", self.html)).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self.forms.append({"to": attributes["action"], "fields": {}, "buttons": set()})
        elif tag == "button" and name:
            self.forms[-1]["buttons"].add((name, value))
        elif tag == "textarea":
            self._area = self.forms[-1]["fields"][name] = [""]
        elif tag == "input" and name and (attributes.get("type") != "checkbox" or "checked" in attributes):
            self.forms[-1]["fields"].setdefault(name, []).append(value)

    def handle_data(self, data):
        if self._area:
            self._area[0] += data

    def handle_endtag(self, tag):
        self._area = None

    @property
    def fields(self):
        return self.forms[-1]["fields"]

    @property
    def ticked(self):
        return [version.partition(":")[0] for version in self.fields["script"]]

    def press(self, value="mark", button="action", **typed):
        """An underscore in a field's name stands for a hyphen."""
        form = next(each for each in self.forms if (button, value) in each["buttons"])
        fields = form["fields"] | {name.replace("_", "-"): text for name, text in typed.items()} | {button: value}
        return self._visitor.open(form["to"], fields)


class Visitor:
    def __init__(self, address, name):
        self._address = address
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.open("marker", {"marker": name})

    def fetch(self, path, fields=None):
        return self._opener.open(urljoin(self._address, path), fields and urlencode(fields, doseq=True).encode())

    def open(self, path="", fields=None):
        return Page(self, self.fetch(path, fields))


@pytest.fixture(scope="session")
def new_course(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "course"
    assert command("new", folder).exit_code == 0
    return folder


@pytest.fixture
def empty(command, new_course, tmp_path):
    with ExitStack() as stack:
        yield Graded(command, shutil.copytree(new_course, tmp_path / "course"), stack)


@pytest.fixture
def graded(empty):
    for name, answers in CLASS.items():
        empty.hand_in(name, answers)
    empty.grade()
    return empty


@pytest.fixture
def essays(empty):
    """Three essays, for a rubric of 3, 3, 3 and 1."""
    empty.set_rubric(3, 3, 3, 1)
    for name in ("a", "b", "c"):
        empty.hand_in(name, {"walk.why": f"The essay of {name}."})
    empty.grade()
    empty.serve()
    return empty


@pytest.fixture
def alike(empty):
    """Eight students with the same wrong slope."""
    for at in range(8):
        empty.hand_in(f"s{at}", {"loss.slope": "x(wx - y)"})
    empty.grade()
    empty.serve()
    return empty
