from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.course.times import TimeError, read_time, shown

NEW_YORK = ZoneInfo("America/New_York")


def is_at(instant, iso):
    return instant.timestamp() == datetime.fromisoformat(iso).timestamp()


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-05 23:59",
        "2026-03-05T23:59:00",
        "2026/3/5 23:59",
        "2026-03-05 11:59 PM",
        "2026-03-05 11:59pm ET",
        "2026-03-05 23:59 EST",
        "2026-03-05 23:59 America/New_York",
        "2026-03-05 23:59 (america/new york)",
        "2026-03-05 23:59, New York time",
        "2026-03-05T23:59:00-05:00[America/New_York]",
        "2026-03-05 23:59 -0500",
        "2026-03-05T23:59-05",
        "2026-03-05 23:59 UTC-5",
        "2026-03-06T04:59:00.000Z",
        "2026-03-06 04:59:00.861687000 Z",
        "2026-03-06 10:29 +05:30",
        "2026-03-06 12:59 Beijing time",
        "2026-03-05 16:59 AoE",
        "2026-03-05 20:59 Pacific Time",
        "2026-03-05 23:59 Eastern Standard Time",
        "11:59pm ET, March 5, 2026",
        "Fri Mar 6 04:59:00 UTC 2026",
        "05.03.2026 23:59",
        "5 Mar 2026 23:59",
        "5-Mar-26 23:59",
        "March 5th, 2026 at 11:59 p.m. Eastern",
        "Thursday, 5 March 2026, 11:59\u202fPM",
        "Donnerstag, 5. März 2026, 23:59",
        "jeudi 5 mars 2026, 23:59",
        "2026年3月5日 下午11:59",
        "46086.9993055556",
        "46086,99931",
        "1772773140",
    ],
)
def test_one_instant_however_it_is_written(text):
    span = read_time(text, NEW_YORK)
    assert is_at(span.first, "2026-03-06T04:59+00:00") and is_at(span.last, "2026-03-06T04:59+00:00")


@pytest.mark.parametrize("text", ["2026-03-15", "15/3/2026", "3/15/26", "15 March 2026", "46096"])
def test_a_date_alone_is_its_whole_day(text):
    span = read_time(text, NEW_YORK)
    assert is_at(span.first, "2026-03-15T00:00-04:00") and is_at(span.last, "2026-03-15T23:59:59-04:00")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/5/2026 23:59", "ambiguous"),
        ("Thu 05-03-26 11:59 PM", "ambiguous"),
        ("5 March 23:59", "not a whole date"),
        ("26-03-05 23:59", "the year may come first"),
        ("Monday 5 March 2026", "is a Thursday"),
        ("2026-03-05 0:30 PM", "not a whole date"),
        ("tomorrow", "not a whole date"),
        ("2026-13-01", "not a whole date"),
        ("2026-02-30 10:00", "not a whole date"),
        ("2026-03-05 23:59 CST", "zone is not clear"),
        ("2026-03-05 23:59 America/New_Yrok", "zone is not clear"),
        ("2026-03-05 23:59 +25:00", "zone is not clear"),
        ("2026-07-05 23:59 EST", "is on EDT"),
        ("2026-03-08 02:30", "clocks skip that hour"),
        ("5 March 2026 midnight", "start of that day or its end"),
        ("1 " * 500, "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_what_may_mean_two_instants_or_none_is_refused_with_the_cause(text, cause):
    with pytest.raises(TimeError, match=cause):
        read_time(text, NEW_YORK)


def test_an_abbreviation_of_several_zones_is_the_courses_own():
    assert is_at(read_time("2026-03-05 23:59 CST", ZoneInfo("Asia/Shanghai")).last, "2026-03-05T23:59+08:00")


def test_the_hour_that_comes_twice_is_both_unless_the_text_says_which():
    both = read_time("2026-11-01 01:30", NEW_YORK)
    assert is_at(both.first, "2026-11-01T01:30-04:00") and is_at(both.last, "2026-11-01T01:30-05:00")
    assert is_at(read_time("2026-11-01 01:30 EST", None).first, "2026-11-01T01:30-05:00")


def test_the_end_of_a_day_may_be_written_24_00():
    assert is_at(read_time("2026-03-05 24:00 UTC", None).last, "2026-03-06T00:00+00:00")


@pytest.mark.parametrize(
    ("zone", "said"), [("Europe/Berlin", "CEST"), ("Asia/Dubai", "UTC+04"), ("-03:30", "UTC-03:30"), ("Z", "UTC")]
)
def test_a_time_is_shown_with_its_zone(zone, said):
    assert shown(read_time(f"2026-07-05 23:59 {zone}", None).last) == f"2026-07-05 23:59 {said}"
