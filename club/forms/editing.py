"""Forms that edit a record which somebody else may be editing too."""

from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.choices import flatten_choices

from club.submissions import ChangedTerm, TermsChanged, seal, unseal

AS_OPENED = "as_opened"

Comparable = str | list[str]


class EditForm(forms.BaseForm):
    """A mixin for a form whose initial values are a record's present ones, on GET and on POST.

    A hidden field remembers the values that the form was opened with. A template that draws its
    fields one by one must draw `{{ form.as_opened }}` too.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[AS_OPENED] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=lambda: seal(self._present())
        )

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop(AS_OPENED, None)

    def edits(self) -> dict[str, Any]:
        """The cleaned values that this person changed, or all of them if no token was sent.

        Refuses if somebody else has since given one of those fields another value.
        """
        token = self.data.get(self.add_prefix(AS_OPENED))
        if not token:
            return dict(self.cleaned_data)
        opened, now = unseal(token), self._present()
        edits, clashes = {}, []
        for name, value in self.cleaned_data.items():
            if name not in now:
                edits[name] = value
                continue
            typed, was = _comparable(self.fields[name], value), opened.get(name, "")
            if typed != was:
                edits[name] = value
                if now[name] not in (was, typed):
                    words = (_words(self.fields[name], each) for each in (was, now[name]))
                    clashes.append(ChangedTerm(str(self[name].label), *words))
                    opened[name] = now[name]
        if clashes:
            # The person has now been told of these values, so sending again replaces them.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix(AS_OPENED)] = seal(opened)
            raise TermsChanged(clashes, {})
        return edits

    def merged(self) -> dict[str, Any]:
        """Every field's value: this person's edits, laid over the record as it is now."""
        edits = self.edits()
        return {
            name: edits[name] if name in edits else _as_cleaned(self[name])
            for name in self.cleaned_data
        }

    def _present(self) -> dict[str, Comparable]:
        return {
            name: _comparable(field, self[name].initial)
            for name, field in self.fields.items()
            if name != AS_OPENED
            and not isinstance(field.widget, forms.PasswordInput | forms.FileInput)
        }


def _as_cleaned(bound: forms.BoundField) -> Any:
    """A field's initial value, with the record in place of its id."""
    if isinstance(bound.field, forms.ModelChoiceField) and isinstance(bound.initial, int):
        records: Any = bound.field.queryset
        return records.model._default_manager.get(pk=bound.initial)
    return bound.initial


def _comparable(field: forms.Field, value: Any) -> Comparable:
    """The same text for an initial value and for the cleaned value of a field left alone."""
    if isinstance(field, forms.BooleanField):
        return "yes" if value else "no"
    takes_many = isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField)
    if takes_many or isinstance(value, list | tuple | set | frozenset | QuerySet):
        return sorted(map(_text, value or ()))
    return _text(value)


def _text(value: Any) -> str:
    if isinstance(value, Model):
        return str(value.pk)
    if isinstance(value, datetime):
        return f"{timezone.localtime(value) if value.tzinfo else value:%Y-%m-%d %H:%M}"
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _words(field: forms.Field, value: Comparable) -> str:
    is_amount = isinstance(field, forms.IntegerField) and not hasattr(field.widget, "choices")
    if is_amount and isinstance(value, str) and value.isdecimal():
        return f"{int(value):,}"
    choices: Any = flatten_choices(getattr(field, "choices", ()))
    labels = {str(key): str(label) for key, label in choices}
    values = value if isinstance(value, list) else [value]
    return ", ".join(labels.get(each, each) for each in values if each)
