from typing import Any

from django import forms

from club.events.announcements import LONGEST
from club.forms.fields import ParagraphsField
from club.models import Club, Country, Event, Reply
from club.selectors.calendar import coming
from club.viewer import Viewer


class ReplyForm(forms.Form):
    answer = forms.ChoiceField(choices=Reply.Answer.choices)


class OfferForm(forms.Form):
    plays_monsters = forms.BooleanField(label="I can play monsters", required=False)
    referees = forms.BooleanField(label="I can referee", required=False)


class AnnouncementForm(forms.Form):
    country = forms.ModelChoiceField(
        Country.objects.none(), label="To", required=False, empty_label="Every member"
    )
    text = ParagraphsField(label="Message", max_length=LONGEST)
    event = forms.ModelChoiceField(
        Event.objects.none(),
        label="About an event",
        required=False,
        empty_label="No event",
        help_text="The message then links to the event’s page.",
    )

    def __init__(self, *args: Any, viewer: Viewer, club: Club, **options: Any) -> None:
        super().__init__(*args, **options)
        country: Any = self.fields["country"]
        event: Any = self.fields["event"]
        if not viewer.is_officer:
            country.required, country.empty_label = True, None
        country.queryset = Country.objects.filter(pk=viewer.liaison_for or 0)
        event.queryset = Event.objects.filter(pk__in=[each.pk for each in coming(club)])
