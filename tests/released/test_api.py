"""A program that was written for the API of release 79449e5 still works."""

import json
import lzma
import re
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

RELEASED = Path(__file__).parent / "lists/openapi.json.xz"


def facts_of(document):
    """One line for each operation, parameter, field, type, choice and requirement in a schema."""

    def shape(where, schema, within=()):
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if name not in within:
                yield from shape(where, document["components"]["schemas"][name], (*within, name))
            return
        if "type" in schema:
            yield f"{where} is {schema['type']}"
        yield from (f"{where} may be {choice!r}" for choice in schema.get("enum", ()))
        yield from (f"{where} requires {field}" for field in schema.get("required", ()))
        for field, inner in schema.get("properties", {}).items():
            yield f"{where} has {field}"
            yield from shape(f"{where}.{field}", inner, within)
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                yield from shape(f"{where}[]", schema[key], within)
        for key in ("allOf", "anyOf", "oneOf"):
            for inner in schema.get(key, ()):
                yield from shape(where, inner, within)

    def bodies(where, part):
        for media_type, body in part.get("content", {}).items():
            yield from shape(f"{where} {media_type}", body.get("schema", {}))

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {re.sub(r'{[^}]+}', '*', path)}"
            yield call
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield from shape(f"{call} request {parameter['name']}", parameter["schema"])
                    if parameter.get("required"):
                        yield f"{call} request requires {parameter['name']}"
            yield from bodies(f"{call} request", operation.get("requestBody", {}))
            for status, response in operation["responses"].items():
                yield f"{call} answers {status}"
                yield from bodies(f"{call} answer {status}", response)


def is_a_demand(fact):
    """Whether it is something that a caller must send."""
    return " request " in fact and " requires " in fact


@pytest.fixture(scope="module")
def then():
    return set(facts_of(json.loads(lzma.decompress(RELEASED.read_bytes()))))


@pytest.fixture(scope="module")
def now():
    return set(facts_of(SchemaGenerator().get_schema(public=True)))


def test_every_path_field_and_choice_is_still_offered(then, now):
    assert "POST /api/v1/realm/commands/build/ request application/json has asset" in then
    assert sorted(fact for fact in then - now if not is_a_demand(fact)) == []


def test_no_released_request_needs_a_new_field(then, now):
    known = {re.split(" (?:is|has|requires) ", fact)[0] for fact in then}
    known |= {f"{fact} request" for fact in then}
    demands = filter(is_a_demand, now - then)
    assert sorted(fact for fact in demands if fact.split(" requires ")[0] in known) == []
