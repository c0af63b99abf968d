"""Settings of a GPU under which grading failed. The driver here is a stand-in, so none of this needs a card."""

import pytest
import torch

from grader.checks import code
from grader.course.tasks import CodeTask
from grader.doctor import _devices
from grader.kernels import cuda_driver
from grader.kernels.budget import Footprint, budget_for
from grader.kernels.machine_faults import own_failures
from grader.kernels.memory import Planner, owned_region
from grader.kernels.program import MachineFault
from grader.kernels.timing import _placed
from grader.limits import Limits
from grader.sandbox.secrets import Secrets

GB = 1 << 30
RMSNORM = [Footprint(GB // 4 + 16384, GB // 4)]
ATTENTION = [Footprint(3 * GB // 16, GB // 16), Footprint(3 * GB // 32, GB // 32)]


class Driver:
    """As the real one, it shares only what it has allocated itself, and no expandable segment of PyTorch's."""

    def __init__(self):
        self.mode, self.free, self.blocks = 0, GB, {}

    def cuInit(self, flags):
        return 0

    def cuDeviceGet(self, device, ordinal):
        return 0

    def cuDeviceGetAttribute(self, value, attribute, device):
        value._obj.value = {20: self.mode}[attribute]

    def cuMemAlloc_v2(self, address, size):
        if size.value > self.free:
            return 2
        address._obj.value = 1 << 40
        self.blocks[1 << 40] = size.value
        return 0

    def cuMemFree_v2(self, address):
        del self.blocks[address.value]

    def cuMemGetAddressRange_v2(self, base, size, address):
        base._obj.value, size._obj.value = address.value, self.blocks.get(address.value, 0)

    def cuIpcGetMemHandle(self, handle, base):
        return int(base.value not in self.blocks)


@pytest.fixture
def driver(monkeypatch):
    driver = Driver()
    monkeypatch.setattr(cuda_driver, "_driver", lambda: driver)
    monkeypatch.setattr(torch.cuda, "synchronize", lambda: None)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "a card")
    return driver


@pytest.fixture
def no_second_context(driver, monkeypatch):
    """The real process is started. It fails where it opens the judge's memory, as one without a context does."""
    driver.free = 8 * GB
    monkeypatch.setattr("grader.kernels.race.Race.budget", budget_for(8 * GB, RMSNORM))


def test_shared_memory_does_not_come_from_pytorchs_allocator_and_is_given_back(driver):
    with owned_region(4096, "cuda") as (_, description):
        assert (description["start"], description["size"], list(driver.blocks.values())) == (0, 4096, [4096])
    assert not driver.blocks


def test_the_drivers_refusal_is_the_machines_fault(driver):
    with pytest.raises(MachineFault, match="could not get the memory"), own_failures(), owned_region(2 * GB, "cuda"):
        pass
    with pytest.raises(MachineFault, match="could not share"), own_failures():
        cuda_driver.handle_of(1)


def test_in_exclusive_process_mode_no_program_is_run_and_the_cause_is_named(driver, no_second_context, tmp_path):
    driver.mode = 3
    judge = code.CodeJudge("cuda", Limits(), Secrets(()), unconfined=True, plots=False)
    for result in judge.check(CodeTask(function="f"), tmp_path / "never-read.py", "def f(): ..."):
        assert result.verdict == "review" and "exclusive-process mode" in result.alert and "DEFAULT" in result.alert


@pytest.mark.slow
def test_the_doctor_runs_a_kernel_on_each_device_and_says_what_stopped_it(no_second_context):
    _, on_the_cpu, card, on_the_card = _devices()
    assert "a trial kernel was checked" in on_the_cpu
    assert card == "cuda: a card" and "FAILED" in on_the_card and "could not be set up" in on_the_card


@pytest.mark.parametrize("card", [8, 12, 16, 24, 80, 140])
@pytest.mark.parametrize(("calls", "temporaries"), [(RMSNORM, 1.5 * GB), (ATTENTION, 2.1 * GB)])
def test_all_that_both_processes_hold_fits_the_card_with_a_plain_kernels_temporaries(card, calls, temporaries):
    free = card * GB - GB // 2
    budget = budget_for(free, calls)
    for call in calls:
        count = budget.shared // call.inputs
        judge = budget.shared + call.inputs + (320 << 20) + 3 * 2 * 8192**2
        program = GB // 2 + count * call.output + budget.slack + temporaries
        assert count >= 2 and judge + program <= free


def test_a_card_with_no_room_for_one_call_is_refused():
    with pytest.raises(MemoryError, match=r"3\.2 GB free"):
        budget_for(3 * GB, RMSNORM)


def test_an_output_that_fits_over_no_argument_has_a_slot_of_its_own():
    arguments = (0.5, torch.empty(16), torch.empty(64, 64))
    layouts, slot = _placed(Planner(), arguments, torch.empty(8, 64))
    assert slot["offset"] == layouts[2]["offset"]
    layouts, slot = _placed(Planner(), arguments, torch.empty(64, 128))
    assert slot["offset"] >= layouts[2]["offset"] + layouts[2]["bytes"]
