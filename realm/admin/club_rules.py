from django.contrib import admin

from club.admin.base import RecordAdmin
from realm.models import ClubRuling, Rulebook


@admin.register(Rulebook)
class RulebookAdmin(RecordAdmin):
    fields = ["link", "pdf_size"]
    site_page = ("realm:change_rulebook", "")


@admin.register(ClubRuling)
class ClubRulingAdmin(RecordAdmin):
    list_display = ["title", "published_at", "withdrawn_at"]
    search_fields = ["title", "text"]
    site_page = ("realm:edit_ruling", "pk")
