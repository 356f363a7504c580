from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest

from club.admin.base import EditingAdmin, ReadOnlyAdmin
from club.viewer import Viewer
from magic.models import Entry, Spell
from magic.services import catalogue


@admin.register(Spell)
class SpellAdmin(EditingAdmin):
    fields = catalogue.FIELDS
    list_display = ["name", "character_class", "rank", "cost", "casting", "lasts", "withdrawn"]
    list_filter = ["character_class", "house", "withdrawn"]
    search_fields = ["name", "effect"]

    def has_delete_permission(self, request: HttpRequest, obj: Spell | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Spell, form: ModelForm, change: bool) -> None:
        catalogue.save_spell(Viewer(request.user), obj)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    exclude = ["key"]
    list_display = ["at", "character", "__str__", "points", "actor"]
    list_filter = ["kind"]
    list_select_related = ["spell", "reverses__spell"]
    search_fields = ["character__name", "spell__name"]
    date_hierarchy = "day"
    ordering = ["-at", "-pk"]
