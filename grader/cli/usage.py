"""What the commands share: their common arguments, their console, and how they refuse."""

import contextlib
from collections.abc import Iterator
from enum import Enum
from typing import Annotated, NoReturn

import typer
from rich.console import Console


class Device(str, Enum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


AssignmentName = Annotated[str, typer.Argument(help="A folder, or the name of a built-in assignment.")]
DeviceOption = Annotated[Device, typer.Option(help="Where code runs. With auto, the assignment decides.")]


def console() -> Console:
    own = Console(markup=False, highlight=False, emoji=False)
    if hasattr(own.file, "reconfigure"):
        own.file.reconfigure(errors="replace")
    return own


def refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


@contextlib.contextmanager
def refusing(*faults: type[Exception]) -> Iterator[None]:
    """A file that cannot be had, and the `faults`, are the user's to fix."""
    try:
        yield
    except faults as error:
        refuse(str(error))
    except OSError as error:
        refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
