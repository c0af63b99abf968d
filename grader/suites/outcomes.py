"""How one case of one test ended, in words for the student."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

import pytest

from grader.suites.arrays import TooLarge
from grader.suites.errors import Raised
from grader.suites.process import Ended, Record
from grader.suites.secrecy import Unsendable
from grader.suites.watchdog import Overworked

_MOST_LINES = 12
_ADVICE = re.compile(r"[Uu]se '?-v")
"""pytest's, about options that a student cannot give."""


@dataclass
class Outcome:
    test: str
    """The function's id, which its parametrised cases share."""
    title: str
    case: str
    weight: float
    is_public: bool
    status: Literal["passed", "failed", "undecided", "broken"] = "undecided"
    """It is `undecided` if it was not run, and `broken` if its author is at fault."""
    message: str = "It was not run."
    record: Record = field(default_factory=lambda: Record(0))

    @property
    def passed(self) -> bool:
        return self.status == "passed"


def ended_by(error: BaseException, outcome: Outcome) -> Outcome:
    match error:
        case Overworked():
            message = f"The test ran out of {error} over what the program returned. A person will decide."
            return replace(outcome, status="undecided", message=message)
        case _ if outcome.record.fault:
            message = outcome.record.fault
        case pytest.skip.Exception() | pytest.xfail.Exception():
            return replace(outcome, status="undecided", message=str(error) or "It was skipped.")
        case Unsendable() | TooLarge() | pytest.FixtureLookupError():
            cause = f"There is no fixture `{error.argname}`." if isinstance(error, pytest.FixtureLookupError) else error
            return replace(outcome, status="broken", message=str(cause))
        case Ended():
            return replace(outcome, status="undecided", message="It needs an object that an earlier crash has lost.")
        case Raised():
            # A fixture that several tests share raises its one exception in each of them.
            outcome.record.lacking = outcome.record.lacking or error.lacking
            message = error.told
        case AssertionError() | pytest.fail.Exception():
            message = _without_source(str(error), is_public=outcome.is_public) or "An assertion failed."
        case _:
            last = f" Its last call returned {outcome.record.last_result}." * bool(outcome.record.last_result)
            message = f"The test could not use the result ({type(error).__name__}: {str(error)[:300]}).{last}"
    return replace(outcome, status="failed", message=message)


def _without_source(message: str, *, is_public: bool) -> str:
    """pytest explains each value by the calls that gave it, which would quote a hidden test."""
    lines = [line.rstrip()[:300] for line in message.strip().splitlines() if line.strip() and not _ADVICE.search(line)]
    if not is_public:
        lines = [line for line in lines if not re.match(r"\s*\+\s+(?:where|and)\s", line)]
    return "\n".join(lines[:_MOST_LINES])
