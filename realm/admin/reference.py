"""The catalogue, the charts and the land settings, edited with the site's own forms."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db.models import Model
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator

from club.admin.base import FiltersOnly
from club.views.base import posted
from club.web import Request, or_404
from realm import models
from realm.admin.actions import admin_page, giving
from realm.admin.base import SightedAdmin
from realm.forms.base import CommandForm
from realm.forms.catalogue import AssetForm
from realm.forms.charts import ChartRowForm
from realm.forms.settings import SettingsForm
from realm.rules.amendments import wording
from realm.rules.amendments.commands import WithdrawAmendment
from realm.rules.charts import DropChartRows
from realm.rules.grid import Terrain
from realm.rules.reference import AssetKind, Chart, ChartRow
from realm.selectors import sight
from realm.web.views.filing import form_terms, submit_command, under_realm_lock

FormFactory = Callable[..., CommandForm]


class CommandFormAdmin(FiltersOnly):
    """Its add and change pages execute a command, and never save a row directly."""

    def new_forms(self) -> Mapping[str, FormFactory]:
        """The forms for adding a record, by the name of what each adds."""
        return {}

    def edit_form(self, request: Request, row: Model) -> FormFactory:
        raise NotImplementedError

    def has_add_permission(self, request: Any) -> bool:
        return bool(self.new_forms())

    def has_change_permission(self, request: Any, obj: Model | None = None) -> bool:
        return bool(request.viewer.is_officer)

    def add_view(self, request: Any, *args: Any, **options: Any) -> HttpResponse:
        forms, chosen = self.new_forms(), request.GET.get("kind")
        if not forms:
            raise Http404
        if chosen in forms:
            return self._form_page(request, forms[chosen], f"Add: {chosen}")
        context = {"title": "What would you like to add?", "kinds": list(forms)}
        return admin_page(self, request, "admin/realm/choose.html", context)

    @method_decorator(under_realm_lock)
    def change_view(self, request: Any, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        row = or_404(self.get_object(request, unquote(object_id)))
        return self._form_page(
            request, self.edit_form(request, row), getattr(row, "name", str(row))
        )

    def _form_page(self, request: Request, make_form: FormFactory, title: str) -> HttpResponse:
        form = make_form(posted(request), request=request)
        if submit_command(request, form):
            return redirect(f"admin:realm_{self.opts.model_name}_changelist")
        context = {"title": title, "form": form, "terms": form_terms(form)}
        return admin_page(self, request, "admin/realm/form.html", context)


@admin.register(models.Asset)
class AssetAdmin(CommandFormAdmin, SightedAdmin):
    columns = ("name", "kind", "cost", "events", "income", "upkeep", "upgrades_from")
    list_filter = ["kind"]
    search_fields = ["name", "approval"]
    ordering = ["kind", "cost"]

    def new_forms(self) -> Mapping[str, FormFactory]:
        return {kind.title(): partial(AssetForm, kind=kind, old=None) for kind in AssetKind}

    def edit_form(self, request: Request, row: Model) -> FormFactory:
        asset = self.seen(request)[row.pk]
        return partial(AssetForm, kind=asset.kind, old=asset)


@admin.register(models.ChartRow)
class ChartRowAdmin(CommandFormAdmin, SightedAdmin):
    columns = ("name", "chart", "terrain", "low", "high", "mine", "reward")
    list_filter = ["chart", "terrain"]
    search_fields = ["name", "note"]
    ordering = ["chart", "terrain", "low"]
    actions = [giving("drop", "Take out of the charts", lambda row: DropChartRows(rows=(row.pk,)))]

    def new_forms(self) -> Mapping[str, FormFactory]:
        return {
            f"{chart.title()} in {terrain}": partial(
                ChartRowForm,
                row=ChartRow(id="", chart=chart, terrain=terrain, low=1, high=1, name=""),
            )
            for chart in Chart
            for terrain in Terrain
            if terrain is not Terrain.SEA
        }

    def edit_form(self, request: Request, row: Model) -> FormFactory:
        return partial(ChartRowForm, row=self.seen(request)[row.pk])


@admin.register(models.Amendment)
class AmendmentAdmin(SightedAdmin):
    columns = ("number", "status", "after_event", "passed_by", "reason")
    list_filter = ["status"]
    search_fields = ["passed_by", "reason"]
    ordering = ["-number"]
    actions = [giving("withdraw", "Withdraw", lambda row: WithdrawAmendment(amendment=row.pk))]

    def get_fields(self, request: Any, obj: Model | None = None) -> Any:
        @admin.display(description="What it changes")
        def changes(row: Model) -> str:
            changed = wording.changes(sight.of(request), self.seen(request)[row.pk])
            return wording.sentences(changed)

        return [*self.get_list_display(request), changes]


@admin.register(models.Head)
class SettingsAdmin(CommandFormAdmin):
    """The row also holds the seed, so none of its columns is ever listed."""

    def edit_form(self, request: Request, row: Model) -> FormFactory:
        return SettingsForm
