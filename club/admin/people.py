from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.base import RecordAdmin
from club.models import Character, Credit, Honour, JoinRequest, Player, Signature, Waiver


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    list_display = ["name", "real_name", "contact", "user", "merged_into"]
    list_filter = [
        ("user", admin.EmptyFieldListFilter),
        ("merged_into", admin.EmptyFieldListFilter),
    ]
    search_fields = ["name", "real_name", "contact", "characters__name"]
    site_page = ("club:player", "pk")


@admin.register(Character)
class CharacterAdmin(RecordAdmin):
    list_display = ["name", "player", "character_class", "credits", "country", "retired"]
    list_filter = ["character_class", "country", "retired"]
    search_fields = ["name", "player__name"]
    site_page = ("club:character", "pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return Character.objects.with_credits()

    @admin.display(ordering="credits")
    def credits(self, character: Character) -> int:
        return character.credits


@admin.register(Credit)
class CreditAdmin(RecordAdmin):
    list_display = ["at", "character", "amount", "event", "reason"]
    list_filter = ["character__character_class", "at"]
    search_fields = ["character__name", "character__player__name", "reason"]
    site_page = ("club:character", "character_id")


@admin.register(Honour)
class HonourAdmin(RecordAdmin):
    list_display = ["name", "kind", "player", "granted_on"]
    list_filter = ["kind"]
    search_fields = ["name", "player__name", "reason"]
    site_page = ("club:player", "player_id")


@admin.register(JoinRequest)
class JoinRequestAdmin(RecordAdmin):
    list_display = ["character", "country", "at"]
    list_filter = ["country"]
    search_fields = ["character__name", "character__player__name"]
    site_page = ("club:members", "country_id")


@admin.register(Waiver)
class WaiverAdmin(RecordAdmin):
    list_display = ["version", "published_at"]
    search_fields = ["text"]
    site_page = ("members:waiver_text", "")


@admin.register(Signature)
class SignatureAdmin(RecordAdmin):
    list_display = ["player", "waiver", "signed_on", "on_paper"]
    list_filter = ["waiver", "on_paper"]
    search_fields = ["player__name", "name"]
    site_page = ("club:player", "player_id")
