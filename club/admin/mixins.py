"""What every app's admin builds on."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms import BaseModelFormSet, ModelForm
from django.http import HttpRequest

from club import journal
from club.forms.editing import AS_OPENED, EditForm
from club.submissions import TermsChanged
from club.text import listing
from club.viewer import Viewer
from club.web import refuse_form

_FILTER_ENDINGS = ("", "__exact", "__id__exact", "__isnull", "__isempty", "__gte", "__lt")


class ReadOnlyAdmin(admin.ModelAdmin):
    """For records that only a service or a command may write."""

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
