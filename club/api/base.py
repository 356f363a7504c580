"""What every app's endpoints share."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework import permissions, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from club import pictures
from club.models import Club
from club.submissions import TERMS_HEADER, submission_key
from club.viewer import Viewer

M = TypeVar("M", bound=Model)

TERMS = OpenApiParameter(
    TERMS_HEADER,
    str,
    OpenApiParameter.HEADER,
    description="From a preview or a GET. If its terms have changed, you get `terms_changed`.",
)


def id_of(records: QuerySet, **options: Any) -> serializers.PrimaryKeyRelatedField:
    """Checked as an integer first, since JSON's 1e999 would overflow the lookup."""
    return serializers.PrimaryKeyRelatedField(
        queryset=records, pk_field=serializers.IntegerField(), **options
    )


class LineField(serializers.CharField):
    """One line of text: a tab or line break becomes a space."""

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


class _Encoded(str):
    """A picture's base64, with the picture that has already been made from it."""

    picture: Any


class PictureField(serializers.CharField):
    """Turns a picture file in base64 into an unsaved `Picture`."""

    def __init__(self, *, longest_side: int) -> None:
        super().__init__(write_only=True, help_text="A picture file, in base64.")
        self.longest_side = longest_side

    def encode_ahead(self, body: dict[str, Any], name: str) -> None:
        """Does the slow work now, for an edit that validates its body under a lock."""
        with suppress(serializers.ValidationError, ValidationError):
            picture = self.run_validation(body.get(name))
            body[name] = text = _Encoded(body[name])
            text.picture = picture

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if isinstance(data, _Encoded):
            return data.picture
        text = super().run_validation(data)
        try:
            file = b64decode(text, validate=True)
        except ValueError as fault:
            raise serializers.ValidationError("That is not base64.") from fault
        return pictures.encode(file, self.longest_side)


class IsOfficer(permissions.BasePermission):
    message = "Only the Marshall or a deputy can do that."

    def has_permission(self, request: Request, view: Any) -> bool:
        return bool(view.viewer.is_officer)


class IsOfficerOrReadOnly(IsOfficer):
    def has_permission(self, request: Request, view: Any) -> bool:
        return request.method in ("GET", "HEAD") or super().has_permission(request, view)


class ApiRequest(Request):
    """For type checkers: REST framework passes on what the middleware has set."""

    club: Club
    viewer: Viewer


class Endpoint(viewsets.GenericViewSet[M]):
    request: ApiRequest
    lookup_value_converter = "int"

    @property
    def viewer(self) -> Viewer:
        return self.request.viewer

    @property
    def key(self) -> str | None:
        return submission_key(self.request)

    def get_serializer_context(self) -> dict[str, Any]:
        context = super().get_serializer_context()
        if getattr(self, "swagger_fake_view", False):
            return dict(context)
        return {**context, "club": self.request.club, "viewer": self.viewer}

    def sent(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        """The request's checked fields: its query for a GET, and otherwise its body."""
        data = self.request.data if self.request.method != "GET" else self.request.query_params
        body = shape(data=data, partial=self.request.method == "PATCH")
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def change(
        self,
        service: Callable[Concatenate[Viewer, M, ...], object],
        shape: type[serializers.Serializer],
    ) -> Response:
        """Gives a service the URL's record and the sent fields, and answers with that record."""
        record = self.get_object()
        service(self.viewer, record, key=self.key, **self.sent(shape))
        return self.answer(record)

    def answer(self, record: M, *, created: bool = False) -> Response:
        return self.show(
            self.get_queryset().get(pk=record.pk), self.get_serializer_class(), created=created
        )

    def show(
        self, record: object, shape: type[serializers.BaseSerializer], *, created: bool = False
    ) -> Response:
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(shape(record, context=self.get_serializer_context()).data, code)

    def listing(self, rows: Any, shape: type[serializers.Serializer]) -> Response:
        """`rows` is anything that can be counted and sliced."""
        page = self.paginate_queryset(rows)
        data = shape(
            rows if page is None else page, many=True, context=self.get_serializer_context()
        ).data
        return Response(data) if page is None else self.get_paginated_response(data)
