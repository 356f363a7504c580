from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint
from club.models import Player
from club.selectors import people
from harchaon.hub import personal_data


@extend_schema(tags=["members"])
class PersonalDataViewSet(Endpoint[Player]):
    queryset = people.players()

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def retrieve(self, request: Request, pk: int) -> Response:
        """All that the club holds on a player, for that player and for officers."""
        return Response(personal_data.held_on(self.viewer, self.request.club, self.get_object()))

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: int) -> Response:
        """An officer erases the private details for good. The game's history stays."""
        personal_data.erase(self.viewer, self.get_object(), key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path(
        "players/<int:pk>/personal-data/",
        PersonalDataViewSet.as_view({"get": "retrieve", "delete": "destroy"}),
        name="api_personal_data",
    ),
]
