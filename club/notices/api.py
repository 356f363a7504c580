from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import generics, serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from club.models import Club, Notice
from club.notices import selectors, services
from club.refusals import Refusal
from club.viewer import Viewer


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    link = serializers.CharField(source="path", allow_blank=True, help_text="A path on this site.")
    unread = serializers.BooleanField()

    class Meta:
        model = Notice
        fields = ["uid", "at", "audience", "topic", "text", "link", "unread"]


class MarkReadSerializer(serializers.Serializer):
    through = serializers.CharField(max_length=32, help_text="The uid of the newest notice read.")


class Pages(PageNumberPagination):
    """Numbered, because a cursor would carry a sequential id."""

    page_size = 50


@extend_schema(tags=["notices"], summary="List your notices, newest first")
class Inbox(generics.ListAPIView[Notice]):
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Notice]:
        return selectors.inbox(Viewer(self.request.user), Club.current())


class MarkRead(generics.GenericAPIView):
    serializer_class = MarkReadSerializer

    @extend_schema(
        tags=["notices"],
        summary="Mark a notice and all before it as read",
        responses={
            204: None,
            400: OpenApiResponse(description="No uid was given."),
            404: OpenApiResponse(description="Your inbox has no such notice."),
        },
    )
    def post(self, request: Request) -> Response:
        body = self.get_serializer(data=request.data)
        body.is_valid(raise_exception=True)
        try:
            services.mark_read(Viewer(request.user), Club.current(), **body.validated_data)
        except Refusal as refusal:
            raise NotFound(refusal.message) from refusal
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("inbox/", Inbox.as_view(), name="inbox"),
    path("inbox/read/", MarkRead.as_view(), name="mark_read"),
]
