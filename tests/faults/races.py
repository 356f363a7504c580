"""Eight processes at once. Each race takes a new campaign, and says what it saw."""

from functools import partial

from django.conf import settings
from django.db import transaction

from club.models import Club, JournalEntry
from harchaon.archive.export import export
from realm.models import LedgerEntry, Snapshot
from realm.rules.building import Build
from realm.rules.overrides import OverrideCoffers
from realm.services import commands, land_events, schedule
from realm.storage import snapshots
from tests.faults import campaign
from tests.forks import race, unless_refused

RACERS = 8


def _coffers(table):
    return table.realm.countries[table.id("Avalon")].coffers


def _filing(table, command, *refusals, key=None, by="Avalon"):
    give = partial(commands.execute, command, table.actor(by), key=key, now=table.now)
    return partial(unless_refused, give, *refusals)


def spend_one_balance(table):
    """The coffers hold a Tower's price. Four build one, and four send a quarter of it away."""
    avalon, price = table.id("Avalon"), table.realm.assets["tower"].cost
    table.run(OverrideCoffers(country=avalon, stones=price, reason="For the race"))
    orders = [Build(country=avalon, asset="tower", at="A2"), campaign.transfer(table, price // 4)]
    refusals = ("insufficient_funds", "over_transfer_cap", "already_building")
    receipts = race([_filing(table, orders[n % 2], *refusals) for n in range(RACERS)])
    costs = [receipt.cost for receipt in receipts if receipt]
    assert sum(costs) <= price, f"Overspent: {sum(costs):,} stones out of {price:,}."
    assert len(costs) == 1, f"{len(costs)} were accepted, where only one can be."
    assert _coffers(table) == price - costs[0], "The coffers disagree with the receipt."
    return "1 paid, 7 refused"


def send_each_transfer_twice(table):
    """32 transfers, each sent by two processes under one key. The cap has room for 25."""
    before = _coffers(table)
    gift = campaign.transfer(table, before // 100)

    def send(pair):
        return [_filing(table, gift, "over_transfer_cap", key=f"{pair} {n}")() for n in range(8)]

    answers = race([partial(send, n // 2) for n in range(RACERS)])
    assert answers[::2] == answers[1::2], "One key was given two answers."
    given = sorted(receipt.id for receipts in answers[::2] for receipt in receipts if receipt)
    kept = LedgerEntry.objects.exclude(certificate="").values_list("certificate", flat=True)
    assert (len(given), given) == (25, sorted(kept)), f"{len(given)} receipts, {len(kept)} entries."
    assert _coffers(table) == before - 25 * gift.stones, "The coffers disagree with the receipts."
    return "64 sent, 25 paid"


def file_during_a_lock(table):
    """Six countries file while the Marshall and the schedule both lock."""
    turn, now = table.realm.clock.current, campaign.event_day()
    schedule.settle_due_seasons(now)
    filings = [
        _filing(table, Build(country=table.id(name), asset="tower", at=f"{name[0]}2"), by=name)
        for name in campaign.PEACEFUL
    ]
    by_hand = partial(
        unless_refused, partial(land_events.lock, table.actor(), turn), "event_locked"
    )
    receipts = race([*filings, by_hand, partial(schedule.sweep, now)])[: len(filings)]
    lock = Snapshot.objects.get(moment="lock", turn=turn)
    in_time = set(
        campaign.entries("build").filter(pk__lt=lock.entry_id).values_list("uid", flat=True)
    )
    assert snapshots.read(lock).works.keys() == in_time, "The lock and the journal disagree."
    wanted = {receipt.id: turn + (receipt.id not in in_time) for receipt in receipts}
    found = {work.id: work.turn for work in table.realm.works.values()}
    assert found == wanted, f"Filings belong to the events {found}, and should to {wanted}."
    return f"{len(in_time)} filed before it, {len(filings) - len(in_time)} after"


def close_one_event(table):
    turn = table.realm.clock.current
    schedule.sweep(campaign.event_day())
    receipts = race([campaign.closing(table)] * RACERS)
    closers = sum("was closed" in receipt.text for receipt in receipts)
    assert (closers, table.realm.clock.closed) == (1, turn), f"{closers} closed it."
    return "1 closed it, 7 found it closed"


def sweep_together(table):
    race([partial(schedule.sweep, campaign.event_day())] * RACERS)
    done = campaign.entries("settle_season").count(), table.realm.clock.locked
    assert done == (1, True), f"Seasons settled, and whether it locked: {done}."
    return "1 season, 1 lock"


def file_during_a_restore(table):
    """Seven file again and again while the eighth replaces the club."""
    export(path := settings.DATA_DIR / "before-the-race.zip")
    restores = JournalEntry.objects.filter(kind="archive.restore")
    earlier, send = restores.count(), _filing(table, campaign.transfer(table, 1))

    @transaction.atomic
    def read_and_then_send():
        """As many services do, which takes their locks in another order."""
        Club.objects.get()
        return send()

    def keep_sending(give, most):
        for _ in range(most):
            if restores.count() > earlier:
                break
            give()
        return (restores.count() > earlier, give().id)

    senders = [partial(keep_sending, read_and_then_send, 2), *[partial(keep_sending, send, 12)] * 6]
    last = race([*senders, partial(campaign.go_back_to, path)])[:-1]
    assert restores.count() == earlier + 1, "The restore is not in the journal."
    afterwards = {certificate for restored, certificate in last if restored}
    kept = set(LedgerEntry.objects.values_list("certificate", flat=True))
    assert afterwards <= kept, "A transfer made after the restore was lost."
    return "1 restore, no filing failed"


RACES = (
    spend_one_balance,
    send_each_transfer_twice,
    file_during_a_lock,
    close_one_event,
    sweep_together,
    file_during_a_restore,
)
