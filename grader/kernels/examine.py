"""Everything that the judge finds out about one program: its cases first, then its speed."""

import contextlib
import platform
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch

from grader.kernels import correctness
from grader.kernels.correctness import Calls, Checked
from grader.kernels.findings import Findings
from grader.kernels.interface import Interface, defined_in, is_defined, stand_in_for
from grader.kernels.machine_faults import NEEDS_A_GPU, excuse_for, own_failures
from grader.kernels.program import Barred, Loaded, MachineFault, Program, Raised, Runner, running
from grader.kernels.race import Race
from grader.kernels.task import KernelTask
from grader.kernels.tools import missing_tools, words_in
from grader.kernels.truth import names_for
from grader.sandbox.process import Stopped
from grader.sandbox.system import kills_for_memory

ROUNDS = 10
TIMED_CASE = "timed sizes"

_INTERPRETER_ALERT = f"Triton code that its interpreter cannot run awaits review, for want of a GPU. {NEEDS_A_GPU}"


def device_name(device: str) -> str:
    if device == "cuda":
        return torch.cuda.get_device_name()
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return f"{model[1] if model else platform.machine()}, one thread"


def examine(program: Program, task: KernelTask, device: str, seed: int, rounds: int = ROUNDS) -> Findings:
    """With no rounds, or no workloads, the program is not timed."""
    race = Race(task, device, seed, rounds) if rounds and task.workloads else None
    with _one_thread():
        if race:
            try:
                return _attempt(program, task, device, seed, race)
            except MachineFault as fault:
                # The cases need far less of the machine, so they are still judged.
                findings = examine(program, task, device, seed, rounds=0)
                return _untimed(findings, fault)
        try:
            return _attempt(program, task, device, seed, None)
        except MachineFault as fault:
            undecided = "The grading machine failed to run it, through no fault of yours."
            return Findings(undecided=undecided, alert=f"Code awaits review, since {fault}")


def _untimed(findings: Findings, fault: MachineFault) -> Findings:
    if findings.first_fault or findings.undecided or findings.misfit:
        return findings
    doubt = "The grading machine failed to time it, through no fault of yours."
    return replace(findings, doubt=doubt, alert=f"Speed awaits review, since {fault}")


def _attempt(program: Program, task: KernelTask, device: str, seed: int, race: Race | None) -> Findings:
    kills = kills_for_memory()
    with own_failures():
        calls = correctness.build_calls(task, seed)
        first = next((call.arguments for case in calls.values() for call in case), None)
        wanted = Interface(program.function, names_for(task, first or ()))
        if first is not None:
            program = replace(program, arguments=len(first), stand_in=stand_in_for(wanted, program.source))
        shared = max(correctness.bytes_needed(calls), race.budget.shared if race else 1)
        with running(program, device, shared) as runner:
            try:
                findings = _examined(runner, task, calls, wanted, race)
            except Barred as error:
                findings = Findings(failure=f"It calls `{error}`, which is barred: the task is to write it.")
            except TimeoutError:
                findings = _out_of_time(runner)
            except (Raised, Stopped) as error:
                findings = _not_loaded(runner, wanted, error)
    findings = replace(findings, missing=missing_tools(program.source, device, program.barred, runner.not_found))
    if fault := findings.first_fault or findings.misfit:
        excuse = excuse_for(fault, findings.missing, runner, killed_for_memory=kills_for_memory() > kills)
        if excuse and findings.misfit:
            findings = replace(findings, alert=excuse.alert)
        elif excuse:
            findings = excuse
    return replace(findings, output=runner.output)


def _out_of_time(runner: Runner) -> Findings:
    limit = f"It ran past the time limit of {runner.program.seconds:g} seconds"
    if runner.device == "cpu" and (runner.interpreted or "triton" in words_in(runner.program.source)):
        return Findings(undecided=f"{limit}, but Triton's interpreter is slow.", alert=_INTERPRETER_ALERT)
    return Findings(failure=f"{limit}.")


def _not_loaded(runner: Runner, wanted: Interface, error: Exception) -> Findings:
    failure, source = f"It could not be loaded. {error}", runner.program.source
    if "interpreter" in runner.first_errors:
        return Findings(undecided=f"{failure}\nThat was in Triton's interpreter.", alert=_INTERPRETER_ALERT)
    if not is_defined(wanted.name, source) and defined_in(source):
        return Findings(misfit=f"{_not_found(wanted, source)}\n{failure}")
    return Findings(failure=failure)


def _not_found(wanted: Interface, source: str) -> str:
    found = f"It has {defined}." if (defined := defined_in(source)) else "It defines no function at all."
    return f"The task asks for a function `{wanted}`, and the file defines no function `{wanted.name}`. {found}"


def _examined(runner: Runner, task: KernelTask, calls: Calls, wanted: Interface, race: Race | None) -> Findings:
    loaded, source = runner.start(), runner.program.source
    if not loaded.name:
        words = _not_found(wanted, source)
        return Findings(misfit=words) if defined_in(source) else Findings(failure=words)
    differs = f"It is called as `{wanted}`, and yours is `{loaded.name}{loaded.signature}`."
    if not loaded.takes_the_arguments:
        return Findings(misfit=f"The function cannot take the task's arguments. {differs}")
    checked = correctness.check_cases(runner, task, calls)
    findings = Findings(checked.faults, checked.hint)
    if misfit := _misfit(loaded, wanted, checked, source, differs):
        findings = replace(findings, misfit=misfit)
        if findings.first_fault or runner.interpreted:
            return findings
    if calls and not checked.faults:
        alert = "Code awaits review, since its cases need bfloat16. Grade it on a GPU that has that."
        return Findings(undecided="None of its cases can be judged on this machine.", alert=alert)
    if findings.first_fault:
        if not findings.hint and wanted.differs_from(loaded.parameters):
            findings = replace(findings, remark=differs)
        return _failed_by_the_interpreter(runner, checked) or findings
    if runner.interpreted:
        return _compiled_for_a_gpu(runner, calls, findings)
    return _timed(runner, race, findings) if race else replace(findings, doubt="It was not timed.")


def _misfit(loaded: Loaded, wanted: Interface, checked: Checked, source: str, differs: str) -> str:
    if loaded.name != wanted.name:
        return f"{_not_found(wanted, source)} `{loaded.name}` was tried in its place."
    if loaded.error:
        return (
            f'The file failed after it had defined `{wanted.name}`. Put trials under `if __name__ == "__main__":`. '
            f"{loaded.error}"
        )
    errors = [error for _, error in checked.raised.values()]
    if not errors or len(errors) < len(checked.faults):
        return ""
    if all("container" in error.causes for error in errors):
        return f"The function must return one tensor. {errors[0]}"
    if wanted.differs_from(loaded.parameters) and not any(error.causes for error in errors):
        return f"The function may expect other arguments than the task's. {differs}"
    return ""


def _failed_by_the_interpreter(runner: Runner, checked: Checked) -> Findings | None:
    """The interpreter lacks parts of Triton. What the compiler refuses too is the program's own fault."""
    suspects = [(call, error) for call, error in checked.raised.values() if "interpreter" in error.causes]
    with contextlib.suppress(Raised, Stopped):
        if suspects:
            runner.start(triton="compile")
        for call, error in suspects:
            with contextlib.suppress(Raised):
                correctness.made(runner, call)
                undecided = f"It compiles for sm_90, but Triton's interpreter cannot run it. {error}"
                return Findings(undecided=undecided, alert=_INTERPRETER_ALERT)
    return None


def _compiled_for_a_gpu(runner: Runner, calls: Calls, findings: Findings) -> Findings:
    try:
        runner.start(triton="compile")
        for call in {call.dtypes: call for case in calls.values() for call in case}.values():
            correctness.made(runner, call)
    except (Raised, Stopped) as error:
        return Findings(undecided=f"It is right in Triton's interpreter, but did not compile for sm_90. {error}")
    return replace(findings, doubt="It ran in Triton's interpreter and compiles for sm_90; timing it takes a GPU.")


def _timed(runner: Runner, race: Race, findings: Findings) -> Findings:
    if sys.platform != "linux":
        return replace(findings, doubt="Kernels are timed on Linux only.")
    if runner.device == "cpu" and not runner.child.can_be_read:
        return replace(findings, doubt="This machine does not let the judge read its own child's memory.")
    try:
        timings, doubt = race.run(runner)
    except (Raised, Stopped) as error:
        if "gpu memory" in runner.first_errors:
            raise MemoryError("the GPU has too little for the program at the timed sizes") from error
        return replace(findings, faults={**findings.faults, TIMED_CASE: str(error)})
    except TimeoutError:
        return replace(findings, doubt="The time limit ran out while it was being timed.")
    return replace(findings, timings=timings, doubt=doubt)


@contextlib.contextmanager
def _one_thread() -> Iterator[None]:
    """One thread against one thread's ceilings is the same contest on any number of cores, busy or idle."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
