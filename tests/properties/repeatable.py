"""Hypothesis's settings: the same examples on every run, whatever the machine's load."""

from hypothesis import HealthCheck, Phase, settings


def repeatable(examples: int, *, shrinks: bool = True) -> settings:
    return settings(
        max_examples=examples,
        derandomize=True,
        phases=[Phase.generate, Phase.shrink] if shrinks else [Phase.generate],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
