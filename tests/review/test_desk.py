import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classes import decisions
from grader.review.claims import Marker
from grader.review.desk import Desk
from grader.review.marking import Marking
from grader.review.rendering import Redirect


def entries(desk, part, *names):
    desk.refresh()
    return [entry for entry in desk.answers_to(part) if entry.upload.name in names]


def submit(desk, part, names, marker="first", seen=None, **fields):
    """With only the fields that the first release's form had."""
    scripts = [f"{each.alias}:{each.automatic.digest}" for each in entries(desk, part, *names.split())]
    form = {"seen": desk.refresh() if seen is None else seen, "action": "mark", **fields}
    page = Marking(desk, Marker(marker, False), "/").submit(
        part, {"script": scripts, **{name: [str(value)] for name, value in form.items()}}
    )
    desk.publish()
    return page


def test_decisions_reach_the_results_and_survive_a_regrade(graded):
    desk = Desk(graded.out)
    submit(desk, "walk.why", "careful", points="1,5", comment="Nearly <all>.")
    submit(desk, "loss.slope", "careful rushed", points=1)
    submit(desk, "loss.slope", "typist", action="correct", correction="2x(wx - y)")
    assert graded.scores() == [2.5, 1, 3]
    assert "Nearly &lt;all&gt;." in (graded.out / "careful" / "report.html").read_text("utf-8")
    before = (graded.out / "gradebook.csv").read_bytes()
    assert "moved" not in graded.grade()
    (graded.out / ".progress.sqlite").unlink()
    graded.grade()
    assert (graded.out / "gradebook.csv").read_bytes() == before


def test_a_decision_on_an_answer_that_has_changed_is_flagged_and_does_not_count(graded):
    desk = Desk(graded.out)
    submit(desk, "walk.why", "rushed", points=2)
    (stale,) = entries(desk, "walk.why", "rushed")
    graded.hand_in("rushed", {"walk.why": "No idea."})
    output = graded.grade()
    assert "rushed, walk.why: a marker's decision does not count" in output and "rushed: 2 -> 0" in output
    assert entries(desk, "walk.why", "rushed")[0].is_waiting
    form = {"script": [f"{stale.alias}:{stale.automatic.digest}"], "points": ["2"], "seen": ["9"]}
    assert "has changed" in Marking(desk, Marker("first", False), "/").submit("walk.why", form)


def test_a_new_key_rechecks_a_correction_and_flags_an_override(graded):
    desk = Desk(graded.out)
    submit(desk, "loss.slope", "typist", action="correct", correction="2x(wx - y)")
    submit(desk, "loss.slope", "careful", points=1)
    (graded.course / "reference/quiz/loss.yaml").write_text(
        "slope: {key: x (w x - y)}\nminimum: {key: w = 1}\nsteps: {milestones: [w]}"
    )
    assert (
        "careful, loss.slope: a marker's decision stands, but the grader's own verdict is now correct" in graded.grade()
    )
    assert graded.scores() == [1, 2, 1]


def test_two_markers_at_once_lose_nothing(graded):
    desks = [Desk(graded.out), Desk(graded.out)]
    with ThreadPoolExecutor() as pool:
        pages = list(
            pool.map(lambda at: submit(desks[at], "walk.why", "rushed", f"marker {at}", 0, points=at + 1), (0, 1))
        )
    winner = next(at for at, page in enumerate(pages) if isinstance(page, Redirect))
    assert "Another marker has just decided" in pages[1 - winner]
    submit(desks[1 - winner], "walk.why", "careful", seen=0, points=0.5)
    assert graded.scores() == [0.5, winner + 1, 1]
    history = decisions.history(graded.out).decisions
    assert [(each.marker, each.counts) for each in history[:2]] == [
        (f"marker {winner}", True),
        (f"marker {1 - winner}", False),
    ]
    assert history[0].before == "review, 0" and history[0].at


def test_a_decision_can_be_taken_back(graded):
    desk = Desk(graded.out)
    submit(desk, "loss.value", "typist", points=0)
    assert graded.scores() == [0, 0, 0]
    submit(desk, "loss.value", "typist", action="undo")
    assert graded.scores() == [0, 0, 1]


def test_a_decision_that_a_crash_kept_from_the_results_gets_there_at_the_next_start(graded):
    desk = Desk(graded.out)
    desk.decide(entries(desk, "walk.why", "rushed"), 2, "", "", "first", 0)
    Desk(graded.out).publish(all_decided=True)
    assert graded.scores() == [0, 2, 1]
    assert json.loads((graded.out / "rushed/results.json").read_bytes())["extra_data"]["needs_a_person"] == {}


@pytest.mark.parametrize("points", ["", "3", "-1", "nan", "two"])
def test_points_out_of_range_are_refused_and_the_comment_is_kept(graded, points):
    page = submit(Desk(graded.out), "walk.why", "rushed", points=points, comment="A long comment")
    assert "from 0 to 2" in page and "A long comment" in page and not decisions.history(graded.out).decisions


def test_a_damaged_file_of_decisions_stops_a_run_and_is_left_alone(graded):
    (graded.out / decisions.FILE).write_text("damaged " * 100)
    assert "so keep it" in graded.grade()
    assert (graded.out / decisions.FILE).read_text() == "damaged " * 100


def test_points_can_be_taken_off_a_corrected_answer_and_a_correction_must_be_readable(graded):
    desk = Desk(graded.out)
    assert "cannot be read either" in submit(desk, "loss.slope", "typist", action="correct", correction="2x((")
    submit(desk, "loss.slope", "typist", action="correct", correction="2x(wx - y)")
    submit(desk, "loss.slope", "typist", points=1.5)
    assert graded.scores() == [0, 0, 2.5] and entries(desk, "loss.slope", "typist")[0].correction == "2x(wx - y)"


def test_a_decision_is_flagged_when_the_points_on_offer_change(graded):
    submit(Desk(graded.out), "loss.slope", "careful", points=2)
    problem = graded.course / "assignments/quiz/loss.md"
    problem.write_text(problem.read_text().replace("formula, points: 2", "formula, points: 4"))
    assert "is now wrong (of 4), not wrong (of 2)" in graded.grade()


def test_decisions_follow_a_student_who_hands_in_again_on_gradescope(graded):
    def export(number):
        shutil.rmtree(graded.course / "class")
        (graded.course / "class" / f"submission_{number}").mkdir(parents=True)
        (graded.course / "class" / f"submission_{number}" / "answers.md").write_text(
            "### Answer walk.why\n## A title\nIt overshoots."
        )
        who = f"submission_{number}:\n  :submitters:\n  - :name: careful\n    :email: careful@example.edu\n"
        (graded.course / "class" / "submission_metadata.yml").write_text(who)
        graded.grade()

    export(1)
    desk = Desk(graded.out)
    assert entries(desk, "walk.why", "submission_1")[0].is_waiting
    submit(desk, "walk.why", "submission_1", points=2)
    export(2)
    assert graded.scores() == [2]
