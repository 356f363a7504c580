"""The terms of a command: what a person is shown about it, and must still be true when it is sent.

Most commands need no code here, because their terms are the receipt that they would give. All
terms are worked out from what the viewer may see, so a token of them holds no secret.
"""

from dataclasses import replace
from functools import singledispatch

from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.text import count, listing
from club.viewer import Viewer
from realm.rules import charts, docket, engine
from realm.rules.amendments.commands import Amending
from realm.rules.atlas import SetMap
from realm.rules.command import Command, Receipt
from realm.rules.corrections import record_wording
from realm.rules.founding import ReturnProposal
from realm.rules.grid import Hex, in_order
from realm.rules.lapse import ConfirmLapse
from realm.rules.muster import RecordMuster
from realm.rules.overrides import Override
from realm.rules.recall import StandIn
from realm.rules.records import Battle, CountryId, Turn, War
from realm.rules.relics import SaveRelic
from realm.rules.state import TABLES, Realm, Stamp
from realm.rules.turn import CloseEvent, LockEvent
from realm.rules.war import machine
from realm.selectors import amendments, battles

FILED_FOR = "Declared for"
_PUBLIC_NEWS = "News for everyone"


def of(command: Command, viewer: Viewer, seen: Realm) -> Terms:
    """`seen` is the viewer's `sight.visible`. A command that would be refused has no terms."""
    try:
        return _terms(command, seen, viewer)
    except Refusal:
        return {}


def confirm(shown: Terms, command: Command, viewer: Viewer, seen: Realm) -> None:
    """Raises `TermsChanged` unless the command's terms are those that were shown."""
    present = of(command, viewer, seen)
    if isinstance(command, CloseEvent) and _PUBLIC_NEWS not in shown:
        # Without scripts, the desk shows the results but not what follows from them.
        results = of_results(seen)
        shown = {**{k: words for k, words in present.items() if k not in results}, **shown}
    Submission(shown=shown).confirm(present)


def _terms(command: Command, seen: Realm, viewer: Viewer) -> Terms:
    match command:
        case Override() | SaveRelic() | charts.SaveChartRow():
            return _of_overwriting(command, seen, viewer)
        case charts.FillHex():
            return of_contents(seen, command.at)
        case Amending():
            return amendments.review(command, viewer, seen).terms
        case ReturnProposal():
            return of_proposal(seen, command.country)
        case SetMap():
            return of_map(seen)
        case RecordMuster():
            return of_muster(seen, docket.battle_at(seen, command.at))
        case docket.AssignReferee():
            return of_referee(seen, docket.battle_at(seen, command.at), battles.referees())
        case StandIn():
            return of_leader(seen, command.at, command.country)
        case LockEvent():
            return _of_lock(command, seen)
        case CloseEvent():
            return _of_close(command, seen, viewer)
    receipt = command.apply(_draft(seen, viewer))
    return {**_of_receipt(command, receipt, seen), **at_stake(command, seen)}


def _draft(seen: Realm, viewer: Viewer) -> Realm:
    return seen.draft(stamp=Stamp("0", viewer.user_id))


def _of_receipt(command: Command, receipt: Receipt, seen: Realm) -> Terms:
    terms = {"What it does": receipt.text}
    if receipt.cost:
        terms["Cost" if receipt.cost > 0 else "Comes in"] = seen.settings.money(abs(receipt.cost))
    if receipt.due is not None and not getattr(command, "queue", False):
        terms[FILED_FOR] = event(seen, seen.clock.filing)
    if receipt.route:
        terms["Route"] = " → ".join(receipt.route)
    return terms


@singledispatch
def at_stake(command: Command, seen: Realm) -> Terms:
    """What an accepted command gives up or replaces, if its receipt does not say.

    A country's filings register theirs in `realm.declarations.kinds`.
    """
    return {}


@at_stake.register
def _lapse_at_stake(command: ConfirmLapse, seen: Realm) -> Terms:
    return {"Events missed in a row": str(seen.countries[command.country].absences)}


@at_stake.register
def _result_at_stake(command: docket.ReportResult, seen: Realm) -> Terms:
    return _of_result(seen, seen.battles[command.at])


def _of_overwriting(command: Command, seen: Realm, viewer: Viewer) -> Terms:
    """Each value that it would write over. Only the API uses these: a form compares its fields."""
    after = _draft(seen, viewer)
    command.apply(after)
    pairs = [(seen.clock, after.clock)]
    for table in TABLES.values():
        old, new = getattr(seen, table), getattr(after, table)
        pairs += [(old[key], new.get(key)) for key in old]
    return {
        label: words
        for before, later in pairs
        if before is not later
        for label, words in record_wording.overwritten(seen, before, later).items()
    }


def _of_lock(command: LockEvent, seen: Realm) -> Terms:
    """A new declaration does not change what an officer decides by locking."""
    due = (w for w in seen.live_wars() if w.stage in machine.CHOICES and w.turn <= command.turn)
    return {
        "Event": event(seen, command.turn),
        "Whose choice in a war runs out": listing(seen.name(machine.sides(w)[0]) for w in due),
    }


def _of_close(command: CloseEvent, seen: Realm, viewer: Viewer) -> Terms:
    after = _draft(seen, viewer)
    known = {at: outcome for at, outcome in command.results.items() if at in seen.battles}
    engine.play(after, replace(command, results=known))
    return of_close(seen, after, viewer)


def of_close(seen: Realm, after: Realm, viewer: Viewer) -> Terms:
    """The results, the news, and the change in each country's coffers but not their balance."""
    terms = {**of_results(seen), _PUBLIC_NEWS: ""}
    for country, texts in news_of(after, viewer).items():
        label = _PUBLIC_NEWS if country is None else f"News for {seen.name(country)}"
        terms[label] = " ".join(texts)
    for each in after.living():
        if viewer.sees(each.id) and (change := each.coffers - seen.countries[each.id].coffers):
            terms[f"Change in the coffers of {each.name}"] = f"{change:+,}"
    return terms


def news_of(after: Realm, viewer: Viewer) -> dict[CountryId | None, list[str]]:
    """What a previewed command would tell everyone (None), and each country the viewer sees."""
    told: dict[CountryId | None, list[str]] = {None: []}
    for news in after.news:
        if news.public or (news.country is not None and viewer.sees(news.country)):
            told.setdefault(news.country, []).append(news.text)
    return told


def of_results(seen: Realm) -> Terms:
    terms = {"Event": event(seen, seen.clock.current)}
    for at in in_order(seen.battles):
        terms |= _of_result(seen, seen.battles[at])
    return terms


def _of_result(seen: Realm, battle: Battle) -> Terms:
    result = docket.describe(seen, battle.outcome, battle) if battle.outcome else "no result"
    return {docket.title(battle): result}


def of_muster(seen: Realm, battle: Battle) -> Terms:
    terms = dict(_of_battle(seen, battle))
    for muster in battle.musters:
        heads = [f"{muster.surcoats} in surcoats", count(muster.allies, "ally", "allies")]
        names = listing(person.name for person in muster.fighters)
        label = f"Muster of {seen.name(muster.country)}"
        terms[label] = f"{listing(heads)} ({names})" if names else listing(heads)
    return terms


def of_referee(seen: Realm, battle: Battle, names: dict[int, str]) -> Terms:
    referee = battle.referee and names.get(battle.referee, "a former referee")
    return {**_of_battle(seen, battle), "Referee": referee or "nobody"}


def _of_battle(seen: Realm, battle: Battle) -> Terms:
    return {"Battle": f"{docket.title(battle)}: {listing(map(seen.name, battle.sides))}"}


def of_leader(seen: Realm, at: Hex, country: CountryId) -> Terms:
    there = (p for p in seen.parties.values() if (p.target, p.country) == (at, country))
    return {"Leader": listing(party.leader.name for party in there if party.leader)}


def of_war(war: War) -> Terms:
    return {
        "The war’s stage": machine.NAMES[war.stage],
        "Hex fought over": war.target or "",
        "Hexes lost": listing(war.lost),
    }


def of_contents(seen: Realm, at: Hex) -> Terms:
    """A preview has no seed, so it cannot say what a roll would give."""
    contents = seen.contents.get(at)
    if contents is None:
        return {f"What {at} holds": "not rolled yet"}
    return {
        f"What {at} holds": charts.describe(seen, contents),
        "Note for the referee": contents.monsters_note,
        "Known to": listing(map(seen.name, contents.known_by)),
    }


def of_proposal(seen: Realm, country: CountryId) -> Terms:
    proposal = seen.proposals.get(country)
    return {"Hexes that the liaison asks for": " ".join(proposal.land)} if proposal else {}


def of_map(seen: Realm) -> Terms:
    hexes = count(len(seen.grid.terrain), "hex", "hexes")
    present = f"version {seen.map_version}, with {hexes}" if seen.map_version else "none"
    return {"The map that this replaces": present}


def event(realm: Realm, turn: Turn) -> str:
    """With its number, because two events can fall on one day."""
    return f"campaign event {turn}" + (f", on {realm.dates[turn]}" if turn in realm.dates else "")
