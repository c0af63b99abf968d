"""What students' code must not reach, and whether this machine can keep it out."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.sandbox.confinement import Confinement
from grader.sandbox.probe import probe


@dataclass(frozen=True)
class Secrets:
    probed: tuple[Path, ...]
    """Keys, submissions and results. Every file in them is tried."""
    around: tuple[Path, ...] = ()
    """Folders such as a course's checkout, whose history holds the keys too, but which may also hold Python."""

    @property
    def confinement(self) -> Confinement:
        return Confinement(hidden=[str(path.resolve()) for path in (*self.probed, *self.around)])

    def danger(self, *, gpu: bool) -> str:
        """For the instructor: what a program could open, and the cure. Nothing where all is out of its reach."""
        exposure = probe(replace(self.confinement, gpu=gpu), self.probed)
        if not exposure.files:
            return ""
        if not exposure.layers["user"] and exposure.layers["landlock"]:
            cure = "Close them to other users with `chmod go-rwx`"
        elif not exposure.layers["landlock"]:
            cure = "Move them out of the folders of Python and its libraries"
        else:
            cure = "Grade on Linux 5.19 or later, or as root with those folders closed to others (see `grader doctor`)"
        return (
            f"No code was run, since it could open files in {', '.join(exposure.files)}. "
            f"{cure}, or pass --unconfined for code that you trust."
        )
