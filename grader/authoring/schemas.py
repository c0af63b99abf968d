"""JSON Schemas for editors, made from the models that check the files."""

import json
from typing import Any

from pydantic import BaseModel

from grader.checks.check import Keyed
from grader.checks.scheme import KINDS_WITH_SCHEMES, Scheme
from grader.checks.written import KINDS
from grader.course import layouts
from grader.course.parameters import ParameterFields
from grader.course.suites import Suite

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_SCALAR = ["string", "number", "boolean"]


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    whole = model.model_json_schema()
    definitions = whole.pop("$defs", {})

    def plain(value: Any, *, of_names: bool = False) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        if not isinstance(value, dict):
            return value
        if of_names:
            return {name: plain(each) for name, each in value.items()}
        if "$ref" in value:
            target = definitions[name := value["$ref"].rpartition("/")[2]]
            # A symbol may be declared by its type alone.
            return {"anyOf": [{"type": "string"}, plain(target)]} if name == "Declaration" else plain(target)
        own = {key: plain(each, of_names=key == "properties") for key, each in value.items() if key != "title"}
        if own.get("type") == "array" and own.pop("or_one", False):
            return {"anyOf": [own["items"], own]}
        # The grader reads every scalar as text, where an editor sees numbers and booleans.
        if own.get("type") == "string":
            own = {**own, "type": _SCALAR}
            if "const" in own:
                only = own.pop("const")
                own["enum"] = [only, int(only)] if only.isdigit() else [only]
            if own.get("format") == "fraction":
                own = {"type": _SCALAR}
        return own

    return dict(plain(whole))


def _joined(*models: type[BaseModel]) -> dict[str, Any]:
    schemas = [_schema(model) for model in models]
    return {
        "type": "object",
        "properties": {name: each for schema in schemas for name, each in schema["properties"].items()},
        "required": [name for schema in schemas for name in schema.get("required", ())],
        "additionalProperties": False,
    }


def schemas() -> dict[str, str]:
    """By file name: for `assignment.yaml`, a problem's front matter, and its file of keys."""
    questions = {name: [kind.Question] if hasattr(kind, "Question") else [] for name, kind in KINDS.items()}
    questions |= {"code": [Suite], "speed": []}
    part: dict[str, Any] = {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(questions)}},
        "allOf": [
            {"if": {"properties": {"kind": {"const": name}}}, "then": _joined(layouts.PartFields, *own)}
            for name, own in questions.items()
        ],
    }
    for choice in part["allOf"]:
        if choice["if"]["properties"]["kind"]["const"] == "code":
            # A kernel's part has none of a suite's fields.
            choice["then"]["required"] = _joined(layouts.PartFields)["required"]
    problem = _joined(layouts.ProblemFile, ParameterFields)
    problem["properties"]["parts"] = {"type": "object", "minProperties": 1, "additionalProperties": part}
    secrets = dict.fromkeys(
        (getattr(kind, "Secret", Keyed), *[Scheme] * (name in KINDS_WITH_SCHEMES)) for name, kind in KINDS.items()
    )
    keys = {
        "type": ["object", "null"],
        "additionalProperties": {"anyOf": [_joined(layouts.SecretFields, *each) for each in secrets]},
    }
    files = {"assignment": _schema(layouts.AssignmentFile), "problem": problem, "keys": keys}
    return {
        f"{name}.schema.json": json.dumps({"$schema": _DIALECT, **each}, indent=1) + "\n"
        for name, each in files.items()
    }
