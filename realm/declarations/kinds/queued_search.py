"""The queue of Land Searches."""

from collections.abc import Iterator
from dataclasses import replace

from realm.declarations.base import Kind, Section
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.declarations.kinds.search import SearchForm, any_leader
from realm.rules import search_queue, searches
from realm.rules.command import Filing
from realm.rules.records import CountryId, QueuedSearch
from realm.rules.state import Realm
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button
from realm.selectors.under_way import AdminAction, UnderWay


class QueueSearchForm(SearchForm):
    rule = search_queue.QueueSearch
    title = "Queue a search"
    button = "Queue it"
    intro = (
        "You pay nothing now, and other countries are not told. When an event ends and you have "
        "no other Land Event under way, the first search in the queue is paid for and sets out "
        "for the next event."
    )

    def probe(self) -> None:
        """A search can be queued whatever else the country is doing."""

    def arrival(self) -> str:
        """It does not set out now, so the journey alone gives no date."""
        return ""


class QueueSearchKind(Kind, order=102):
    form = QueueSearchForm
    buttons = (search_queue.WithdrawQueuedSearch, search_queue.PutSearchFirst)
    listed = Section.LAND_EVENTS, 15
    summary = "For a later event"

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        is_busy = self.filer.land_event_obstacle() or search_queue.queue(self.realm, self.country)
        if panel.is_unclaimed and is_busy:
            leader = any_leader(self.realm, self.country)
            command = search_queue.QueueSearch(country=self.country, at=panel.at, leader=leader)
            # Queuing costs nothing yet, so the option shows the fee that is paid later.
            yield replace(panel.option("Queue a search", command), cost=self.realm.settings.search)


def withdrawal(queued: QueuedSearch) -> Filing:
    return search_queue.WithdrawQueuedSearch(country=queued.country, search=queued.id)


class QueuedSearchUnderWay(UnderWay[QueuedSearch], record=QueuedSearch, order=25):
    admin_actions = (AdminAction("withdraw", "Take the search out of the queue", withdrawal),)

    @classmethod
    def records(cls, realm: Realm) -> list[QueuedSearch]:
        return sorted(realm.queued_searches.values(), key=lambda queued: queued.order)

    def item(self, filer: Filer) -> ActionItem:
        queued, prices = self.record, self.realm.settings
        fee = prices.money(searches.search_fee(queued.size, prices))
        fare = ", with the ship’s fare," if queued.ship else ""
        actions = [button("Take out", withdrawal(queued))]
        if queued != search_queue.queue(self.realm, queued.country)[0]:
            put_first = search_queue.PutSearchFirst(country=queued.country, search=queued.id)
            actions.insert(0, button("Put first", put_first))
        detail = f"Led by {queued.leader.name}. {fee}{fare} are paid when it starts."
        detail += f" {filer.prospects.of(queued).note}"
        return ActionItem(f"Queued: Land Search of {queued.at}", detail, actions)

    def desk_line(self, country: CountryId) -> str:
        return f"Land Search of {self.record.at}, queued"
