from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.response import Response

from club.api.base import ApiRequest
from club.api.schema import NO_KEY
from club.models import Notice
from club.notices import selectors, services


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    link = serializers.CharField(source="path", allow_blank=True, help_text="A path on this site.")
    unread = serializers.BooleanField()

    class Meta:
        model = Notice
        fields = ["uid", "at", "audience", "topic", "text", "link", "event", "unread"]


class MarkReadSerializer(serializers.Serializer):
    through = serializers.CharField(max_length=32, help_text="The uid of the newest notice read.")


@extend_schema(tags=["notices"], summary="List your notices, newest first")
class Inbox(generics.ListAPIView[Notice]):
    request: ApiRequest
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return selectors.inbox(self.request.viewer, self.request.club)


class MarkRead(generics.GenericAPIView):
    serializer_class = MarkReadSerializer

    @extend_schema(
        tags=["notices"],
        summary="Mark a notice and all before it as read",
        parameters=[NO_KEY],
        responses={204: None},
    )
    def post(self, request: ApiRequest) -> Response:
        body = self.get_serializer(data=request.data)
        body.is_valid(raise_exception=True)
        services.mark_read(request.viewer, request.club, **body.validated_data)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("inbox/", Inbox.as_view(), name="inbox"),
    path("inbox/read/", MarkRead.as_view(), name="mark_read"),
]
