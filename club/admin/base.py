"""What every app's admin builds on."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms import BaseModelFormSet, ModelForm
from django.http import HttpRequest
from django.urls import reverse

from club import journal
from club.forms.editing import AS_OPENED, EditForm
from club.selectors.people import matching
from club.submissions import TermsChanged
from club.text import listing
from club.viewer import Viewer
from club.web import refuse_form

_FILTER_ENDINGS = ("", "__exact", "__id__exact", "__isnull", "__isempty", "__gte", "__lt")


class ReadOnlyAdmin(admin.ModelAdmin):
    """For records that only a service or a command may write."""

    list_select_related: ClassVar[list[str]] = []

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        """Joins every foreign key that is a column. `list_select_related` names any others."""
        keys = (field.name for field in self.opts.fields if field.is_relation)
        return [*(key for key in keys if key in self.list_display), *self.list_select_related]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class FiltersOnly(ReadOnlyAdmin):
    """Allows only the listed filters, since other lookups could reveal a secret field."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        names = (spec[0] if isinstance(spec, tuple) else spec for spec in self.list_filter)
        return any(lookup == f"{name}{end}" for name in names for end in _FILTER_ENDINGS)


class ListOnlyAdmin(FiltersOnly):
    """Has no detail page, which would show a sequential id in its URL, and a token."""

    list_display_links = None
    actions = None

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> None:
        return None

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        """The admin's autocompletion would otherwise list the ids."""
        return False


class RecordAdmin(ReadOnlyAdmin):
    """For records that are edited on the site's own pages, which enforce the rules.

    Its search ignores accents and case, as theirs does.
    """

    site_page: tuple[str, str]
    """The route that "View on site" opens, and the field that gives its argument, if any."""

    def get_view_on_site_url(self, obj: Model | None = None) -> str | None:
        route, field = self.site_page
        return reverse(route, args=[getattr(obj, field)] if field else []) if obj else None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        if not search_term:
            return queryset, False
        rows = queryset.values_list("pk", *self.search_fields)
        return queryset.filter(pk__in=matching(rows, search_term)), False


class _AdminEditForm(EditForm):
    def clean(self) -> dict[str, Any]:
        super().clean()
        self.cleaned_data.pop(AS_OPENED, None)
        if self.errors:
            return self.cleaned_data
        try:
            edits = self.edits()
        except TermsChanged as refusal:
            refuse_form(self, refusal)
            return self.cleaned_data
        self.changed_data = [name for name in self.changed_data if name in edits]
        return self.merged()


class EditingAdmin(admin.ModelAdmin):
    """Saves only the fields that were changed, as the site's own edit forms do."""

    change_form_template = "admin/edit_form.html"

    def get_form(
        self, request: HttpRequest, obj: Model | None = None, change: bool = False, **kwargs: Any
    ) -> type[ModelForm]:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (_AdminEditForm, form), {}) if obj else form


class JournalledAdmin(EditingAdmin):
    """For reference data: each addition, edit and deletion is journalled, inlines included."""

    def save_model(self, request: HttpRequest, obj: Model, form: ModelForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _record_form(request, form, added=not change)

    def save_formset(
        self, request: HttpRequest, form: ModelForm, formset: BaseModelFormSet, change: bool
    ) -> None:
        deleted = formset.deleted_forms
        for row in deleted:
            if not row.instance._state.adding:
                _record(request, "Deleted", row.instance)
        kept = [(row, row.instance._state.adding) for row in formset if row not in deleted]
        super().save_formset(request, form, formset, change)
        for row, added in kept:
            if row.has_changed():
                _record_form(request, row, added=added)

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        _record(request, "Deleted", obj)
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for obj in queryset:
            _record(request, "Deleted", obj)
        super().delete_queryset(request, queryset)


def _record_form(request: HttpRequest, form: ModelForm, *, added: bool) -> None:
    fields = [form[name] for name in form.changed_data]
    changes = {field.name: [str(field.initial), str(field.value())] for field in fields}
    if added:
        _record(request, "Added", form.instance, changes=changes)
    elif changes:
        labels = listing(str(field.label).lower() for field in fields)
        _record(request, f"Changed {labels} of", form.instance, changes=changes)


def _record(request: HttpRequest, verb: str, obj: Model, **details: Any) -> None:
    journal.record(
        Viewer(request.user),
        f"admin.{obj._meta.label_lower}",
        f"{verb} the {obj._meta.verbose_name} “{obj}”.",
        payload={"id": str(obj.pk), **details},
    )
