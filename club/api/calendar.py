"""Events and their check-ins."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club import attendance
from club.api.base import LineField, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.forms.calendar import LONGEST_TEXT, WEB_ADDRESS
from club.models import Character, CharacterClass, CheckIn, Event, Player
from club.recurrence import Pattern
from club.selectors.calendar import MOST_DAYS, day_and_start
from club.services import calendar


class EventSerializer(serializers.ModelSerializer[Event]):
    rained_out = serializers.BooleanField(source="cancelled")

    class Meta:
        model = Event
        fields = (
            *("id", "name", "starts_at", "days", "place", "land_play"),
            *("place_link", "fee", "description", "schedule"),
            *("rained_out", "attendance_taken", "closed"),
        )


class EventDetailsSerializer(serializers.Serializer):
    day = serializers.DateField(help_text="By the club’s calendar.")
    start = serializers.TimeField(help_text="By the club’s clock.")
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS, required=False)
    name = serializers.CharField(max_length=80, allow_blank=True, required=False)
    place = serializers.CharField(max_length=120, allow_blank=True, required=False)
    place_link = serializers.CharField(
        max_length=500, allow_blank=True, required=False, validators=[WEB_ADDRESS]
    )
    fee = LineField(max_length=120, allow_blank=True, required=False)
    description = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, required=False)
    schedule = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, required=False)
    land_play = serializers.BooleanField(default=True)


class ScheduleSerializer(EventDetailsSerializer):
    repeat = serializers.ChoiceField(Pattern.choices, required=False)
    until = serializers.DateField(required=False, help_text="A pattern’s last possible date.")


class RainOutSerializer(serializers.Serializer):
    rained_out = serializers.BooleanField(help_text="False undoes a rain-out.")
    keep_credits = serializers.BooleanField(
        default=True, help_text="False takes back the check-ins’ credits, until it is undone."
    )


class AttendanceSerializer(serializers.Serializer):
    taken = serializers.BooleanField()


class CheckInSerializer(serializers.ModelSerializer[CheckIn]):
    class Meta:
        model = CheckIn
        fields = ["event", "day", "player", "character", "country", "at"]


class GateTapSerializer(serializers.Serializer):
    at = serializers.DateTimeField(required=False, help_text="When it was tapped, if not now.")
    day = serializers.DateField(required=False, help_text="The event’s day, if not that of `at`.")


class NewCheckInSerializer(GateTapSerializer):
    character = id_of(Character.objects.all())


class WalkUpSerializer(GateTapSerializer):
    name = serializers.CharField(max_length=80)
    character_class = id_of(CharacterClass.objects.all())
    namesake = serializers.BooleanField(
        required=False, help_text="Confirms that they are not the one of that name who is in."
    )


class UndoCheckInSerializer(GateTapSerializer):
    player = id_of(Player.objects.all())


@extend_schema(tags=["calendar"])
class EventsViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[Event]):
    """The calendar. Officers change it; officers and referees check players in."""

    queryset = Event.objects.all()
    serializer_class = EventSerializer
    shown_as = {"day": "starts_at", "start": "starts_at"}

    @extend_schema(request=ScheduleSerializer, responses={201: EventSerializer})
    def create(self, request: Request) -> Response:
        """Adds an event, or a pattern of them, and answers with the first."""
        events = calendar.schedule(self.viewer, key=self.key, **self.sent(ScheduleSerializer))
        return self.answer(events[0], created=True)

    @extend_schema(request=EventDetailsSerializer)
    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """Moves an event or changes its details."""
        event = self.get_object()
        details = day_and_start(self.request.club, event) | self.sent(EventDetailsSerializer)
        calendar.change_event(self.viewer, event, key=self.key, **details)
        return self.answer(event)

    @on_shown_terms
    def destroy(self, request: Request, pk: int) -> Response:
        """Removes an event at which nothing has happened."""
        calendar.remove_event(self.viewer, self.get_object(), key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=RainOutSerializer)
    @action(["post"], detail=True, url_path="rain-out")
    def rain_out(self, request: Request, pk: int) -> Response:
        """Rains an event out, or undoes that."""
        return self.change(calendar.set_rained_out, RainOutSerializer)

    @extend_schema(request=AttendanceSerializer)
    @action(["post"], detail=True, url_path="attendance", url_name="attendance")
    def mark_attendance(self, request: Request, pk: int) -> Response:
        """Says whether the event's check-ins count towards lapses."""
        return self.change(attendance.mark_attendance, AttendanceSerializer)

    @extend_schema(responses=CheckInSerializer(many=True))
    @action(detail=True, url_path="check-ins")
    def check_ins(self, request: Request, pk: int) -> Response:
        """Who is checked in, by day."""
        present: QuerySet[CheckIn] = self.get_object().check_ins.order_by("day", "pk")
        return self.listing(present, CheckInSerializer)

    @extend_schema(request=NewCheckInSerializer, responses=CheckInSerializer)
    @check_ins.mapping.post
    def check_in(self, request: Request, pk: int) -> Response:
        """Checks a player in. One who is already in that day stays as they were."""
        tap = self._tap(NewCheckInSerializer)
        return self.show(attendance.check_in(**tap), CheckInSerializer)

    @extend_schema(request=WalkUpSerializer, responses={201: CheckInSerializer})
    @action(["post"], detail=True, url_path="walk-ups")
    def walk_up(self, request: Request, pk: int) -> Response:
        """Adds a new player and character, and checks them in."""
        entry = attendance.walk_up(**self._tap(WalkUpSerializer))
        return self.show(entry, CheckInSerializer, created=True)

    @extend_schema(request=UndoCheckInSerializer, responses={204: None})
    @action(["post"], detail=True, url_path="undo-check-in")
    def undo_check_in(self, request: Request, pk: int) -> Response:
        """Takes back a check-in and its credit."""
        attendance.undo_check_in(**self._tap(UndoCheckInSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _tap(self, shape: type[GateTapSerializer]) -> dict[str, Any]:
        return dict(actor=self.viewer, event=self.get_object(), key=self.key, **self.sent(shape))
