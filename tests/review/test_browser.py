import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def page(tool):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=tool("chromium")) as browser:
        yield browser.new_page()


def press(page, *keys):
    for key in keys[:-1]:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(keys[-1])


def test_a_class_is_marked_from_the_keyboard_with_names_hidden(graded, page):
    _, address = graded.serve()
    page.goto(address)
    expect(page.locator("h1")).to_have_text("3 answers need a person")
    press(page, "Enter")
    page.keyboard.press("e")
    page.locator("#correction").fill("2x(wx - y)")
    press(page, "Control+Enter")
    expect(page.locator("section.correct")).to_be_visible()
    with page.expect_navigation():
        page.get_by_text("Save the correction").click()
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
    page.keyboard.press("p")
    page.keyboard.type("0.5")
    press(page, "Enter")
    deadline = time.monotonic() + 20
    while b",2.5," not in (graded.out / "gradebook.csv").read_bytes() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert graded.scores() == [2.5, 1.5, 3]


def test_the_desk_answers_only_under_its_token_and_its_own_host(graded):
    _, address = graded.serve()
    assert address.startswith("http://127.0.0.1:")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    assert fetch(address).status == 200
    for request in (
        address.rsplit("/", 2)[0],
        f"{address[:-2]}/",
        urllib.request.Request(address, headers={"Host": "elsewhere"}),
    ):
        with pytest.raises(urllib.error.HTTPError, match=r"40[03]"):
            fetch(request)
