"""The API for members' records, the waiver and the reports."""

from typing import Any

from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from club.api.base import Endpoint, IsOfficer, IsOfficerOrReadOnly
from club.api.editing import EditableEndpoint, on_shown_terms
from club.attendance import require_gatekeeper
from club.members import records, reports, selectors, waivers
from club.members import serializers as shapes
from club.models import Club, Player, Waiver
from club.selectors import people
from club.selectors.calendar import today
from club.services.players import require_may_act_for
from club.services.settings import change_settings


@extend_schema(tags=["members"])
class MemberSettingsViewSet(EditableEndpoint[Club]):
    serializer_class = shapes.MemberSettingsSerializer

    def get_object(self) -> Club:
        return Club.current()

    def retrieve(self, request: Request) -> Response:
        """Whether the club keeps members' records, and its rule for voting."""
        return self.show(self.get_object(), shapes.MemberSettingsSerializer)

    @on_shown_terms
    def partial_update(self, request: Request) -> Response:
        """An officer changes those that are sent."""
        change_settings(self.viewer, key=self.key, **self.sent(shapes.MemberSettingsSerializer))
        return self.retrieve(request)


@extend_schema(tags=["members"])
class WaiverViewSet(Endpoint[Waiver]):
    serializer_class = shapes.WaiverSerializer
    permission_classes = [IsAuthenticated, IsOfficerOrReadOnly]

    def retrieve(self, request: Request) -> Response:
        """The version to sign."""
        if waiver := selectors.current_waiver(self.request.club):
            return self.show(waiver, shapes.WaiverSerializer)
        raise NotFound("This club asks for no waiver.")

    @extend_schema(request=shapes.PublishWaiverSerializer)
    def create(self, request: Request) -> Response:
        """An officer publishes a version."""
        sent = self.sent(shapes.PublishWaiverSerializer)
        waiver = waivers.publish(self.viewer, key=self.key, **sent)
        return self.show(waiver, shapes.WaiverSerializer, created=True)

    def destroy(self, request: Request) -> Response:
        """An officer stops asking for a waiver. Versions and signatures are kept."""
        waivers.stop_asking(self.viewer, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["members"])
class MemberRecordsViewSet(mixins.RetrieveModelMixin, EditableEndpoint[Player]):
    """A player's private record, by the player's id, for that player and for officers."""

    queryset = people.players()
    serializer_class = shapes.MemberRecordSerializer

    def get_object(self) -> Player:
        player = super().get_object()
        require_may_act_for(self.viewer, player)
        return player

    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """A member may change only their e-mail address and emergency contact."""
        return self.change(records.change_record, shapes.MemberRecordSerializer)

    @extend_schema(request=shapes.NewGuestSerializer)
    @action(["post"], detail=False, permission_classes=[IsOfficer])
    def guests(self, request: Request) -> Response:
        """An officer adds a guest, with one character."""
        guest = records.add_guest(self.viewer, key=self.key, **self.sent(shapes.NewGuestSerializer))
        return self.answer(guest, created=True)

    @extend_schema(request=shapes.SignWaiverSerializer)
    @action(["post"], detail=True)
    def sign(self, request: Request, pk: int) -> Response:
        """Signs the current waiver."""
        return self.change(waivers.sign, shapes.SignWaiverSerializer)

    @extend_schema(request=shapes.PaperWaiverSerializer)
    @action(["post"], detail=True, url_path="paper-waiver", permission_classes=[IsOfficer])
    def paper_waiver(self, request: Request, pk: int) -> Response:
        """An officer records a waiver that was signed on paper."""
        return self.change(waivers.record_paper, shapes.PaperWaiverSerializer)

    @extend_schema(request=shapes.RemoveSignatureSerializer)
    @action(["post"], detail=True, url_path="remove-signature", permission_classes=[IsOfficer])
    def remove_signature(self, request: Request, pk: int) -> Response:
        """An officer removes a signature that was recorded by mistake."""
        return self.change(waivers.remove_signature, shapes.RemoveSignatureSerializer)


@extend_schema(tags=["members"])
class GateWarningsViewSet(Endpoint[Player]):
    @extend_schema(
        parameters=[shapes.ReportDaySerializer], responses=shapes.GateWarningSerializer(many=True)
    )
    def list(self, request: Request) -> Response:
        """Who lacks a waiver or is suspended, without the reason. For officers and referees."""
        require_gatekeeper(self.viewer)
        club = self.request.club
        day = self.sent(shapes.ReportDaySerializer).get("day", today(club))
        found = sorted(selectors.gate_warnings(club, day).items())
        rows = [{"player": player, "warnings": warnings} for player, warnings in found]
        return self.listing(rows, shapes.GateWarningSerializer)


@extend_schema(tags=["members"])
class ReportsViewSet(Endpoint[Any]):
    permission_classes = [IsOfficer]

    @extend_schema(
        parameters=[shapes.ReportDaySerializer], responses=shapes.VoterSerializer(many=True)
    )
    @action(detail=False)
    def voters(self, request: Request) -> Response:
        """Every member, and whether the club's rule lets them vote."""
        club = self.request.club
        day = self.sent(shapes.ReportDaySerializer).get("day", today(club))
        return self.listing(reports.voters(club, day), shapes.VoterSerializer)

    @extend_schema(
        parameters=[shapes.ReportMonthsSerializer], responses=shapes.TurnoutSerializer(many=True)
    )
    @action(detail=False)
    def attendance(self, request: Request) -> Response:
        """How many came to each event, oldest first."""
        sent = self.sent(shapes.ReportMonthsSerializer)
        rows = reports.turnouts(today(self.request.club), **sent)
        return self.listing(rows, shapes.TurnoutSerializer)

    @extend_schema(
        parameters=[shapes.ReportWeeksSerializer], responses=shapes.AbsenteeSerializer(many=True)
    )
    @action(detail=False, url_path="stopped-coming")
    def absentees(self, request: Request) -> Response:
        """Members who have checked in before, but not lately."""
        sent = self.sent(shapes.ReportWeeksSerializer)
        rows = reports.absentees(today(self.request.club), **sent)
        return self.listing(rows, shapes.AbsenteeSerializer)


router = SimpleRouter(use_regex_path=False)
router.register("member-records", MemberRecordsViewSet, basename="member-record")
router.register("gate-warnings", GateWarningsViewSet, basename="gate-warning")
router.register("reports", ReportsViewSet, basename="report")

app_name = "members_api"
urlpatterns = [
    path(
        "member-settings/",
        MemberSettingsViewSet.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="member-settings",
    ),
    path(
        "waiver/",
        WaiverViewSet.as_view({"get": "retrieve", "post": "create", "delete": "destroy"}),
        name="waiver",
    ),
    path("", include(router.urls)),
]
