"""A battle's page. Each of its forms posts back to it, and names itself in `do`."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import get_or_post, submit
from club.web import Request, signed_in, submission_key
from realm.forms.battle_page import AnyBattleForm, battle_context, form_factories
from realm.forms.battles import BattleContext, StandInForm
from realm.rules.grid import Hex
from realm.selectors import battle_records, battles, fighters, sight
from realm.services import refereeing
from realm.web import called_off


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
    if request.method == "POST" and (refusal := _refusal_if_called_off(request, at)):
        context = {"refusal": refusal}
        return render(request, "realm/battles/too_late.html", context, status=409)
    if request.method == "POST" and request.POST.get("turn") != str(realm.clock.current):
        context = {"refusal": refereeing.wrong_event()}
        return render(request, "realm/battles/too_late.html", context, status=409)
    if not realm.clock.locked or at not in realm.battles:
        record = battle_records.last_at(request.viewer, request.club, at)
        if record is None or request.method == "POST":
            raise Http404
        return redirect(record)
    info = battle_context(realm, request.viewer, request.club, at)
    factories = form_factories(info) if sight.runs_battle(request.viewer, info.battle) else {}
    submitted = request.POST.get("do", "")
    forms = {
        name: make(request.POST if name == submitted else None, auto_id=f"{name}-%s")
        for name, make in factories.items()
    }
    if request.method != "POST":
        return _page(request, info, forms)
    if submitted not in forms:
        raise PermissionDenied
    response = submit(forms[submitted], lambda: _record(request, info, forms[submitted]))
    return response or _page(request, info, forms, submitted)


def _refusal_if_called_off(request: Request, at: Hex) -> Refusal | None:
    try:
        turn = refereeing.turn_named(request.POST.get("turn", ""))
    except Refusal:
        return None
    if called_off.battle(request.viewer, turn, at) is None:
        return None
    data = request.POST.copy()
    data.pop("csrfmiddlewaretoken", None)
    return called_off.refer_to_officers(request.viewer, request.club, at, data.urlencode())


def _record(request: Request, info: BattleContext, form: AnyBattleForm) -> HttpResponse:
    receipt = refereeing.record(
        form.command(),
        request.viewer,
        turn=info.realm.clock.current,
        drawn_with=request.POST.get("drawn_with", ""),
        key=submission_key(request),
        shown=Submission.of(request).shown,
    )
    messages.success(request, receipt.text)
    if request.POST.get("back") == "desk":
        return redirect("realm:desk")
    at = info.battle.at
    if at not in sight.visible(request.viewer).battles:  # Its party has gone home.
        return redirect("realm:battles")
    return redirect("realm:battle", at)


def _page(
    request: Request, info: BattleContext, forms: dict[str, AnyBattleForm], submitted: str = ""
) -> HttpResponse:
    realm, battle = info.realm, info.battle
    context = {
        "row": battles.listed(realm, request.viewer, battle),
        "battle": battle,
        "record_id": battle_records.record_id(realm.clock.current, battle),
        "turn": realm.clock.current,
        "when": realm.when(realm.clock.current),
        "sides": info.sides,
        "musters_drawn_with": " ".join(map(battles.fingerprint, battle.musters)),
        "referee": info.referees.get(battle.referee or 0),
        "referees": info.referees,
        "confirmed_by": [info.referees.get(user, "an officer") for user in battle.confirmed_by],
        "structure": battles.structure(realm, battle),
        "encounter": battles.encounter(realm, request.viewer, battle),
        "flags": fighters.flags_for_referee(realm, info.turnout, battle.at) if forms else [],
        "has_relics": bool(realm.relics),
        "wielded": [
            (wielded, realm.relics.get(wielded.relic), realm.name(wielded.country))
            for wielded in battle.relics
        ],
        "forms": forms,
        "stand_ins": [item for item in forms.items() if isinstance(item[1], StandInForm)],
        "refused": forms.get(submitted),
        "sent": submitted,
    }
    return render(request, "realm/battles/battle.html", context, status=422 if submitted else 200)
