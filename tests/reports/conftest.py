import pytest

from grader.report import PartReport, Report


@pytest.fixture
def report_of():
    """A report with a part of one point for each result."""

    def report_of(*results, name="ann", kind="formula", answer="x", warnings=()):
        parts = [
            PartReport(f"q.part{number}", "Squares", kind, 1, False, answer, result)
            for number, result in enumerate(results, 1)
        ]
        return Report("quiz", "A quiz", name, tuple(parts), warnings)

    return report_of
