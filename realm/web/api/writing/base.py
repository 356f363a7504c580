"""Validating a request's body and converting it to a dataclass of the rules."""

from collections.abc import Mapping
from dataclasses import MISSING, Field
from typing import Any, ClassVar

from django.db.models import QuerySet
from rest_framework import serializers

from club.models import Character, Country
from realm.rules.ledger import MOST_STONES
from realm.rules.records import CountryId, Person
from realm.rules.reference import Stones
from realm.selectors import facts
from realm.web.api.serializers import DataclassSerializer

MAX_NUMBER = 1_000_000
MAX_ID = 2**31 - 1
MAX_NAME_LENGTH = 80
MAX_TEXT_LENGTH = 500
_NAME_FIELDS = {"name", "holder", "monsters", "find"}


class IdField(serializers.IntegerField):
    """The id of one of the club's records."""

    def __init__(self, records: QuerySet, noun: str, **options: Any) -> None:
        options["help_text"] = options.get("help_text") or f"The id of a {noun}."
        super().__init__(min_value=1, max_value=MAX_ID, **options)
        self.records, self.noun = records, noun

    def run_validators(self, value: int) -> None:
        super().run_validators(value)
        if not self.records.filter(pk=value).exists():
            raise serializers.ValidationError(f"There is no such {self.noun}.")


class PersonField(IdField):
    """A character's id. Its class, rank and country are read from the club's records."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Character.objects.filter(retired=False), "character", **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        character = super().run_validation(data)
        return character and facts.person(character, self.context["club"])


_SERIALIZERS: dict[type, type["RequestSerializer"]] = {}


class RequestSerializer(DataclassSerializer):
    """A field that is not listed here is rejected."""

    max_list_length = 500
    excluded_field_names: ClassVar[tuple[str, ...]] = ()
    """The record's fields that a caller cannot set."""

    def __init_subclass__(cls) -> None:
        if "record" in vars(cls):
            _SERIALIZERS[cls.record] = cls

    def get_field_names(self) -> list[str]:
        return [name for name in super().get_field_names() if name not in self.excluded_field_names]

    def get_field_options(self, field: Field) -> dict[str, Any]:
        required = field.default is MISSING and field.default_factory is MISSING
        return super().get_field_options(field) | {"required": required}

    def build_nested_field(self, record: type, **options: Any) -> serializers.Field:
        return PersonField(**options) if record is Person else serializer_for(record)(**options)

    def build_integer_field(self, kind: Any, **options: Any) -> serializers.Field:
        if kind == CountryId:
            return IdField(Country.objects.all(), "country", **options)
        most = MOST_STONES if kind == Stones else MAX_NUMBER
        return serializers.IntegerField(min_value=0, max_value=most, **options)

    def build_char_field(self, field: Field, **options: Any) -> serializers.Field:
        longest = MAX_NAME_LENGTH if field.name in _NAME_FIELDS else MAX_TEXT_LENGTH
        return serializers.CharField(max_length=longest, **options)

    def to_internal_value(self, data: Any) -> Any:
        """Reject unknown fields, so that a misspelt option is not ignored and charged for."""
        if isinstance(data, Mapping) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise serializers.ValidationError(dict.fromkeys(unknown, "There is no such field."))
        return super().to_internal_value(data)

    def validate(self, data: dict[str, Any]) -> Any:
        return self.record(**data)


def serializer_for(record: type) -> type[RequestSerializer]:
    """The subclass that names this dataclass as its `record`, or else one made from its types."""
    if record not in _SERIALIZERS:
        type(f"{record.__name__}Serializer", (RequestSerializer,), {"record": record})
    return _SERIALIZERS[record]
