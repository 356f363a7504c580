"""A battle's page. Each of its forms posts back to it, and names itself in `do`."""

from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.field import services
from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import get_or_post
from club.web import Request, refuse_form, signed_in, submission_key
from realm.forms.battles import Scene, StandInForm
from realm.forms.scenes import AnyForm, forms_of, scene_of
from realm.rules.grid import Hex
from realm.selectors import battles, fighters, fought, sight
from realm.services import refereeing
from realm.web.taps import BattleTapHandler


@require_safe
@signed_in
def own_battles(request: Request) -> HttpResponse:
    realm = sight.of(request)
    rows = battles.on_docket(realm, request.viewer)
    rows.sort(key=lambda row: row.battle.referee != request.viewer.user_id)
    context = {"realm": realm, "rows": rows, "when": realm.when(realm.clock.current)}
    return render(request, "realm/battles/list.html", context)


@get_or_post
@signed_in
def battle(request: Request, at: Hex) -> HttpResponse:
    realm = sight.of(request)
    if request.method == "POST" and (refusal := _called_off(request, at)):
        context = {"refusal": refusal}
        return render(request, "realm/battles/too_late.html", context, status=409)
    if request.method == "POST" and request.POST.get("turn") != str(realm.clock.current):
        context = {"refusal": refereeing.wrong_event()}
        return render(request, "realm/battles/too_late.html", context, status=409)
    if not realm.clock.locked or at not in realm.battles:
        raise Http404
    scene = scene_of(realm, request.viewer, request.club, at)
    makers = forms_of(scene) if sight.runs_battle(request.viewer, scene.battle) else {}
    sent = request.POST.get("do", "")
    forms = {
        name: make(request.POST if name == sent else None, auto_id=f"{name}-%s")
        for name, make in makers.items()
    }
    if request.method != "POST":
        return _page(request, scene, forms)
    if sent not in forms:
        raise PermissionDenied
    return _record(request, scene, forms[sent]) or _page(request, scene, forms, sent)


def _called_off(request: Request, at: Hex) -> Refusal | None:
    """A form that is posted for a called-off battle goes the way of a tap from an outbox."""
    turn, sender = request.POST.get("turn", ""), request.viewer.user
    try:
        found = fought.battle_of(refereeing.turn_named(turn), at)
    except Refusal:
        return None
    if not (
        sender and found.called_off and sight.runs_battle(request.viewer, found.realm.battles[at])
    ):
        return None
    sent = request.POST.copy()
    sent.pop("csrfmiddlewaretoken", None)
    key = sha256(sent.urlencode().encode()).hexdigest()[:32]  # The same for a second press.
    tap, _ = services.receive(
        sender,
        request.club,
        {"battle": BattleTapHandler},
        key=key,
        device=key,
        page="battle",
        about=at,
        form=sent.urlencode(),
        label=f"The battle at {at}",
        age=timedelta(),
        waited=False,
    )
    referred = " Your result is saved, and the officers will decide." if tap.is_conflict else ""
    return Refusal(tap.code, tap.reason + referred, "T8")


def _record(request: Request, scene: Scene, form: AnyForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    try:
        receipt = refereeing.record(
            form.command(),
            request.viewer,
            turn=scene.realm.clock.current,
            drawn_with=request.POST.get("drawn_with", ""),
            key=submission_key(request),
            shown=Submission.of(request).shown,
        )
    except Refusal as refusal:
        refuse_form(form, refusal)
        return None
    messages.success(request, receipt.text)
    if request.POST.get("back") == "desk":
        return redirect("realm:desk")
    if scene.battle.at not in sight.visible(request.viewer).battles:  # Its party has gone home.
        return redirect("realm:battles")
    return redirect("realm:battle", scene.battle.at)


def _page(
    request: Request, scene: Scene, forms: dict[str, AnyForm], sent: str = ""
) -> HttpResponse:
    realm, shown = scene.realm, scene.battle
    context = {
        "row": battles.listed(realm, request.viewer, shown),
        "battle": shown,
        "turn": realm.clock.current,
        "when": realm.when(realm.clock.current),
        "sides": scene.sides,
        "musters_drawn_with": " ".join(map(battles.fingerprint, shown.musters)),
        "referee": scene.referees.get(shown.referee or 0),
        "referees": scene.referees,
        "confirmed_by": [scene.referees.get(user, "an officer") for user in shown.confirmed_by],
        "structure": battles.structure(realm, shown),
        "encounter": battles.encounter(realm, request.viewer, shown),
        "flags": fighters.flags_for_referee(realm, scene.came, shown.at) if forms else [],
        "has_relics": bool(realm.relics),
        "wielded": [
            (wielded, realm.relics.get(wielded.relic), realm.name(wielded.country))
            for wielded in shown.relics
        ],
        "forms": forms,
        "stand_ins": [item for item in forms.items() if isinstance(item[1], StandInForm)],
        "refused": forms.get(sent),
        "sent": sent,
    }
    return render(request, "realm/battles/battle.html", context, status=422 if sent else 200)
