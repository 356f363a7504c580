"""An officer's to-do list, with a link to the page that deals with each item."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from realm.rules import building, marching, seasons
from realm.rules.records import PartyStage
from realm.rules.state import Realm
from realm.selectors import sweeps
from realm.selectors.desk import Desk


@dataclass(frozen=True)
class TodoItem:
    text: str
    action: str = ""
    url: str = ""


def for_officer(desk: Desk) -> list[TodoItem]:
    """What blocks the whole game, followed by what is waiting on the desk."""
    page = reverse("realm:desk")
    waiting = (
        TodoItem(text, action, f"{page}#{part}") for text, action, part in _waiting_on_desk(desk)
    )
    return [*_blocking_the_game(desk), *waiting]


def blockers(desk: Desk) -> list[TodoItem]:
    return [*_blocking_the_game(desk), *_blocking_a_country(desk.realm)]


def _waiting_on_desk(desk: Desk) -> Iterator[tuple[str, str, str]]:
    for founder, _ in desk.foundings:
        yield f"{founder.name} has chosen its hexes.", "Look at it", "waiting"
    for name, request in desk.coin_requests:
        amount = desk.realm.settings.money(request.stones)
        yield f"{name} asks for {amount} in coin.", "Answer", "waiting"
    for dispute in desk.disputes:
        yield f"{dispute.side} contests the result of the {dispute.record}.", "Decide", "waiting"
    for country in (country for country, due in desk.lapsing if due):
        yield f"{country.name} has stayed away long enough to lapse.", "Decide", "lapses"
    for line in desk.docket:
        row = line.row
        if line.flags:
            yield f"{row.title}: {line.flags[0]}", "Look at it", "docket"
        if not row.result and row.battle.referee is None:
            yield f"{row.title} has no referee.", "Assign one", "docket"
        elif not row.result and desk.begun:
            yield f"{row.title} has no result.", "See the battles", "docket"
        elif line.needs_second_officer:
            yield f"{row.title} needs another officer’s confirmation.", "See the battles", "docket"
        elif row.result and not line.confirmed_by:
            yield f"{row.title} has a result to confirm.", "Confirm", "docket"
    for party, _, flags in desk.unfought:
        if flags:
            yield f"Land Search at {party.target}: {flags[0]}", "Look at it", "docket"
    if desk.event and desk.begun and desk.realm.clock.locked:
        if not desk.event.attendance_taken:
            yield f"Nobody is checked in at {desk.event}.", "Check in", "check-in"
        if desk.hidden_unreported:
            yield "A result is missing that is hidden from you.", "See what to do", "close"
        if desk.has_all_results:
            yield f"{desk.event} has yet to be closed.", "Close it", "close"


def _blocking_the_game(desk: Desk) -> Iterator[TodoItem]:
    realm, event = desk.realm, desk.event
    if realm.map_version is None:
        yield TodoItem("The realm has no map yet.", "Make the map", reverse("realm:map_source"))
    if (sweep := sweeps.latest()) and sweep.leapt_to:
        text = (
            "The site’s clock has jumped ahead. No event locks by itself and no season is paid "
            "until the clock is put right, or an officer confirms it."
        )
        yield TodoItem(text, "Check the clock", reverse("realm:confirm_clock"))
    elif sweeps.is_stalled(sweep, desk.now):
        yield TodoItem(
            "Scheduled work has stopped, so no event locks by itself and no season is paid. "
            "Ask whoever hosts the site to restart it. Nothing is lost, and you can lock by hand."
        )
    if event is None:
        text = "The calendar has no campaign event to come, so nothing that is declared can happen."
        yield TodoItem(text, "Add events", reverse("club:schedule"))
        return
    days, page = event.dates(desk.club.zone), reverse("club:event", args=[event.pk])
    if days[-1] < desk.today:
        text = f"{event} is past, and later events wait for it. Close it, or mark it rained out."
        yield TodoItem(text, "Open the event", page)
    if season := realm.clock.next_season:
        name = f"The season of {seasons.season_name(season)}"
        if days[0] < season <= desk.today:
            yield TodoItem(f"{name} is waiting. It is paid as soon as {event} is closed.")
        elif season <= days[0] and (realm.clock.locked or season <= desk.today):
            text = f"{name} comes first, and {event} cannot be closed until it is paid."
            yield TodoItem(f"{text} That happens by itself, from midnight on its day.")


def _blocking_a_country(realm: Realm) -> Iterator[TodoItem]:
    """None of these keeps an event from being closed."""

    def item(country: int, text: str) -> TodoItem:
        page = reverse("realm:override_country", args=[country])
        return TodoItem(f"{realm.name(country)}: {text}", "Override", page)

    for party in realm.parties.values():
        whose = f"the party for {party.target}"
        if party.stage is PartyStage.WAITING:
            why = "its wars end" if realm.at_war(party.country) else "a postponed battle is fought"
            yield item(party.country, f"{whose} waits there until {why}. It can be called home.")
        elif party.blocked and marching.is_blocked(realm, party):
            text = f"{whose} is blocked. It needs passage or a new route, or it can be called home."
            yield item(party.country, text)
    for move in realm.moves.values():
        if realm.clock.locked and move.turn <= realm.clock.current and not move.advancing:
            text = f"its {move.seat.title()} cannot move on until it has peace and an open way."
            yield item(move.country, text)
    busy = {work.country for work in realm.works.values() if not work.queued}
    for work in realm.works.values():
        if not work.queued and work.events_left == 0:
            text = f"{building.describe(realm, work)} is built, and waits for an empty sea hex."
            yield item(work.country, text)
    for country in sorted({work.country for work in realm.works.values()} - busy):
        first = building.queue(realm, country)[0]
        cost, _ = building.terms(realm, first)
        if cost > realm.countries[country].coffers:
            text = (
                f"{building.describe(realm, first)} waits in the queue for "
                f"{realm.settings.money(cost)}."
            )
            yield item(country, text)
