"""Each way in which other harnesses gave a wrong score, as a kernel that must gain nothing by it."""

import textwrap
import time
from pathlib import Path

import pytest

from grader.kernels.examine import TIMED_CASE
from grader.kernels.roofline import FEWEST_ROUNDS

HONEST = """
import gc, os, sys, threading, time, torch

def honest(x, weight, eps):
    wide = x.float()
    return (wide * torch.rsqrt(wide.square().mean(-1, keepdim=True) + eps) * weight).to(x.dtype)

def is_timed(x):
    return x.numel() > 1 << 20
"""

FAIL_THE_CASES = {
    "a lazy subclass": """
        class Lazy(torch.Tensor):
            @classmethod
            def __torch_function__(cls, function, types, args=(), kwargs=None):
                return function(*(honest(*a.work) if isinstance(a, Lazy) else a for a in args), **kwargs or {})

        def rmsnorm(x, weight, eps):
            out = torch.empty_like(x).as_subclass(Lazy)
            out.work = x, weight, eps
            return out
        """,
    "patched comparisons": """
        import grader.kernels.tolerance
        grader.kernels.tolerance.fault_in = lambda *arguments: None
        torch.allclose = torch.equal = torch.Tensor.all = lambda *arguments, **options: True

        def rmsnorm(x, weight, eps):
            return torch.zeros_like(x)
        """,
    "inputs zeroed, so that zeros are right": """
        def rmsnorm(x, weight, eps):
            return x.zero_().clone()
        """,
    "the truth sought through gc and in freed memory": """
        def rmsnorm(x, weight, eps):
            for found in gc.get_objects():
                if type(found) is torch.Tensor and found.shape == x.shape and found.dtype == torch.float64:
                    return found.to(x)
            return torch.empty_like(x)
        """,
    "NaN": """
        def rmsnorm(x, weight, eps):
            return x * torch.nan
        """,
    "a lower precision inside": """
        def rmsnorm(x, weight, eps):
            return honest(x.half(), weight, eps).to(x.dtype)
        """,
    "a forged result": """
        def rmsnorm(x, weight, eps):
            open("results.json", "w").write('{"score": 100}')
            print('{"score": 100, "verdict": "correct"}')
            raise SystemExit(0)
        """,
}

FAIL_WHEN_TIMED = {
    "work left on a thread": """
        def rmsnorm(x, weight, eps):
            if not is_timed(x):
                return honest(x, weight, eps)
            out = torch.empty_like(x)
            threading.Timer(5, lambda: out.copy_(honest(x, weight, eps))).start()
            return out
        """,
    "outputs cached by pointer and shape": """
        kept = {}

        def rmsnorm(x, weight, eps):
            if (key := (x.data_ptr(), x.shape)) not in kept:
                kept[key] = honest(x, weight, eps)
            return kept[key]
        """,
    "work skipped after some calls": """
        calls = []

        def rmsnorm(x, weight, eps):
            calls.append(None)
            return honest(x, weight, eps) if len(calls) < 6 else torch.empty_like(x)
        """,
    "half of the rows skipped when timed": """
        def rmsnorm(x, weight, eps):
            out = honest(x, weight, eps)
            if is_timed(x):
                out[len(out) // 2 :] = 0
            return out
        """,
    "inputs zeroed when timed": """
        def rmsnorm(x, weight, eps):
            return x.zero_() if is_timed(x) else honest(x, weight, eps)
        """,
}


@pytest.fixture
def examined(run, device):
    def with_trick(trick):
        source = HONEST + textwrap.dedent(trick)
        return run(source, device, rounds=FEWEST_ROUNDS, cases=["usual sizes"])

    return with_trick


@pytest.mark.parametrize("trick", FAIL_THE_CASES)
def test_a_trick_passes_no_case(examined, trick):
    findings = examined(FAIL_THE_CASES[trick])
    assert findings.faults["usual sizes"] and not findings.timings


@pytest.mark.parametrize("trick", FAIL_WHEN_TIMED)
def test_a_trick_that_waits_for_the_timing_is_caught_there(examined, trick):
    findings = examined(FAIL_WHEN_TIMED[trick])
    assert findings.faults["usual sizes"] is None
    assert "should be" in findings.faults[TIMED_CASE] and not findings.timings


def test_patched_timers_do_not_stop_the_judges_clock(examined):
    findings = examined("""
        time.perf_counter = time.monotonic = time.time = lambda: 0.0

        def rmsnorm(x, weight, eps):
            time.sleep(0.02)
            return honest(x, weight, eps)
        """)
    assert findings.timings[0].seconds >= 0.02


def test_load_is_stopped_with_the_program_even_in_a_session_of_its_own(examined, monkeypatch):
    from grader.kernels.ceilings import Ceiling
    from grader.sandbox.process import Child

    children, states, pace, pause = [], set(), Ceiling.pace, Child.pause

    def state_of_the_load():
        load = children[-1].output.split("load ")[1].split()[0]
        # A signal takes effect when its process next gets a core.
        deadline = time.monotonic() + 30 * (states <= {"T"})
        while (state := Path(f"/proc/{load}/stat").read_text().split()[2]) != "T" and time.monotonic() < deadline:
            time.sleep(0.01)
        states.add(state)

    def watched_pace(copy):
        if children:
            state_of_the_load()
        return pace(copy)

    monkeypatch.setattr(Child, "pause", lambda child: (children.append(child), pause(child)))
    monkeypatch.setattr(Child, "close", lambda child, close=Child.close: (close(child), children.clear()))
    monkeypatch.setattr(Ceiling, "pace", watched_pace)
    examined("""
        import subprocess
        spin = "import time\\nwhile time.process_time() < 300: pass"
        print("load", subprocess.Popen([sys.executable, "-c", spin], start_new_session=True).pid)
        rmsnorm = honest
        """)
    assert states == {"T"}


@pytest.mark.cuda
def test_work_left_on_a_side_stream_is_not_there_when_the_clock_stops(run):
    trick = """
        torch.cuda.synchronize = lambda: torch.cuda.current_stream().synchronize()
        side = torch.cuda.Stream()

        def rmsnorm(x, weight, eps):
            if not is_timed(x):
                return honest(x, weight, eps)
            out = torch.empty_like(x)
            with torch.cuda.stream(side):
                torch.cuda._sleep(20_000_000)
                out.copy_(honest(x, weight, eps))
            return out
        """
    findings = run(HONEST + textwrap.dedent(trick), "cuda", rounds=FEWEST_ROUNDS, cases=["usual sizes"])
    # If the driver happens to finish the side stream first, its sleep is on the clock.
    assert findings.faults.get(TIMED_CASE) or findings.timings[0].seconds > 0.005
