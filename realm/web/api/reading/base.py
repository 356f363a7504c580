from collections.abc import Iterable
from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.refusals import not_found
from club.viewer import Viewer
from realm.rules.grid import Hex, parse_hex
from realm.rules.state import KEYS, TABLES, Realm
from realm.web.api.base import RealmEndpoint
from realm.web.api.shapes import Declared, Shape

_BY_RECORD: dict[type, type["Shown"]] = {}


class Shown(Shape):
    """A record as it is read. It is also how that record is shown inside another."""

    shows: ClassVar[tuple[str, ...]]
    secrets: ClassVar[tuple[str, ...]] = ()
    """Fields that are absent for a viewer who may not know them."""

    def __init_subclass__(cls) -> None:
        _BY_RECORD.setdefault(cls.record, cls)

    @property
    def realm(self) -> Realm:
        return self.context["realm"]

    @property
    def viewer(self) -> Viewer:
        return self.context["viewer"]

    def knows(self, record: Any, secret: str) -> bool:
        return self.viewer.sees(record.country)

    def derived(self) -> list[str]:
        return [*self.shows, *self.secrets]

    def options(self, field: Declared) -> dict[str, Any]:
        if field.name not in self.secrets:
            return super().options(field)
        return {"required": False, "help_text": "Absent unless you may know it."}

    def nested(self, record: type, **options: Any) -> serializers.Field:
        return _BY_RECORD[record](**options)

    def to_representation(self, record: Any) -> dict[str, Any]:
        shown = super().to_representation(record)
        return {k: v for k, v in shown.items() if k not in self.secrets or self.knows(record, k)}


def hex_in_path(text: str) -> Hex:
    try:
        return parse_hex(text)
    except ValueError:
        raise not_found("hex") from None


class Table(RealmEndpoint):
    """One of the state's tables, as far as the viewer sees it."""

    serializer_class: type[Shown]
    lookup_value_converter = "str"

    def records(self) -> dict[Any, Any]:
        return getattr(self.realm, TABLES[self.serializer_class.record])

    def place(self, record: Any) -> Any:
        """What the list is sorted by."""
        return getattr(record, KEYS[type(record)])

    def chosen(self) -> Iterable[Any]:
        return self.records().values()

    def get_object(self) -> Any:
        key = self.kwargs[self.lookup_field]
        record = self.records().get(hex_in_path(key) if self.lookup_field == "at" else key)
        if record is None:
            raise not_found("record")
        return record

    def list(self, request: Request) -> Response:
        return self.listing(sorted(self.chosen(), key=self.place), self.serializer_class)

    def retrieve(self, request: Request, **key: Any) -> Response:
        return Response(self.get_serializer(self.get_object()).data)


class OfCountrySerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField(required=False, help_text="Only those of this country.")


class CountryTable(Table):
    """A table whose list can be narrowed to one country."""

    concerns: ClassVar[tuple[str, ...]] = ("country",)

    def chosen(self) -> Iterable[Any]:
        country = self.sent(OfCountrySerializer).get("country")
        return (
            record
            for record in super().chosen()
            if country is None or country in (getattr(record, side) for side in self.concerns)
        )

    @extend_schema(parameters=[OfCountrySerializer])
    def list(self, request: Request) -> Response:
        return super().list(request)
