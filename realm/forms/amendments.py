"""What every form that amends the rules shares: the vote, and a review before it is passed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils import timezone

from club import journal
from club.forms.fields import LineField
from club.submissions import Submission, Terms
from realm.forms.base import ChangeForm, CommandForm
from realm.forms.fields import choice_or_none
from realm.rules.amendments.commands import Amending, WithdrawAmendment
from realm.rules.amendments.record import Amendment
from realm.rules.command import Receipt
from realm.rules.reference import Asset
from realm.selectors import amendments, terms

EVENTS_OFFERED = 12
"""How many land events an amendment can wait for, if the calendar lists fewer."""
PUT_BACK = "put_back_"


class AmendmentForm(CommandForm):
    """The first press shows what the amendment would do, and the second passes it."""

    VOTE_FIELDS: tuple[str, ...] = ("passed_by", "reason", "after_event")
    review: amendments.Review | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A page that was opened before amendments existed has no such fields to fill in.
        asked = not self.is_bound or "reason" in self.data
        current = self.realm.clock.current
        turns = range(current, current + max(EVENTS_OFFERED, len(self.realm.dates)))
        vote = {
            "passed_by": LineField(
                label="Who passed it",
                help_text="For example, “The Council, at its May meeting”. Everyone can read this.",
                max_length=300,
                required=asked,
            ),
            "reason": LineField(
                label="Why", max_length=500, required=asked, widget=forms.Textarea({"rows": 2})
            ),
            "after_event": choice_or_none(
                "At once",
                ((turn, f"After {terms.event(self.realm, turn)}") for turn in turns),
                label="When it takes effect",
                coerce=int,
                error_messages={"invalid_choice": "That event is over. Choose a later one."},
            ),
        }
        self.fields |= {name: vote[name] for name in self.VOTE_FIELDS}

    def command(self) -> Amending:
        raise NotImplementedError

    def vote(self) -> dict[str, Any]:
        """The fields that every `Amending` command takes."""
        typed = {k: v for k, v in self.cleaned_data.items() if k in self.VOTE_FIELDS}
        return typed | {"day": self.request.club.date_of(timezone.now())}

    def terms(self) -> Terms:
        return self.review.terms if self.review else {}

    def is_reviewed(self, submission: Submission) -> bool:
        if submission.shown is None or journal.made_with(self.request.viewer, submission.key):
            return True
        self.review = self.make_review()
        if submission.shown:
            submission.confirm(self.review.terms)
        return bool(submission.shown)

    def make_review(self) -> amendments.Review:
        return amendments.review(self.command(), self.request.viewer, self.realm)


class AmendmentChangeForm(AmendmentForm, ChangeForm):
    """Amends only the values that this person changed, or ticked to be put back."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.changing: dict[str, Amendment] = {}
        """For each tick box, the amendment that is going to change its value."""

    def offer_to_put_back(self, labels: Mapping[str, str], asset: Asset | None = None) -> None:
        """Adds a tick box for each value that is going to change, since today's is not an edit."""
        for name, amendment in amendments.due_to_change(self.realm, asset).items():
            if name in labels:
                self.changing[PUT_BACK + name] = amendment
                self.fields[PUT_BACK + name] = forms.BooleanField(
                    label=f"Put “{labels[name]}” back as it is today",
                    help_text=f"Amendment {amendment.number} changes it after campaign event "
                    f"{amendment.after_event}. To change it back, tick this and choose a later "
                    "event.",
                    required=False,
                )

    def clean(self) -> None:
        for box, amendment in self.changing.items():
            too_soon = (self.cleaned_data.get("after_event") or 0) <= (amendment.after_event or 0)
            if self.cleaned_data.get(box) and too_soon:
                self.add_error(
                    box,
                    f"Choose an event later than campaign event {amendment.after_event}. To stop "
                    f"the change altogether, withdraw amendment {amendment.number} instead.",
                )

    def restated(self) -> tuple[str, ...]:
        return tuple(box.removeprefix(PUT_BACK) for box in self.changing if self.cleaned_data[box])

    def amended(self) -> dict[str, Any]:
        """The values of the fields that describe the record."""
        others = (*self.VOTE_FIELDS, *self.changing)
        return {k: v for k, v in self.cleaned_data.items() if k not in others}

    def make_review(self) -> amendments.Review:
        self.follow_other_edits()
        return super().make_review()

    def send(self, submission: Submission) -> Receipt:
        """`is_reviewed` has compared the terms already, under the same lock."""
        return super().send(replace(submission, shown=None))


class WithdrawalForm(CommandForm):
    rule = WithdrawAmendment
    reason = LineField(label="Why it is withdrawn", max_length=500)
