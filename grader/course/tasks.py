"""What an assignment says about a code task."""

from typing import Literal

from pydantic import Field, model_validator

from grader.course.settings import Settings

Device = Literal["cpu", "cuda"]


class Scale(Settings):
    """Points for speed rise linearly from the floor's efficiency to the target's."""

    floor: float = Field(ge=0)
    target: float = Field(le=1)

    @model_validator(mode="after")
    def _rises(self) -> "Scale":
        if self.floor >= self.target:
            raise ValueError("the target must be above the floor")
        return self


class CodeTask(Settings):
    function: str = Field(pattern=r"^[A-Za-z_]\w*$")
    barred: tuple[str, ...] = ()
    """Patterns for the names of ATen ops. `torch.compile` may be one of them."""
    speed: dict[Device, Scale]
    seconds: float = Field(default=300, gt=0)
    memory_bytes: int = Field(default=8_000_000_000, gt=0)
