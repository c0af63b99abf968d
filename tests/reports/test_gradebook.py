import csv
import io

import pytest

from grader.report import Result
from grader.reports.gradebook import gradebook_csv
from grader.submissions.model import Student, Upload


def rows(upload, report):
    return list(csv.DictReader(io.StringIO(gradebook_csv([(upload, report)]), newline="")))


def test_a_row_has_the_student_the_totals_and_each_parts_points(report_of):
    upload = Upload("ann_7", (), (Student('Doe, "Ann"', "007", "ann@example.edu"),), late=True)
    report = report_of(Result("partial", "", 0.25), Result("review", ""), Result("unreadable", ""))
    [row] = rows(upload, report)
    assert row == {
        **{"submission": "ann_7", "name": 'Doe, "Ann"', "id": "007", "email": "ann@example.edu"},
        **{"late": "yes", "submitted": "", "score": "0.25", "max_score": "3", "awaiting_review": "1"},
        **{"unreadable": "1", "errors": "0", "q.part1": "0.25", "q.part2": "0", "q.part3": "0"},
    }


def test_each_member_of_a_group_gets_its_marks(report_of):
    found = rows(Upload("pair", (), (Student("Ann"), Student("Bo"))), report_of(Result("correct", "")))
    assert [(row["name"], row["score"]) for row in found] == [("Ann", "1"), ("Bo", "1")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1"])
def test_a_name_that_looks_like_a_formula_stays_text(name, report_of):
    upload = Upload(name, (), (Student(name, name, name),), submitted=name)
    [row] = rows(upload, report_of(Result("correct", "")))
    assert {row[column] for column in ("submission", "name", "id", "email", "submitted")} == {f"'{name}"}
