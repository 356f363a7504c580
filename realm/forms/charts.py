"""The rows of the two charts, and the three ways to fill a hex."""

from dataclasses import replace
from typing import Any

from django import forms

from club.forms.fields import LineField
from club.submissions import Terms
from realm.forms.base import ChangeForm, CommandForm
from realm.forms.fields import StonesField, note_field
from realm.forms.rewards import RewardForm, reward_initial
from realm.rules.charts import DIE, EnterDice, RollContents, SaveChartRow, SetContents
from realm.rules.command import Command
from realm.rules.reference import Chart, ChartRow
from realm.selectors import terms


def _roll_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=DIE)


class ChartRowForm(ChangeForm, RewardForm):
    low = _roll_field("Lowest roll")
    high = _roll_field("Highest roll")
    name = LineField(max_length=80)
    note = note_field("Note for the referee")

    def __init__(self, *args: Any, row: ChartRow, **options: Any) -> None:
        super().__init__(*args, **options)
        self.row = row
        self.initial = vars(row) | reward_initial(row.reward)
        self.initial |= {"has_mine": row.mine is not None, "mine": row.mine or None}
        if row.chart is Chart.FINDS:
            self.fields["note"].label = "Note"
            self.fields["has_mine"] = forms.BooleanField(label="There is a mine", required=False)
            self.fields["mine"] = StonesField(
                label="What the mine earns each season",
                help_text=f"Leave it empty for the usual {self.realm.settings.mine_income:,}.",
                required=False,
            )
            self.add_reward_fields("Prize in the ruins", "No ruins")

    def command(self) -> Command:
        data = self.cleaned_data
        mine = data.get("mine") or (0 if data.get("has_mine") else None)
        words = {name: data[name] for name in ("low", "high", "name", "note")}
        return SaveChartRow(row=replace(self.row, mine=mine, reward=self.reward(), **words))


class HexContentsForm(CommandForm):
    def prepare(self) -> None:
        if self.subject["at"] in self.realm.contents:
            # Only the rule requires it. Otherwise, repeating a first roll's POST would be invalid.
            self.fields["reason"] = LineField(
                label="Reason for the change",
                help_text="The journal keeps it.",
                max_length=300,
                required=False,
            )

    def terms(self) -> Terms:
        return terms.of_contents(self.realm, self.subject["at"])


class RollForm(HexContentsForm):
    rule = RollContents


class DiceForm(HexContentsForm):
    rule = EnterDice
    finds = _roll_field("Roll on the Mine & Ruins Chart (d20)")
    monsters = _roll_field("Roll on the Monster Encounter Chart (d20)")


class SetContentsForm(HexContentsForm, RewardForm):
    monsters = LineField(max_length=80, required=False, help_text="Leave it empty for none.")
    monsters_note = note_field("Note for the referee")
    find = LineField(label="Name of the mine or ruins", max_length=80, required=False)
    mine = StonesField(
        label="What its mine earns each season", help_text="Empty for no mine.", required=False
    )

    def prepare(self) -> None:
        self.add_reward_fields("Prize in the ruins", "No ruins")
        super().prepare()
        if old := self.realm.contents.get(self.subject["at"]):
            left = replace(old, monsters="", monsters_note="", reward=None) if old.cleared else old
            self.initial = vars(left) | reward_initial(left.reward)

    def command(self) -> Command:
        data = {k: v for k, v in self.cleaned_data.items() if k not in ("prize", "stones")}
        return SetContents(reward=self.reward(), **self.subject, **data)
