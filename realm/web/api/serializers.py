"""Serializers that take their fields from the rules' dataclasses."""

from collections.abc import Mapping
from dataclasses import Field, fields
from datetime import date
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, ClassVar, Union, get_args, get_origin

from rest_framework import serializers

from realm.rules.grid import Hex, parse_hex
from realm.rules.records import CountryId
from realm.rules.reference import Stones
from realm.web.api.help_texts import HELP_TEXTS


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


class DataclassSerializer(serializers.Serializer[Any]):
    """Like a ModelSerializer, for a dataclass. A declared field replaces the derived one."""

    record: ClassVar[type]
    max_list_length: ClassVar[int | None] = None

    def get_field_names(self) -> list[str]:
        return [field.name for field in fields(self.record)]

    def get_field_options(self, field: Field) -> dict[str, Any]:
        keys = (f"{base.__name__}.{field.name}" for base in self.record.__mro__)
        return {"help_text": next((HELP_TEXTS[key] for key in keys if key in HELP_TEXTS), None)}

    def get_fields(self) -> dict[str, serializers.Field]:
        declared, by_name = super().get_fields(), {f.name: f for f in fields(self.record)}
        derived = [by_name[name] for name in self.get_field_names() if name not in declared]
        built = {f.name: self.build_field(f, f.type, **self.get_field_options(f)) for f in derived}
        return built | declared

    def build_field(self, field: Field, kind: Any, **options: Any) -> serializers.Field:
        if get_origin(kind) in (Union, UnionType):
            (kind,) = set(get_args(kind)) - {NoneType}
            return self.build_field(field, kind, allow_null=True, **options)
        if get_origin(kind) in (tuple, list):
            child = self.build_field(field, get_args(kind)[0])
            return TupleField(child=child, max_length=self.max_list_length, **options)
        if get_origin(kind) is dict and get_args(kind)[0] == Hex:
            return ByHexField(child=self.build_field(field, get_args(kind)[1]), **options)
        if get_origin(kind) is Mapping:
            child = self.build_field(field, get_args(kind)[1])
            return serializers.DictField(child=child, **options)
        if kind in (int, CountryId, Stones):
            return self.build_integer_field(kind, **options)
        if kind == Hex:
            return HexField(allow_blank=field.default == "", **options)
        if kind is str:
            return self.build_char_field(field, allow_blank=field.default == "", **options)
        if issubclass(kind, StrEnum):
            return serializers.ChoiceField(list(kind), **options)
        if kind in (bool, date):
            return {bool: serializers.BooleanField, date: serializers.DateField}[kind](**options)
        return self.build_nested_field(kind, **options)

    def build_nested_field(self, record: type, **options: Any) -> serializers.Field:
        raise NotImplementedError

    def build_integer_field(self, kind: Any, **options: Any) -> serializers.Field:
        return serializers.IntegerField(**options)

    def build_char_field(self, field: Field, **options: Any) -> serializers.Field:
        return serializers.CharField(**options)
