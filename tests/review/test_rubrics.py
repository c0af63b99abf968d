"""A mark is its items, and follows their weights."""

import shutil

import pytest

from grader.report import Marked, MarkedItem


@pytest.fixture
def marked(essays):
    """With 4 and 5 by the rubric, and 6 as plain points."""
    marker = essays.marker()
    marker.open(essays.of("a", "walk.why")).press(item_1=3, item_4=1, comment="Good $x$.")
    marker.open(essays.of("b", "walk.why")).press(item_2=1.5, item_3=3, points=5)
    marker.open(essays.of("c", "walk.why")).press(points=6)
    assert essays.scores() == [4, 5, 6]
    return essays


def result_of(graded, name):
    return graded.desk.answers_of(graded.alias(name))[-1].now.result


def test_a_reopened_mark_has_its_items_and_one_more_adds_to_it(marked):
    page = marked.marker().open(marked.of("a", "walk.why"))
    assert [page.fields[f"item-{item}"] for item in (1, 2, 3, 4)] == [["3"], [""], [""], ["1"]]
    page.press(item_2=1)
    marked.marker().open(marked.of("b", "walk.why")).press(item_4=1)
    assert marked.scores() == [5, 6, 6]


def test_a_student_is_told_the_items_met_and_missed(marked):
    weights = {"Names the gradient.": (3, 3), "Tells of curvature.": (3, 0), "Gives an example.": (3, 0)}
    items = (*(MarkedItem(text, *points) for text, points in weights.items()), MarkedItem("Is brief.", 1, 1))
    assert result_of(marked, "a").marked == Marked("Good $x$.", items)
    assert "- 0 of 3: Tells of curvature." in marked.feedback("a", "walk.why")
    assert result_of(marked, "b").marked.items[-1] == MarkedItem("Adjusted by the marker", 0.5, 0.5)
    assert result_of(marked, "c").marked == Marked()


def test_marks_follow_a_reweighting_in_the_assignment_and_those_that_moved_are_listed(marked):
    marked.set_rubric(5, 1, 3, 1)
    output = marked.grade()
    assert "a: 4 -> 6" in output and "b: 5 -> 4" in output and "c: 6" not in output
    assert marked.scores() == [6, 4, 6] and "->" not in marked.grade()
    page = marked.marker().open("whole/walk.why")
    assert f"{marked.alias('a')} first 4 6" in page.text and "2 marks have moved" in page.text
    assert "1 given as plain points" in page.text and "Nothing needs a person" in marked.marker().open().text
    marked.column("score")
    marked.desk = None
    shutil.rmtree(marked.course / "assignments")
    assert marked.exported() == ["6", "4", "6"]


def test_a_reweighting_at_the_desk_lasts_until_the_author_changes_the_rubric(marked):
    page = marked.marker().open("whole/walk.why")
    assert "add up to 8" in page.press("rubric", weight_2=1).text
    assert "2 marks have moved" in page.press("rubric", weight_1=5, weight_2=1).text
    assert "has just changed" in page.press("rubric", weight_1=4, weight_2=2).text
    assert marked.scores() == [6, 4, 6] and "->" not in marked.grade()
    marked.set_rubric(1, 3, 3, 3)
    marked.grade()
    assert marked.scores() == [4, 5, 6]


def test_a_page_from_before_a_reweighting_is_saved_by_the_new_weights(essays):
    page = essays.marker().open(essays.of("a", "walk.why"))
    essays.marker("second").open("whole/walk.why").press("rubric", weight_1=5, weight_2=1)
    page.press(item_1=3)
    assert essays.scores()[0] == 5


def test_an_item_is_followed_when_it_is_moved_or_reworded(marked):
    marked.set_rubric(
        2, 3, 3, 2, criteria=["Is brief.", "Gives one example.", "Tells of curvature.", "Names the gradient too."]
    )
    marked.grade()
    assert marked.scores() == [4, 5, 6] and "2 of 2: Is brief." in marked.feedback("a", "walk.why")
    assert "Nothing needs a person" in marked.marker().open().text


def test_a_mark_waits_for_another_look_when_the_author_replaces_an_item(marked):
    marked.set_rubric(
        3, 3, 3, 1, criteria=["Draws a picture.", "Tells of curvature.", "Gives an example.", "Is brief."]
    )
    output = " ".join(marked.grade().split())
    assert "a, walk.why: a marker's decision stands as it was given" in output and "has gained an item" in output
    assert marked.scores() == [4, 5, 6] and "2 answers need a person" in marked.marker().open().text
    marked.marker().open(marked.of("a", "walk.why")).press()
    assert marked.scores() == [4, 5, 6] and "1 answer needs a person" in marked.marker().open().text


def test_an_item_added_while_marking_keeps_the_draft_and_serves_other_scripts(marked):
    page = marked.marker().open(marked.of("a", "walk.why"))
    for _ in range(2):
        added = page.press("add", criterion_new="Has the <sign> wrong.", weight_new="-1,5", comment="Draft.")
    assert (added.fields["points"], added.fields["comment"]) == (["2.5"], ["Draft."]) and "worth-6" not in added.fields
    added.press()
    marked.grade()
    marked.marker().open(marked.of("b", "walk.why")).press(item_5=-1.5)
    assert marked.scores() == [2.5, 3.5, 6] and "- -1.5: Has the <sign> wrong." in marked.feedback("a", "walk.why")
    whole = marked.marker().open("whole/walk.why")
    assert "is in use" in whole.press("rubric", remove_5=1).text
    whole.press("rubric", weight_5=-10)
    assert marked.scores() == [0, 0, 6]


def test_a_deduction_from_a_part_with_no_rubric_is_from_full_marks(alike):
    alike.marker().open("part/loss.slope?all=1").press("add", criterion_new="Lacks the 2.", weight_new=-0.5).press()
    assert alike.scores() == [1.5] * 8


@pytest.mark.parametrize("typed", [{"item_1": 4}, {"item_1": "nan"}, {"item_1": 1, "points": 11}, {"worth_9": 1}])
def test_items_that_the_rubric_cannot_give_are_refused(essays, typed):
    page = essays.marker().open(essays.of("a", "walk.why")).press(comment="Kept.", **typed)
    assert 'role="alert"' in page.html and page.fields["comment"] == ["Kept."] and essays.scores()[0] == 0
