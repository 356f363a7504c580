"""Where every outbox sends its taps, and where officers settle those that were not recorded."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from club.field import selectors, services
from club.field.gate import CheckInTapHandler
from club.models import Tap
from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import fields_of
from club.web import Request, explain, officers_only
from magic.field import TallyTapHandler
from realm.web.taps import BattleTapHandler

HANDLERS: services.TapHandlers = {
    "gate": CheckInTapHandler,
    "tally": TallyTapHandler,
    "battle": BattleTapHandler,
}
OLDEST = timedelta(days=3650)
MOST_FIELDS = 2000


class TapEnvelopeForm(forms.Form):
    key = forms.RegexField(r"\A[0-9a-f]{16,32}\Z")
    device = forms.RegexField(r"\A[0-9a-f]{16,32}\Z")
    page = forms.ChoiceField(choices=[(page, page) for page in HANDLERS])
    about = forms.RegexField(r"\A[0-9A-Za-z]{1,12}\Z")
    form = forms.CharField(max_length=20_000)
    label = forms.CharField(max_length=4000)
    age = forms.IntegerField(help_text="Milliseconds since the tap.")
    waited = forms.BooleanField(required=False)

    def clean_form(self) -> str:
        if self.cleaned_data["form"].count("&") >= MOST_FIELDS:
            raise forms.ValidationError(f"It may have {MOST_FIELDS:,} fields.")
        return self.cleaned_data["form"]

    def clean_age(self) -> timedelta:
        """A clock that was set between the tap and its sending can give any age at all."""
        seconds = min(max(0, self.cleaned_data["age"]), OLDEST.total_seconds() * 1000) / 1000
        return timedelta(seconds=seconds)


@require_POST
def receive(request: Request) -> HttpResponse:
    sender = request.viewer.user
    if sender is None or request.POST.get("account") != selectors.account_id(sender):
        message = "Sign in with the account that made this tap."
        return JsonResponse({"code": "sign_in", "message": message}, status=401)
    try:
        envelope = fields_of(TapEnvelopeForm(request.POST))
        tap, is_repeat = services.receive(sender, request.club, HANDLERS, **envelope)
    except Refusal as refusal:
        answer = {"outcome": Tap.Outcome.REFUSED, "code": refusal.code, "message": refusal.message}
        return JsonResponse(answer, status=400)
    was_accepted = is_repeat and tap.outcome == Tap.Outcome.ACCEPTED
    return JsonResponse(
        {
            "outcome": Tap.Outcome.ALREADY_DONE if was_accepted else tap.outcome,
            "code": tap.code,
            "message": f"{tap.reason} {tap.standing}".strip(),
            "referred": tap.verdict == Tap.Verdict.OPEN,
            "received": round(tap.received_at.timestamp() * 1000),
        }
    )


@require_safe
@officers_only
def conflicts(request: Request) -> HttpResponse:
    taps = selectors.open_taps(request.viewer)
    context = {
        "conflicts": [
            services.conflict_choice(HANDLERS[tap.page](tap, request.club), request.viewer)
            for tap in taps
            if tap.is_conflict
        ],
        "refusals": [tap for tap in taps if not tap.is_conflict],
    }
    return render(request, "hub/field/conflicts.html", context)


@require_POST
@officers_only
def settle(request: Request, uid: str) -> HttpResponse:
    keep_tap = request.POST.get("keep") == Tap.Verdict.TAP
    shown = Submission.of(request).shown
    try:
        tap = services.settle(
            request.viewer, request.club, HANDLERS, uid, keep_tap=keep_tap, shown=shown
        )
    except Refusal as refusal:  # Changed terms too: the conflicts page shows the new ones in full.
        messages.error(request, explain(refusal))
    else:
        messages.success(request, f"{'Kept' if keep_tap else 'Set aside'}: {tap.words}")
    return redirect("conflicts")
