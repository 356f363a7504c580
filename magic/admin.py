from typing import Any

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest

from club.viewer import Viewer
from magic.models import Entry, Spell
from magic.services import catalogue


class _OfficersAdmin(admin.ModelAdmin[Any]):
    """Open to officers, who can delete nothing."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return Viewer(request.user).is_officer

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Spell)
class SpellAdmin(_OfficersAdmin):
    fields = catalogue.FIELDS
    list_display = ["name", "character_class", "rank", "cost", "casting", "lasts", "withdrawn"]
    list_filter = ["character_class", "house", "withdrawn"]
    search_fields = ["name", "effect"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def save_model(self, request: HttpRequest, obj: Spell, form: ModelForm, change: bool) -> None:
        catalogue.save_spell(Viewer(request.user), obj)


@admin.register(Entry)
class EntryAdmin(_OfficersAdmin):
    exclude = ["key"]
    list_display = ["at", "character", "__str__", "points", "actor"]
    list_filter = ["kind"]
    list_select_related = ["character", "spell", "reverses__spell", "actor"]
    search_fields = ["character__name", "spell__name"]
    date_hierarchy = "day"
    ordering = ["-at", "-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
