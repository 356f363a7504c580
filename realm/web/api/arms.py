"""A country's name and arms, which it has before it has any land."""

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.editing import EditableEndpoint, on_shown_terms
from club.api.membership import ArmsSerializer
from club.models import Country
from realm.services import arms


class NewArmsSerializer(serializers.Serializer[Country]):
    name = serializers.CharField(max_length=60)
    colour = serializers.ChoiceField(Country.Colour.choices)
    emblem = serializers.ChoiceField(Country.Emblem.choices)


class ArmsViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[Country]):
    """Every country's name and arms, whether or not it has been founded."""

    queryset = Country.objects.all()
    serializer_class = ArmsSerializer

    @extend_schema(request=NewArmsSerializer)
    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """Its liaison chooses the arms. Only an officer changes the name."""
        country = self.get_object()
        was = {part: getattr(country, part) for part in ("name", "colour", "emblem")}
        arms.redraw(self.viewer, country, key=self.key, **was | self.sent(NewArmsSerializer))
        return self.answer(country)
