"""Players, characters and credits."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import TERMS, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.models import Character, CharacterClass, Country, Credit, Player
from club.selectors import people
from club.services import membership, players


class PlayerSerializer(serializers.ModelSerializer[Player]):
    """Only officers are given the real name and contact details."""

    class Meta:
        model = Player
        fields = ["id", "name", "real_name", "contact"]

    def to_representation(self, instance: Player) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not self.context["viewer"].is_officer:
            del shown["real_name"], shown["contact"]
        return shown


class PlayerSearchSerializer(serializers.Serializer):
    search = serializers.CharField(
        max_length=80, default="", allow_blank=True, help_text="Accents and case are ignored."
    )


class CharacterSerializer(serializers.ModelSerializer[Character]):
    credits = serializers.IntegerField()
    rank = serializers.SerializerMethodField()
    credits_to_next_rank = serializers.SerializerMethodField()

    class Meta:
        model = Character
        fields = (
            *("id", "name", "player", "character_class", "country", "retired"),
            *("credits", "rank", "credits_to_next_rank"),
        )

    def get_rank(self, character: Character) -> int:
        return people.rank_progress(self.context["club"], character).rank

    def get_credits_to_next_rank(self, character: Character) -> int:
        return people.rank_progress(self.context["club"], character).to_next


class CharacterFilterSerializer(serializers.Serializer):
    player = serializers.IntegerField(required=False, min_value=1, max_value=2**31)
    country = serializers.IntegerField(required=False, min_value=1, max_value=2**31)


class NewCharacterSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80)
    character_class = id_of(CharacterClass.objects.all())
    player = id_of(people.players(), required=False, help_text="Leave it out for your own.")


class CharacterChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80)
    character_class = id_of(CharacterClass.objects.all())
    retired = serializers.BooleanField()


class AllegianceSerializer(serializers.Serializer):
    country = id_of(Country.objects.all(), allow_null=True)


class CreditSerializer(serializers.ModelSerializer[Credit]):
    class Meta:
        model = Credit
        fields = ["at", "amount", "event", "reason"]


class AwardSerializer(serializers.Serializer):
    amount = serializers.IntegerField(
        min_value=-players.MOST_CREDITS, max_value=players.MOST_CREDITS
    )
    reason = serializers.CharField(max_length=200)


@extend_schema(tags=["players"])
class PlayersViewSet(mixins.RetrieveModelMixin, EditableEndpoint[Player]):
    """The roster. Officers add to it, and a player may change the name they are known by."""

    queryset = people.players()
    serializer_class = PlayerSerializer

    @extend_schema(parameters=[PlayerSearchSerializer])
    def list(self, request: Request) -> Response:
        found = people.search_players(self.viewer, self.sent(PlayerSearchSerializer)["search"])
        return self.listing(found.order_by("name", "pk"), PlayerSerializer)

    def create(self, request: Request) -> Response:
        player = players.add_player(self.viewer, key=self.key, **self.sent(PlayerSerializer))
        return self.answer(player, created=True)

    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        player = self.get_object()
        details = {"name": player.name} | self.sent(PlayerSerializer)
        players.change_player(self.viewer, player, key=self.key, **details)
        return self.answer(player)


@extend_schema(tags=["players"])
class CharactersViewSet(mixins.RetrieveModelMixin, EditableEndpoint[Character]):
    """Characters and their ranks. A player changes their own, and an officer any."""

    serializer_class = CharacterSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return people.characters().order_by("name", "pk")

    @extend_schema(parameters=[CharacterFilterSerializer])
    def list(self, request: Request) -> Response:
        found = self.get_queryset().filter(**self.sent(CharacterFilterSerializer))
        return self.listing(found, CharacterSerializer)

    @extend_schema(request=NewCharacterSerializer)
    def create(self, request: Request) -> Response:
        details = self.sent(NewCharacterSerializer)
        player = details.pop("player", None)
        made = players.add_character(self.viewer, player, key=self.key, **details)
        return self.answer(made.merged_into or made, created=True)

    @extend_schema(request=CharacterChangeSerializer)
    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        return self.change(players.change_character, CharacterChangeSerializer)

    @extend_schema(parameters=[TERMS], request=AllegianceSerializer)
    @action(["post"], detail=True)
    @on_shown_terms
    def country(self, request: Request, pk: int) -> Response:
        """An officer places a character. Its player or its liaison can take it out, with null."""
        return self.change(membership.set_country, AllegianceSerializer)

    @extend_schema(responses=CreditSerializer(many=True))
    @action(detail=True)
    def credits(self, request: Request, pk: int) -> Response:
        """The credit history, newest first, for its player and for officers."""
        character = self.get_object()
        players.require_may_act_for(self.viewer, character.player)
        return self.listing(
            people.credits(self.viewer).filter(character=character), CreditSerializer
        )

    @extend_schema(request=AwardSerializer, responses={201: CreditSerializer})
    @credits.mapping.post
    def award(self, request: Request, pk: int) -> Response:
        """An officer awards bonus credits, or takes some away with a negative amount."""
        character, sent = self.get_object(), self.sent(AwardSerializer)
        credit = players.award_credits(self.viewer, character, key=self.key, **sent)
        return self.show(credit, CreditSerializer, created=True)
