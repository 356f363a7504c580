"""Reference data, which is edited here and journalled."""

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from club.admin.base import JournalledAdmin
from club.forms.settings import ClubSettingsForm
from club.models import CharacterClass, Club, Country


class EditOnlyAdmin(JournalledAdmin):
    """For records that have a page of their own to make them, and are never deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ClubForm(ClubSettingsForm, forms.ModelForm):
    class Meta:
        model = Club
        fields = list(ClubSettingsForm.base_fields)


@admin.register(Club)
class ClubAdmin(EditOnlyAdmin):
    form = ClubForm
    list_display = ["name", "time_zone", "map_audience"]


@admin.register(Country)
class CountryAdmin(EditOnlyAdmin):
    fields = ["name", "colour", "emblem"]  # The rest is edited on the country's own page.
    list_display = ["name", "colour", "emblem"]
    list_filter = ["colour", "emblem"]
    search_fields = ["name"]
    readonly_fields = ["name"]  # The realm renames a country, so that its history follows.


@admin.register(CharacterClass)
class CharacterClassAdmin(JournalledAdmin):
    list_display = ["name", "casts", "house"]
    list_filter = ["casts", "house"]
    search_fields = ["name"]

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return ["key"] if obj else []
