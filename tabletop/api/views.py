from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from club.refusals import Refusal
from club.viewer import Viewer
from club.web import submission_key
from tabletop import selectors
from tabletop.api import serializers
from tabletop.models import Price, Sheet
from tabletop.rules import odds
from tabletop.rules.suits import SUITS
from tabletop.services import play, sheets

KEY = OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER)
IN_FULL = serializers.SheetInFullSerializer


class PublicView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)


@extend_schema(tags=["tabletop"])
class Suits(PublicView):
    @extend_schema(responses=serializers.SuitSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The 26 printed suits, reckoned from their pieces."""
        rows = [
            {
                "name": name,
                "weight": suit.weight,
                "price": suit.price,
                "average_apv": suit.average,
                "pieces": [f"{piece}{' −1' * piece.inferior}" for piece in suit.worn],
            }
            for name, suit in SUITS.items()
        ]
        return Response(serializers.SuitSerializer(rows, many=True).data)


@extend_schema(tags=["tabletop"])
class Odds(PublicView):
    @extend_schema(parameters=[serializers.DiceSerializer], responses=serializers.OddsSerializer)
    def get(self, request: Request) -> Response:
        """The probability of each total of a sum of dice."""
        dice = _valid(serializers.DiceSerializer(data=request.query_params))["dice"]
        return Response(
            serializers.OddsSerializer({"dice": dice, "outcomes": odds.as_floats(dice)}).data
        )


class Pages(PageNumberPagination):
    page_size = 100


@extend_schema(tags=["tabletop"])
class Prices(generics.ListAPIView[Price]):
    """The price list that you have imported."""

    queryset = Price.objects.none()
    serializer_class = serializers.PriceSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Price]:
        return selectors.own_prices(Viewer(self.request.user))


@extend_schema(tags=["tabletop"])
@extend_schema_view(create=extend_schema(parameters=[KEY]), destroy=extend_schema(parameters=[KEY]))
class Sheets(
    mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Sheet]
):
    """Your own characters and fights."""

    queryset = Sheet.objects.none()
    pagination_class = Pages
    lookup_field = "uid"
    lookup_value_regex = "[0-9a-f]+"

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.request.user)

    def get_queryset(self) -> QuerySet[Sheet]:
        return selectors.sheets(self.viewer)

    def get_serializer_class(self) -> type[BaseSerializer[Sheet]]:
        return serializers.SheetSerializer if self.action == "list" else IN_FULL

    def perform_create(self, serializer: BaseSerializer[Sheet]) -> None:
        key = submission_key(self.request)
        serializer.instance = sheets.create(self.viewer, **serializer.validated_data, key=key)

    def perform_destroy(self, instance: Sheet) -> None:
        sheets.delete(self.viewer, instance.uid, key=submission_key(self.request))

    @extend_schema(request=serializers.BeginSerializer, responses=IN_FULL, parameters=[KEY])
    @action(["post"], detail=True)
    def begin(self, request: Request, uid: str) -> Response:
        """Begins an action, and plays it up to its first question."""
        sheet, sent = self.get_object(), _valid(serializers.BeginSerializer(data=request.data))
        play.begin(
            self.viewer,
            sheet.uid,
            sent["action"],
            sent.get("who"),
            sent.get("inputs"),
            key=submission_key(request),
        )
        return self.retrieve(request)

    @extend_schema(request=serializers.AnswerSerializer, responses=IN_FULL)
    @action(["post"], detail=True)
    def answer(self, request: Request, uid: str) -> Response:
        """Answers the open question. A repeat is harmless."""
        sheet, sent = self.get_object(), _valid(serializers.AnswerSerializer(data=request.data))
        play.answer(self.viewer, sheet.uid, sent["step"], sent["position"], sent["answer"])
        return self.retrieve(request)

    @extend_schema(request=serializers.UndoSerializer, responses=IN_FULL)
    @action(["post"], detail=True)
    def undo(self, request: Request, uid: str) -> Response:
        """Takes back the latest step. A repeat is harmless."""
        sheet, sent = self.get_object(), _valid(serializers.UndoSerializer(data=request.data))
        play.undo(self.viewer, sheet.uid, sent["step"])
        return self.retrieve(request)

    @extend_schema(responses=serializers.StepSerializer(many=True))
    @action(["get"], detail=True)
    def log(self, request: Request, uid: str) -> Response:
        """Every step and its rolls, the latest first."""
        steps: QuerySet[Any] = selectors.log(self.get_object())
        page = self.paginate_queryset(steps)
        return self.get_paginated_response(serializers.StepSerializer(page, many=True).data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            return Response({"code": exc.code, "detail": exc.message}, status.HTTP_400_BAD_REQUEST)
        return super().handle_exception(exc)


def _valid(serializer: BaseSerializer[Any]) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
