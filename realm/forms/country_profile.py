"""A country's name, arms, banner, motto, history and leader."""

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from club.forms.editing import EditForm
from club.forms.fields import LineField, ParagraphsField
from club.models import Character, Country
from club.pictures import MOST_BYTES, PictureField
from realm.selectors.country.showcase import leader_of

BANNER_SIDE = 720
LONGEST_HISTORY = 6000


class ArmsForm(EditForm, forms.Form):
    name = LineField(max_length=60)
    colour = forms.ChoiceField(choices=Country.Colour.choices)
    emblem = forms.ChoiceField(choices=Country.Emblem.choices)


class CountryProfileForm(EditForm, forms.Form):
    banner = PictureField(
        longest_side=BANNER_SIDE,
        required=False,
        help_text=f"A drawing or a photo of up to {MOST_BYTES >> 20} MB. The country’s page shows "
        "all of it. The map shows its middle, cut to the shape of a shield.",
    )
    remove_banner = forms.BooleanField(
        label="Take down the present banner", initial=False, required=False
    )
    banner_shown = forms.CharField(widget=forms.HiddenInput, required=False)
    motto = LineField(max_length=120, required=False)
    leader = forms.ModelChoiceField(
        Character.objects.none(),
        required=False,
        empty_label="Nobody",
        help_text="One of the country’s members. It gives them no rights on the site.",
    )
    leader_title = LineField(
        label="The leader’s title",
        max_length=40,
        required=False,
        help_text="Such as Queen, or Warden of the North.",
    )
    history = ParagraphsField(
        max_length=LONGEST_HISTORY,
        required=False,
        help_text="Tell the country’s story. Leave an empty line between paragraphs.",
    )
    note = LineField(
        label="Why you are changing it",
        initial="",
        max_length=300,
        required=False,
        help_text="The country’s liaisons are told what you change, and are sent this.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        files: "MultiValueDict[str, UploadedFile] | None",
        country: Country,
        *,
        is_own: bool,
    ) -> None:
        words = {name: getattr(country, name) for name in ("motto", "history", "leader_title")}
        present = {"leader": leader_of(country), "banner_shown": country.banner_id}
        super().__init__(data, files, initial=words | present)
        self["leader"].field.queryset = country.members.filter(retired=False)  # type: ignore[attr-defined]
        self.fields["history"].widget.attrs["rows"] = 10
        if not country.banner_id:
            # It stays in the form, so that a double tap sends the same details twice.
            self.fields["remove_banner"].widget = forms.HiddenInput()
        if is_own:
            del self.fields["note"]

    def clean(self) -> None:
        """Refuses once to take down a banner that was put up after the form was opened."""
        shown, present = self.cleaned_data.pop("banner_shown", ""), self.initial["banner_shown"]
        if self.cleaned_data.get("remove_banner") and present and shown != present:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["banner_shown"] = present
            raise forms.ValidationError(
                "The banner has been changed since you opened this page. The new one is shown "
                "here. Save again if you still want to take it down."
            )
