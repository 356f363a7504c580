"""What an officer could correct, and the preview of a correction."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from club.models import JournalEntry
from club.refusals import Refusal
from club.selectors import journal
from club.submissions import Terms
from club.viewer import Viewer
from realm.rules import docket
from realm.rules.command import COMMANDS
from realm.rules.corrections import Correct, can_be_struck, replay, summaries
from realm.rules.corrections.difference import Difference
from realm.rules.corrections.record_changes import RecordChange
from realm.rules.grid import Hex
from realm.rules.records import Battle, Outcome, Turn
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent
from realm.rules.visibility import FOR_OWNERS
from realm.selectors import rights, sight
from realm.selectors.replay import history, rewriting
from realm.storage import store


def preview(correction: Correct, viewer: Viewer) -> Difference:
    """Replays with every secret, then keeps only the differences that the viewer may see."""
    realm = store.load()
    rights.require(viewer, correction, realm)
    work = rewriting.worked_out(correction, viewer)
    whole = work.rewrite.difference
    rewriting.keep(work)
    rights.require_fair_correction(viewer, whole)
    return as_seen(whole, viewer)


def terms(viewer: Viewer, changed: Difference) -> Terms:
    """What confirming a correction agrees to: each line of its preview that this viewer may see."""
    return summaries.terms(as_seen(changed, viewer))


def _may_read(viewer: Viewer, detail: RecordChange) -> bool:
    own = detail.audience in FOR_OWNERS and any(map(viewer.sees, detail.countries))
    return own or detail.audience in sight.audiences(viewer)


def as_seen(whole: Difference, viewer: Viewer) -> Difference:
    return replace(
        whole,
        balances=[line for line in whole.balances if viewer.sees(line.country)],
        seasons=[line for line in whole.seasons if viewer.sees(line.country)],
        declarations=[d for d in whole.declarations if d.country is None or viewer.sees(d.country)],
        battles=[fight for fight in whole.battles if sight.runs_battle(viewer, fight.battle)],
        details=[detail for detail in whole.details if _may_read(viewer, detail)],
        swallowed=[lost for lost in whole.swallowed if viewer.sees(lost.country)],
        written_off=whole.written_off if viewer.is_impartial else 0,
    )


@dataclass(frozen=True)
class PastBattle:
    battle: Battle
    """With its outcome as it now stands."""
    title: str
    result: str
    first_result: str
    """What was entered on the day, if a correction has changed it."""


@dataclass(frozen=True)
class PastDocket:
    entry: str
    realm: Realm
    """As the viewer could have seen it just before the close."""
    battles: dict[Hex, PastBattle]


def past_docket(viewer: Viewer, turn: Turn) -> PastDocket:
    step = history.close_as_it_stands(turn)
    close = step.entry.command
    entered = close.results if isinstance(close, CloseEvent) else {}

    def told(battle: Battle) -> PastBattle:
        now, first = (
            docket.describe(step.before, outcome, battle) if outcome else ""
            for outcome in (battle.outcome, judged(step.before, battle, entered.get(battle.at)))
        )
        return PastBattle(battle, docket.title(battle), now, "" if first == now else first)

    battles = {at: told(b) for at, b in step.fought.items() if sight.runs_battle(viewer, b)}
    return PastDocket(step.entry.stamp.id, sight.visible(viewer, step.before), battles)


def judged(realm: Realm, battle: Battle, outcome: Outcome | None) -> Outcome | None:
    """The outcome with its winner worked out, or None if it does not fit the battle."""
    with suppress(Refusal):
        return outcome and docket.judged(realm, battle, outcome)
    return None


def declarations(viewer: Viewer) -> QuerySet[JournalEntry]:
    """The journal entries that this officer could strike."""
    kinds = [history.PREFIX + kind for kind, rule in COMMANDS.items() if can_be_struck(rule)]
    return journal.entries(viewer).filter(kind__in=kinds).select_related("country").order_by("pk")


@dataclass(frozen=True)
class FiledEntry:
    entry: JournalEntry
    struck: bool
    why_not: str
    """If it no longer stands, because of a correction to something else."""


def declared(viewer: Viewer, turn: Turn) -> list[FiledEntry]:
    entries = list(declarations(viewer).filter(turn=turn))
    if not (entries and history.corrections().exists()):
        return [FiledEntry(entry, False, "") for entry in entries]
    played = history.leading_to(entries[0].uid, store.load(), until=entries[-1].pk)
    why_not = {step.entry.stamp.id: step.why_not for step in replay.run(played, played.revisions)}
    return [FiledEntry(e, e.uid in played.revisions.struck, why_not[e.uid]) for e in entries]


def made() -> QuerySet[JournalEntry]:
    """Every correction, newest first. Their words are public."""
    return history.corrections().select_related("actor").defer("payload").reverse()
