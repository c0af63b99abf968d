"""What an assignment says about a code task."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Device = Literal["cpu", "cuda"]


class Settings(BaseModel):
    """An author's data. A misspelt field is an error, not a default."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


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
