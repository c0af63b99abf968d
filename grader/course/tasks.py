"""What an assignment says about a code task."""

from typing import Literal

from pydantic import Field, model_validator

from grader.course.settings import Settings

Device = Literal["cpu", "cuda"]


class Scale(Settings):
    """Points for speed rise linearly, from the plain reference's speed to a share of the tuned reference's."""

    of_tuned: float = Field(default=0.8, gt=0, le=1)
    """The share of the tuned reference's speed that earns full marks."""
    floor: float | None = Field(default=None, ge=0)
    target: float | None = Field(default=None, le=1)
    """Efficiencies that were promised to students. They hold, unless the target is beyond `of_tuned` on the device."""

    @model_validator(mode="after")
    def _rises(self) -> "Scale":
        if (self.floor is None) != (self.target is None):
            raise ValueError("give both a floor and a target, or neither")
        if self.floor is not None and self.target is not None and self.floor >= self.target:
            raise ValueError("the target must be above the floor")
        return self


class CodeTask(Settings):
    function: str = Field(pattern=r"^[A-Za-z_]\w*$")
    barred: tuple[str, ...] = ()
    """Patterns for the names of ATen ops. `torch.compile` may be one of them."""
    speed: dict[Device, Scale] = Field(default_factory=dict)
    """The kinds of device on which speed is scored. If none is named, it is scored on any, on the usual scale."""
    seconds: float = Field(default=300, gt=0)
    memory_bytes: int = Field(default=8_000_000_000, gt=0)

    def scale_on(self, device: Device) -> Scale | None:
        return self.speed.get(device) if self.speed else Scale()
