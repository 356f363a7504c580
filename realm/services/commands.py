"""The only way to change the realm."""

from datetime import datetime
from secrets import token_hex
from typing import Any

import msgspec
from django.utils import timezone

from club import backups, journal
from club.models import Club, Event, JournalEntry
from club.models.journal import new_uid
from club.submissions import Submission, Terms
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
from realm.selectors.replay import history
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
    progress: history.Progress | None = None,
    shown: Terms | None = None,
) -> Receipt:
    """Plays a command and writes all that it caused, or raises a Refusal and writes nothing.

    A `key` that this actor has used before gives the first answer again, and changes nothing.
    With `shown`, it is refused if its terms (`realm.selectors.terms`) are no longer those.
    """
    now = now or timezone.now()
    kind, payload = history.PREFIX + command.kind, command.to_json()
    with store.locked() as before:
        if not isinstance(command, OpenRealm | RaiseEdition) and before.edition != editions.NEWEST:
            open_realm(now)
            raise_edition(now)
            before = store.load()
        if repeated := journal.earlier(actor, key, kind, payload):
            return msgspec.convert(KeptReceipt.objects.get(entry=repeated).receipt, Receipt)
        rights.require(actor, command, before)

        after = before.draft(stamp=Stamp(new_uid(), actor.user_id), dates=Dates(before.clock))
        if isinstance(command, Correct):
            rewrite = history.rewrite(command, actor, progress)
            rights.require_fair_correction(actor, rewrite.difference)
            Submission(shown=shown).confirm(corrections.terms(actor, rewrite.difference))
            receipt = command.adopt(after, rewrite)
        else:
            rewrite, receipt = None, engine.play(after, command)
            if shown is not None:  # After the rule, whose own refusal says more.
                terms.confirm(shown, command, actor, sight.visible(actor, before))
            fair_play.tell_of(actor, command, after)
        if type(command) in _BACKED_UP:
            backups.take(_BACKED_UP[type(command)])

        entry = journal.record(
            actor,
            kind,
            receipt.text,
            key=key,
            uid=after.stamp.id,
            at=now,
            payload=payload,
            turn=before.clock.current,
            reason=payload.get("reason") or payload.get("allowance") or "",
            **_secrecy(command, before),
        )
        store.save(before, after, entry)
        if rewrite:
            replay_records.save_correction(rewrite, entry)
            battle_records.follow_correction(rewrite, entry)
        else:
            replay_records.save_digest(entry, before, after)
            battle_records.follow(command, before, after)
        _keep_history(command, before, after, entry)
        if key is not None:
            KeptReceipt.objects.create(entry=entry, receipt=msgspec.to_builtins(receipt))
        return receipt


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
        snapshot.save()
    if isinstance(command, LockEvent):
        LandEvent.objects.update_or_create(turn=command.turn, defaults={"locked_at": entry.at})
    elif isinstance(command, UnlockEvent):
        LandEvent.objects.filter(turn=command.turn).delete()
    elif isinstance(command, CloseEvent):
        LandEvent.objects.filter(turn=command.turn).update(event=command.event, closed_at=entry.at)
        Event.objects.filter(pk=command.event).update(closed=True)
        news.announce_gazette(command, entry)


def open_realm(now: datetime | None = None) -> None:
    """Gives a new realm its secret seed, the rulebook's catalogue and the house charts."""
    now = now or timezone.now()
    with store.locked() as realm:
        if not realm.seed:
            opening = OpenRealm(
                seed=token_hex(16),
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
