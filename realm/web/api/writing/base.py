"""A request's body, checked and made into a dataclass of the rules."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.db.models import QuerySet
from rest_framework import serializers

from club.models import Character, Country
from realm.rules.ledger import MOST_STONES
from realm.rules.records import Person
from realm.selectors import facts
from realm.web.api.shapes import Declared, Shape, declared

LARGEST_NUMBER = 1_000_000
LARGEST_ID = 2**31 - 1
LONGEST_NAME = 80
LONGEST_TEXT = 500
_NAMES = {"name", "holder", "monsters", "find"}


class IdField(serializers.IntegerField):
    """The id of one of the club's records."""

    def __init__(self, records: QuerySet, noun: str, **options: Any) -> None:
        options["help_text"] = options.get("help_text") or f"The id of a {noun}."
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)
        self.records, self.noun = records, noun

    def run_validators(self, value: int) -> None:
        super().run_validators(value)
        if not self.records.filter(pk=value).exists():
            raise serializers.ValidationError(f"There is no such {self.noun}.")


class PersonField(IdField):
    """A character's id. Its class, rank and country are the club's to say, not the caller's."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Character.objects.filter(retired=False), "character", **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        character = super().run_validation(data)
        return character and facts.person(character, self.context["club"])


_BY_RECORD: dict[type, type["Sent"]] = {}


class Sent(Shape):
    """Subclass it where a record needs more than its types say; `shape_of` derives the rest."""

    longest_list = 500
    withheld: ClassVar[tuple[str, ...]] = ()
    """The record's fields that a caller cannot set."""

    def __init_subclass__(cls) -> None:
        if "record" in vars(cls):
            _BY_RECORD[cls.record] = cls

    def derived(self) -> list[str]:
        return [name for name in declared(self.record) if name not in self.withheld]

    def options(self, field: Declared) -> dict[str, Any]:
        return super().options(field) | {"required": not field.optional}

    def nested(self, record: type, **options: Any) -> serializers.Field:
        return PersonField(**options) if record is Person else shape_of(record)(**options)

    def number(self, field: Declared, **options: Any) -> serializers.Field:
        if "CountryId" in field.type_names:
            return IdField(Country.objects.all(), "country", **options)
        most = MOST_STONES if "Stones" in field.type_names else LARGEST_NUMBER
        return serializers.IntegerField(min_value=0, max_value=most, **options)

    def text(self, field: Declared, **options: Any) -> serializers.Field:
        longest = LONGEST_NAME if field.name in _NAMES else LONGEST_TEXT
        return serializers.CharField(max_length=longest, **options)

    def to_internal_value(self, data: Any) -> Any:
        """A misspelt option must not file something else, and charge for it."""
        if isinstance(data, Mapping) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise serializers.ValidationError(dict.fromkeys(unknown, "There is no such field."))
        return super().to_internal_value(data)

    def validate(self, sent: dict[str, Any]) -> Any:
        return self.record(**sent)


def shape_of(record: type) -> type[Sent]:
    if record not in _BY_RECORD:
        type(f"{record.__name__}Serializer", (Sent,), {"record": record})
    return _BY_RECORD[record]
