"""Times a student's program on the judge's clock, in turns with the device's ceilings.

In a round the program is paused while new inputs are written. The clock runs from waking it until it is paused
again, or on a GPU until the judge holds a secret sample of its outputs. The sample is then checked.
"""

import contextlib
import math
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch

from grader.kernels.budget import Footprint
from grader.kernels.ceilings import Ceiling, settle
from grader.kernels.memory import Planner, opened_region
from grader.kernels.program import Raised, Runner
from grader.kernels.roofline import FEWEST_ROUNDS, Timing
from grader.kernels.task import Arguments, KernelTask, Workload
from grader.kernels.tolerance import fault_in
from grader.kernels.truth import computed, is_inexact, output_for
from grader.sandbox.process import Message, Stopped

_CALLS_CHECKED_ON_GPU = 8
_WARM_UPS = 3
_QUIET = 0.012
_MOST_TIMES_THE_ROUNDS = 5
# A very slow program gets fewer rounds, and so stays within its time limit.
_MOST_SECONDS = 15
# A round's calls are named in one message.
_MOST_CALLS = 2000

Reader = Callable[[int, int | None, torch.Tensor], torch.Tensor]
"""From a call's number, the place that the program names and some entries, to those entries of its output."""


@dataclass(frozen=True)
class _Sample:
    call: int
    entries: torch.Tensor
    arguments: Arguments
    """A private copy, made before the program could change them."""


@dataclass(frozen=True)
class Sized:
    workload: Workload
    like: torch.Tensor
    """It has the output's shape and dtype, and no data."""
    footprint: Footprint


def sized(task: KernelTask, workload: Workload, device: str) -> Sized:
    arguments = workload.build(torch.Generator(device).manual_seed(0))
    if task.piece:
        # The whole output in float64 may not fit.
        dtype = output_for(task, task.piece(arguments, torch.zeros(1, dtype=torch.long, device=device))).dtype
        like = torch.empty(computed(task.formula, arguments, torch.float32).shape, dtype=dtype, device="meta")
    else:
        like = output_for(task, arguments)
    planner = Planner()
    _placed(planner, arguments, like)
    return Sized(workload, like, Footprint(planner.size, like.nbytes))


def _placed(planner: Planner, arguments: Arguments, like: torch.Tensor) -> tuple[list[object], Message]:
    """The places of a call's arguments, and the slot for an output that the judge cannot read where it lies."""
    layouts = planner.place_all(arguments)
    # The call is over by then, so the output may take an argument's place.
    roomy = [each for each in layouts if isinstance(each, dict) and each["bytes"] >= like.nbytes]
    return layouts, {**Planner().place(like), "offset": roomy[0]["offset"]} if roomy else planner.place(like)


class Bench:
    """One workload, laid out in the shared memory. At the roofline, a round's calls would take `window` seconds."""

    def __init__(
        self,
        runner: Runner,
        task: KernelTask,
        sized: Sized,
        seed: int,
        copy: Ceiling,
        product: Ceiling,
        window: float,
    ) -> None:
        workload = sized.workload
        self._runner, self._task, self._workload = runner, task, workload
        self._random = random.Random(seed)
        self._master = workload.build(torch.Generator(runner.device).manual_seed(seed))
        # Without pieces, the whole output is read as the one entry of an axis in front.
        self._like = sized.like if task.piece else sized.like[None]
        self._copy, self._product = copy, product
        computing, moving = workload.flops * product.best_pace, workload.bytes * copy.best_pace
        self._memory_bound = moving > computing
        wanted = min(max(2, math.ceil(window / max(computing, moving))), _MOST_CALLS)
        planner = Planner()
        self._layouts: list[list[object]] = []
        self._slots: list[Message] = []
        while len(self._layouts) < wanted:
            layouts, slot = _placed(planner, self._master, sized.like)
            if planner.size > runner.region.size:
                break
            self._layouts.append(layouts)
            self._slots.append(slot)
        if not self._layouts:
            raise MemoryError(f"there is no room for the workload {workload.name}")
        self._calls = [runner.region.arguments(layouts) for layouts in self._layouts]

    def time(self, rounds: int, slack: int) -> Timing:
        """Take `rounds` rounds, and more while they disagree. `slack` is the budget's."""
        kernel: list[float] = []
        per_flop: list[float] = []
        per_byte: list[float] = []
        timing = Timing(self._workload.name, self._workload.flops, self._workload.bytes, kernel, per_flop, per_byte)
        self._refill()
        self._runner.ask("prepare", calls=self._layouts, slots=self._slots, cores=list(os.sched_getaffinity(0)))
        arena: Message = {}
        if self._runner.device == "cuda":
            arena = self._runner.set_up("open_arena", size=len(self._calls) * self._like.nbytes + slack)
        self._runner.child.pause()
        with self._reader(arena) as read:
            # The outputs' pages are touched for the first time, and it takes some rounds until they are reused.
            for _ in range(_WARM_UPS):
                if self._round(read, lambda: 0.0)[0] > 1:
                    break
            # The ceiling that does not bind is needed only for the plot.
            ceilings = [(self._product.pace, per_flop), (self._copy.pace, per_byte)]
            (binding, paces), (other, others) = reversed(ceilings) if self._memory_bound else ceilings
            others += [other() for _ in range(3)]
            enough = time.monotonic() + _MOST_SECONDS
            most = rounds * _MOST_TIMES_THE_ROUNDS if rounds > FEWEST_ROUNDS else rounds
            while len(kernel) < FEWEST_ROUNDS or (
                time.monotonic() < enough and (len(kernel) < rounds or (len(kernel) < most and timing.noise > _QUIET))
            ):
                seconds, pace = self._round(read, binding)
                kernel.append(seconds)
                paces.append(pace)
        self._runner.child.resume()
        return timing

    def _round(self, read: Reader, ceiling: Callable[[], float]) -> tuple[float, float]:
        """The seconds for a call, and the ceiling's pace at that moment."""
        child, on_gpu = self._runner.child, self._runner.device == "cuda"
        self._refill()
        samples = self._samples()
        settle(self._runner.device)
        # A core's speed changes from moment to moment. A GPU's does not, and a ceiling just before would heat it.
        before = [] if on_gpu else [ceiling()]
        spent, start = child.cpu_seconds(), time.perf_counter()
        child.resume()
        places = self._runner.ask("run").get("places")
        if on_gpu:
            # Pausing a process does not stop the work that it has queued on a GPU.
            outputs = self._outputs(read, places, samples)
            settle("cuda")
            seconds = time.perf_counter() - start
            child.pause()
        else:
            child.pause()
            # The ceilings are one thread's, so more threads are charged for.
            seconds = max(time.perf_counter() - start, child.cpu_seconds() - spent)
            outputs = self._outputs(read, places, samples)
        pace = statistics.mean([*before, ceiling()])
        for sample, output in zip(samples, outputs, strict=True):
            if fault := fault_in(output if self._task.piece else output[0], self._task, sample.arguments):
                raise Raised(f"in a sample of the output for {self._workload.name}, {fault}")
        return seconds / len(self._calls), pace

    def _refill(self) -> None:
        """Rotating the elements by a secret amount gives new inputs at the cost of a copy."""
        for arguments in self._calls:
            for target, master in zip(arguments, self._master, strict=True):
                if isinstance(master, torch.Tensor) and master.numel():
                    cut = self._random.randrange(master.numel())
                    flat, source = target.view(-1), master.view(-1)
                    flat[:cut].copy_(source[len(source) - cut :])
                    flat[cut:].copy_(source[: len(source) - cut])
        settle(self._runner.device)

    def _samples(self) -> list[_Sample]:
        last = len(self._calls) - 1
        calls = [self._random.randint(0, last)]
        if self._runner.device == "cuda":
            # The last call comes first: work that was left running is least likely to have reached it.
            calls = [last, *self._random.sample(range(last), min(last, _CALLS_CHECKED_ON_GPU - 1))]
        samples = []
        for call in calls:
            chosen = self._random.sample(range(len(self._like)), min(self._task.pieces_checked, len(self._like)))
            entries = torch.tensor(chosen, device=self._runner.device)
            piece = self._task.piece(self._calls[call], entries) if self._task.piece else self._calls[call]
            private = tuple(value.clone() if isinstance(value, torch.Tensor) else value for value in piece)
            samples.append(_Sample(call, entries, private))
        return samples

    def _outputs(self, read: Reader, places: object, samples: Sequence[_Sample]) -> list[torch.Tensor]:
        try:
            if not isinstance(places, list):
                raise TypeError
            return [read(sample.call, places[sample.call], sample.entries) for sample in samples]
        except (LookupError, TypeError, ValueError, OverflowError, OSError) as error:
            raise Stopped("The program's outputs were not where it said.") from error

    @contextlib.contextmanager
    def _reader(self, opened: Message) -> Iterator[Reader]:
        with contextlib.ExitStack() as stack:
            if self._runner.device == "cuda":
                try:
                    arena = stack.enter_context(opened_region(opened))
                except (LookupError, TypeError, ValueError) as error:
                    raise Stopped("The program's outputs were not where it said.") from error
                # Reading is on the clock, and a slice costs far less than a tensor cut afresh.
                like, elements = self._like, arena.whole()[: arena.size // 16 * 16].view(self._like.dtype)
                slots = [self._runner.region.tensor(slot).view(like.shape) for slot in self._slots]

                def read(call: int, place: int | None, entries: torch.Tensor) -> torch.Tensor:
                    if place is None:
                        return slots[call].index_select(0, entries)
                    start = place // like.itemsize
                    if not 0 <= start <= len(elements) - like.numel():
                        raise ValueError
                    return elements.as_strided(like.shape, like.stride(), start).index_select(0, entries)

            else:

                def read(call: int, place: int | None, entries: torch.Tensor) -> torch.Tensor:
                    if place is None:
                        raise TypeError
                    unread = torch.nan if is_inexact(self._like) else 0
                    output = torch.full((len(entries), *self._like.shape[1:]), unread, dtype=self._like.dtype)
                    for row, entry in zip(output.view(len(entries), -1), entries.tolist(), strict=True):
                        self._runner.child.read_into(row.view(torch.uint8).numpy().data, place + entry * row.nbytes)
                    return output

            yield read
