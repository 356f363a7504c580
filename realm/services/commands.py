"""The only way to change the realm."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from secrets import token_hex
from typing import Any

import msgspec
from django.utils import timezone

from club import backups, journal
from club.models import Club, Event, JournalEntry
from club.models.journal import new_uid
from club.submissions import Submission, Terms, TermsChanged
from club.viewer import SYSTEM, Viewer
from realm.models import ChronicleLine, KeptReceipt, LandEvent
from realm.rules import docket, editions, engine, house_charts
from realm.rules.catalogue import RULEBOOK_ASSETS, OpenRealm, RaiseEdition
from realm.rules.command import Command, Receipt, Right
from realm.rules.corrections import Correct
from realm.rules.reference import RULEBOOK
from realm.rules.season_dates import season_after
from realm.rules.state import Realm, Stamp
from realm.rules.turn import CloseEvent, LockEvent
from realm.rules.unlocking import UnlockEvent
from realm.selectors import corrections, rights, sight, terms
from realm.selectors.calendar import Dates
from realm.selectors.replay import history, rewriting
from realm.services import battle_plans, battle_records, fair_play, news, replay_records
from realm.storage import snapshots, store

_BACKED_UP: dict[type, str] = {CloseEvent: "before a close", Correct: "before a correction"}
_OF_A_BATTLE = (Right.REFEREE, Right.OFFICER_FOR_BATTLE)


def execute(
    command: Command,
    actor: Viewer,
    *,
    key: str | None = None,
    now: datetime | None = None,
    progress: rewriting.Progress | None = None,
    shown: Terms | None = None,
) -> Receipt:
    """Plays a command and writes all that it caused, or raises a Refusal and writes nothing.

    A `key` that this actor has used before gives the first answer again, and changes nothing.
    With `shown`, it is refused if its terms (`realm.selectors.terms`) are no longer those.
    A correction tells `progress` how far its replay has come.
    """
    if not isinstance(command, Correct):
        with _locked(command, now) as before:
            repeated = _first_receipt(command, actor, key)
            return repeated or _write(command, actor, before, key, now, shown)
    while not (repeated := _first_receipt(command, actor, key)):
        rights.require(actor, command, store.load())
        work = rewriting.worked_out(command, actor, progress)
        with backups.copying_ahead(), _locked(command, now) as before:
            # Go round again if a first tap of this correction, or another one, has come meanwhile.
            if not _first_receipt(command, actor, key) and work.catch_up(actor):
                return _write(command, actor, before, key, now, shown, work)
    return repeated


@contextmanager
def _locked(command: Command, now: datetime | None) -> Iterator[Realm]:
    """The realm under its lock, and under the newest rules."""
    with store.locked() as realm:
        if not isinstance(command, OpenRealm | RaiseEdition) and realm.edition != editions.NEWEST:
            open_realm(now)
            raise_edition(now)
            realm = store.load()
        yield realm


def _first_receipt(command: Command, actor: Viewer, key: str | None) -> Receipt | None:
    entry = journal.earlier(actor, key, history.PREFIX + command.kind, command.to_json())
    return msgspec.convert(KeptReceipt.objects.get(entry=entry).receipt, Receipt) if entry else None


def _write(
    command: Command,
    actor: Viewer,
    before: Realm,
    key: str | None,
    now: datetime | None,
    shown: Terms | None,
    work: rewriting.Rewriting | None = None,
) -> Receipt:
    rights.require(actor, command, before)
    after = before.draft(stamp=Stamp(new_uid(), actor.user_id), dates=Dates(before.clock))
    if work and isinstance(command, Correct):
        _confirm_correction(work, actor, shown)
        receipt = command.adopt(after, work.rewrite)
    else:
        receipt = engine.play(after, command)
        if shown is not None:  # After the rule, whose own refusal says more.
            seen = sight.visible(actor, before).draft(dates=after.dates)
            terms.confirm(shown, command, actor, seen)
        fair_play.tell_of(actor, command, after)
    if type(command) in _BACKED_UP:
        backups.take(_BACKED_UP[type(command)])

    payload = command.to_json()
    entry = journal.record(
        actor,
        history.PREFIX + command.kind,
        receipt.text,
        key=key,
        uid=after.stamp.id,
        at=now or timezone.now(),
        payload=payload,
        turn=before.clock.current,
        reason=payload.get("reason") or payload.get("allowance") or "",
        **_secrecy(command, before),
    )
    store.save(before, after, entry)
    if work:
        replay_records.save_correction(work, entry)
        battle_records.follow_correction(work, entry)
    else:
        replay_records.save_digest(entry, before, after)
        battle_records.follow(command, before, after)
    _keep_history(command, before, after, entry)
    if key is not None:
        KeptReceipt.objects.create(entry=entry, receipt=msgspec.to_builtins(receipt))
    return receipt


def _confirm_correction(work: rewriting.Rewriting, actor: Viewer, shown: Terms | None) -> None:
    rights.require_fair_correction(actor, work.rewrite.difference)
    try:
        Submission(shown=shown).confirm(corrections.terms(actor, work.rewrite.difference))
    except TermsChanged:
        rewriting.keep(work)  # The officer is about to be shown its new preview.
        raise


def _secrecy(command: Command, realm: Realm) -> dict[str, Any]:
    """Who may read an entry's words. Its payload is shown to nobody."""
    country = getattr(command, "country", None)
    if command.right not in _OF_A_BATTLE:
        return {"country_id": country, "sealed": command.right is Right.OFFICER_FOR_HIDDEN}
    battle = realm.battles.get(getattr(command, "at", ""))
    if battle and docket.in_the_open(battle):
        return {"country_id": None, "sealed": False}
    return {"country_id": country or (battle.sides[0] if battle else None), "sealed": True}


def _keep_history(command: Command, before: Realm, after: Realm, entry: JournalEntry) -> None:
    news.notify(after.news, entry, at_close=isinstance(command, CloseEvent))
    news.announce_called_off(before, after)
    battle_plans.follow_docket(before, after)
    ChronicleLine.objects.bulk_create(news.chronicle(after.news, entry, before.clock.current))
    if snapshot := snapshots.of_change(before, after, entry):
        snapshots.save([snapshot])
    if isinstance(command, LockEvent):
        LandEvent.objects.update_or_create(turn=command.turn, defaults={"locked_at": entry.at})
    elif isinstance(command, UnlockEvent):
        LandEvent.objects.filter(turn=command.turn).delete()
    elif isinstance(command, CloseEvent):
        LandEvent.objects.filter(turn=command.turn).update(event=command.event, closed_at=entry.at)
        Event.objects.filter(pk=command.event).update(closed=True)
        news.announce_gazette(command, entry)


def open_realm(now: datetime | None = None, seed: str = "") -> None:
    """Gives a new realm its secret seed, the rulebook's catalogue and the house charts."""
    now = now or timezone.now()
    with store.locked() as realm:
        if not realm.seed:
            opening = OpenRealm(
                seed=seed or token_hex(16),
                first_season=season_after(Club.current().date_of(now), RULEBOOK),
                settings=RULEBOOK,
                assets=RULEBOOK_ASSETS,
                chart_rows=tuple(house_charts.rows()),
                edition=editions.NEWEST,
            )
            execute(opening, SYSTEM, now=now)


def raise_edition(now: datetime | None = None) -> None:
    """Moves an older version's realm to the newest rules. Any number may run at once."""
    if not store.load().seed:  # Taking the lock would add its row to a club that has no realm.
        return
    with store.locked() as realm:
        editions.require_known(realm.edition)
        if realm.edition < editions.NEWEST:
            execute(RaiseEdition(edition=editions.NEWEST), SYSTEM, now=now)
