"""The pages as Chromium shows them, on a phone's screen and in print."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import grader
from grader.course.loading import load_assignment
from grader.limits import Limits
from grader.report import PartReport, Report, Result, Timeliness
from grader.reports.pages import instructor_page, statements_page, student_page
from grader.submissions.model import Student, Upload

MISLED = Path(__file__).parents[2] / "submissions_example" / "ml-exam" / "misled"
RIGHT, WRONG = Result("correct", ""), Result("wrong", "", read_as="x", instructor_note="Key: $y$")
# Whatever passes the screen's edge must be inside a box that scrolls, and shows so by its shadow.
CUT_OFF = """() => {
    document.querySelectorAll("details").forEach(each => each.open = true);
    const isCut = each => each.getBoundingClientRect().right > innerWidth && !each.closest(".scroll, .wide");
    const boxes = [...document.querySelectorAll("math, table, img, pre, p, h2, h3, h4")];
    return boxes.filter(isCut).map(each => each.textContent);
}"""


@pytest.fixture(scope="module")
def browser(tool):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=tool("chromium")) as chromium:
        yield chromium


@pytest.fixture
def opened(browser, tmp_path):
    page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)

    def opened(text):
        (tmp_path / "page.html").write_text(text, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        page.evaluate("document.fonts.ready")
        return page

    yield opened
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def misled():
    return student_page(grader.grade("ml-exam", MISLED), load_assignment("ml-exam"))


@pytest.fixture(scope="module")
def index():
    """Student n has the first n % 13 of twelve parts right, and every tenth is late."""
    graded = []
    for number in range(200):
        results = [RIGHT if at < number % 13 else WRONG for at in range(12)] + [Result("review", "")]
        parts = (
            PartReport(f"q.part{at}", "Squares", "formula", 1, False, "x", each) for at, each in enumerate(results)
        )
        late = Timeliness("", 3600.0 * number, 10) if number % 10 == 9 else Timeliness("", 0)
        student = Student("Zoë" if number == 150 else "", f"id-{number + 7000}")
        graded.append(
            (Upload(f"s{number}", (), (student,)), Report("quiz", "Quiz", f"s{number}", tuple(parts), (), late))
        )
    graded[0] = graded[0][0], replace(graded[0][1], warnings=("A" * 200,))
    return instructor_page(graded, [], Limits())


def fits(page):
    return page.evaluate(CUT_OFF) == [] and page.evaluate("document.documentElement.scrollWidth") == 390


def shown(page, table):
    return page.locator(f"#{table} tbody tr:visible td:first-child a").all_inner_texts()


@pytest.mark.parametrize("name", ["ml-exam", "attention", "problem-set"])
def test_statements_fit_a_phone(name, opened):
    assert fits(opened(statements_page(load_assignment(name))))


def test_a_report_and_the_class_page_fit_a_phone(opened, misled, index):
    assert fits(opened(misled)) and fits(opened(index))


def test_brackets_stretch_by_the_embedded_font(opened):
    page = opened(statements_page(load_assignment("ml-exam")))
    assert page.evaluate("[...document.fonts].map(each => each.status)") == ["loaded"]
    heights = "table => [table, table.previousSibling].map(each => each.getBoundingClientRect().height)"
    matrix, bracket = page.locator("mtable").first.evaluate(heights)
    assert bracket > 0.9 * matrix > 25


def test_right_parts_are_folded_so_that_a_report_prints_on_a_few_pages(opened, misled):
    page = opened(misled)
    assert page.locator("section:visible").count() == page.locator("section.wrong, section.partial").count() > 10
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 7


def test_tables_sort_by_number_and_by_name(opened, index):
    page = opened(index)
    assert shown(page, "hardest")[:2] == ["q.part11", "q.part10"]
    page.locator("#hardest").get_by_role("button", name="Lost").click()
    assert shown(page, "hardest")[0] == "q.part0"
    for heading, first in [("Score", "s12"), ("Score", "s0"), ("Hours late", "s199"), ("Submission", "s0")]:
        page.locator("#submissions").get_by_role("button", name=re.compile(f"^{heading}")).click()
        assert shown(page, "submissions")[0] == first
    assert shown(page, "submissions")[9:11] == ["s9", "s10"]


def test_students_are_found_by_name_or_id_and_all_are_printed(opened, index):
    page = opened(index)
    search = page.get_by_label("Search the submissions")
    for typed, found in [("zoe", ["s150"]), ("ID-7199", ["s199"]), ("nobody", [])]:
        search.fill(typed)
        assert shown(page, "submissions") == found
    search.fill("")
    assert len(shown(page, "submissions")) == 15
    page.emulate_media(media="print")
    assert len(shown(page, "submissions")) == 200
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Show all 200").click()
    assert len(shown(page, "submissions")) == 200


def test_the_class_page_starts_with_the_keys_in_doubt_and_leads_to_their_answers(opened, index):
    page = opened(index)
    first = page.locator("#needs + .warning")
    assert "Check the key of q.part6" in first.inner_text()
    first.get_by_role("link").click()
    page.locator('[id="wrong-q.part6"] section').wait_for(timeout=5000)
