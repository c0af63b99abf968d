"""Code: the two results of a kernel, for being right and for being fast. Importing this imports torch."""

import runpy
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from secrets import randbits

import torch

from grader.checks.pinning import References, read_pin
from grader.checks.speed import ends_of, speed_result
from grader.course.settings import AssignmentError
from grader.course.tasks import CodeTask, Device, Scale
from grader.kernels.correctness import unfixed_cases
from grader.kernels.examine import ROUNDS, device_name, examine
from grader.kernels.findings import Findings
from grader.kernels.program import Program
from grader.kernels.roofline import efficiency
from grader.kernels.task import KernelTask
from grader.kernels.tools import names_of
from grader.kernels.trial import obstacle_on
from grader.limits import Limits
from grader.report import Figure, Result
from grader.sandbox.confinement import Confinement
from grader.sandbox.secrets import Secrets

# A reference may fail from a passing load. One that keeps failing is not built again for each student.
_TRIES_FOR_REFERENCES = 3


class CodeJudge:
    """Grades a class's kernels, one at a time, on one device. A `self_check` has no references and no marker."""

    def __init__(
        self, wanted: str, limits: Limits, secrets: Secrets, *, unconfined: bool, plots: bool, self_check: bool = False
    ) -> None:
        self.device: Device = "cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu"
        self.device_name = device_name(self.device)
        self._absent = wanted == "cuda" and self.device != "cuda"
        self._limits = limits
        self._secrets = secrets
        self._unconfined = unconfined
        self._plots = plots
        self._self_check = self_check
        self._references: dict[Path, References] = {}
        self._tries: Counter[Path] = Counter()

    @cached_property
    def _confinement(self) -> Confinement:
        # The way out where a driver wants a file that is not allowed.
        is_open = self._unconfined and self.device == "cuda"
        return replace(self._secrets.confinement, landlock=False) if is_open else self._secrets.confinement

    @cached_property
    def _refusal(self) -> Result | None:
        """What every program gets where none can be run."""
        if not self._unconfined and (danger := self._secrets.danger(gpu=self.device == "cuda")):
            return Result("review", "Your code was not run, since the grading machine cannot confine it.", alert=danger)
        if self.device == "cuda" and (obstacle := obstacle_on("cuda", self._confinement, timed=False)):
            message = f"Your code was not run, since the GPU cannot be used.{f' {obstacle}' * self._self_check}"
            return Result("review", message, alert=f"No code was run, since a trial on the GPU failed. {obstacle}")
        return None

    def check(self, code: CodeTask, plugin: Path, source: str, pinned: str = "") -> tuple[Result, Result]:
        """`pinned` is what the class's first timing fixed, once there is one."""
        if self._refusal:
            return self._refusal, self._refusal
        task = load_task(plugin)
        confinement = replace(self._confinement, memory_bytes=code.memory_bytes)
        program = Program(source, code.function, code.barred, code.seconds, confinement, self._limits)
        seed = randbits(62)
        pinned_device, references = read_pin(pinned)
        scale = code.scale_on(self.device)
        alert = self._not_the_device(scale, pinned_device)
        findings = examine(program, task, self.device, seed, rounds=0 if alert else ROUNDS)
        correct = _correctness(findings, self._self_check)
        correct = replace(correct, instructor_note=f"Seed {seed}, on {self.device_name}.")
        if correct.verdict in ("wrong", "partial") and not self._self_check:
            correct = replace(correct, alert=_about_unfixed_cases(task, plugin))
        if not task.workloads:
            return correct, Result("unchecked", "This task is not timed.")
        if correct.verdict == "review" and not findings.timings:
            speed = Result("review", "It was not timed, since its code awaits review.")
        elif correct.verdict in ("wrong", "partial"):
            speed = Result("wrong", "It was not timed: speed is scored only for code that passes every case.")
        elif alert or not scale:
            speed = Result("review", "The device on which speed is scored is not on the grading machine.", alert=alert)
        elif not findings.timings:
            speed = Result("review", findings.doubt, alert=findings.alert)
        else:
            if not self._self_check:
                references = references or self._timed_references(program, task, plugin, scale)
            speed = speed_result(findings, scale, references, self.device_name)
            if correct.verdict == "review":
                message = f"If the file is accepted as it is, this holds. {speed.message}"
                suggested = speed.verdict if speed.verdict in ("correct", "wrong") else None
                speed = replace(speed, verdict="review", message=message, partial_share=0, suggested=suggested)
            if self._plots:
                speed = replace(speed, figures=self._figures(findings, scale, references or References()))
        return correct, self.labelled(speed)

    def validate(self, plugins: Sequence[Path], timed: Collection[Path] = ()) -> None:
        """`timed` are the plug-ins of the problems that have a part for speed."""
        for plugin in plugins:
            task = load_task(plugin)
            if plugin in timed and not task.workloads:
                raise AssignmentError(f"{plugin}: TASK: it needs `workloads`, since a part gives points for speed")

    def labelled(self, result: Result) -> Result:
        """Every speed result names the device and has an efficiency, which is null where none was measured."""
        return replace(result, measurements={"efficiency": None, "device": self.device_name, **result.measurements})

    def _not_the_device(self, scale: Scale | None, pinned: str) -> str:
        if self._absent or not scale:
            return f"Speed awaits review: the assignment is not timed on {self.device_name}."
        if pinned and pinned != self.device_name:
            return (
                f"Speed awaits review: this class is timed on {pinned}, not on {self.device_name}. "
                "Grade on that device, or time everyone anew with another --out."
            )
        return ""

    def _timed_references(self, program: Program, task: KernelTask, plugin: Path, scale: Scale) -> References:
        known = self._references.get(plugin)
        if known and (not known.fault or self._tries[plugin] >= _TRIES_FOR_REFERENCES):
            return known
        self._tries[plugin] += 1
        file, plain_file = (plugin.parent / folder / f"{program.function}.py" for folder in (self.device, "plain"))
        tuned, fault = (known.tuned, "") if known and known.tuned else self._reference(file, program, task)
        plain = None
        if tuned:
            # A few percent of the floor are little beside the whole scale.
            plain, fault = self._reference(plain_file, program, task, may_be_noisy=True)
            # A promised floor can do without the plain reference.
            fault = fault if scale.floor is None else ""
        elif not fault and scale.target is None:
            fault = f"{file} is missing. Put a tuned kernel there, or give the scale a `floor` and a `target`."
        self._references[plugin] = References(tuned, plain, fault)
        return self._references[plugin]

    def _reference(
        self, file: Path, program: Program, task: KernelTask, *, may_be_noisy: bool = False
    ) -> tuple[float | None, str]:
        """Its efficiency, or why it has none. The timed outputs are checked, and the cases are left to `validate`."""
        if not file.is_file():
            return None, ""
        reference = replace(program, source=file.read_text(encoding="utf-8"))
        found = examine(reference, replace(task, cases=()), self.device, randbits(62), ROUNDS)
        # One that fell back on slower code would set too easy a scale.
        cures = " ".join(tool.cure for tool in found.missing)
        lacks = f"This machine lacks {names_of(found.missing)}. {cures}" if found.missing else ""
        doubt = "" if may_be_noisy and found.timings else found.doubt
        if fault := lacks or found.alert or found.undecided or found.misfit or found.first_fault or doubt:
            return None, f"{file} could not be timed. {fault}"
        return round(efficiency(found.timings), 4), ""

    def _figures(self, findings: Findings, scale: Scale, references: References) -> tuple[Figure, ...]:
        from grader.kernels.plot import roofline_svg

        return tuple(
            Figure(f"{each.workload}, on {self.device_name}", roofline_svg(each, *ends_of(scale, references)))
            for each in findings.timings
            if each.flops
        )


def load_task(plugin: Path) -> KernelTask:
    try:
        task = runpy.run_path(str(plugin)).get("TASK")
    except (SyntaxError, ImportError, NameError, TypeError) as error:
        raise AssignmentError(f"{plugin}: it cannot be run: {error}") from None
    if not isinstance(task, KernelTask):
        raise AssignmentError(f"{plugin}: TASK: it must be a KernelTask")
    return task


def _about_unfixed_cases(task: KernelTask, plugin: Path) -> str:
    if not (names := unfixed_cases(task)):
        return ""
    return (
        f"{plugin}: one file may score differently from run to run, since these cases draw a shape or a number "
        f"at random: {'; '.join(names)}. Draw only the tensors' values."
    )


def _correctness(findings: Findings, self_check: bool) -> Result:
    printed = f"\n\nThe program printed:\n{findings.output}" if findings.output.strip() else ""
    if findings.undecided:
        return Result("review", findings.undecided, alert=findings.alert)
    if findings.failure:
        return Result("wrong", findings.failure + printed)
    if not findings.misfit:
        cases = _of_the_cases(findings)
        return cases if cases.verdict == "correct" else replace(cases, message=cases.message + printed)
    tried = _of_the_cases(findings) if findings.faults else None
    lines = [findings.misfit, *([tried.message] if tried else [])]
    if self_check:
        return Result("wrong", "\n".join(lines) + printed)
    message = "\n".join([*lines, "A person will decide."]) + printed
    return Result("review", message, alert=findings.alert, suggested="correct" if tried and tried.share == 1 else None)


def _of_the_cases(findings: Findings) -> Result:
    failed = [f"• {name}: {fault}" for name, fault in findings.faults.items() if fault]
    total = len(findings.faults)
    if not failed:
        return Result("correct", f"All {total} cases pass: {'; '.join(findings.faults)}.")
    passed = total - len(failed)
    hint = f"One cause fits every failure. {findings.hint}" if findings.hint and len(failed) > 1 else findings.hint
    lines = [f"{passed} of {total} cases pass. These fail:", *failed, *filter(None, [hint, findings.remark])]
    return Result("partial" if passed else "wrong", "\n".join(lines), partial_share=passed / total)
