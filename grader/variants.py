"""Whose numbers a submission is graded on, where an assignment draws them for each student."""

from collections.abc import Sequence

from grader.course.model import Assignment
from grader.report import Variant
from grader.submissions.model import Upload
from grader.submissions.owners import COMMON, owner_of

_MOST_OTHERS = 4


def variants_for(assignment: Assignment, upload: Upload, stamps: Sequence[str]) -> list[Variant]:
    """Its own, and then those that it may have been given by mistake. None if its student is unknown.

    `stamps` are the owners that its answer sheets name. A student can write anything there, so one counts only if it
    is the submission's own id.
    """
    ids = (each for student in upload.students for each in (*student.ids.values(), student.email))
    own_ids = [owner_of(each) for each in (upload.name, *ids) if each]
    has_common = assignment.has_common_numbers
    owner = upload.owner
    if owner is None:
        owner = next((each for each in stamps if each in own_ids), COMMON if has_common else "")
    if not owner:
        return []
    others = [*[COMMON] * has_common, *stamps, *own_ids * (owner == COMMON and upload.owner is None)]
    owners = [each for each in dict.fromkeys([owner, *others]) if each != COMMON or has_common]
    return [assignment.variant_of(each) for each in owners[: 1 + _MOST_OTHERS]]
