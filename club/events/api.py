"""Replies and announcements."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint, id_of
from club.events import announcements, replies
from club.models import Country, Event, Notice, Reply


class ReplySerializer(serializers.ModelSerializer[Reply]):
    class Meta:
        model = Reply
        fields = ["event", "player", "answer", "plays_monsters", "referees", "at"]


class NewReplySerializer(serializers.Serializer):
    answer = serializers.ChoiceField(Reply.Answer.choices)
    plays_monsters = serializers.BooleanField(required=False)
    referees = serializers.BooleanField(required=False)


class NewAnnouncementSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=announcements.LONGEST)
    country = id_of(Country.objects.all(), required=False, help_text="Leave it out for everyone.")
    event = id_of(Event.objects.all(), required=False)


class AnnouncementSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["uid", "at", "text", "country", "event"]


@extend_schema(tags=["calendar"])
class RepliesViewSet(Endpoint[Reply]):
    queryset = Reply.objects.none()
    serializer_class = ReplySerializer

    @extend_schema(responses=ReplySerializer(many=True))
    def list(self, request: Request, pk: int) -> Response:
        """Your own reply, and those of the countries whose secrets you may know."""
        found = replies.visible(self.viewer).filter(event=get_object_or_404(Event, pk=pk))
        return self.listing(found, ReplySerializer)

    @extend_schema(request=NewReplySerializer)
    def reply(self, request: Request, pk: int) -> Response:
        """Says whether you are coming. An offer that you leave out stays as it was."""
        event, sent = get_object_or_404(Event, pk=pk), self.sent(NewReplySerializer)
        saved = replies.reply(self.viewer, event, key=self.key, **sent)
        return self.show(saved, ReplySerializer)


@extend_schema(tags=["notices"])
class AnnouncementsViewSet(Endpoint[Notice]):
    serializer_class = AnnouncementSerializer

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not announcements.may_announce(self.viewer):
            self.permission_denied(request, "Only an officer or a liaison can do that.")

    @extend_schema(request=NewAnnouncementSerializer, responses={201: AnnouncementSerializer})
    def create(self, request: Request) -> Response:
        """An officer writes to every member, or a liaison to their own country."""
        sent = self.sent(NewAnnouncementSerializer)
        notice = announcements.announce(self.viewer, key=self.key, **sent)
        return self.show(notice, AnnouncementSerializer, created=True)


urlpatterns = [
    path(
        "events/<int:pk>/replies/",
        RepliesViewSet.as_view({"get": "list", "post": "reply"}),
        name="event-replies",
    ),
    path("announcements/", AnnouncementsViewSet.as_view({"post": "create"}), name="announcements"),
]
