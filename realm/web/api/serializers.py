"""Serializers that take their fields from the rules' dataclasses, and so cannot fall behind."""

import ast
import inspect
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from itertools import zip_longest
from types import NoneType, UnionType
from typing import Any, ClassVar, get_args, get_origin

from rest_framework import serializers

from realm.rules.grid import Hex, parse_hex


class HexField(serializers.CharField):
    """Takes `C5`, `c5`, `0305` or `3,5`, and gives `C5`."""

    def __init__(self, **options: Any) -> None:
        options["help_text"] = options.get("help_text") or "A hex, such as `C5`."
        super().__init__(max_length=16, **options)

    def to_internal_value(self, data: Any) -> Hex:
        try:
            return parse_hex(super().to_internal_value(data))
        except ValueError as fault:
            raise serializers.ValidationError(str(fault)) from fault


class TupleField(serializers.ListField):
    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value(data))


class ByHexField(serializers.DictField):
    def to_internal_value(self, data: Any) -> dict[Hex, Any]:
        sent = super().to_internal_value(data)
        by_hex = {HexField().run_validation(at): value for at, value in sent.items()}
        if len(by_hex) < len(sent):
            raise serializers.ValidationError("One hex is named twice, in two spellings.")
        return by_hex


@dataclass(frozen=True)
class Declared:
    """A dataclass's field as its source has it. At run time a `Hex` is only a `str`."""

    name: str
    type: Any
    default: Any
    optional: bool
    type_names: frozenset[str]
    doc: str | None


@cache
def declared(kind: type) -> dict[str, Declared]:
    written = {}
    for base in filter(is_dataclass, reversed(kind.__mro__)):
        (source,) = ast.parse(inspect.getsource(base)).body
        lines = list(ast.iter_child_nodes(source))
        for line, following in zip_longest(lines, lines[1:]):
            if isinstance(line, ast.AnnAssign):
                names = (n.id for n in ast.walk(line.annotation) if isinstance(n, ast.Name))
                doc = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else None
                written[ast.unparse(line.target)] = (frozenset(names), doc)
    return {
        f.name: Declared(
            f.name,
            f.type,
            f.default,
            (f.default, f.default_factory) != (MISSING, MISSING),
            *written[f.name],
        )
        for f in fields(kind)
    }


class DataclassSerializer(serializers.Serializer[Any]):
    """What a ModelSerializer is to a model. A field that is declared replaces the derived one."""

    record: ClassVar[type]
    max_list_length: ClassVar[int | None] = None

    def get_field_names(self) -> list[str]:
        """The names of the record's fields that this serializer has."""
        raise NotImplementedError

    def build_nested_field(self, record: type, **options: Any) -> serializers.Field:
        raise NotImplementedError

    def options(self, field: Declared) -> dict[str, Any]:
        return {"help_text": field.doc}

    def number(self, field: Declared, **options: Any) -> serializers.Field:
        return serializers.IntegerField(**options)

    def text(self, field: Declared, **options: Any) -> serializers.Field:
        return serializers.CharField(**options)

    def get_fields(self) -> dict[str, serializers.Field]:
        own, all_fields = super().get_fields(), declared(self.record)
        wanted = [all_fields[name] for name in self.get_field_names() if name not in own]
        return {f.name: self.build_field(f, f.type, **self.options(f)) for f in wanted} | own

    def build_field(self, field: Declared, kind: Any, **options: Any) -> serializers.Field:
        if isinstance(kind, UnionType):
            (kind,) = set(get_args(kind)) - {NoneType}
            return self.build_field(field, kind, allow_null=True, **options)
        if get_origin(kind) in (tuple, list):
            child = self.build_field(field, get_args(kind)[0])
            return TupleField(child=child, max_length=self.max_list_length, **options)
        if get_origin(kind) is dict and get_args(kind)[0] is Hex:
            return ByHexField(child=self.build_field(field, get_args(kind)[1]), **options)
        if isinstance(kind, type) and is_dataclass(kind):
            return self.build_nested_field(kind, **options)
        if issubclass(kind, StrEnum):
            return serializers.ChoiceField(list(kind), **options)
        if kind is str:
            options["allow_blank"] = field.default == ""
            return HexField(**options) if "Hex" in field.type_names else self.text(field, **options)
        if kind is int:
            return self.number(field, **options)
        return {bool: serializers.BooleanField, date: serializers.DateField}[kind](**options)
