"""Each submission earns 2 points by itself, and up to 8 more from a marker."""

import csv
import json
from xml.etree import ElementTree

import pytest

DUE = "due: 2026-03-05 23:59 America/New_York\n"
LATE = "late: {percent_a_day: 10, most_percent: 50, grace_minutes: 5}\n"
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n"
)


@pytest.fixture
def term(term):
    term.set_settings(DUE + LATE)
    return term


def book(term, *columns):
    with (term.out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as text:
        return [tuple(row[each] for each in columns) for row in csv.DictReader(text)]


def one(term, submitted, extension="", title="extension"):
    said = term.grade({"a.md": term.work()}, f'id,submitted,{title}\na,"{submitted}","{extension}"\n')
    return said, book(term, "late", "hours_late", "score")[0]


@pytest.mark.parametrize(
    "settings",
    [
        DUE + LATE,
        "due: 2026-03-06T04:59:00Z\n" + LATE,
        "due: March 5, 2026 11:59 PM\ntimezone: US/Eastern\n" + LATE,
        "late: {due: '2026-03-05 23:59 -05:00', percent_a_day: 10}\n",
        "late:\n  due: 2026-03-05 23:59\n  timezone: America/New_York\n  percent_a_day: 10\n",
    ],
)
def test_the_deadline_is_taken_as_people_type_it(term, settings):
    term.set_settings(settings)
    assert one(term, "2026-03-07T05:59:00Z")[1] == ("yes", "25", "1.6")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("due: 2026-03-05 23:59\n", "due: `2026-03-05 23:59` has no time zone"),
        ("late: {due: 2026-03-05, percent_a_day: 10}\n", "late.due: `2026-03-05` has no time zone"),
        ("due: 3/5/2026 23:59 UTC\n", "ambiguous"),
        ("due: 2026-03-05 23:59\ntimezone: CST\n", "timezone: `CST` is not the name of one time zone"),
        (DUE + "late: {due: 2026-03-06 UTC, percent_a_day: 10}\n", "Keep one of the two"),
    ],
)
def test_a_deadline_that_is_not_one_instant_is_refused(term, settings, cause):
    term.set_settings(settings)
    term.download({"a.md": term.work()})
    run = term.run()
    assert run.exit_code == 2 and cause in " ".join(run.output.split())


@pytest.mark.parametrize(
    ("submitted", "extension", "expected"),
    [
        ("2026-03-05 23:59", "", ("no", "0", "2")),
        ("2026-03-06 00:04", "", ("yes", "0.09", "2")),
        ("2026-03-06 00:05", "-", ("yes", "0.1", "1.8")),
        ("2026-03-06 23:59:01", "", ("yes", "24.01", "1.6")),
        ("2026-04-06 12:00", "", ("yes", "755.02", "1")),
        ("", "", ("", "unknown", "2")),
        # A date alone counts from its first minute.
        ("2026-03-07", "", ("yes", "24.02", "1.6")),
        ("2026-03-05", "", ("", "unknown", "2")),
        ("2026-03-07 23:00", "2 days", ("no", "0", "2")),
        ("2026-03-07 23:00", "2026-03-07", ("no", "0", "2")),
        ("2026-03-07 12:59", "1 day 12 hours", ("yes", "1", "1.8")),
        ("2026-03-07 12:59", "+36h", ("yes", "1", "1.8")),
        ("2026-03-07 12:59", "1.5E+00", ("yes", "1", "1.8")),
        ("2026-03-07 12:59", "１,５天", ("yes", "1", "1.8")),
        ("2026-03-06 12:00", "2026-03-01 12:00", ("yes", "12.02", "1.8")),
        # The clocks go forward on 8 March.
        ("2026-03-08 23:59", "", ("yes", "71", "1.4")),
        ("2026-03-09 00:59", "3 days", ("yes", "1", "1.8")),
        ("2026-03-09 00:59", "72 hours", ("no", "0", "2")),
    ],
)
def test_lateness_is_counted_from_the_students_own_deadline(term, submitted, extension, expected):
    assert one(term, submitted, extension)[1] == expected


@pytest.mark.parametrize(
    ("title", "score", "said"),
    [
        ("Extension (hours)", "1.8", "Extensions (1): a to 2026-03-06 01:59 EST"),
        ("extension_days", "2", "Extensions (1): a to 2026-03-07 23:59 EST"),
        ("extension", "2", "were taken for days"),
        ("Quiz extension days", "2", "Extensions (1)"),
        ("hw2 extension days", "1.8", "Not used: `hw2 extension days`"),
    ],
)
def test_a_columns_title_gives_its_unit_and_its_assignment(term, title, score, said):
    printed, row = one(term, "2026-03-06 12:00", "2", title)
    assert row[2] == score and said in printed


def test_a_columns_title_may_give_its_zone(term):
    term.grade({"a.md": term.work()}, "id,Submitted (UTC)\na,2026-03-06 04:00\n")
    assert book(term, "hours_late") == [("0",)]


def test_a_deadline_in_utc_says_that_local_times_were_read_in_it(term):
    term.set_settings("due: 2026-03-06T04:59:00Z\n" + LATE)
    assert "were taken for UTC" in one(term, "2026-03-06 01:00")[0]
    assert "were taken for" not in one(term, "2026-03-06 01:00 -05:00", "1 day")[0]
    term.set_settings("due: 2026-03-06T04:59:00Z\ntimezone: America/New_York\n" + LATE)
    assert one(term, "2026-03-06 00:59")[1] == ("yes", "1", "1.8")


def test_day_and_month_are_settled_by_their_column_or_refused(term):
    term.download({"a.md": term.work(), "b.md": term.work()})
    run = term.run("id,submitted\na,06/03/2026 12:00\nb,05/03/2026 12:00\n")
    assert run.exit_code == 2 and not term.out.exists()
    assert "row 2, column `submitted`: `06/03/2026 12:00` is ambiguous" in " ".join(run.output.split())
    term.grade(roster="id,submitted\na,06/03/2026 12:00\nb,28/02/2026 12:00\n")
    assert term.scores() == {"a": 1.8, "b": 2}


@pytest.mark.parametrize("extension", ["yes", "2 months", "-1", "900 days", "17:00"])
def test_an_extension_that_is_not_understood_stops_the_run(term, extension):
    term.download({"a.md": term.work()})
    run = term.run(f"id,extension\na,{extension}\n")
    assert run.exit_code == 2 and f"`{extension}`" in " ".join(run.output.split())


def test_hand_marks_lose_their_share_once_in_every_output(term):
    files = {"ann_LATE_1_501_answers.md": term.work(), "bo_2_502_answers.md": term.work()}
    roster = "id,name,submitted\n1,Ann,2026-03-07 08:59\n2,Bo,2026-03-05 10:00\n"
    term.grade(files, roster)
    term.mark("ann_1", 8)
    for _ in range(2):
        columns = ("raw_score", "hours_late", "penalty_percent", "penalty", "score", "q.why")
        assert book(term, *columns) == [("10", "33", "20", "2", "8", "8"), ("2", "0", "0", "0", "2", "0")]
        results = json.loads((term.out / "ann_1" / "results.json").read_bytes())
        assert (results["score"], results["extra_data"]["raw_score"], results["extra_data"]["penalty"]) == (8, 10, 2)
        assert "1 day 9 hours late, which costs 20%" in results["output"]
        said, marks = term.export("canvas", "Student,ID,Quiz (7)\nAnn,1,\nBo,2,\n")
        assert marks == ["8", "2"] and "(10 -> 8)" in said and "it will deduct again" in said
        term.grade(files, roster)


def test_a_new_deadline_or_extension_checks_nothing_again_and_says_whose_marks_moved(term):
    roster = "id,submitted,extension\na,2026-03-06 12:00,{}\nb,2026-03-07 12:00,\nc,2026-03-01 12:00,\n"
    term.grade({f"{name}.md": term.work() for name in "abc"}, roster.format(""))
    said = term.grade(roster=roster.format("1 day"))
    assert "Answers checked: 0." in said and "a: 1.8 -> 2 (lateness)" in said and "b: 1.6" not in said
    term.set_settings(DUE.replace("03-05", "03-06") + LATE)
    said = term.grade(roster=roster.format("1 day"))
    assert "Answers checked: 0." in said and "b: 1.6 -> 1.8 (lateness)" in said and "c: 2" not in said


def test_canvas_late_mark_alone_costs_nothing_unless_the_assignment_prices_it(term):
    files = {f"{name}_{n}_50{n}_answers.md": term.work() for n, name in enumerate(("ann_LATE", "bo", "cy_LATE"), 1)}
    assert "the time is unknown, so nothing is deducted (2): ann_1; cy_3" in term.grade(files)
    assert book(term, "late", "hours_late", "score")[:2] == [("yes", "unknown", "2"), ("no", "0", "2")]
    term.set_settings(DUE + "late: {percent_a_day: 10, days_if_marked_late: 1}\n")
    term.grade(roster="id,name,extension\n1,Ann,\n2,Bo,\n3,Cy,1 day\n")
    assert term.scores() == {"ann_1": 1.8, "bo_2": 2, "cy_3": 2}


def test_a_group_has_its_members_last_time_and_longest_extension(term):
    roster = "id,group,submitted,extension\n1,A,2026-03-05,\n2,A,2026-03-07 9:00,\n3,A,,1 day\n4,B,2026-03-07,\n"
    term.grade({"A.md": term.work(), "B.md": term.work()}, roster)
    assert term.scores("id") == {"1": 1.8, "2": 1.8, "3": 1.8, "4": 1.6}


@pytest.mark.parametrize(
    "worksheet",
    [
        WORKSHEET + 'Participant 1,Ann,a@x.edu,Submitted - 12 hours late,,10,"Friday, 6 March 2026, 12:00 PM",-\n'
        'Participant 2,Bo,b@x.edu,"Submitted - Extension granted until: Saturday, 7 March 2026, 1:00 PM",,10,'
        '"Saturday, 7 March 2026, 12:00 PM","Monday, 6 April 2026, 9:00 AM"\n'
        'Participant 3,Cy,c@x.edu,No submission,,10,-,-\n',
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in1,Ann,a@x.edu,Abgegeben,,"Freitag, 6. März 2026, 12:00",-\n'
        'Teilnehmer/in2,Bo,b@x.edu,"Abgegeben - Verlängert bis: Samstag, 7. März 2026, 13:00",,'
        '"Samstag, 7. März 2026, 12:00",-\n',
    ],
    ids=["English", "German"],
)  # fmt: skip
def test_moodles_worksheet_gives_times_and_extensions(term, worksheet):
    term.grade({f"{name}_assignsubmission_file/answers.md": term.work() for name in ("Ann_1", "Bo_2")}, worksheet)
    assert term.scores() == {"Ann_1": 1.8, "Bo_2": 2}


def test_gradescopes_export_is_penalised_once_and_keeps_the_containers_extension(term):
    record = "submission_{}:\n  :created_at: 2026-03-06 17:00:00.861687000 Z\n  :score: 1.8\n"
    extension = "  :results:\n    extra_data:\n      extended_to: '2026-03-07T00:00:00-08:00'\n"
    files = {f"submission_{number}/answers.md": term.work() for number in (1, 2, 3)}
    term.grade({**files, "submission_metadata.yml": record.format(1) + record.format(2) + extension})
    assert book(term, "hours_late", "score") == [("12.02", "1.8"), ("0", "2"), ("unknown", "2")]


def test_without_a_deadline_the_gradebook_is_as_before_and_the_run_says_why(term):
    term.set_settings(LATE)
    said = term.grade({"a.md": term.work()}, "id,submitted,extension\na,whenever,2\n")
    assert "has `late` but no `due`" in said and "extensions are not used" in said
    assert term.scores() == {"a": 2} and "penalty" not in (term.out / "gradebook.csv").read_text()


def test_ci_shows_the_penalty_apart_and_fails_on_the_total(term):
    one(term, "2026-03-06 12:00")
    junit, summary = term.folder / "ci.xml", term.folder / "ci.md"
    run = term.run("id,submitted\na,2026-03-06 11:59\n", "--junit", junit, "--markdown", summary, "--fail-under", 2)
    assert run.exit_code == 3 and "| a | 2 | 12 | 0.2 | 1.8 |" in summary.read_text()
    properties = {each.get("name"): each.get("value") for each in ElementTree.parse(junit).iter("property")}
    assert properties == {"raw_score": "2", "hours_late": "12", "penalty": "0.2", "score": "1.8"}
