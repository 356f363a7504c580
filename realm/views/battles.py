"""A battle's page. Each of its forms posts back to it, and names itself in `do`."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.refusals import Refusal
from club.views.base import get_or_post
from club.web import Request, refuse_form, signed_in, submission_key
from realm import refereeing
from realm.forms.battles import Scene, StandInForm
from realm.forms.scenes import AnyForm, forms_of, scene_of
from realm.rules.grid import Hex
from realm.selectors import battles, fighters, sight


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
    realm, fought = scene.realm, scene.battle
    context = {
        "row": battles.listed(realm, request.viewer, fought),
        "battle": fought,
        "turn": realm.clock.current,
        "when": realm.when(realm.clock.current),
        "sides": scene.sides,
        "musters_drawn_with": " ".join(map(refereeing.fingerprint, fought.musters)),
        "referee": scene.referees.get(fought.referee or 0),
        "confirmed_by": [scene.referees.get(user, "an officer") for user in fought.confirmed_by],
        "structure": battles.structure(realm, fought),
        "encounter": battles.encounter(realm, request.viewer, fought),
        "flags": fighters.flags_for_referee(realm, scene.came, fought.at) if forms else [],
        "has_relics": bool(realm.relics),
        "wielded": [
            (wielded, realm.relics.get(wielded.relic), realm.name(wielded.country))
            for wielded in fought.relics
        ],
        "forms": forms,
        "stand_ins": [item for item in forms.items() if isinstance(item[1], StandInForm)],
        "refused": forms.get(sent),
        "sent": sent,
    }
    return render(request, "realm/battles/battle.html", context, status=422 if sent else 200)
