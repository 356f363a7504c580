"""Building, upgrading and the construction queue (B2 to B7)."""

from dataclasses import replace

from club.refusals import Refusal, not_found
from club.text import listing
from realm.rules import land, ledger, sites
from realm.rules.command import Filing, Receipt
from realm.rules.editions import Edition
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Turn, Work
from realm.rules.reference import AssetKind, Stones
from realm.rules.state import Realm

LONGEST_QUEUE = 20


def under_way(realm: Realm, country: CountryId) -> Work | None:
    return next((w for w in realm.works.values() if w.country == country and not w.queued), None)


def queue(realm: Realm, country: CountryId) -> list[Work]:
    waiting = (work for work in realm.works.values() if work.country == country and work.queued)
    return sorted(waiting, key=lambda work: work.order)


def queue_full(longest: int, ruling: str) -> Refusal:
    message = f"The queue is full, with {longest} in it. Take one out first."
    return Refusal("queue_full", message, ruling)


def terms(realm: Realm, work: Work) -> tuple[Stones, int]:
    """The cost and the building time in events. B5: an upgrade takes the difference in both."""
    if work.queued and work.events_left:  # It was adopted half built, and is paid for.
        return 0, work.events_left
    asset = realm.assets[work.asset]
    if work.replaces is None:
        return asset.cost, asset.events
    old = realm.assets[work.replaces]
    return max(0, asset.cost - old.cost), max(1, asset.events - old.events)


def due(realm: Realm, work: Work) -> Turn:
    """B2: the event at whose close a work that is under way will be finished."""
    return max(work.turn, realm.clock.current) + max(1, work.events_left) - 1


def describe(realm: Realm, work: Work) -> str:
    name = realm.assets[work.asset].name
    if work.replaces:
        return f"{realm.assets[work.replaces].name} to {name} at {work.at}"
    return f"{name} at {work.at}"


def _require_legal(realm: Realm, work: Work, coming: tuple[str, ...] = ()) -> None:
    asset = realm.assets[work.asset]
    if work.replaces is None:
        sites.require_site(realm, work.country, asset, work.at)
        return
    land.require_own(realm, work.country, work.at, "B4")
    if work.replaces not in (sites.built_on(realm, work.at, asset.kind), *coming):
        smaller = realm.assets[work.replaces].name
        message = f"Only a {smaller} can be upgraded to a {asset.name}, and {work.at} has none."
        raise Refusal("bad_upgrade", message, "B5")


def planned_on(realm: Realm, country: CountryId, at: Hex, kind: AssetKind) -> str | None:
    """The structure or settlement that the hex will have once the country's queue is done."""
    works = filter(None, (under_way(realm, country), *queue(realm, country)))
    coming = [w.asset for w in works if w.at == at and realm.assets[w.asset].kind is kind]
    return coming[-1] if coming and kind is not AssetKind.SHIP else sites.built_on(realm, at, kind)


def _require_room_after_queue(realm: Realm, work: Work) -> None:
    """B3: work that the builds ahead of it would make illegal is refused now, not dropped later."""
    asset = realm.assets[work.asset]
    planned = planned_on(realm, work.country, work.at, asset.kind)
    if planned and planned != work.replaces:
        message = f"{work.at} will have a {realm.assets[planned].name} by then."
        if larger := [a.name for a in realm.assets.values() if a.upgrades_from == planned]:
            message += f" To make it a {listing(larger, 'or')}, use Upgrade and queue that."
        raise Refusal("bad_upgrade" if work.replaces else "slot_taken", message, "B3")


def _begin(realm: Realm, work: Work) -> Work:
    cost, events = terms(realm, work)
    ledger.pay(realm, work.country, cost, f"Building: {describe(realm, work)}")
    turn, order = realm.clock.filing, realm.next_order()
    return realm.put(
        replace(work, queued=False, turn=turn, events_left=events, paid=cost, order=order)
    )


class Build(Filing, kind="build"):
    asset: str
    at: Hex
    queue: bool = False
    """Wait unpaid in the queue, and begin at a close when nothing else is being built."""

    def apply(self, realm: Realm) -> Receipt:
        realm.country(self.country)
        current = under_way(realm, self.country)
        if current and not self.queue:
            message = (
                f"A country builds one thing at a time, and {describe(realm, current)} is under "
                "way. Put this in the queue instead."
            )
            raise Refusal("already_building", message, "B3")
        work = self._work(realm)
        if self.queue:
            return self._enqueue(realm, work, current)
        _require_legal(realm, work)
        work = _begin(realm, work)
        turn = due(realm, work)
        text = f"{describe(realm, work)}: it will be finished at the end of {realm.when(turn)}."
        return Receipt(text, cost=work.paid, due=turn, id=work.id)

    def _work(self, realm: Realm) -> Work:
        asset = sites.asset_named(realm, self.asset)
        return Work(id=realm.stamp.id, country=self.country, asset=asset.key, at=self.at)

    def _enqueue(self, realm: Realm, work: Work, current: Work | None) -> Receipt:
        waiting = queue(realm, self.country)
        ahead = [current, *waiting] if current else waiting
        _require_legal(realm, work, tuple(w.asset for w in ahead if w.at == work.at))
        if realm.edition >= Edition.SECOND:
            _require_room_after_queue(realm, work)
        if len(waiting) >= LONGEST_QUEUE:
            raise queue_full(LONGEST_QUEUE, "B3")
        realm.put(replace(work, queued=True, order=realm.next_order()))
        free = due(realm, current) if current else realm.clock.current
        turn = free + sum(terms(realm, queued)[1] for queued in [*waiting, work])
        return Receipt(
            f"{describe(realm, work)} is queued. Its "
            f"{realm.settings.money(terms(realm, work)[0])} are paid "
            f"when it begins.",
            due=turn,
            id=work.id,
        )


class Upgrade(Build, kind="upgrade"):
    """`asset` is the new size."""

    def _work(self, realm: Realm) -> Work:
        asset = sites.asset_named(realm, self.asset)
        if asset.upgrades_from is None:
            raise Refusal(
                "bad_upgrade", f"You cannot upgrade to a {asset.name}. Build one instead.", "B5"
            )
        return replace(super()._work(realm), replaces=asset.upgrades_from)


class WithdrawWork(Filing, kind="withdraw_work"):
    work: str

    def apply(self, realm: Realm) -> Receipt:
        work = realm.find_own(self.country, Work, self.work, "building work")
        refund = work.paid if work.turn == realm.clock.filing else 0  # T5
        realm.drop(work)
        ledger.grant(realm, self.country, refund, f"Refund: {describe(realm, work)}")
        outcome = "" if work.queued else ", and refunded" if refund else ", with no refund"
        return Receipt(f"{describe(realm, work)} is withdrawn{outcome}.", cost=-refund)


class PutWorkFirst(Filing, kind="put_work_first"):
    work: str

    def apply(self, realm: Realm) -> Receipt:
        work = realm.find_own(self.country, Work, self.work, "building work")
        if not work.queued:
            raise not_found("work in the queue")
        realm.change(work, order=queue(realm, self.country)[0].order - 1)
        return Receipt(f"{describe(realm, work)} is first in the queue.")


def drop_impossible_works(realm: Realm) -> None:
    """B7: drops a work whose structure has gone, or whose place now holds something else."""
    for work in list(realm.works.values()):
        kind = realm.assets[work.asset].kind
        if not work.queued and sites.built_on(realm, work.at, kind) != work.replaces:
            realm.drop(work)
            text = (
                f"The work on {describe(realm, work)} is lost, because what it was upgrading has "
                "changed."
            )
            realm.tell(work.country, "work", text, at=work.at)


def advance(realm: Realm) -> None:
    """One event's construction. B6: ships are launched in the order of filing."""
    drop_impossible_works(realm)
    for work in sorted(realm.works.values(), key=lambda work: work.order):
        if not work.queued and work.turn <= realm.clock.current:
            work = realm.change(work, events_left=max(0, work.events_left - 1))
            if work.events_left == 0:
                _finish(realm, work)
    for country in sorted({work.country for work in realm.works.values() if work.queued}):
        if under_way(realm, country) is None:
            _begin_next(realm, country)


def _finish(realm: Realm, work: Work) -> None:
    asset = realm.assets[work.asset]
    at = land.nearest_vacant_sea(realm, work.at) if asset.kind is AssetKind.SHIP else work.at
    if at is None:
        realm.tell(
            work.country,
            "work",
            f"Your {asset.name} is built, and is waiting for an empty sea hex to launch into.",
        )
        return
    realm.drop(work)
    sites.erect(realm, work.country, asset, at, work.id)
    verb = "launched" if asset.kind is AssetKind.SHIP else "finished"
    realm.proclaim("work", f"{realm.name(work.country)} {verb} a {asset.name} at {at}.", at=at)


def _begin_next(realm: Realm, country: CountryId) -> None:
    """B3: the first in the queue waits if it is unaffordable, and is dropped if it is illegal."""
    for work in queue(realm, country):
        what = describe(realm, work)
        try:
            _require_legal(realm, work)
        except Refusal as refusal:
            realm.drop(work)
            realm.tell(country, "work", f"{what} was dropped from the queue. {refusal.message}")
            continue
        cost, _ = terms(realm, work)
        if cost > realm.countries[country].coffers:
            realm.tell(
                country,
                "work",
                f"{what} is still waiting in the queue. It needs {realm.settings.money(cost)}.",
            )
        else:
            _begin(realm, work)
            realm.tell(
                country,
                "work",
                f"Work has begun on your {what}, and you have paid {realm.settings.money(cost)}.",
                at=work.at,
            )
        return
