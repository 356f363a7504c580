from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from club.forms.editing import EditForm
from club.forms.fields import DayField, LineField, class_field
from club.members.records import HIGHEST_RANK
from club.members.reports import MOST_MONTHS, MOST_VOTE_EVENTS, MOST_WEEKS
from club.members.waivers import LONGEST_TEXT
from club.models import Player, Waiver

DATE_RANGE = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2200, 12, 31))]
RANK_PREFIX = "rank_"


def _date_field(label: str, **options: Any) -> forms.DateField:
    return DayField(label=label, validators=DATE_RANGE, **options)


def _rank_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        required=False,
        min_value=1,
        max_value=HIGHEST_RANK,
        help_text="A guest’s rank at their home club. They play at that rank here.",
    )


def _emergency_contact_field() -> LineField:
    return LineField(max_length=200, required=False, help_text="A name and a phone number.")


class MemberSettingsForm(EditForm, forms.Form):
    member_records = forms.BooleanField(
        label="Keep members’ records",
        required=False,
        help_text="Emergency contacts, dues, suspensions, guests and the reports. "
        "Turning this off hides them, and deletes nothing.",
    )
    vote_events = forms.IntegerField(
        label="Events that a voter must have attended", min_value=0, max_value=MOST_VOTE_EVENTS
    )
    vote_months = forms.IntegerField(
        label="In the last how many months", min_value=1, max_value=MOST_MONTHS
    )
    vote_needs_dues = forms.BooleanField(label="A voter must have paid dues", required=False)
    vote_needs_waiver = forms.BooleanField(
        label="A voter must have signed the waiver", required=False
    )


class WaiverTextForm(forms.Form):
    text = forms.CharField(
        label="The waiver’s text",
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 14}),
        help_text="Leave it empty if your waiver is signed only on paper.",
    )
    sign_again = forms.BooleanField(
        label="Everybody must sign again",
        required=False,
        help_text="Leave it unticked for a small correction, so that earlier signatures count.",
    )


class GuardianForm(forms.Form):
    is_minor = forms.BooleanField(
        label="The player is a minor", required=False, help_text="In most places that is under 18."
    )
    guardian = LineField(
        label="The parent or guardian who signs for a minor",
        max_length=200,
        required=False,
        help_text="Their full name and phone number.",
    )


class SignWaiverForm(GuardianForm):
    field_order = ["name", "emergency_contact"]

    name = LineField(label="The player’s full real name", max_length=120)
    emergency_contact = _emergency_contact_field()
    agree = forms.BooleanField(
        label="I have read this waiver and I agree to it",
        help_text="For a minor, the parent or guardian must tick this.",
    )


class PaperWaiverForm(GuardianForm):
    field_order = ["waiver", "signed_on"]

    waiver = forms.ModelChoiceField(
        Waiver.objects.order_by("-version"), label="What was signed", empty_label=None
    )
    signed_on = _date_field("Signed on")


class OwnRecordForm(EditForm, forms.Form):
    email = forms.EmailField(label="E-mail address", max_length=254, required=False)
    emergency_contact = _emergency_contact_field()


class MemberRecordForm(OwnRecordForm):
    is_minor = forms.BooleanField(
        label="A minor", required=False, help_text="Their waiver counts only if a guardian signed."
    )
    guardian = LineField(label="Parent or guardian", max_length=200, required=False)
    dues_until = _date_field("Dues paid until", required=False)
    suspended_until = _date_field(
        "Suspended until", required=False, help_text="Its last day. Empty this to lift it."
    )
    suspension_reason = LineField(
        label="Reason for the suspension",
        max_length=300,
        required=False,
        help_text="Check-in never shows it. The member can read it in their own download.",
    )
    home_club = LineField(
        label="Home club, for a guest",
        max_length=80,
        required=False,
        help_text="Empty this to make a guest a member. Their honoured ranks then end.",
    )

    def add_rank_fields(self, player: Player) -> None:
        for character in player.characters.filter(merged_into=None):
            name = f"{RANK_PREFIX}{character.pk}"
            self.fields[name] = _rank_field(f"Honoured rank of {character}")
            self.fields[name].initial = character.honoured_rank

    def clean_suspension_reason(self) -> str:
        reason: str = self.cleaned_data["suspension_reason"]
        is_new = reason and reason != self.initial.get("suspension_reason")
        if is_new and not self.data.get("suspended_until"):
            raise forms.ValidationError("Give the last day of the suspension too.")
        return reason


class GuestForm(forms.Form):
    name = LineField(label="Known as", max_length=80)
    home_club = LineField(max_length=80)
    character_class = class_field()
    honoured_rank = _rank_field("Honoured rank")
    namesake = forms.BooleanField(label="This is another person with the same name", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound:
            del self.fields["namesake"]


class ErasePlayerForm(forms.Form):
    sure = forms.BooleanField(label="I understand that this cannot be undone")


class VotersReportForm(forms.Form):
    day = _date_field("The day of the vote")


class AttendanceReportForm(forms.Form):
    months = forms.IntegerField(label="Months to show", min_value=1, max_value=MOST_MONTHS)


class AbsenteesReportForm(forms.Form):
    weeks = forms.IntegerField(
        label="Weeks since they last came", min_value=1, max_value=MOST_WEEKS
    )
