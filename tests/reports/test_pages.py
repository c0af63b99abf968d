import re
from pathlib import Path

import pytest

from grader.course.loading import load_assignment
from grader.limits import Limits
from grader.report import Result, RubricItem
from grader.reports.environment import environment
from grader.reports.markup import essay, prose, with_formulas
from grader.reports.pages import instructor_page, student_page
from grader.submissions.model import Student, Upload

QUIZ = Path(__file__).parents[1] / "course" / "quiz" / "assignments" / "quiz"
MARKUP = '"><script>alert(1)</script>'


def pages(report, warnings=()):
    upload = Upload(report.submission, (), (Student(f"{report.submission}!"),))
    return student_page(report, load_assignment(QUIZ)), instructor_page([(upload, report)], warnings, Limits())


@pytest.mark.parametrize("kind", ["formula", "choice", "text"])
@pytest.mark.parametrize("verdict", ["wrong", "unreadable"])
def test_a_students_text_stays_text(kind, verdict, report_of):
    result = Result(
        verdict,
        f"{MARKUP}\n  ^\n`{MARKUP}` {MARKUP}",
        read_as=rf"\text{{{MARKUP} &#x3C;script&#x3E;}} {MARKUP}",
        ignored=(MARKUP,),
        instructor_note=MARKUP,
        rubric=(RubricItem("Says it.", 1, (MARKUP,)),),
    )
    for page in pages(report_of(result, name=MARKUP, kind=kind, answer=MARKUP, warnings=(MARKUP,)), [MARKUP]):
        assert "<script>alert" not in page
        assert "&lt;script&gt;" in page


def test_only_the_instructors_page_has_the_key_and_the_rubric(report_of):
    result = Result("wrong", "", instructor_note="the key", rubric=(RubricItem("the criterion", 1, ()),))
    student, instructor = pages(report_of(result))
    for secret in ("the key", "the criterion"):
        assert secret in instructor
        assert secret not in student


def test_pages_are_typeset_and_load_nothing(report_of):
    for page in pages(report_of(Result("wrong", "", read_as=r"\frac{1}{2}"))):
        assert "<mfrac>" in page and "url(data:font/woff2" in page
        assert not re.search(r'(?:src|href)="(?!#|\./|data:)', page)


@pytest.mark.parametrize("latex", [r"\left( x", "x^1^2", r"\frac", r"\sqrt", "{" * 1400 + "}" * 1400], ids=len)
def test_a_formula_that_cannot_be_typeset_does_not_cost_the_page(latex, report_of):
    assert "Still here." in pages(report_of(Result("wrong", "Still here.", read_as=latex)))[0]


def test_a_caret_stays_under_its_place(report_of):
    page, _ = pages(report_of(Result("unreadable", "1 + (x\n    ^\nThis `(` is never closed.")))
    assert '<pre class="pointer">1 + (x\n    ^</pre>This <code>(</code>' in page


def test_a_message_has_its_formulas_typeset_and_keeps_prices_and_code():
    html = with_formulas(r"At $W = (1, 2; 3, 4)$ and $x = 1e-07$ it costs $5 or $10. Write `$\sum$`.")
    assert html.count("<mtr>") == 2 and "<msup><mn>10</mn>" in html and html.count("<math") == 2
    assert "costs $5 or $10" in html and r"<code>$\sum$</code>" in html


def test_what_a_program_printed_is_never_typeset(report_of):
    assert "echo $a$b$" in pages(report_of(Result("wrong", "echo $a$b$"), kind="code"))[0]


def test_a_handout_links_to_its_starter_and_a_report_carries_it(tmp_path):
    (tmp_path / "starter").mkdir()
    (tmp_path / "starter" / "f.py").write_text("pass")
    text = "[own](starter/f.py) [none](gone.py) [outside](../f.py) [web](https://example.org/)"
    assert 'href="f.py"' in prose(text, tmp_path, in_handout=True)
    links = re.findall(r'href="(.*?)"', prose(text, tmp_path))
    assert links == ["data:application/octet-stream;base64,cGFzcw==", "https://example.org/"]


def test_pages_are_written_where_compiled_templates_cannot_be_kept(tmp_path):
    (tmp_path / "file").touch()
    own = environment().overlay(bytecode_cache=type(environment().bytecode_cache)(str(tmp_path / "file" / "cache")))
    assert "<h1>" in own.get_template("statements.html").render(assignment=load_assignment(QUIZ), due=None)


def test_a_formulas_key_is_typeset_for_the_instructor(report_of):
    assert "<mfrac>" in pages(report_of(Result("wrong", "", instructor_note=r"Key: $\frac{1}{2}$")))[1]


@pytest.mark.parametrize("text", [MARKUP, f"${MARKUP}$", "[a](javascript:b) ![c](d) <http://e>", r"$\href{f}{g}$"])
def test_an_essay_is_typeset_and_stays_text(text):
    html = essay(f"**Bold** $x^2$ {text}")
    assert "<strong>" in html and "<msup>" in html
    assert not any(each in html for each in ("<script", "<a ", "<img", "href="))
