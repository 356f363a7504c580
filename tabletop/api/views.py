from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import (
    CreateModelMixin,
    DestroyModelMixin,
    ListModelMixin,
    RetrieveModelMixin,
)
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.throttling import ScopedRateThrottle
from rest_framework.views import APIView

from club.api.base import Endpoint
from club.api.schema import NO_KEY
from tabletop import selectors
from tabletop.api import serializers
from tabletop.models import Price, Sheet
from tabletop.rules import odds
from tabletop.rules.suits import SUITS
from tabletop.services import play, sheets

IN_FULL = serializers.SheetInFullSerializer


class PublicView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)
    throttle_classes = (ScopedRateThrottle,)
    throttle_scope = "tabletop"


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
                "pieces": [f"{piece} −1" if piece.inferior else str(piece) for piece in suit.worn],
            }
            for name, suit in SUITS.items()
        ]
        return Response(serializers.SuitSerializer(rows, many=True).data)


class Odds(PublicView):
    @extend_schema(parameters=[serializers.DiceSerializer], responses=serializers.OddsSerializer)
    def get(self, request: Request) -> Response:
        """The probability of each total of a sum of dice."""
        query = serializers.DiceSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        dice = query.validated_data["dice"]
        return Response(
            serializers.OddsSerializer({"dice": dice, "outcomes": odds.as_floats(dice)}).data
        )


class PricesViewSet(ListModelMixin, Endpoint[Price]):
    """The price list that you have imported."""

    queryset = Price.objects.none()
    serializer_class = serializers.ListedPriceSerializer

    def get_queryset(self) -> QuerySet[Price]:
        return selectors.own_prices(self.viewer)


class Sheets(
    ListModelMixin, RetrieveModelMixin, CreateModelMixin, DestroyModelMixin, Endpoint[Sheet]
):
    """Your own characters and fights."""

    queryset = Sheet.objects.none()
    lookup_field = "uid"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Sheet]:
        return selectors.sheets(self.viewer)

    def get_serializer_class(self) -> type[BaseSerializer[Sheet]]:
        return serializers.SheetSerializer if self.action == "list" else IN_FULL

    def perform_create(self, serializer: BaseSerializer[Sheet]) -> None:
        serializer.instance = sheets.create(self.viewer, **serializer.validated_data, key=self.key)

    def perform_destroy(self, instance: Sheet) -> None:
        sheets.delete(self.viewer, instance.uid, key=self.key)

    @extend_schema(request=serializers.SheetBeginSerializer, responses=IN_FULL)
    @action(["post"], detail=True)
    def begin(self, request: Request, uid: str) -> Response:
        """Begins an action, and plays it up to its first question. An open step waits."""
        sheet, sent = self.get_object(), self.sent(serializers.SheetBeginSerializer)
        play.begin(
            self.viewer, uid, sent["action"], sent.get("who"), sent.get("inputs"), key=self.key
        )
        return self.answer(sheet)

    @extend_schema(
        request=serializers.SheetAnswerSerializer, responses=IN_FULL, parameters=[NO_KEY]
    )
    @action(["post"], detail=True, url_path="answer", url_name="answer")
    def reply(self, request: Request, uid: str) -> Response:
        """Answers the open question. A repeat is harmless."""
        sheet, sent = self.get_object(), self.sent(serializers.SheetAnswerSerializer)
        play.answer(self.viewer, uid, sent["step"], sent["position"], sent["answer"])
        return self.answer(sheet)

    @extend_schema(request=serializers.SheetUndoSerializer, responses=IN_FULL, parameters=[NO_KEY])
    @action(["post"], detail=True)
    def undo(self, request: Request, uid: str) -> Response:
        """Takes back the whole of the latest step, or of an open one. A repeat is harmless."""
        sheet = self.get_object()
        play.undo(self.viewer, uid, self.sent(serializers.SheetUndoSerializer)["step"])
        return self.answer(sheet)

    @extend_schema(responses=serializers.SheetStepSerializer(many=True))
    @action(["get"], detail=True)
    def log(self, request: Request, uid: str) -> Response:
        """Every step and its rolls, the latest first."""
        return self.listing(selectors.log(self.get_object()), serializers.SheetStepSerializer)
