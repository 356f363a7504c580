"""What people add to a battle's record: reports, the referee's notes, disputes and decisions."""

from collections.abc import Iterable

from django.utils import timezone

from club.access_alerts import tell
from club.changes import JournalledChange, change, fingerprint
from club.models import Audience, JournalEntry, Notice
from club.refusals import Refusal, not_allowed
from club.viewer import Viewer
from realm.models import BattleRecord, BattleReport, Dispute
from realm.rules.records import CountryId
from realm.selectors import battle_records
from realm.selectors.battle_records import BattleAccount
from realm.services import news

LONGEST_REPORT = 5000
LONGEST_REASON = 1000


def write_report(
    actor: Viewer, pk: str, country: CountryId | None, text: str, *, key: str | None = None
) -> None:
    """Replaces a side's report or, with no country, the referee's notes. No text removes it."""
    details = {"record": pk, "country": country, "text": fingerprint(text)}
    with change(actor, "club.battle_report", key, **details) as this:
        if this.repeat:
            return
        record = battle_records.find(actor, this.club, pk)
        if not BattleAccount(record, actor).may_write(country):
            who = "that side’s liaisons" if country else "the battle’s referee"
            raise not_allowed(f"Only {who} can write that.")
        record.reports.filter(country=country).delete()
        if text:
            BattleReport.objects.create(
                record=record, country_id=country, text=text, author=actor.user
            )
        what = f"the report of {record.names[country]}" if country else "the referee’s notes"
        _journal(this, record, f"{'Wrote' if text else 'Removed'} {what}", country)


def contest(actor: Viewer, pk: str, reason: str, *, key: str | None = None) -> None:
    """A liaison contests a result. The result stands, and the event can close, in the meantime."""
    with change(actor, "club.contest_result", key, record=pk, reason=reason) as this:
        if this.repeat:
            return
        record = battle_records.find(actor, this.club, pk)
        account, country = BattleAccount(record, actor), actor.liaison_for
        if country is None or not account.is_liaison:
            raise not_allowed("Only a liaison of one of its sides can contest a battle’s result.")
        if not account.has_result:
            raise Refusal("nothing_to_contest", "This battle has no result to contest.")
        if not account.may_contest:
            message = "Your country has already contested this result. Wait for the decision."
            raise Refusal("already_contested", message)
        dispute = Dispute.objects.create(
            record=record, country_id=country, result=record.result, reason=reason
        )
        _journal(this, record, f"{dispute.side} contested the result", country)
        text = f"{dispute.side} contests the result of {_named(record)}: {reason}"
        _tell_those_involved(record, text)


def decide(actor: Viewer, pk: str, decision: str, *, key: str | None = None) -> None:
    """An officer answers the battle's open disputes. It does not change the result."""
    with change(actor, "club.decide_dispute", key, record=pk, decision=decision) as this:
        if this.repeat:
            return
        record = battle_records.find(actor, this.club, pk)
        account = BattleAccount(record, actor)
        if not account.is_officer:
            raise not_allowed("Only the Marshall or a deputy can decide a dispute.")
        if account.stands_aside:
            message = "Your own country fought in this battle. Ask another officer to decide."
            raise Refusal("needs_second_officer", message, "T4")
        if not _settle(record, decision, actor.user_id):
            raise Refusal("no_dispute", "No dispute of this battle is waiting for a decision.")
        _journal(this, record, "Decided the dispute")


def settle_by_correction(changed: Iterable[BattleRecord], correction: JournalEntry) -> None:
    for record in changed:
        dropped = record.status == BattleRecord.Status.DROPPED
        now = "The battle no longer counts" if dropped else f"It is now: {record.result or 'none'}"
        decision = f"The result was corrected. {now}. Reason: {correction.reason}"
        _settle(record, decision, correction.actor_id, correction)


def _settle(
    record: BattleRecord, decision: str, officer: int | None, correction: JournalEntry | None = None
) -> bool:
    """One update both finds and closes the disputes, so that two officers cannot both do so."""
    settled = record.disputes.filter(decided_at=None).update(
        decision=decision, decided_by=officer, decided_at=timezone.now(), correction=correction
    )
    if settled:
        text = f"The dispute over {_named(record)} is decided. {decision}"
        if record.public:
            _notice(record, text, Audience.PUBLIC).save()
        _tell_those_involved(record, text, published=record.public)
    return bool(settled)


def _tell_those_involved(record: BattleRecord, text: str, *, published: bool = False) -> None:
    """The sides, referee and officers. A published notice has reached all but the referee."""
    battle = record.battle
    Notice.objects.bulk_create(
        _notice(record, text, Audience.COUNTRY, side) for side in battle.sides if not published
    )
    for user in news.officials_of(battle):
        told = user.liaison_for_id in battle.sides or (published and user.is_officer)
        if not told:
            tell(user, text, topic="battle", link=record.get_absolute_url())


def _notice(
    record: BattleRecord, text: str, audience: str, country: CountryId | None = None
) -> Notice:
    link = record.get_absolute_url()
    return Notice(audience=audience, country_id=country, topic="battle", text=text, link=link)


def _named(record: BattleRecord) -> str:
    return f"the {record} (campaign event {record.turn})"


def _journal(
    this: JournalledChange, record: BattleRecord, deed: str, country: CountryId | None = None
) -> None:
    owner = None if record.public else country or record.battle.sides[0]
    this.record(f"{deed}: {_named(record)}.", country_id=owner, sealed=not record.public)
