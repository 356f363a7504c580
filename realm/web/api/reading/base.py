from collections.abc import Iterable
from dataclasses import Field
from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.refusals import not_found
from club.viewer import Viewer
from realm.rules.grid import Hex, parse_hex, position
from realm.rules.records import Muster, Outcome, Person, Wielded
from realm.rules.reference import Reward
from realm.rules.seasons import Income
from realm.rules.state import KEYS, TABLES, Realm
from realm.web.api.base import RealmEndpoint
from realm.web.api.serializers import DataclassSerializer

_SERIALIZERS: dict[type, type["ResponseSerializer"]] = {}
_NESTED_FIELD_NAMES: dict[type, tuple[str, ...]] = {
    Income: ("what", "stones"),
    Muster: ("country", "surcoats", "allies", "fighters", "override"),
    Outcome: (
        *("postponed", "winner", "bouts", "absent", "escaped", "killed", "sunk", "prize_at"),
        "relics_claimed",
    ),
    Person: ("character", "name", "country", "calling", "rank"),
    Reward: ("kind", "stones", "asset"),
    Wielded: ("relic", "wielder", "country"),
}
"""For the records that are shown only inside others, and need no serializer of their own."""


class ResponseSerializer(DataclassSerializer):
    """One of the game's records."""

    field_names: ClassVar[tuple[str, ...]]
    secret_field_names: ClassVar[tuple[str, ...]] = ()
    """Fields that are absent for a viewer who may not know them."""

    def __init_subclass__(cls) -> None:
        """The first serializer of a record is also used where that record is nested in another."""
        _SERIALIZERS.setdefault(cls.record, cls)

    @property
    def realm(self) -> Realm:
        return self.context["realm"]

    @property
    def viewer(self) -> Viewer:
        return self.context["viewer"]

    def may_see(self, record: Any, secret: str) -> bool:
        return self.viewer.sees(record.country)

    def get_field_names(self) -> list[str]:
        return [*self.field_names, *self.secret_field_names]

    def get_field_options(self, field: Field) -> dict[str, Any]:
        if field.name not in self.secret_field_names:
            return super().get_field_options(field)
        return {"required": False, "help_text": "Absent unless you may know it."}

    def build_nested_field(self, record: type, **options: Any) -> serializers.Field:
        nested = _SERIALIZERS.get(record) or serializer_of(record, *_NESTED_FIELD_NAMES[record])
        return nested(**options)

    def to_representation(self, record: Any) -> dict[str, Any]:
        shown = super().to_representation(record)
        for secret in self.secret_field_names:
            if not self.may_see(record, secret):
                del shown[secret]
        return shown


def serializer_of(record: type, *field_names: str) -> type[ResponseSerializer]:
    """A serializer that shows these fields of a record, and nothing else."""
    attributes = {"record": record, "field_names": field_names}
    return type(f"{record.__name__}Serializer", (ResponseSerializer,), attributes)


def parse_hex_or_404(text: str) -> Hex:
    try:
        return parse_hex(text)
    except ValueError:
        raise not_found("hex") from None


class RecordViewSet(RealmEndpoint):
    """One of the state's tables, as far as the viewer sees it."""

    serializer_class: type[ResponseSerializer]
    lookup_value_converter = "str"
    sorted_by: ClassVar[tuple[str, ...]] = ()
    """The fields that the list is sorted by, if not by the record's key."""

    def records(self) -> dict[Any, Any]:
        return getattr(self.realm, TABLES[self.serializer_class.record])

    def sort_key(self, record: Any) -> Any:
        if self.lookup_field == "at":
            return position(record.at)
        return [getattr(record, name) for name in self.sorted_by or [KEYS[type(record)]]]

    def filter_records(self) -> Iterable[Any]:
        return self.records().values()

    def get_object(self) -> Any:
        key = self.kwargs[self.lookup_field]
        record = self.records().get(parse_hex_or_404(key) if self.lookup_field == "at" else key)
        if record is None:
            raise not_found("record")
        return record

    def list(self, request: Request) -> Response:
        return self.listing(sorted(self.filter_records(), key=self.sort_key), self.serializer_class)

    def retrieve(self, request: Request, **key: Any) -> Response:
        return Response(self.get_serializer(self.get_object()).data)


class CountryFilterSerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField(required=False, help_text="Only those of this country.")


class CountryRecordViewSet(RecordViewSet):
    """A table whose list can be narrowed to one country."""

    country_fields: ClassVar[tuple[str, ...]] = ("country",)

    def filter_records(self) -> Iterable[Any]:
        country = self.sent(CountryFilterSerializer).get("country")
        return (
            record
            for record in super().filter_records()
            if country is None or country in (getattr(record, side) for side in self.country_fields)
        )

    @extend_schema(parameters=[CountryFilterSerializer])
    def list(self, request: Request) -> Response:
        return super().list(request)
