"""Setting any state by hand, with a reason. Each form starts from the present value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.text import count
from club.views.base import get_or_post
from club.web import Request, officers_only
from realm.forms import overrides as forms
from realm.forms.lookup import FindHexForm
from realm.rules import building, leaders, marching
from realm.rules.grid import Hex
from realm.rules.records import CountryId, CountryState, WarStage
from realm.rules.war import machine
from realm.selectors import sight
from realm.selectors.leaders import of_leading_classes
from realm.web.views.filing import command_page, missing_record, under_realm_lock

_ARRIVED = {WarStage.MARCH: WarStage.FIELD, WarStage.COUNTER_MARCH: WarStage.COUNTER_FIELD}


@dataclass(frozen=True)
class OverrideTarget:
    """Something that an officer can override, with its current value."""

    title: str
    current: str
    form: type[forms.OverrideForm]
    initial: dict[str, Any]
    identifiers: dict[str, Any] = field(default_factory=dict)
    """The command's fields that identify it."""


def _page(request: Request, target: OverrideTarget, done: str, **identifiers: Any) -> HttpResponse:
    return command_page(
        request,
        target.form,
        title=f"Override: {target.title}",
        intro=target.current and f"Now: {target.current}.",
        button="Override",
        done=done,
        initial=target.initial,
        subject=target.identifiers | identifiers,
        form_options={"title": target.title},
    )


@require_safe
@officers_only
def index(request: Request) -> HttpResponse:
    realm = sight.of(request)
    form = FindHexForm(realm.grid, request.GET)
    if form.is_valid():
        return redirect("realm:override_hex", form.cleaned_data["at"])
    seen = (country for country in realm.living() if request.viewer.sees(country.id))
    context = {
        "form": form,
        "countries": sorted(seen, key=lambda country: country.name.casefold()),
        "wars": [
            (war.id, realm.name(war.attacker), realm.name(war.defender), machine.NAMES[war.stage])
            for war in realm.live_wars()
        ],
        "season": realm.clock.next_season,
    }
    return render(request, "realm/overrides/index.html", context)


@get_or_post
@officers_only
@under_realm_lock
def hex_(request: Request, at: Hex) -> HttpResponse:
    realm = sight.of(request)
    if at not in realm.grid:
        raise Http404
    if realm.grid.is_sea(at):
        ship = realm.ship_at(at)
        target = OverrideTarget(f"the ship at {at}", "", forms.ShipForm, vars(ship) if ship else {})
    else:
        holding, hidden = realm.holdings.get(at), realm.contents.get(at)
        current = vars(holding) if holding else {"mine": hidden and hidden.mine}
        target = OverrideTarget(at, "", forms.HexForm, current)
    return _page(request, target, reverse("realm:overrides"), at=at)


@get_or_post
@officers_only
def remove_hex_name(request: Request, at: Hex) -> HttpResponse:
    if at not in sight.of(request).grid:
        raise Http404
    return command_page(
        request,
        forms.RemoveHexNameForm,
        title=f"Remove the name of {at}",
        intro="The name will go from the map and from old news. Its owner can choose another.",
        button="Remove the name",
        done=reverse("realm:map", query={"at": at}),
        subject={"at": at},
    )


@get_or_post
@officers_only
@under_realm_lock
def war(request: Request, war_id: str) -> HttpResponse:
    realm = sight.of(request)
    record = realm.wars.get(war_id)
    if record is None or record.stage is WarStage.ENDED:
        return missing_record(request, "that war", done=reverse("realm:overrides"))
    target = OverrideTarget(
        f"the war of {realm.name(record.attacker)} on {realm.name(record.defender)}",
        machine.NAMES[record.stage].lower(),
        forms.WarForm,
        vars(record) | {"stage": _ARRIVED.get(record.stage, record.stage)},
    )
    return _page(request, target, reverse("realm:overrides"), war=war_id)


@get_or_post
@officers_only
@under_realm_lock
def season(request: Request) -> HttpResponse:
    initial = {"day": sight.of(request).clock.next_season}
    target = OverrideTarget("the season", "", forms.SeasonForm, initial)
    return _page(request, target, reverse("realm:overrides"))


@require_safe
@officers_only
def country(request: Request, country_id: CountryId) -> HttpResponse:
    record = _country(request, country_id)
    context = {"country": record, "subjects": dict(_country_targets(request, record))}
    return render(request, "realm/overrides/country.html", context)


@get_or_post
@officers_only
@under_realm_lock
def affair(request: Request, country_id: CountryId, what: str) -> HttpResponse:
    target = dict(_country_targets(request, _country(request, country_id))).get(what)
    done = reverse("realm:override_country", args=[country_id])
    if target is None:
        return missing_record(request, "what you were overriding", done=done)
    return _page(request, target, done, country=country_id)


def _country(request: Request, country_id: CountryId) -> CountryState:
    record = sight.of(request).countries.get(country_id)
    if record is None or record.lapsed or not request.viewer.sees(country_id):
        raise Http404
    return record


def _country_targets(
    request: Request, country: CountryState
) -> Iterator[tuple[str, OverrideTarget]]:
    realm, name, now = sight.of(request), country.name, vars(country)
    coffers, absences = realm.settings.money(country.coffers), count(country.absences, "event")
    seats = f"Capitol at {country.capitol}, Treasury at {country.treasury}"
    balance = {"stones": country.coffers}
    yield "coffers", OverrideTarget(f"the coffers of {name}", coffers, forms.CoffersForm, balance)
    yield "seats", OverrideTarget(f"the seats of {name}", seats, forms.SeatsForm, now)
    yield "absences", OverrideTarget(f"the absences of {name}", absences, forms.AbsencesForm, now)
    if work := building.under_way(realm, country.id):
        left = f"{count(work.events_left, 'event')} to go"
        title = building.describe(realm, work)
        yield "work", OverrideTarget(title, left, forms.WorkForm, vars(work))
    if move := realm.moves.get(country.id):
        title, hexes = f"the move of the {move.seat.title()}", len(move.route)
        left = f"{count(hexes, 'hex', 'hexes')} to go"
        yield "move", OverrideTarget(title, left, forms.MoveForm, {"hexes_left": hexes})
    for party in (party for party in realm.parties.values() if party.country == country.id):
        points = max(0, marching.points_along(realm, party.route) - party.banked)
        title, left = f"the party for {party.target}", f"{count(points, 'point')} to go"
        target = OverrideTarget(
            title, left, forms.PartyForm, {"points_left": points}, {"party": party.id}
        )
        yield f"party-{party.id}", target
    for person in of_leading_classes(request.viewer, request.club, country.id):
        until = max(leaders.free_from(realm, person.player), realm.clock.current)
        title, state = f"{person.name}’s rest", f"can next lead at {realm.when(until)}"
        identifiers = {"player": person.player, "name": person.name}
        if person.country == country.id and leaders.qualified(
            realm.settings, person.calling, person.rank
        ):
            target = OverrideTarget(title, state, forms.RestForm, {"until": until}, identifiers)
            yield f"rest-{person.character}", target
