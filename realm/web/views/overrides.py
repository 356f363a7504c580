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
from realm.selectors.leaders import scouts_and_rangers
from realm.web.views.filing import command_page, gone, under_realm_lock

_ARRIVED = {WarStage.MARCH: WarStage.FIELD, WarStage.COUNTER_MARCH: WarStage.COUNTER_FIELD}


@dataclass(frozen=True)
class Subject:
    """Something that can be overridden, and how it stands."""

    title: str
    present: str
    form: type[forms.OverrideForm]
    initial: dict[str, Any]
    names: dict[str, Any] = field(default_factory=dict)
    """The command's fields that pick it out."""


def _page(request: Request, subject: Subject, done: str, **names: Any) -> HttpResponse:
    return command_page(
        request,
        subject.form,
        title=f"Override: {subject.title}",
        intro=subject.present and f"Now: {subject.present}.",
        button="Override",
        done=done,
        initial=subject.initial,
        form_options={"subject": subject.names | names, "title": subject.title},
        quoted=False,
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
        subject = Subject(f"the ship at {at}", "", forms.ShipForm, vars(ship) if ship else {})
    else:
        holding, hidden = realm.holdings.get(at), realm.contents.get(at)
        present = vars(holding) if holding else {"mine": hidden and hidden.mine}
        subject = Subject(at, "", forms.HexForm, present)
    return _page(request, subject, reverse("realm:overrides"), at=at)


@get_or_post
@officers_only
@under_realm_lock
def war(request: Request, war_id: str) -> HttpResponse:
    realm = sight.of(request)
    found = realm.wars.get(war_id)
    if found is None or found.stage is WarStage.ENDED:
        return gone(request, "that war", done=reverse("realm:overrides"))
    subject = Subject(
        f"the war of {realm.name(found.attacker)} on {realm.name(found.defender)}",
        machine.NAMES[found.stage].lower(),
        forms.WarForm,
        vars(found) | {"stage": _ARRIVED.get(found.stage, found.stage)},
    )
    return _page(request, subject, reverse("realm:overrides"), war=war_id)


@get_or_post
@officers_only
@under_realm_lock
def season(request: Request) -> HttpResponse:
    initial = {"day": sight.of(request).clock.next_season}
    subject = Subject("the season", "", forms.SeasonForm, initial)
    return _page(request, subject, reverse("realm:overrides"))


@require_safe
@officers_only
def country(request: Request, country_id: CountryId) -> HttpResponse:
    found = _country(request, country_id)
    context = {"country": found, "subjects": dict(_affairs(request, found))}
    return render(request, "realm/overrides/country.html", context)


@get_or_post
@officers_only
@under_realm_lock
def affair(request: Request, country_id: CountryId, what: str) -> HttpResponse:
    subject = dict(_affairs(request, _country(request, country_id))).get(what)
    done = reverse("realm:override_country", args=[country_id])
    if subject is None:
        return gone(request, "what you were overriding", done=done)
    return _page(request, subject, done, country=country_id)


def _country(request: Request, country_id: CountryId) -> CountryState:
    found = sight.of(request).countries.get(country_id)
    if found is None or found.lapsed or not request.viewer.sees(country_id):
        raise Http404
    return found


def _affairs(request: Request, country: CountryState) -> Iterator[tuple[str, Subject]]:
    realm, name, now = sight.of(request), country.name, vars(country)
    coffers, absences = count(country.coffers, "stone"), count(country.absences, "event")
    seats = f"Capitol at {country.capitol}, Treasury at {country.treasury}"
    balance = {"stones": country.coffers}
    yield "coffers", Subject(f"the coffers of {name}", coffers, forms.CoffersForm, balance)
    yield "seats", Subject(f"the seats of {name}", seats, forms.SeatsForm, now)
    yield "absences", Subject(f"the absences of {name}", absences, forms.AbsencesForm, now)
    if work := building.under_way(realm, country.id):
        left = f"{count(work.events_left, 'event')} to go"
        yield "work", Subject(building.describe(realm, work), left, forms.WorkForm, vars(work))
    if move := realm.moves.get(country.id):
        title, hexes = f"the move of the {move.seat.title()}", len(move.route)
        left = f"{count(hexes, 'hex', 'hexes')} to go"
        yield "move", Subject(title, left, forms.MoveForm, {"hexes_left": hexes})
    for party in (party for party in realm.parties.values() if party.country == country.id):
        points = max(0, marching.points_along(realm, party.route) - party.banked)
        title, left = f"the party for {party.target}", f"{count(points, 'point')} to go"
        subject = Subject(
            title, left, forms.PartyForm, {"points_left": points}, {"party": party.id}
        )
        yield f"party-{party.id}", subject
    for person in scouts_and_rangers(request.viewer, request.club, country.id):
        until = max(leaders.free_from(realm, person.player), realm.clock.current)
        title, state = f"{person.name}’s rest", f"can next lead at {realm.when(until)}"
        names = {"player": person.player, "name": person.name}
        if leaders.qualified(person.calling, person.rank):
            subject = Subject(title, state, forms.RestForm, {"until": until}, names)
            yield f"rest-{person.character}", subject
