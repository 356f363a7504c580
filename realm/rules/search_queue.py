"""Land Searches that wait, unpaid, for the country's Land Event to be free (T9)."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from club.refusals import Refusal
from realm.rules import building, land, land_event, ledger, ships
from realm.rules.command import Filing, Receipt
from realm.rules.records import CountryId, QueuedSearch
from realm.rules.searches import Search
from realm.rules.state import Realm

LONGEST_QUEUE = 20


def queue(realm: Realm, country: CountryId) -> list[QueuedSearch]:
    own = (queued for queued in realm.queued_searches.values() if queued.country == country)
    return sorted(own, key=lambda queued: queued.order)


def search_for(queued: QueuedSearch) -> Search:
    return Search(**{part.name: getattr(queued, part.name) for part in fields(Search)})


def _without_delays(realm: Realm, country: CountryId) -> Realm:
    """A copy in which nothing makes a search wait, so any refusal means that it is not legal."""
    trial = realm.draft(rests={})
    trial.change(trial.countries[country], coffers=ledger.MOST_STONES)
    return trial


class QueueSearch(Search, kind="queue_search"):
    """Queues a Land Search, unpaid. It is filed at a close when the Land Event is free."""

    def apply(self, realm: Realm) -> Receipt:
        realm.country(self.country)
        waiting = queue(realm, self.country)
        trial = super().apply(_when_its_turn_comes(realm, self, waiting))
        if len(waiting) >= LONGEST_QUEUE:
            raise building.queue_full(LONGEST_QUEUE, "T9")
        order = waiting[-1].order + 1 if waiting else 1
        details: dict[str, Any] = vars(self) | {"size": self.members(realm.settings)}
        realm.put(QueuedSearch(id=realm.stamp.id, order=order, **details))
        text = (
            f"The Land Search of {self.at} is queued. "
            f"Its {realm.settings.money(trial.cost)} are paid when it starts."
        )
        return Receipt(text, route=trial.route, points=trial.points, id=realm.stamp.id)


def _when_its_turn_comes(realm: Realm, search: Search, earlier: list[QueuedSearch]) -> Realm:
    """A copy in which the country is idle, and its earlier searches have all succeeded."""
    country = search.country
    arrived = ships.after_voyages(realm, country)
    trial = _without_delays(arrived, country).draft(parties={}, wars={}, moves={})
    targets = (party.target for party in realm.parties.values() if party.country == country)
    for at in (*targets, *(queued.at for queued in earlier)):
        if at != search.at and at not in trial.holdings:
            land.claim(trial, country, at)
    return trial


def trials(realm: Realm, country: CountryId) -> Iterator[tuple[QueuedSearch, Receipt | None]]:
    """Each queued search, and its receipt if it could set out now. None if it is not legal."""
    earlier: list[QueuedSearch] = []
    for queued in queue(realm, country):
        search = search_for(queued)
        try:
            receipt = search.apply(_when_its_turn_comes(realm, search, earlier))
        except Refusal:
            yield queued, None
        else:
            earlier.append(queued)
            yield queued, receipt


class WithdrawQueuedSearch(Filing, kind="withdraw_queued_search"):
    search: str

    def apply(self, realm: Realm) -> Receipt:
        queued = realm.find_own(self.country, QueuedSearch, self.search, "search in the queue")
        realm.drop(queued)
        return Receipt(f"The Land Search of {queued.at} is taken out of the queue.")


class PutSearchFirst(Filing, kind="put_search_first"):
    search: str

    def apply(self, realm: Realm) -> Receipt:
        queued = realm.find_own(self.country, QueuedSearch, self.search, "search in the queue")
        realm.change(queued, order=queue(realm, self.country)[0].order - 1)
        return Receipt(f"The Land Search of {queued.at} is first in the queue.")


def file_next(realm: Realm) -> None:
    """At a close, files the first search of each country whose Land Event is free."""
    for country in sorted({queued.country for queued in realm.queued_searches.values()}):
        if not (realm.at_war(country) or land_event.taken_by(realm, country)):
            _file_first(realm, country)


def _file_first(realm: Realm, country: CountryId) -> None:
    for queued in queue(realm, country):
        search, what = search_for(queued), f"The Land Search of {queued.at}"
        if refusal := _refusal(search, _without_delays(realm, country)):
            realm.drop(queued)
            text = f"{what} was dropped from the queue. {refusal.message}"
            realm.tell(country, "search", text, at=queued.at)
            continue
        if refusal := _refusal(search, realm.draft()):
            text = f"{what} is still waiting in the queue. {refusal.message}"
        else:
            realm.drop(queued)
            receipt = search.send(realm, queued.id)
            cost = realm.settings.money(receipt.cost)
            text = f"Your queued search has started, for {cost}. {receipt.text}"
        realm.tell(country, "search", text, at=queued.at)
        return


def _refusal(search: Search, trial: Realm) -> Refusal | None:
    try:
        search.apply(trial)
    except Refusal as refusal:
        return refusal
    return None
