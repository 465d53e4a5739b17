"""The OpenAPI schemas as validators."""

from functools import cache

from jsonschema import Draft202012Validator

from maycrawl_api.http.openapi.schemas import SCHEMAS, ref


@cache
def validator(name):
    return Draft202012Validator(ref(name) | {"components": {"schemas": SCHEMAS}})
