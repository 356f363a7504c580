"""The battles of the locked event (T3), their referees and their results (T4, W4)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from club.refusals import Refusal
from club.text import listing
from realm.rules import searches
from realm.rules.command import Command, Receipt, Right
from realm.rules.editions import Edition
from realm.rules.grid import Hex, in_order
from realm.rules.records import Battle, BattleKind, Outcome
from realm.rules.state import Realm
from realm.rules.war import campaign

NAMES = {
    BattleKind.FIELD: "Field battle",
    BattleKind.SIEGE: "Siege",
    BattleKind.REVERSE_SIEGE: "Reverse siege",
    BattleKind.SEARCH: "Land Search",
    BattleKind.MONSTERS: "Invasion of monsters",
    BattleKind.SEA: "Sea battle",
}


def title(battle: Battle) -> str:
    return f"{NAMES[battle.kind]} at {battle.at}"


def versus(names: Sequence[str]) -> str:
    return " against ".join(names if len(names) > 1 else [*names, "the monsters"])


def in_the_open(battle: Battle) -> bool:
    """Wars and ships are public. A search is its own country's secret."""
    return battle.war is not None or battle.kind is BattleKind.SEA


def battles(realm: Realm) -> list[Battle]:
    return [realm.battles[at] for at in in_order(realm.battles)] if realm.clock.locked else []


def no_such_battle(at: Hex) -> Refusal:
    return Refusal("no_such_battle", f"There is no battle at {at} at this event.", "T4")


def battle_at(realm: Realm, at: Hex) -> Battle:
    if not realm.clock.locked or at not in realm.battles:
        raise no_such_battle(at)
    return realm.battles[at]


def refresh(realm: Realm) -> None:
    """Battles on land follow from the wars and searches, so a peace or a recall strikes them.

    Between a close and the next lock, one stays listed only to keep its referee (T1).
    """
    listed, due = realm.battles, []
    refereed = {at for at, battle in listed.items() if battle.referee is not None}
    if realm.clock.locked or refereed:
        of_wars = (campaign.battle_of(realm, war) for war in realm.live_wars())
        due = [*filter(None, of_wars), *searches.battles(realm)]
    realm.battles = {at: b for at, b in listed.items() if b.kind is BattleKind.SEA}
    for battle in due:
        if not realm.clock.locked and battle.at not in refereed:
            continue
        old = listed.get(battle.at)
        if old and (old.kind, old.sides) == (battle.kind, battle.sides):
            realm.put(old)
        else:
            realm.put(replace(battle, referee=old.referee) if old else battle)


def called_off(before: Realm, after: Realm) -> list[Battle]:
    """The battles that left the docket between two states, other than by the close."""
    if after.clock.closed != before.clock.closed:
        return []
    return [battle for battle in battles(before) if battle.at not in after.battles]


def clear(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    """Clears the battles of the event that is closing. A postponed battle keeps its referee."""
    for battle in list(realm.battles.values()):
        keeps_referee = realm.edition >= Edition.SECOND and results[battle.at].postponed
        referee = battle.referee if keeps_referee else None
        realm.change(battle, referee=referee, musters=(), relics=(), outcome=None, confirmed_by=())


def _bad(message: str, ruling: str) -> Refusal:
    return Refusal("bad_result", message, ruling)


def judged(realm: Realm, battle: Battle, outcome: Outcome) -> Outcome:
    """The outcome, checked, with its winner worked out from its bouts or a forfeit."""
    if outcome.postponed:
        return Outcome(postponed=True)
    named = {*outcome.bouts, *outcome.absent, *outcome.escaped, *outcome.killed, *outcome.sunk}
    if not (named | {outcome.winner}) <= {*battle.sides, None}:
        raise _bad(f"The result at {battle.at} names a country that was not in the battle.", "T4")
    if not set(outcome.relics_claimed) <= {wielded.relic for wielded in battle.relics}:
        raise _bad("Only a relic that was wielded in the battle can be claimed.", "W12")
    if battle.war:
        return _by_bouts(battle, outcome, realm.settings.bouts_to_win)
    if outcome.bouts or outcome.absent:
        raise _bad(
            f"The battle at {battle.at} has only one bout. Say who won it, if anybody did.", "T4"
        )
    if battle.kind is BattleKind.SEA:
        if (outcome.winner is None) != (set(outcome.sunk) == set(battle.sides)):
            raise _bad(
                "Say who won the sea battle. It has no winner only if both ships sank.", "H4"
            )
    elif set(outcome.escaped) & {*outcome.killed, outcome.winner}:
        raise _bad("A leader who escaped cannot also have been killed, or have won.", "S4")
    return outcome


def _by_bouts(battle: Battle, outcome: Outcome, to_win: int) -> Outcome:
    bouts = outcome.bouts
    if outcome.absent and not bouts:
        came = [side for side in battle.sides if side not in outcome.absent]
        if not came:
            return Outcome(postponed=True)
        winner = came[0]
    elif not outcome.absent and 0 < len(bouts) < 2 * to_win and bouts.count(bouts[-1]) == to_win:
        winner = bouts[-1]
    else:
        last = ("first", "second", "third")[to_win - 1]
        raise _bad(f"The battle at {battle.at} ends when one side wins its {last} bout.", "W4")
    if outcome.winner not in (None, winner):
        raise _bad(f"The winner named at {battle.at} did not win the most bouts.", "W4")
    return replace(outcome, winner=winner)


def score(outcome: Outcome) -> str:
    """The bouts that the winner won and lost, such as "2–1"."""
    won = outcome.bouts.count(outcome.winner)
    return f"{won}–{len(outcome.bouts) - won}"


def _who_won(realm: Realm, outcome: Outcome, battle: Battle | None) -> str:
    if outcome.winner is not None:
        return f"{realm.name(outcome.winner)} won"
    if battle is None or in_the_open(battle):
        return "no country won"
    # Rival parties can meet where there are no monsters, and whether there are any is a secret.
    return "the monsters won" if len(battle.sides) == 1 else "none of the parties won"


def describe(realm: Realm, outcome: Outcome, battle: Battle | None = None) -> str:
    """The result in words. Give the battle, so that a win by the monsters can be told."""
    if outcome.postponed:
        return "postponed"
    parts = [_who_won(realm, outcome, battle)]
    if outcome.bouts:
        parts[0] += f" {score(outcome)}"
    for countries, words in (
        (outcome.absent, "{} did not turn up"),
        (outcome.escaped, "the leader of {} escaped"),
        (outcome.killed, "the leader of {} was killed"),
        (outcome.sunk, "the ship of {} sank"),
    ):
        parts += [words.format(realm.name(country)) for country in countries]
    return listing(parts)


class AssignReferee(Command, kind="assign_referee"):
    right = Right.OFFICER_FOR_BATTLE

    at: Hex
    referee: int | None
    """An account's id."""
    name: str = ""

    def apply(self, realm: Realm) -> Receipt:
        battle = realm.change(battle_at(realm, self.at), referee=self.referee)
        who = "it has no referee" if self.referee is None else f"{self.name} is the referee"
        return Receipt(f"{title(battle)}: {who}.")


class ReportResult(Command, kind="report_result"):
    """Records a battle's result, which has no effect until the event is closed."""

    right = Right.REFEREE

    at: Hex
    outcome: Outcome

    def apply(self, realm: Realm) -> Receipt:
        battle = battle_at(realm, self.at)
        outcome = judged(realm, battle, self.outcome)
        if outcome != battle.outcome:
            realm.change(battle, outcome=outcome, confirmed_by=())
        return Receipt(f"{title(battle)}: {describe(realm, outcome, battle)}.")


class ConfirmResult(Command, kind="confirm_result"):
    right = Right.OFFICER_FOR_BATTLE

    at: Hex

    def apply(self, realm: Realm) -> Receipt:
        battle = battle_at(realm, self.at)
        if battle.outcome is None:
            raise Refusal("results_missing", f"Enter the result at {self.at} first.", "T4")
        if realm.stamp.user is not None and realm.stamp.user not in battle.confirmed_by:
            realm.change(battle, confirmed_by=(*battle.confirmed_by, realm.stamp.user))
        return Receipt(f"{title(battle)} is confirmed: {describe(realm, battle.outcome, battle)}.")
