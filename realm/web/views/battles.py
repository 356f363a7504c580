"""A battle's page. Each of its forms posts back to it, and names itself in `do`."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import get_or_post, submit
from club.web import Request, or_404, signed_in, submission_key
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
    realm, is_post = sight.of(request), request.method == "POST"
    if is_post and (refusal := _why_too_late(request, at)):
        return render(request, "realm/battles/too_late.html", {"refusal": refusal}, status=409)
    if not realm.clock.locked or at not in realm.battles:
        record = None if is_post else battle_records.last_at(request.viewer, request.club, at)
        return redirect(or_404(record))
    info = battle_context(realm, request.viewer, request.club, at)
    factories = form_factories(info) if sight.runs_battle(request.viewer, info.battle) else {}
    submitted = request.POST.get("do", "")
    if is_post and submitted not in factories:
        raise PermissionDenied
    forms = {
        name: make(request.POST if name == submitted else None, auto_id=f"{name}-%s")
        for name, make in factories.items()
    }
    form = forms.get(submitted)
    if form is not None and (response := submit(form, lambda: _record(request, info, form))):
        return response
    return _page(request, info, forms, submitted)


def _why_too_late(request: Request, at: Hex) -> Refusal | None:
    """The posted form may be for a battle that has been called off, or for another event."""
    data = request.POST.copy()
    data.pop("csrfmiddlewaretoken", None)
    try:
        turn = refereeing.turn_named(data.get("turn", ""))
    except Refusal as refusal:
        return refusal
    if called_off.battle(request.viewer, turn, at):
        return called_off.refer_to_officers(request.viewer, request.club, at, data.urlencode())
    is_current = data["turn"] == str(sight.of(request).clock.current)
    return None if is_current else refereeing.wrong_event()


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
    request: Request, info: BattleContext, forms: dict[str, AnyBattleForm], submitted: str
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
