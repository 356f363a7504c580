from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from club.api.base import LineField, id_of
from club.members import reports, selectors
from club.members.forms import DATE_RANGE
from club.members.records import HIGHEST_RANK
from club.members.waivers import LONGEST_TEXT
from club.models import CharacterClass, Club, Player, Signature, Waiver


def _rank_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=HIGHEST_RANK, allow_null=True, **options)


def _optional_line(longest: int) -> LineField:
    return LineField(max_length=longest, required=False, allow_blank=True)


def _optional_date() -> serializers.DateField:
    return serializers.DateField(required=False, allow_null=True, validators=DATE_RANGE)


class MemberSettingsSerializer(serializers.Serializer[Club]):
    member_records = serializers.BooleanField()
    vote_events = serializers.IntegerField(min_value=0, max_value=reports.MOST_VOTE_EVENTS)
    vote_months = serializers.IntegerField(min_value=1, max_value=reports.MOST_MONTHS)
    vote_needs_dues = serializers.BooleanField()
    vote_needs_waiver = serializers.BooleanField()


class WaiverSerializer(serializers.ModelSerializer[Waiver]):
    class Meta:
        model = Waiver
        fields = ["version", "text", "published_at"]


class PublishWaiverSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True)
    sign_again = serializers.BooleanField(default=False, help_text="Earlier signatures end.")


class SignatureSerializer(serializers.ModelSerializer[Signature]):
    version = serializers.IntegerField(source="waiver.version")

    class Meta:
        model = Signature
        fields = ["id", "version", "signed_on", "on_paper"]


@extend_schema_field({"type": "object", "additionalProperties": {"type": "integer"}})
class HonouredRanksField(serializers.DictField):
    """A guest's ranks, by character id. Null ends one."""

    child = _rank_field()

    def get_attribute(self, instance: Player) -> dict[int, int | None]:
        honoured = instance.characters.exclude(honoured_rank=None)
        return dict(honoured.values_list("pk", "honoured_rank"))

    def to_internal_value(self, data: Any) -> dict[Any, Any]:
        character = serializers.IntegerField(min_value=1, max_value=2**31)
        ranks = super().to_internal_value(data)
        return {character.run_validation(key): rank for key, rank in ranks.items()}


class MemberRecordSerializer(serializers.Serializer[Player]):
    """Only officers are given the guardian and the reason for a suspension."""

    id = serializers.IntegerField(read_only=True)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)
    emergency_contact = _optional_line(200)
    is_minor = serializers.BooleanField(required=False)
    guardian = _optional_line(200)
    dues_until = _optional_date()
    suspended_until = _optional_date()
    suspension_reason = _optional_line(300)
    home_club = _optional_line(80)
    honoured_ranks = HonouredRanksField(required=False)
    signatures = SignatureSerializer(many=True, read_only=True)
    needs_waiver = serializers.SerializerMethodField()

    def get_needs_waiver(self, player: Player) -> bool:
        return selectors.lacking_waiver(self.context["club"]).filter(pk=player.pk).exists()

    def to_representation(self, instance: Player) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not self.context["viewer"].is_officer:
            del shown["guardian"], shown["suspension_reason"]
        return shown


class NewGuestSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=80)
    home_club = LineField(max_length=80)
    character_class = id_of(CharacterClass.objects.all())
    honoured_rank = _rank_field(required=False)
    namesake = serializers.BooleanField(
        required=False, help_text="Confirms that this is not the person of that name on the roster."
    )


class _SigningSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=1, max_value=2**31 - 1)
    is_minor = serializers.BooleanField(default=False)
    guardian = _optional_line(200)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        sent["waiver"] = Waiver.objects.filter(version=sent.pop("version")).first()
        if sent["waiver"] is None:
            raise serializers.ValidationError({"version": "The waiver has no such version."})
        return sent


class SignWaiverSerializer(_SigningSerializer):
    name = LineField(max_length=120, help_text="The player’s full real name.")
    emergency_contact = _optional_line(200)


class PaperWaiverSerializer(_SigningSerializer):
    signed_on = serializers.DateField(validators=DATE_RANGE)


class RemoveSignatureSerializer(serializers.Serializer[Any]):
    signature = serializers.IntegerField(min_value=1, max_value=2**31)


class GateWarningSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())


class ReportDaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField(required=False, validators=DATE_RANGE, help_text="If not today.")


class ReportMonthsSerializer(serializers.Serializer[Any]):
    months = serializers.IntegerField(
        min_value=1, max_value=reports.MOST_MONTHS, default=reports.USUAL_MONTHS
    )


class ReportWeeksSerializer(serializers.Serializer[Any]):
    weeks = serializers.IntegerField(
        min_value=1, max_value=reports.MOST_WEEKS, default=reports.USUAL_WEEKS
    )


class VoterSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    events = serializers.IntegerField()
    may_vote = serializers.BooleanField()
    obstacles = serializers.ListField(child=serializers.CharField())


class TurnoutSerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField(source="event.pk")
    day = serializers.DateField()
    members = serializers.IntegerField()
    guests = serializers.IntegerField()


class AbsenteeSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    last_came = serializers.DateField()
    events = serializers.IntegerField()
