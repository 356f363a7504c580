"""When a country's declarations are expected to be done, and what its next season will bring.

The answers come from `realm.rules.look_ahead`, which is played only as far as a question needs.
They assume that nobody files anything more, that every attack in a war is beaten off, and that the
country wins its other battles.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import count, takewhile

from club.models import Club
from realm.rules import (
    building,
    land_event,
    look_ahead,
    marching,
    seasons,
    seats,
    sites,
)
from realm.rules.amendments.record import AmendmentStatus
from realm.rules.command import Receipt
from realm.rules.look_ahead import ComingEvent, EventOutlook
from realm.rules.records import Battle, CountryId, Move, Outcome, Party, QueuedSearch, Turn, Work
from realm.rules.state import Realm, StateKey
from realm.selectors.look_ahead import coming_events

Declaration = Work | Party | QueuedSearch | Move


@dataclass(frozen=True)
class Expected:
    turn: Turn | None
    """The event at whose close it is done. None if that is not expected."""
    why: str = ""
    """What holds it up or will undo it, if anything does."""
    when: str = ""
    """Its dates in sentences. Empty if it is done on the date that its receipt gave."""

    @property
    def note(self) -> str:
        return f"{self.why} {self.when}".strip()


class Prospects:
    def __init__(self, seen: Realm, country: CountryId, club: Club) -> None:
        self.seen, self.country, self.club = seen, country, club
        self._played: list[EventOutlook] = []

    @cached_property
    def season(self) -> seasons.SeasonAccounts:
        """The next season, on what the country will hold by then."""
        seen = self.seen
        if not _may_change(seen, self.country):
            return seasons.accounts_due(seen, seen.countries[self.country])
        dated = takewhile(lambda event: event.day, coming_events(seen, self.club))
        return _season_after(StateKey(seen), self.country, tuple(dated))

    def of_receipt(self, receipt: Receipt) -> Expected:
        """For the declaration that a command has just made in `seen`."""
        seen = self.seen
        made: Declaration | None = None
        if receipt.id:
            made = _find(seen, receipt.id)
        elif (move := seen.moves.get(self.country)) and receipt.route == (move.at, *move.route):
            made = move
        return self.of(made) if made else Expected(receipt.due)

    def of(self, record: Declaration) -> Expected:
        usual = _usual_turn(self.seen, record)
        if usual and not self._is_uncertain(record):
            return Expected(usual)
        was, filed, waits = record, None, ""
        for outlook in self._outlooks():
            turn, now = outlook.event.turn, _same_record(outlook.closed, record)
            if now is None:
                if _is_queued(was) or not _is_done(outlook.closed, record):
                    return Expected(None, self._loss(record, outlook))
                if turn == usual:
                    return Expected(turn)
                return self._later(record, turn, filed, waits)
            if _is_queued(now):
                waits = waits or self._queue_news(record, outlook)
            elif _is_queued(was):
                filed = turn
            was = now
        why = self._war_in_the_way(record, self._played[-1].event.turn) or _waiting(waits)
        return Expected(None, why, "No date can be given yet.")

    def _later(self, record: Declaration, turn: Turn, filed: Turn | None, waits: str) -> Expected:
        when, war = self.seen.when, self._war_in_the_way(record, turn)
        paid = f"It should be paid for at the end of {when(filed)}. " if filed else ""
        if isinstance(record, Party | QueuedSearch):
            done = f"The party should try for the hex at {when(turn)}"
        else:
            verb = "be finished" if isinstance(record, Work) else "arrive"
            done = f"It should {verb} at the end of {when(turn)}"
        unless = ", or later if the war goes on" if war else ""
        return Expected(turn, f"{war} {_waiting(waits)}".strip(), f"{paid}{done}{unless}.")

    def _war_in_the_way(self, record: Declaration, turn: Turn) -> str:
        if isinstance(record, Work):
            return ""
        enemy = land_event.enemy_by(self.seen, self.country, turn)
        return f"It waits while you are at war with {enemy}." if enemy else ""

    def _loss(self, record: Declaration, outlook: EventOutlook) -> str:
        why = self._queue_news(record, outlook)
        if not why and isinstance(record, Work):
            why = f"{record.at} changes hands, or loses its structure, before then."
        when = self.seen.when(outlook.event.turn)
        return f"As things stand, it will be given up at {when}. {why}".strip()

    def _queue_news(self, record: Declaration, outlook: EventOutlook) -> str:
        """The reason in a notice that the record waits in its queue, or was dropped from it."""
        if isinstance(record, Work):
            title = building.describe(self.seen, record)
        elif isinstance(record, QueuedSearch):
            title = f"The Land Search of {record.at}"
        else:
            return ""
        told = (news.text for news in outlook.news if news.country == self.country)
        about = (text for text in told if text.startswith(f"{title} "))
        return next(about, "").partition(" the queue. ")[2]

    def _is_uncertain(self, record: Declaration) -> bool:
        """Whether anything that the viewer knows of could delay or undo it."""
        seen = self.seen
        if isinstance(record, Work):
            sold = (offer.at for offer in seen.offers.values() if offer.turn)
            return bool(record.replaces) or record.at in sold
        if isinstance(record, Party):
            voyage = seen.voyages.get(record.ship or "")
            if record.war:  # A war's own page says when its next battle is.
                return False
            if record.target in seen.holdings or (voyage and any(map(seen.ship_at, voyage.route))):
                return True
        return bool(seen.live_wars(self.country))

    def _outlooks(self) -> Iterator[EventOutlook]:
        """Every question starts from the first event, but each event is played only once."""
        for index in count():
            if index == len(self._played):
                if (outlook := next(self._player, None)) is None:
                    return
                self._played.append(outlook)
            yield self._played[index]

    @cached_property
    def _player(self) -> Iterator[EventOutlook]:
        events = coming_events(self.seen, self.club)
        return look_ahead.play(self.seen, events, assume=partial(_assume, self.country))


def _assume(country: CountryId, turn: Turn, battle: Battle) -> Outcome:
    assumption = look_ahead.defenders_win if battle.war else look_ahead.wins_for(country)
    return assumption(turn, battle)


@lru_cache(maxsize=32)
def _season_after(
    state: StateKey, country: CountryId, events: tuple[ComingEvent, ...]
) -> seasons.SeasonAccounts:
    """Remembered, because every visit to a liaison's home page asks for it."""
    realm = state.realm
    for outlook in look_ahead.play(realm, events, assume=partial(_assume, country)):
        realm = outlook.seasons[0].before if outlook.seasons else outlook.closed
        if outlook.seasons or not _may_change(realm, country):
            break
    return seasons.accounts_due(realm, realm.countries[country])


def _may_change(realm: Realm, country: CountryId) -> bool:
    """Whether another event could change the country's coffers, or what it holds."""
    tables = (realm.works, realm.parties, realm.queued_searches, realm.moves, realm.voyages)
    return (
        any(record.country == country for table in tables for record in table.values())
        or any(country in (o.giver, o.taker) and o.turn for o in realm.offers.values())
        or any(country in battle.sides for battle in realm.battles.values())
        or bool(realm.live_wars(country))
        or any(each.status is AmendmentStatus.COMING for each in realm.amendments.values())
    )


def _waiting(reason: str) -> str:
    return reason and f"When it reaches the front of the queue, it will have to wait. {reason}"


def _find(realm: Realm, key: str) -> Declaration | None:
    """A queued search keeps its id when it becomes a party."""
    return realm.works.get(key) or realm.parties.get(key) or realm.queued_searches.get(key)


def _same_record(realm: Realm, record: Declaration) -> Declaration | None:
    return realm.moves.get(record.country) if isinstance(record, Move) else _find(realm, record.id)


def _is_queued(record: Declaration) -> bool:
    return isinstance(record, QueuedSearch) or (isinstance(record, Work) and record.queued)


def _usual_turn(realm: Realm, record: Declaration) -> Turn | None:
    """When it is done if nothing holds it up. What is still queued has no such date."""
    match record:
        case Work(queued=False):
            return building.due(realm, record)
        case Party():
            return marching.due(realm, record)
        case Move():
            return seats.due(realm, record)
    return None


def _is_done(realm: Realm, record: Declaration) -> bool:
    """Whether a declaration that has just left the state succeeded."""
    match record:
        case Work():
            built = sites.built_on(realm, record.at, realm.assets[record.asset].kind)
            return record.id in realm.ships or built == record.asset
        case Move():
            return getattr(realm.countries[record.country], record.seat) == record.route[-1]
        case Party():
            return realm.owner(record.target) == record.country
    return realm.owner(record.at) == record.country
