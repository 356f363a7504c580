"""What an unclaimed hex holds, and the two charts that it is rolled on (S3)."""

from dataclasses import replace
from hashlib import sha256

from club.refusals import Refusal, not_found
from realm.rules import land, ledger, prizes
from realm.rules.command import Command, Receipt, Right, require_reason
from realm.rules.grid import Hex, Terrain
from realm.rules.records import Contents
from realm.rules.reference import Chart, ChartRow, Reward, Stones
from realm.rules.state import Realm

DIE = 20


def _rows(realm: Realm, chart: Chart, terrain: Terrain) -> list[ChartRow]:
    return [r for r in realm.chart_rows.values() if (r.chart, r.terrain) == (chart, terrain)]


def _row(realm: Realm, chart: Chart, at: Hex, roll: int) -> ChartRow | None:
    rows = _rows(realm, chart, realm.grid.terrain[at])
    return next((row for row in rows if row.low <= roll <= row.high), None)


def _read(realm: Realm, at: Hex, finds: int, monsters: int) -> Contents:
    contents = Contents(at=at, dice=(finds, monsters))
    if row := _row(realm, Chart.FINDS, at, finds):
        mine = None if row.mine is None else row.mine or realm.settings.mine_income
        contents = replace(contents, find=row.name, mine=mine, reward=row.reward)
    if row := _row(realm, Chart.MONSTERS, at, monsters):
        contents = replace(contents, monsters=row.name, monsters_note=row.note)
    return contents


def _rolled(realm: Realm, at: Hex, rerolls: int) -> Contents:
    """The dice follow from the realm's secret seed and the hex, so a replay rolls the same."""

    def die(chart: Chart) -> int:
        digest = sha256(f"{realm.seed} {at} {chart} {rerolls}".encode()).digest()
        return int.from_bytes(digest) % DIE + 1

    return replace(_read(realm, at, die(Chart.FINDS), die(Chart.MONSTERS)), rerolls=rerolls)


def first_roll(realm: Realm, at: Hex) -> Contents:
    """A hex's contents. A replay keeps the original roll, even if the charts have changed since."""
    return realm.kept_rolls.get(at) or _rolled(realm, at, 0)


def uncover(realm: Realm, at: Hex) -> Contents:
    """Rolls a hex the first time that it is asked for."""
    return realm.contents.get(at) or realm.put(first_roll(realm, at))


def describe(realm: Realm, contents: Contents) -> str:
    named = f" ({contents.find})" if contents.find else ""
    parts = [f"monsters ({contents.monsters})" if contents.monsters else "no monsters"]
    if contents.mine is not None:
        parts.append(f"a mine{named} that earns {realm.settings.money(contents.mine)} a season")
    if contents.reward:
        parts.append(f"ruins{named} with a prize of {prizes.describe(realm, contents.reward)}")
    return ", and ".join(parts)


class FillHex(Command):
    """The base of the commands that set what a hex holds. Replacing its contents needs a reason."""

    right = Right.OFFICER_FOR_HIDDEN

    at: Hex
    reason: str = ""

    @property
    def replaces(self) -> bool:
        """A reason marks a reroll, also in a replay in which no party has reached the hex."""
        return bool(self.reason.strip())

    def apply(self, realm: Realm) -> Receipt:
        land.require_unclaimed(realm, self.at, "S3")
        old = realm.contents.get(self.at)
        if old:
            require_reason(self.reason)
        rerolls = (old.rerolls if old else 0) + self.replaces
        contents = realm.put(replace(self.contents(realm, rerolls), rerolls=rerolls))
        return Receipt(f"{self.at} {'now ' if old else ''}holds {describe(realm, contents)}.")

    def contents(self, realm: Realm, rerolls: int) -> Contents:
        raise NotImplementedError


class RollContents(FillHex, kind="roll_contents"):
    """A first roll ahead of any party, or a reroll."""

    def contents(self, realm: Realm, rerolls: int) -> Contents:
        return _rolled(realm, self.at, rerolls)


class EnterDice(FillHex, kind="enter_dice"):
    finds: int
    monsters: int

    def contents(self, realm: Realm, rerolls: int) -> Contents:
        if not all(1 <= roll <= DIE for roll in (self.finds, self.monsters)):
            raise Refusal("bad_roll", f"Each chart takes a roll from 1 to {DIE}.", "S3")
        return _read(realm, self.at, self.finds, self.monsters)


class SetContents(FillHex, kind="set_contents"):
    monsters: str = ""
    monsters_note: str = ""
    find: str = ""
    mine: Stones | None = None
    reward: Reward | None = None

    def contents(self, realm: Realm, rerolls: int) -> Contents:
        if self.mine is not None:
            ledger.require_amount(self.mine)
        if self.reward:
            prizes.require_sound(realm, self.reward)
        return Contents(
            at=self.at,
            monsters=self.monsters,
            monsters_note=self.monsters_note,
            find=self.find,
            mine=self.mine,
            reward=self.reward,
        )


class SaveChartRow(Command, kind="save_chart_row"):
    """A row with no id is a new one. A mine of 0 earns the club's usual income."""

    row: ChartRow

    def apply(self, realm: Realm) -> Receipt:
        row = replace(self.row, id=self.row.id or realm.stamp.id)
        if row.terrain is Terrain.SEA or not 1 <= row.low <= row.high <= DIE:
            message = f"A row is for a terrain of land, and rolls from 1 to {DIE}, lowest first."
            raise Refusal("bad_roll", message, "S3")
        for other in _rows(realm, row.chart, row.terrain):
            if other.id != row.id and other.low <= row.high and row.low <= other.high:
                message = f"Rolls {other.low} to {other.high} already mean “{other.name}”."
                raise Refusal("bad_roll", message, "S3")
        ledger.require_amount(row.mine or 0, least=0)
        if row.reward:
            prizes.require_sound(realm, row.reward)
        realm.put(row)
        text = f"On {row.terrain}, {row.low} to {row.high} now means “{row.name}”."
        return Receipt(text, id=row.id)


class DropChartRows(Command, kind="drop_chart_rows"):
    rows: tuple[str, ...]

    def apply(self, realm: Realm) -> Receipt:
        if not self.rows or not realm.chart_rows.keys() >= set(self.rows):
            raise not_found("row in the charts")
        rows = [realm.chart_rows[key] for key in dict.fromkeys(self.rows)]
        for row in rows:
            realm.drop(row)
        return Receipt(f"Taken out of the charts: {', '.join(row.name for row in rows)}.")
