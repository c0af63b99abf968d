"""What is decided for a whole part reaches every output, later submissions and later runs, and can be taken back."""

import pytest

HALF = "x(wx - y)"


def test_full_marks_go_to_everyone_and_markers_decisions_return_after(graded):
    marker = graded.marker()
    marker.open(graded.of("rushed", "walk.why")).press(points=1)
    stale = marker.open(graded.of("careful", "walk.why"))
    page = marker.open("whole/walk.why")
    for _ in range(2):
        page.press("full", comment="It was unclear.")
    assert graded.scores() == [2, 2, 3] and "It was unclear." in graded.feedback("typist", "walk.why")
    assert "no mark would count" in stale.press(points=0).text
    graded.hand_in("tardy", {"loss.value": "0.25"})
    graded.grade()
    assert graded.scores() == [2, 2, 3, 3] and graded.exported() == ["2", "2", "3", "3"]
    assert "It was unclear." in (graded.out / "tardy/report.html").read_text("utf-8")
    marker.open("whole/walk.why").press("undo")
    assert graded.scores() == [0, 1, 1, 1] and graded.column("awaiting_review")["careful"] == 2


def test_a_dropped_part_earns_nothing_waits_for_nobody_and_leaves_the_total(graded):
    marker, most = graded.marker(), graded.column("max_score")["careful"]
    marker.open("whole/loss.value").press("drop")
    marker.open("whole/loss.slope").press("drop")
    graded.hand_in("tardy", {"loss.value": "0.25", "walk.step": "downhill"})
    graded.grade()
    assert graded.scores() == [0, 0, 1, 0] and graded.exported() == ["0", "0", "1", "0"]
    assert set(graded.column("max_score").values()) == {most - 3} and not any(graded.column("unreadable").values())
    assert "was dropped" in (graded.out / "tardy/report.html").read_text("utf-8")
    marker.open("whole/loss.value").press("undo")
    assert graded.scores() == [0, 0, 2, 1] and set(graded.column("max_score").values()) == {most - 2}


def test_an_accepted_answer_is_a_key_for_all_that_equal_it(graded):
    marker = graded.marker()
    page = marker.open(f"whole/loss.slope?from={graded.alias('careful')}")
    assert "changes the verdict of 2 scripts" in page.text and graded.scores() == [0, 0, 1]
    page.press("key")
    assert graded.scores() == [2, 2, 1]
    marker.open(graded.of("typist", "loss.slope")).press("correct", correction=HALF)
    for name, slope in {"tardy": "We get $(wx - y) x$.", "true": "2x(wx - y)", "wrong": "3x(wx - y)"}.items():
        graded.hand_in(name, {"loss.slope": slope})
    graded.grade()
    assert graded.scores() == [2, 2, 2, 2, 3, 0] and graded.exported() == ["2", "2", "2", "2", "3", "0"]
    marker.open("whole/loss.slope").press("undo")
    assert graded.scores() == [0, 0, 0, 2, 1, 0]


@pytest.mark.parametrize(
    ("part", "answer", "same", "other"),
    [
        ("loss.value", "So the loss is 1/3.", "0.3333", "0.33"),
        ("loss.minimum", "w = 2y/x", "w x - 2 y = 0", "w = 3y/x"),
        ("walk.step", "A", "uphill", "neither"),
        ("walk.route", "R R G\nU U U", "→ → G\n↑ ↑ ↑", "R R G\nR R U"),
    ],
)
def test_every_kind_that_has_keys_takes_another(empty, part, answer, same, other):
    for name, text in {"a": answer, "b": same, "c": other}.items():
        empty.hand_in(name, {part: text})
    empty.grade()
    empty.marker().open(f"whole/{part}?from={empty.alias('a')}").press("key")
    most = empty.desk.part(part).points
    assert [score == most for score in empty.scores()] == [True, True, False]


def test_a_key_must_be_readable_and_tried_first(graded):
    page = graded.marker().open("whole/loss.slope")
    refused = page.press("try", key="x(")
    assert "cannot be a key" in refused.text and str(graded.course) not in refused.text
    assert "no verdict" in page.press("try", key=HALF).press("key", key="7 x").text
    assert graded.scores() == [0, 0, 1] and "Also accepted" not in graded.marker().open("whole/loss.slope").text


def test_another_key_neither_settles_a_doubt_about_a_file_nor_overrides_a_marker(empty):
    empty.hand_in_files("drafts", {"answers.md": f"### Answer loss.slope\n{HALF}\n### Answer loss.slope\n{HALF} + 1"})
    empty.hand_in_files("photo", {"answers.md": f"### Answer loss.slope\n{HALF} ![](a.png)"})
    for name in ("full", "half"):
        empty.hand_in(name, {"loss.slope": HALF})
    empty.grade()
    marker = empty.marker()
    for name, points in (("full", 2), ("half", 1)):
        marker.open(empty.of(name, "loss.slope")).press(points=points)
    page = marker.open("whole/loss.slope").press("try", key=HALF)
    assert "has given 1 of them less" in page.text
    page.press("key")
    assert empty.scores() == [0, 2, 1, 0] and "3 answers need a person" in marker.open().text
    assert "accept:2" in marker.open(empty.of("photo", "loss.slope")).html


def test_a_key_that_the_assignment_no_longer_allows_is_reported(graded):
    problem = graded.course / "assignments/quiz/loss.md"
    before = problem.read_text()
    problem.write_text(before.replace("  y: real", "  y: real\n  z: real"))
    graded.grade()
    graded.marker().open("whole/loss.slope").press("try", key=f"{HALF} + z - z").press("key")
    assert graded.scores() == [2, 2, 1]
    problem.write_text(before)
    assert "keys accepted at the desk do not count" in graded.grade() and graded.scores() == [0, 0, 1]


def test_a_second_marker_is_told_of_a_ruling_made_meanwhile(graded):
    first, second = (graded.marker(name).open("whole/loss.value") for name in ("first", "second"))
    first.press("full")
    assert "has just changed this part" in second.press("drop").text and graded.scores() == [1, 1, 1]


def test_a_ruling_follows_a_renamed_assignment(graded):
    graded.marker().open("whole/loss.value").press("full")
    assert graded.scores() == [1, 1, 1]
    graded.desk = None
    for half in ("assignments", "reference"):
        (graded.course / half / "quiz").rename(graded.course / half / "week")
    graded.command("grade", graded.course / "assignments/week", graded.course / "class", "--out", graded.out)
    assert graded.scores() == [1, 1, 1]


def test_every_output_is_still_written_when_every_part_is_dropped(graded):
    marker = graded.marker()
    for part in graded.desk.assignment.parts:
        graded.desk.rule(part.id, "dropped", "", "first", graded.desk.latest[1])
    graded.grade("--junit", graded.course / "junit.xml", "--markdown", graded.course / "summary.md")
    assert graded.scores() == [0, 0, 0] and graded.exported() == ["0", "0", "0"]
    assert "Nothing needs a person" in marker.open().text
