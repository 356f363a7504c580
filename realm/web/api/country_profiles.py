"""What each country says of itself."""

from typing import Any

from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import LineField, PictureField, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.models import Character, Country
from realm.forms.country_profile import BANNER_SIDE, LONGEST_HISTORY
from realm.selectors.country.showcase import leader_of
from realm.services import country_profiles


class CountryProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(read_only=True)
    banner = PictureField(longest_side=BANNER_SIDE)
    remove_banner = serializers.BooleanField(write_only=True)
    banner_url = serializers.CharField(read_only=True, help_text="Empty if it has no banner.")
    motto = LineField(max_length=120, allow_blank=True)
    history = serializers.CharField(max_length=LONGEST_HISTORY, allow_blank=True)
    leader = id_of(Character.objects.all(), allow_null=True, help_text="One of its members.")
    leader_title = LineField(max_length=40, allow_blank=True)
    note = LineField(
        max_length=300, allow_blank=True, write_only=True, help_text="An officer’s reason."
    )

    def to_representation(self, country: Country) -> dict[str, Any]:
        leader = leader_of(country)
        return super().to_representation(country) | {"leader": leader and leader.pk}


class CountryProfilesViewSet(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[Country]
):
    """Every country's banner, motto, history and leader."""

    queryset = Country.objects.select_related("leader")
    serializer_class = CountryProfileSerializer

    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """For its liaisons, and for officers. The liaisons are told of an officer's change."""
        return self.change(country_profiles.edit, CountryProfileSerializer)
