"""A mark goes to the students that its form names, and to nobody else."""

import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor

from grader.classes import decisions
from grader.review.claims import MINUTES_HELD, Claims, Marker


def test_after_an_override_is_taken_back_the_next_save_is_for_that_student_alone(alike):
    page = alike.marker().open(alike.of("s3", "loss.slope")).press(points=2).press("undo")
    assert len(page.ticked) == 1 and "8 scripts with this answer" in page.text
    page.press(points=0.5)
    assert alike.scores() == [0, 0, 0, 0.5, 0, 0, 0, 0]


def test_students_who_were_ticked_in_a_group_stay_the_only_ones(alike):
    page = alike.marker().open("part/loss.slope?all=1")
    two = [each for each in page.fields["script"] if each.startswith((alike.alias("s1"), alike.alias("s6")))]
    page.press(points=2, script=two).press("undo").press(points=1)
    assert alike.scores() == [0, 1, 0, 0, 0, 0, 1, 0]


def test_taking_back_one_of_two_equal_appeals_leaves_the_other(alike):
    marker = alike.marker()
    marker.open(alike.of("s1", "loss.slope")).press(points=1)
    marker.open(alike.of("s2", "loss.slope")).press(points=1).press("undo")
    assert alike.scores() == [0, 1, 0, 0, 0, 0, 0, 0]
    marker.open(alike.of("s2", "loss.slope")).press(points=1)
    marker.open(f"part/loss.slope?all=1&at={alike.alias('s1')}").press("undo")
    assert alike.scores() == [0, 0, 1, 0, 0, 0, 0, 0]


def test_taking_back_returns_to_the_mark_before(essays):
    page = essays.marker().open(essays.of("a", "walk.why")).press(points=4).press(points=7)
    page.press("undo")
    # The same form again, as a double-click sends it.
    page = page.press("undo")
    assert essays.scores() == [4, 0, 0] and page.fields["points"] == ["4"]
    assert essays.column("awaiting_review")["a"] == 0
    page = page.press("undo")
    assert essays.column("awaiting_review")["a"] == 10
    page.press(points=1).press(points=2).press("clear")
    assert essays.column("awaiting_review")["a"] == 10


def test_a_form_that_arrives_several_times_at_once_is_one_save(essays):
    page = essays.marker().open("part/walk.why")
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda _: page.press(points=4), range(4)))
    assert len(decisions.history(essays.out).decisions) == 1
    assert len({each.url for each in pages}) == 1 and "Another marker" not in pages[0].text


def test_two_markers_are_handed_different_scripts_until_none_is_left(essays):
    first, second = (essays.marker(name).open("part/walk.why") for name in ("first", "second"))
    assert first.ticked != second.ticked
    third = first.press(points=1)
    assert third.ticked not in (first.ticked, second.ticked)
    assert "at work: first, second" in essays.marker("third").open().text
    assert "has this answer open" in essays.marker("third").open("part/walk.why").text
    assert "1 answer needs a person" in second.press(points=2).text
    assert "Nothing needs a person" in third.press(points=3).text
    assert sorted(essays.scores()) == [1, 2, 3]


def test_markers_who_have_typed_no_name_are_told_apart_and_a_reload_keeps_the_script(essays):
    one, other = essays.marker(""), essays.marker("")
    assert one.open("part/walk.why").ticked == one.open("part/walk.why").ticked != other.open("part/walk.why").ticked


def test_a_script_that_was_left_open_is_handed_out_again():
    now = [0]
    claims, first, second = Claims(lambda: now[0]), Marker("first", False), Marker("second", False)
    assert [claims.hand_out(each, "q.why", [["a"]]) for each in (first, second)] == [0, None]
    now[0] = 60 * MINUTES_HELD
    assert claims.hand_out(second, "q.why", [["a"]]) == 0


def test_a_save_over_another_markers_shows_both_and_asks(essays):
    address = essays.of("a", "walk.why")
    opened_before = essays.marker("second").open(address)
    essays.marker("first").open(address).press(item_1=3, comment="Clear.")
    for page in (opened_before, essays.marker("second").open(address)):
        asked = page.press(item_1=0, item_2=2, points="", comment="Thin.")
        both = r"first, .* 3 of 10 3: Names the gradient. Clear. Yours 2 of 10 2: Tells of curvature. Thin."
        assert re.search(both, asked.text) and essays.scores()[0] == 3
    asked.press("mark", "spare")
    assert essays.scores()[0] == 3
    assert "Another marker has decided" in essays.marker("second").open(address).press("undo").text
    asked.press("mark", "replace")
    assert essays.scores()[0] == 2


def test_a_refused_form_does_not_hide_a_decision_made_meanwhile(essays):
    page = essays.marker().open(essays.of("a", "walk.why"))
    essays.marker().open(essays.of("a", "walk.why")).press(points=5)
    assert "has just decided" in page.press(points=99).press(points=9).text and essays.scores()[0] == 5


def test_a_group_can_be_saved_around_the_one_that_another_marker_has_decided(alike):
    page = alike.marker("first").open("part/loss.slope?all=1")
    alike.marker("second").open(alike.of("s0", "loss.slope")).press(points=2)
    asked = page.press(points=1)
    assert "save mine for the other 7" in asked.text
    asked.press("mark", "spare")
    assert alike.scores() == [2, 1, 1, 1, 1, 1, 1, 1]


def test_a_program_can_still_post_the_first_releases_forms(essays):
    program = essays.marker("program")
    essays.marker("first").open(essays.of("a", "walk.why")).press(points=4)
    for action, score in (("mark", 7), ("undo", 4)):
        fields = program.open(essays.of("a", "walk.why")).fields
        program.open(
            "part/walk.why", {"script": fields["script"], "seen": fields["seen"], "action": action, "points": 7}
        )
        assert essays.scores() == [score, 0, 0]
    assert decisions.history(essays.out).decisions[-1].marker == "program"


def suggested(page):
    return re.findall(r'value="(accept:.*?)"', page.html)


def test_a_suggestion_is_accepted_for_its_group_with_its_part_marks(empty):
    for name, answer in {"a": "0.25", "b": "0.25", "c": "7"}.items():
        empty.hand_in(name, {"loss.value": f"{answer} at most"})
    empty.hand_in_files("d", {"answers.md": "### Answer walk.route\nR R G\nU U U\n![](a.png)"})
    empty.grade()
    page = empty.marker().open("part/loss.value")
    for _ in range(3):
        page = page.press(*suggested(page))
    assert empty.scores() == [1, 1, 0, 1.3333] and "Nothing needs a person" in page.text


def test_no_points_are_not_suggested_where_another_key_or_an_entry_may_earn_some(empty):
    problem = empty.course / "assignments/quiz/loss.md"
    problem.write_text(problem.read_text().replace("tolerance: 0.001", "tolerance: 0.001, entry_points: equal"))
    keys = empty.course / "reference/quiz/loss.yaml"
    keys.write_text(f"{keys.read_text()}value: {{key: '(1, 2)', also_accepted: ['(5, 6)']}}\n")
    for name, answer in {"a": "(1, 3)", "b": "(5, 6)"}.items():
        empty.hand_in(name, {"loss.value": f"{answer} at most"})
    empty.grade()
    marker = empty.marker()
    assert [suggested(marker.open(empty.of(name, "loss.value"))) for name in "ab"] == [[], ["accept:1"]]


def test_a_student_is_found_by_any_part_of_a_name_or_by_an_id(empty):
    (empty.course / "roster.csv").write_text("id,name\n0101,Zoë Careful\n1012,Rushed Student\n", "utf-8")
    for name in ("0101", "1012"):
        empty.hand_in(name, {"loss.value": "1"})
    empty.grade("--roster", empty.course / "roster.csv")
    marker = empty.marker()

    def found(query):
        return re.findall(r'href="[^"]*script/(\w+)', marker.open(f"search?q={query}").html)

    careful, rushed = empty.alias("0101"), empty.alias("1012")
    assert found("careful,+ZOE") == found(careful) == [careful] and found("1012") == found("rush") == [rushed]
    assert found("101") == [careful, rushed] and found("nobody") == found("") == []
    assert "<b>x" not in marker.open("search?q=<b>x").html


def test_who_marked_what_is_listed_and_exported(essays):
    first, second = essays.marker("first"), essays.marker("=second")
    first.open(essays.of("a", "walk.why")).press(item_1=3).press(points=5).press(points=6).press("undo")
    first.open(essays.of("b", "walk.why")).press(points=2)
    second.open(essays.of("c", "walk.why")).press(points=1, comment="@all")
    second.open("whole/loss.value").press("drop")
    assert "walk.why =second 1 1 / 10 walk.why first 2 3.5 / 10" in first.open("markers").text
    listed = first.open("markers?who=first&part=walk.why").text
    assert essays.alias("b") in listed and essays.alias("c") not in listed
    rows = list(csv.DictReader(io.StringIO(first.fetch("decisions.csv").read().decode("utf-8-sig"))))
    assert [(row["marker"], row["submission"], row["action"], row["points"], row["state"]) for row in rows] == [
        ("first", "a", "mark", "3", "replaced"),
        ("first", "a", "mark", "5", "counts"),
        ("first", "a", "mark", "6", "taken back"),
        ("first", "a", "withdrawal", "", ""),
        ("first", "b", "mark", "2", "counts"),
        ("'=second", "c", "mark", "1", "counts"),
        ("'=second", "", "dropped", "", "counts"),
    ]
    assert (rows[0]["items"], rows[5]["comment"]) == ("Names the gradient. (3 of 3)", "'@all")


def test_a_second_marker_starts_on_the_next_part_if_the_first_is_taken(graded):
    first, second = (graded.marker(name).open("next").url for name in ("first", "second"))
    assert "part/loss.slope?at=" in first and "part/walk.why?at=" in second
