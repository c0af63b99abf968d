"""An author's data, and the error that names the file and the field when it is at fault."""

import contextlib
import traceback
from collections.abc import Collection, Iterator, Mapping
from dataclasses import field, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from grader.expr.errors import NotationError
from grader.immutable import immutable

_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")


class AssignmentError(Exception):
    """An assignment cannot be graded as it is written. The message names the file and the field."""


@contextlib.contextmanager
def running_plugins(plugins: Collection[Path]) -> Iterator[None]:
    """What an author's Python raises is the author's fault. Anything else is passed on."""
    try:
        yield
    except AssignmentError:
        raise
    except (Exception, SystemExit) as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename) in plugins]
        if not frames:
            raise
        place = f"{frames[-1].filename}, line {frames[-1].lineno}"
        raise AssignmentError(f"{place}: {type(error).__name__}: {error}") from None


class Settings(BaseModel):
    """A misspelt field is an error, not a default."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


S = TypeVar("S", bound=Settings)
T = TypeVar("T")
OneOrMany = Annotated[
    tuple[T, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(json_schema_extra={"or_one": True}),
]
"""A list, or its one member alone."""


@immutable
class Fields:
    """Some fields of a file, not yet validated."""

    file: Path
    path: tuple[str, ...]
    values: Mapping[str, Any]
    written_as: Mapping[str, str] = field(default_factory=dict)
    """Where the file has a value that stands here under another field."""

    def error(self, field: str, problem: str) -> AssignmentError:
        field = self.written_as.get(field, field)
        return AssignmentError(
            ": ".join(filter(None, [str(self.file), ".".join([*self.path, field]).strip("."), problem]))
        )

    def validated(self, model: type[S]) -> S:
        try:
            return model.model_validate(self.values)
        except ValidationError as error:
            faults = error.errors()
            # A misspelt field is also a missing one, and the spelling is the thing to fix.
            fault = next((each for each in faults if each["type"] in _UNKNOWN_FIELD), faults[0])
            problem = fault["msg"].removeprefix("Value error, ")
            if fault["type"] in _UNKNOWN_FIELD:
                known = f"; the fields are {', '.join(model.model_fields)}"
                problem = "there is no such field" + known * (len(fault["loc"]) == 1)
            elif fault["type"] == "string_type":
                problem += ". Put it in 'single quotes'."
            raise self.error(".".join(map(str, fault["loc"])), problem) from None

    def within(self, *path: str, values: Mapping[str, Any]) -> "Fields":
        return Fields(self.file, (*self.path, *path), values)

    def split(self, model: type[S]) -> tuple[S, "Fields"]:
        """The model's fields, validated, and the others."""
        own = {name: value for name, value in self.values.items() if name in model.model_fields}
        others = {name: value for name, value in self.values.items() if name not in own}
        return replace(self, values=own).validated(model), replace(self, values=others)

    @contextlib.contextmanager
    def reading(self, field: str) -> Iterator[None]:
        """A fault in notation is the author's here, not a student's."""
        try:
            yield
        except NotationError as error:
            raise self.error(field, error.message) from None
