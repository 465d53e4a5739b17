"""The pieces from which the JSON Schemas are put together."""

from collections.abc import Collection, Iterable

from .._base.size_limit import Json

TEXT: Json = {"type": "string"}
FLAG: Json = {"type": "boolean"}
INTEGER: Json = {"type": "integer"}
NUMBER: Json = {"type": "number"}
TEXTS: Json = {"type": "array", "items": TEXT}

Field = tuple[Json, str]
"""A schema and its description, so that no field goes without one."""


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def list_of(items: Json | str) -> Json:
    return {"type": "array", "items": ref(items) if isinstance(items, str) else items}


def by_name(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values}


def one_of(words: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(words)}


def fields(**described: Field) -> Json:
    """An object in which every field is always present."""
    properties = {name: schema | {"description": about} for name, (schema, about) in described.items()}
    return {"type": "object", "required": list(properties), "properties": properties}


def body_of(described: dict[str, Field], required: Collection[str]) -> Json:
    """An object with no other fields. One that is not required may be null."""
    optional = {
        name: (or_null(one), about) for name, (one, about) in described.items() if name not in required
    }
    return fields(**described | optional) | {"required": list(required), "additionalProperties": False}
