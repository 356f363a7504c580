"""What the realm's endpoints share."""

from functools import cached_property
from typing import Any

from rest_framework import permissions
from rest_framework.request import Request

from club.api.base import Endpoint
from realm.rules.state import Realm
from realm.selectors import sight


class SeesMap(permissions.BasePermission):
    message = "The club shows the map, wars and chronicle only to its liaisons."

    def has_permission(self, request: Request, view: Any) -> bool:
        return bool(view.viewer.sees_map(view.request.club))


class IsReferee(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return bool(view.viewer.is_referee)


class RealmEndpoint(Endpoint[Any]):
    @cached_property
    def realm(self) -> Realm:
        """Without what the caller may not know."""
        return sight.visible(self.viewer)

    def get_serializer_context(self) -> dict[str, Any]:
        context = super().get_serializer_context()
        return context | {"realm": self.realm} if "viewer" in context else context
