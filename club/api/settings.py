"""The club's settings, its classes and its countries."""

from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.accounts import IssuedSerializer
from club.api.base import Endpoint, LineField, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.api.membership import ArmsSerializer
from club.forms.settings import ClubSettingsForm
from club.models import CharacterClass, Club, Country, MapAudience, User
from club.services import settings


class ClubSerializer(serializers.Serializer[Club]):
    name = serializers.CharField()
    time_zone = serializers.CharField(help_text="Such as `America/New_York`.")
    map_audience = serializers.ChoiceField(MapAudience.choices)
    tabletop = serializers.BooleanField(help_text="Show the game master’s table.")
    takes_replies = serializers.BooleanField(help_text="Ask members whether they are coming.")
    reminder_days = serializers.IntegerField(help_text="Before each event. 0 sends no reminders.")
    rank_ladder = serializers.ListField(
        child=serializers.IntegerField(), help_text="The credits for rank 2, rank 3 and so on."
    )
    credits_per_rank = serializers.IntegerField(help_text="For each rank beyond the ladder.")

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        """By the fields of the settings page, so that the two cannot drift apart."""
        fields = ClubSettingsForm().fields
        for name, value in sent.items():
            try:
                sent[name] = fields[name].clean(fields[name].prepare_value(value))
            except ValidationError as fault:
                raise serializers.ValidationError({name: fault.messages}) from fault
        return sent


class ClassSerializer(serializers.ModelSerializer[CharacterClass]):
    name = LineField(max_length=40)

    class Meta:
        model = CharacterClass
        fields = ["id", "name", "key", "casts", "house"]
        read_only_fields = ["key", "house"]


class NewCountrySerializer(serializers.Serializer[Any]):
    name = LineField(max_length=60)
    colour = serializers.ChoiceField(Country.Colour.choices, required=False)
    emblem = serializers.ChoiceField(Country.Emblem.choices, required=False)
    liaison = id_of(
        User.objects.filter(is_active=True),
        required=False,
        help_text="An account. Leave it out to be given an invitation.",
    )


class CreatedCountrySerializer(serializers.Serializer[Any]):
    country = ArmsSerializer()
    invitation = IssuedSerializer(allow_null=True)


@extend_schema(tags=["club"])
class SettingsViewSet(EditableEndpoint[Club]):
    serializer_class = ClubSerializer

    def get_object(self) -> Club:
        return Club.current()

    def retrieve(self, request: Request) -> Response:
        """The club's name and settings. The land game's are at `realm/settings/`."""
        return self.show(self.get_object(), ClubSerializer)

    @on_shown_terms
    def partial_update(self, request: Request) -> Response:
        """An officer changes those that are sent."""
        settings.change_settings(self.viewer, key=self.key, **self.sent(ClubSerializer))
        return self.retrieve(request)


@extend_schema(tags=["club"])
class ClassesViewSet(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[CharacterClass]
):
    """The classes that a character can have. Officers change them."""

    queryset = CharacterClass.objects.all()
    serializer_class = ClassSerializer

    def create(self, request: Request) -> Response:
        sent: dict[str, Any] = {"casts": False} | self.sent(ClassSerializer)
        made = settings.save_class(self.viewer, None, key=self.key, **sent)
        return self.answer(made, created=True)

    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        calling = self.get_object()
        was = {part: getattr(calling, part) for part in ("name", "casts")}
        sent = was | self.sent(ClassSerializer)
        return self.answer(settings.save_class(self.viewer, calling, key=self.key, **sent))

    @on_shown_terms
    def destroy(self, request: Request, pk: int) -> Response:
        """Removes a class that has no characters and no spells."""
        settings.remove_class(self.viewer, self.get_object(), key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["club"])
class CountriesViewSet(Endpoint[Country]):
    serializer_class = NewCountrySerializer

    @extend_schema(responses={201: CreatedCountrySerializer})
    def create(self, request: Request) -> Response:
        """An officer creates a country. The command `found` then puts it on the map."""
        sent = self.sent(NewCountrySerializer)
        country, issued = settings.create_country(self.viewer, key=self.key, **sent)
        made = {"country": country, "invitation": issued}
        return self.show(made, CreatedCountrySerializer, created=True)
