"""Read-only: sheets change through their actions, and what is on them stays with their owner."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern

from club.admin.base import ReadOnlyAdmin
from club.models import Club
from tabletop.models import Price, Purchase, Sheet, Step
from tabletop.switch import switchable


class TabletopAdmin(ReadOnlyAdmin):
    view_on_site = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return Club.current().tabletop and super().has_module_permission(request)

    def get_urls(self) -> list[URLPattern]:
        return switchable(super().get_urls())


@admin.register(Sheet)
class SheetAdmin(TabletopAdmin):
    list_display = ["name", "game", "owner", "changed_at"]
    exclude = ["uid", "seed", "state"]
    list_filter = ["game", "changed_at"]
    search_fields = ["name", "owner__username"]


@admin.register(Step)
class StepAdmin(TabletopAdmin):
    list_display = ["title", "sheet", "number", "status", "at"]
    exclude = ["who", "inputs", "answers", "working", "before", "after"]
    list_filter = ["status", "sheet__game", "at"]
    search_fields = ["title", "sheet__name", "sheet__owner__username"]
    ordering = ["-at", "-pk"]


@admin.register(Price)
class PriceAdmin(TabletopAdmin):
    list_display = ["item", "pence", "unit", "vendor", "owner"]
    list_filter = ["vendor"]
    search_fields = ["item", "vendor", "owner__username"]


@admin.register(Purchase)
class PurchaseAdmin(PriceAdmin):
    list_display = ["item", "quantity", "pence", "vendor", "owner"]
    exclude = ["uid"]
