"""Backups, for a Marshall who copies them elsewhere by script."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from club.api.base import Endpoint, LineField
from club.refusals import not_found
from harchaon.archive import alerts, backups


class IsMarshall(permissions.BasePermission):
    message = "Only the Land Marshall looks after the club’s data."

    def has_permission(self, request: Request, view: Any) -> bool:
        return bool(view.viewer.is_marshall)


class BackupSerializer(serializers.Serializer[backups.Backup]):
    name = serializers.CharField(source="path.stem")
    taken = serializers.DateTimeField()
    reason = serializers.CharField()
    size = serializers.IntegerField(help_text="In bytes. A new backup shrinks once it is packed.")


class DownloadSerializer(serializers.Serializer[Any]):
    reason = LineField(max_length=300, default="", help_text="Needed from a Marshall who plays.")


@extend_schema(tags=["club"])
class BackupsViewSet(Endpoint[Any]):
    """For the Marshall: the backups that are kept, newest first."""

    serializer_class = BackupSerializer
    permission_classes = [IsMarshall]
    lookup_field, lookup_value_converter = "name", "str"

    def list(self, request: Request) -> Response:
        return self.listing(backups.kept(), BackupSerializer)

    @extend_schema(request=None, responses={204: None})
    def create(self, request: Request) -> Response:
        """Takes a backup now."""
        alerts.back_up(self.viewer, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, OpenApiParameter.PATH)],
        request=DownloadSerializer,
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    @action(["post"], detail=True)
    def download(self, request: Request, name: str) -> FileResponse:
        """The archive. It is journalled, and for a Marshall who plays it is a reveal."""
        backup = backups.named(name)
        if backup is None:
            raise not_found("backup")
        what = f"the backup of {alerts.when(backup.taken)}"
        alerts.record_download(self.viewer, what, key=self.key, **self.sent(DownloadSerializer))
        return FileResponse(backups.packed(backup).open("rb"), as_attachment=True)


router = SimpleRouter(use_regex_path=False)
router.register("backups", BackupsViewSet, basename="api_backups")
urlpatterns = router.urls
