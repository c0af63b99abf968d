"""Hypothesis's settings: the same examples on every run, whatever the machine's load."""

from hypothesis import HealthCheck, settings


def repeatable(examples: int) -> settings:
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
