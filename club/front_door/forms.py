from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.validators import URLValidator, validate_email

from club.forms.accounts import NewAccountForm
from club.forms.editing import EditForm
from club.forms.fields import LineField, ParagraphsField
from club.front_door import selectors
from club.models import CharacterClass, FrontPage, Player, SignUp
from club.pickers import Picker
from club.pictures import MOST_BYTES, PictureField
from club.selectors.people import with_character_names

MOST_LINKS = 8
PICTURE_SIDE = 2000
NEW_PLAYER = "new"


def validate_links(text: str) -> None:
    links = FrontPage(links=text).labelled_links
    if len(links) > MOST_LINKS:
        raise forms.ValidationError(f"Give at most {MOST_LINKS} links.")
    for _, address in links:
        try:
            if address.startswith("mailto:"):
                validate_email(address.removeprefix("mailto:"))
            else:
                URLValidator(schemes=["https", "http"])(address)
        except forms.ValidationError as fault:
            message = f"“{address}” is not an address that starts with https:// or mailto:."
            raise forms.ValidationError(f"{message} Put it last on its line.") from fault


class FrontPageForm(EditForm, forms.Form):
    tagline = LineField(
        label="The club in one sentence",
        max_length=140,
        required=False,
        help_text="It goes under the club’s name.",
    )
    welcome = ParagraphsField(
        required=False, max_length=4000, help_text="Leave an empty line between paragraphs."
    )
    first_day = ParagraphsField(
        required=False,
        label="Your first day",
        max_length=2000,
        help_text="One step on each line: what to bring, whom to find and what it costs.",
    )
    links = ParagraphsField(
        required=False,
        max_length=2000,
        validators=[validate_links],
        help_text="One on each line, such as: Our photos https://example.org/photos",
    )
    picture = PictureField(
        longest_side=PICTURE_SIDE,
        required=False,
        help_text=f"A wide photo of up to {MOST_BYTES >> 20} MB. Its location data is removed.",
    )
    remove_picture = forms.BooleanField(label="Remove the present picture", required=False)
    picture_description = LineField(
        label="What the picture shows",
        max_length=200,
        required=False,
        help_text="For people who cannot see it.",
    )
    shows_events = forms.BooleanField(
        label="The calendar is public",
        required=False,
        help_text="Anyone can read the events’ times, places and fees, but not who goes.",
    )
    shows_join_link = forms.BooleanField(
        label="Show the join link on the front page",
        required=False,
        help_text="Otherwise only those who have the link or see the poster can sign up.",
    )


class SignUpForm(NewAccountForm):
    name = LineField(
        label="The name you go by",
        max_length=80,
        help_text="Other members see it. It does not have to be your real name.",
    )
    has_played = forms.BooleanField(
        label="I have played with this club before",
        required=False,
        help_text="An officer will find your record by that name, so that you keep your rank.",
    )
    character_class = forms.ModelChoiceField(
        CharacterClass.objects.all(),
        label="If you are new, your first class",
        required=False,
        empty_label="Choose a class",
        help_text="You can try others later.",
    )
    note = LineField(
        label="A note for the officers, if you like",
        max_length=200,
        required=False,
        help_text="For example, your character’s name or who brought you.",
    )
    field_order = ["name", "has_played", "character_class", "note"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)

    def clean(self) -> None:
        super().clean()
        if not (self.cleaned_data.get("has_played") or self.cleaned_data.get("character_class")):
            self.add_error("character_class", "Choose a class, so that you can be checked in.")


class AnswersForm(forms.Form):
    """A tick and a choice of record for each waiting sign-up."""

    def __init__(self, *args: Any, waiting: Iterable[SignUp], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.waiting = list(waiting)
        self.records = {str(record.pk): record for record in selectors.unclaimed_records()}
        self.labels = {record: with_character_names(record) for record in self.records.values()}
        for each in self.waiting:
            self.fields[f"ticked_{each.pk}"] = forms.BooleanField(required=False)
            self.fields[f"record_{each.pk}"] = self._record_field(each)

    def rows(self) -> list[tuple[SignUp, forms.BoundField, forms.BoundField]]:
        return [(s, self[f"ticked_{s.pk}"], self[f"record_{s.pk}"]) for s in self.waiting]

    def ticked(self) -> dict[int, Player | None]:
        """The record chosen for each ticked sign-up, or None for a new player."""
        return {
            each.pk: self.records.get(self.cleaned_data.get(record.name, ""))
            for each, tick, record in self.rows()
            if self.cleaned_data[tick.name]
        }

    def clean(self) -> None:
        if "decline" in self.data:
            return
        for each, tick, record in self.rows():
            if self.cleaned_data[tick.name] and not self.cleaned_data.get(record.name):
                self.add_error(None, f"Nobody was approved. First choose the record of {each}.")

    def _record_field(self, waiting: SignUp) -> forms.ChoiceField:
        """It starts on the likely answer, or empty if the name and the claim do not agree."""
        alike = selectors.records_named(waiting.name, self.records.values())
        initial = ""
        if not waiting.has_played and not alike:
            initial = NEW_PLAYER
        elif waiting.has_played and len(alike) == 1:
            initial = str(alike[0].pk)
        likely = [(str(record.pk), self.labels[record]) for record in alike]
        likely.append((NEW_PLAYER, "A new player"))
        others = [(str(r.pk), label) for r, label in self.labels.items() if r not in alike]
        return forms.ChoiceField(
            label="Their record",
            choices=[("", "Choose a record"), *likely, *others],
            initial=initial,
            required=False,
            widget=Picker("players-without-accounts", always=likely),
        )
