"""Grading one submission: from its files to attempts, and from their results to a report."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.checks.checker import Attempt, Checker, CodeOptions, Examiner, Results, isolated
from grader.checks.doubts import for_review
from grader.checks.marked_up import agree
from grader.checks.written import CODE_KINDS
from grader.course.loading import load_assignment
from grader.course.model import Assignment, Part, Problem
from grader.course.parameters import described
from grader.report import PartReport, Report, Result
from grader.submissions.model import Answer, Outline, Submission, Upload, WantedModule
from grader.submissions.names import listed
from grader.submissions.owners import COMMON, owner_of
from grader.submissions.reading import read_submission
from grader.submissions.uploads import upload_at
from grader.variants import variants_for

_WHOSE_NUMBERS = Result(
    "review",
    "It is not known whose numbers this was written for. A person will decide.",
    alert="Some answers await review, since each student has their own numbers and it is not known whose they are. "
    "Pass the --roster that the handouts were made with, and see that it matches every submission.",
)


def outline_of(assignment: Assignment) -> Outline:
    return Outline(
        tuple(part.id for part in assignment.parts if part.kind not in CODE_KINDS),
        frozenset(part.id for part in assignment.parts if part.kind == "text"),
        {problem.id: problem.title for problem in assignment.problems},
        {problem.code.function: f"{problem.code.function}.py" for problem in assignment.problems if problem.code},
        frozenset(part.id for part in assignment.parts if part.kind in ("choice", "grid")),
        assignment.file_names,
        {path: part.id for part in assignment.parts for path in part.headings},
        {
            part.id: WantedModule(part.suite.file, part.suite.defines, part.suite.mentions)
            for part in assignment.parts
            if part.suite
        },
        assignment.starters,
    )


class Script:
    """A submission that has been read and awaits its results."""

    def __init__(self, checker: Examiner, upload: Upload) -> None:
        self._checker = checker
        self.upload = upload
        assignment = checker.assignment
        read = partial(read_submission, upload.sources, outline_of(assignment), assignment.limits)
        submission = isolated(read, f"reading {upload.name}")
        self.warnings = () if isinstance(submission, Result) else submission.warnings
        self.files_to_keep = {} if isinstance(submission, Result) else submission.to_keep
        self._unread_digest = ""
        if isinstance(submission, Submission) and (submission.unreadable or submission.unread):
            self._unread_digest = submission.unread_digest
        stamps = () if isinstance(submission, Result) else submission.stamps
        self._variants = variants_for(assignment, upload, stamps) if assignment.has_parameters else []
        self.variant = next(iter(self._variants), None)
        self._parts = [
            (problem, part, *self._found(problem, part, submission))
            for problem in assignment.problems
            for part in problem.parts
        ]

    @property
    def attempts(self) -> list[Attempt]:
        readings = (_readings(found, answer) for *_, answer, found in self._parts if isinstance(found, Attempt))
        return list(dict.fromkeys(attempt for each in readings for attempt in each))

    @property
    def answers(self) -> dict[str, str]:
        return {part.id: answer.text for _, part, answer, _ in self._parts if answer}

    def report(self, check: Callable[[Attempt], Results]) -> Report:
        assignment = self._checker.assignment
        results = {attempt: check(attempt) for attempt in self.attempts}
        shortened = partial(_shortened, longest=assignment.limits.answer_characters)
        parts = []
        for problem, part, answer, found in self._parts:
            result = found if isinstance(found, Result) else results[found][-1 if part.kind == "speed" else 0]
            if answer and isinstance(found, Attempt):
                result = _if_sure(result, [results[each][0] for each in _readings(found, answer)[1:]], answer)
            if ignored := (*result.ignored, *(answer.ignored if answer and part.kind not in CODE_KINDS else ())):
                result = replace(result, ignored=tuple(map(shortened, ignored[:100])))
            if part.kind == "speed":
                result = self._checker.labelled(result)
            text = shortened(answer.text) if answer and part.kind != "speed" else ""
            numbers = self._numbers(problem) if part.given else ""
            if numbers and result.signature:
                result = replace(result, signature=f"{numbers}: {result.signature}")
            is_unread = answer is None and bool(self._unread_digest)
            digest = (
                self._unread_digest
                if is_unread
                else digest_of_answer((answer.files or answer.text) + numbers if answer else "")
            )
            asked = (part.id, problem.title, part.kind, part.points, part.bonus)
            parts.append(PartReport(*asked, text, result, part.visibility, digest, is_unread, numbers))
        return Report(
            assignment.name, assignment.title, self.upload.name, tuple(parts), self.warnings, variant=self.variant
        )

    def _numbers(self, problem: Problem) -> str:
        return described(self.variant.values[problem.id]) if self.variant and self.variant.owner != COMMON else ""

    def _found(
        self, problem: Problem, part: Part, submission: Submission | Result
    ) -> tuple[Answer | None, Attempt | Result]:
        if isinstance(submission, Result):
            return None, submission
        code = problem.code if part.kind in CODE_KINDS and not part.suite else None
        answers = submission.programs if part.kind in CODE_KINDS else submission.answers
        answer = answers.get(code.function if code else part.id)
        if answer is None or (self._unread_digest and not answer.says_something):
            return None, _absent(part, submission)
        if answer.fault:
            return answer, Result("unreadable", answer.fault)
        if code:
            return answer, Attempt(problem.id, (answer.text,))
        variants = tuple(json.dumps(each.values) for each in self._variants if part.given)
        if part.given and problem.parameters and not variants and answer.says_something:
            return answer, _WHOSE_NUMBERS
        if part.suite:
            return answer, Attempt(part.id, (answer.files,), variants)
        earlier = (submission.answers.get(each) for each in self._checker.follows(part.id))
        return answer, Attempt(part.id, (answer.text, *(each.text if each else "" for each in earlier)), variants)


def _readings(attempt: Attempt, answer: Answer | None) -> list[Attempt]:
    if answer is None or answer.alternative is None:
        return [attempt]
    return [attempt, replace(attempt, texts=(answer.alternative, *attempt.texts[1:]))]


def _if_sure(result: Result, others: Sequence[Result], answer: Answer) -> Result:
    """A verdict stands only if it is sure that the text was the student's whole answer."""
    if answer.doubt:
        return for_review(result, answer.doubt)
    if not all(agree(result, other) for other in others):
        return for_review(result, f"It is not clear how much of the text at {answer.place} the document shows.")
    if answer.unseen and result.verdict in ("wrong", "partial", "missing"):
        return for_review(result, answer.unseen)
    return result


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def digest_of_answer(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:16]


def _absent(part: Part, submission: Submission) -> Result:
    if submission.unreadable:
        return Result("unreadable", f"No answer was found, and {submission.warnings[0]}")
    if submission.unread:
        return Result("review", f"No answer was found. A person will look for it in {listed(submission.unread, 3)}.")
    # A warning names the part that a mistyped heading may have meant.
    about_it = [warning for warning in submission.warnings if f"`{part.id}`" in warning]
    return Result("missing", "\n".join(["No answer was found.", *about_it]))


def grade(
    assignment: str | Path, submission: str | Path, *, unconfined: bool = False, student: str | None = None
) -> Report:
    """Grade a folder, an archive or an answer file against a built-in assignment or one in a folder.

    Code goes to review where it could read the keys, unless it is trusted enough to run `unconfined`. Where the
    assignment has parameters, `student` is the id that their handout was drawn for.
    """
    path = Path(submission).resolve(strict=True)
    checker = Checker(load_assignment(assignment), CodeOptions(unconfined=unconfined, private=[path]))
    upload = replace(upload_at(path), owner=student and owner_of(student))
    return Script(checker, upload).report(checker.check)
