"""The desk in Chromium: keys, Back, tabs, double-clicks and drafts."""

import contextlib
import io
import socket
import socketserver
import threading
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from grader.classes import decisions

NAME = "#settings [name=marker]"


@pytest.fixture(scope="module")
def browser(tool):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=tool("chromium")) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
    assert not faults


def press(page, *keys):
    for key in keys[:-1]:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(keys[-1])


def click(page, selector):
    with page.expect_navigation():
        page.click(selector)


def author(page):
    return page.locator(".essay").inner_text().strip()[-2]


def made(graded):
    return [(each.submission, each.marker, each.points) for each in decisions.history(graded.out).decisions]


def test_a_class_is_marked_from_the_keyboard_with_names_hidden(graded, page):
    page.goto(address := graded.serve())
    expect(page.locator("h1")).to_have_text("3 answers need a person")
    press(page, "Enter")
    page.keyboard.press("e")
    page.locator("#correction").fill("2x(wx - y)")
    press(page, "Control+Enter")
    expect(page.locator("section.correct")).to_be_visible()
    click(page, "text=Save the correction")
    for _ in range(2):
        assert not any(name in page.content() + page.url for name in ("careful", "rushed", "typist"))
        if "local" in page.locator(".essay").inner_text():
            assert "<script>" in page.locator(".essay").inner_text() and not page.locator(".essay img").count()
            assert page.locator(".essay mark").count() == 2 and page.title() != "1"
            press(page, "a", "Enter")
        else:
            press(page, "2", "Enter")
    expect(page.locator("h1")).to_have_text("Nothing needs a person")

    page.goto(f"{address}part/loss.slope?all=1")
    press(page, "n")
    expect(page.locator(".scripts label")).to_have_count(2)
    expect(page.locator(".scripts")).to_contain_text("rushed")
    press(page, "p", *"0.5", "Enter")
    assert graded.scores() == [2.5, 1.5, 3]
    press(page, "/", *"typ", "Enter")
    press(page, "Enter")
    expect(page.locator("h1")).to_contain_text("typist")


def test_back_returns_to_the_essay_that_was_saved_with_its_items(essays, page):
    page.goto(essays.address)
    press(page, "Enter")
    first = author(page)
    page.fill("#comment", "Good.")
    press(page, "Escape", "1", "1", "1", "4", "Enter")
    second = author(page)
    expect(page.locator(".comments button")).to_have_text("Good.")
    page.go_back()
    assert author(page) == first != second
    expect(page.locator("[name=item-1]")).to_have_value("3")
    expect(page.locator("#draft")).to_be_hidden()
    press(page, "2", "Enter")
    assert made(essays) == [(first, "login", 4), (first, "login", 5)] and author(page) == second
    page.keyboard.press("r")
    page.keyboard.press("Enter")
    press(page, "f", "Enter")
    assert essays.column("score")[second] == 10 and essays.feedback(second, "walk.why").endswith("Good.")


@pytest.mark.slow
def test_back_returns_to_the_students_who_were_ticked(empty, page):
    for name in "abc":
        empty.hand_in(name, {"loss.value": "0.25 at most"})
    empty.grade()
    page.goto(f"{empty.serve()}part/loss.value")
    page.click("text=Only the first")
    page.locator("[name=script]").nth(0).uncheck()
    page.locator("[name=script]").nth(2).check()
    press(page, "0", "Enter")
    page.go_back()
    press(page, "p", *"0.5", "Enter")
    expect(page.locator("#accept")).to_contain_text("Give 1 for 2")
    press(page, "a")
    assert sorted(empty.scores()) == [0.5, 1, 1]


@pytest.mark.slow
def test_each_tab_marks_under_the_name_in_its_header_and_a_restart_keeps_it(essays, page):
    other = page.context.new_page()
    page.goto(f"{essays.address}part/walk.why")
    other.goto(essays.address)
    other.fill(NAME, "second")
    other.keyboard.press("Enter")
    press(other, "Enter")
    assert author(page) != author(other)
    press(page, "1", "Enter")
    expect(page.locator(NAME)).to_have_value("login")
    assert author(page) != author(other)
    page.fill(NAME, "première")
    press(other, "2", "Enter")
    press(page, "Escape", "3", "Enter")
    assert [marker for _, marker, _ in made(essays)] == ["login", "second", "première"]
    restarted = page.context.new_page()
    restarted.goto(essays.serve("another-token"))
    expect(restarted.locator(NAME)).to_have_value("première")


@pytest.mark.slow
def test_a_double_click_is_one_save(essays, page):
    page.goto(essays.address + essays.of("a", "walk.why"))
    for points in ("4", "7"):
        page.fill("#points", points)
        with page.expect_navigation():
            page.dblclick("#save", delay=20)
        expect(page.locator("[role=alert]")).to_have_count(0)
    page.hover("#undo")
    with page.expect_navigation():
        page.mouse.down(), page.mouse.up()
    # The second click comes once the next page is there.
    page.hover("#undo")
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    page.reload()
    assert [points for *_, points in made(essays)] == [4, 7, None] and essays.scores()[0] == 4


@pytest.mark.slow
def test_a_draft_stays_with_its_script_until_it_is_saved(essays, page):
    page.goto(f"{essays.address}part/walk.why")
    page.keyboard.press("1")
    page.fill("#points", "2.5")
    page.fill("#comment", "Nearly.")
    page.fill(NAME, "second")
    page.keyboard.press("Enter")
    for keys in ("n", "j"):
        expect(page.locator("#comment")).to_have_value("Nearly.")
        press(page, keys)
    expect(page.locator("#comment")).to_have_value("")
    press(page, "k")
    expect(page.locator("#points")).to_have_value("2.5")
    expect(page.locator("#draft")).to_be_visible()
    name = author(page)
    press(page, "i", *"Vague", "Tab", *"-1", "Enter")
    page.reload()
    press(page, "Enter")
    assert made(essays) == [(name, "second", 1.5)] and essays.feedback(name, "walk.why").endswith("Nearly.")


@pytest.mark.slow
def test_points_past_the_most_are_refused_and_enter_does_not_replace_another_markers(essays, page):
    essays.marker("second").open(address := essays.of("a", "walk.why")).press(points=3)
    page.goto(essays.address + address)
    press(page, "1", "p", *"99", "Enter")
    expect(page.locator("[role=alert]")).to_contain_text("from 0 to 10")
    press(page, "p", "9", "Enter")
    press(page, "Enter")
    expect(page.locator(".conflict")).to_contain_text("9 of 10")
    assert essays.scores()[0] == 3
    click(page, "#replace")
    assert essays.scores()[0] == 9


@pytest.mark.slow
def test_nothing_in_a_hand_in_runs(empty, page):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>window.ran = 1</script></svg>'
    scan = io.BytesIO()
    Image.new("RGB", (40, 30)).save(scan, "PDF")
    empty.hand_in_files("a", {"a.svg": svg, "b.pdf": scan.getvalue(), "c.html": "<script>window.ran = 1</script>"})
    empty.grade()
    page.goto(f"{empty.serve()}part/walk.why")
    pictures = page.locator(".exhibit img").all()
    for picture in pictures:
        picture.scroll_into_view_if_needed()
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert len(pictures) == 2 and page.evaluate("window.ran") is None
    page.goto(pictures[0].evaluate("image => image.src"))
    assert page.locator("svg").count() and page.evaluate("window.ran") is None


@pytest.mark.slow
def test_no_page_is_wider_than_a_phone(graded, page):
    page.set_viewport_size({"width": 390, "height": 800})
    graded.marker().open(graded.of("careful", "walk.why")).press(item_1=1, comment="Long" * 99)
    paths = ("", "markers?who=first&part=walk.why", "search?q=u", f"script/{graded.alias('careful')}")
    for path in (*paths, "part/walk.why", "part/loss.slope", "whole/walk.why", "whole/loss.slope?key=x"):
        page.goto(graded.address + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


@contextlib.contextmanager
def forwarded(port):
    """Another port of this machine that leads to `port`, as one of `ssh -L` does."""

    def copy(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as desk:
                threading.Thread(target=copy, args=(self.request, desk), daemon=True).start()
                copy(desk, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@pytest.mark.slow
def test_the_command_serves_under_its_token_and_through_a_forwarded_port(graded, served, page):
    address = served(graded.out)[1]
    assert address.startswith("http://127.0.0.1:")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    for request in (
        address.rsplit("/", 2)[0],
        f"{address[:-2]}/",
        urllib.request.Request(address, headers={"Host": "elsewhere"}),
    ):
        with pytest.raises(urllib.error.HTTPError, match=r"40[03]"):
            fetch(request)
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url).netloc))
    with forwarded(urlsplit(address).port) as port:
        page.goto(f"http://localhost:{port}{urlsplit(address).path}part/walk.why")
        page.fill(NAME, "remote")
        press(page, "Escape", "n")
        press(page, "f", "Enter")
    assert set(asked) == {f"localhost:{port}"} and made(graded)[0][1:] == ("remote", 2)
