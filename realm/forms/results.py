"""The forms for a battle's result, one for each kind of battle."""

from typing import Any

from django import forms

from realm.forms.battles import NOBODY, BattleContext, BattleForm
from realm.rules.command import Command
from realm.rules.docket import ConfirmResult, ReportResult
from realm.rules.grid import in_order
from realm.rules.records import BattleKind, CountryId, Outcome

BOUTS = ("bout_1", "bout_2", "bout_3", "bout_4", "bout_5")


def _radios(label: str, choices: list[Any], initial: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, widget=forms.RadioSelect, **options
    )


class ResultForm(BattleForm):
    def add_fields(self) -> None:
        outcome = self.context.battle.outcome
        self.add_result_fields(outcome if outcome and not outcome.postponed else None)
        # Offer every relic, since one may have been wielded after this page was loaded.
        if relics := sorted(self.context.realm.relics.values(), key=lambda relic: relic.name):
            self.fields["relics_claimed"] = forms.MultipleChoiceField(
                label="Relics that the winners claim for the day",
                help_text="Only one that is recorded as wielded in this battle.",
                choices=[(relic.id, relic.name) for relic in relics],
                initial=outcome and list(outcome.relics_claimed),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def add_result_fields(self, previous: Outcome | None) -> None:
        raise NotImplementedError

    def outcome_fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def command(self) -> Command:
        return ReportResult(at=self.at, outcome=self.outcome())

    def outcome(self) -> Outcome:
        if self.cleaned_data.get("postponed"):  # A correction's form asks this too.
            return Outcome(postponed=True)
        claimed = tuple(self.cleaned_data.get("relics_claimed", ()))
        return Outcome(relics_claimed=claimed, **self.outcome_fields())

    def sides_field(
        self, label: str, initial: tuple[CountryId, ...], **options: Any
    ) -> forms.Field:
        return forms.TypedMultipleChoiceField(
            label=label,
            choices=self.side_choices,
            coerce=int,
            initial=list(initial),
            required=False,
            widget=forms.CheckboxSelectMultiple,
            **options,
        )

    def add_winner_field(self, previous: Outcome | None, nobody_label: str) -> None:
        choices = [*self.side_choices, (NOBODY, nobody_label)]
        self.fields["winner"] = _radios(
            "Who won", choices, previous and (previous.winner or NOBODY)
        )

    def winner(self) -> CountryId | None:
        return None if self.cleaned_data["winner"] == NOBODY else int(self.cleaned_data["winner"])


class BoutsForm(ResultForm):
    def add_result_fields(self, previous: Outcome | None) -> None:
        won = dict(zip(BOUTS, previous.bouts if previous else (), strict=False))
        choices = [*self.side_choices, ("", "Not fought")]
        most = max(len(won), 2 * self.context.realm.settings.bouts_to_win - 1)
        for number, name in enumerate(BOUTS[:most], start=1):
            label = f"Who won bout {number}"
            self.fields[name] = _radios(label, choices, won.get(name, ""), required=False)
        self.fields["absent"] = self.sides_field(
            "Did not turn up",
            previous.absent if previous else (),
            help_text="A side that does not turn up loses. If neither comes, it is postponed.",
        )

    def clean(self) -> None:
        fought = [bool(self.cleaned_data.get(name)) for name in BOUTS]
        if fought != sorted(fought, reverse=True):
            raise forms.ValidationError("Enter the bouts in order, with none left out.")
        if any(fought) and self.cleaned_data.get("absent"):
            raise forms.ValidationError(
                "Enter either who won the bouts or who did not turn up, but not both."
            )

    def outcome_fields(self) -> dict[str, Any]:
        bouts = tuple(int(won) for name in BOUTS if (won := self.cleaned_data.get(name)))
        return {"bouts": bouts, "absent": tuple(self.cleaned_data["absent"])}


class SearchResultForm(ResultForm):
    def add_result_fields(self, previous: Outcome | None) -> None:
        alone = len(self.context.sides) == 1
        self.add_winner_field(previous, "The monsters" if alone else "None of the parties")
        fates = dict.fromkeys(previous.escaped if previous else (), "escaped")
        fates |= dict.fromkeys(previous.killed if previous else (), "killed")
        choices = [("escaped", "Escaped"), ("killed", "Was killed"), ("", "Neither")]
        for side in self.context.sides:
            invades = side.party and not side.party.leader
            if self.context.battle.kind is BattleKind.SEARCH and not invades:
                self.fields[f"leader_{side.id}"] = _radios(
                    f"The leader of {side.name}", choices, fates.get(side.id, ""), required=False
                )

    def outcome_fields(self) -> dict[str, Any]:
        def who(fate: str) -> tuple[CountryId, ...]:
            sides = self.context.battle.sides
            return tuple(side for side in sides if self.cleaned_data.get(f"leader_{side}") == fate)

        return {"winner": self.winner(), "escaped": who("escaped"), "killed": who("killed")}


class SeaResultForm(ResultForm):
    def add_result_fields(self, previous: Outcome | None) -> None:
        realm = self.context.realm
        self.add_winner_field(previous, "Nobody: both ships sank")
        self.fields["sunk"] = self.sides_field("Whose ship sank", previous.sunk if previous else ())
        beside = in_order(realm.grid.neighbours(self.at))
        berths = [at for at in beside if realm.grid.is_sea(at) and not realm.ship_at(at)]
        self.fields["prize_at"] = forms.ChoiceField(
            label="Where the captured ship goes",
            help_text="The winner chooses, if both ships still float.",
            choices=[("", "The nearest empty sea hex"), *((at, at) for at in berths)],
            initial=previous and previous.prize_at,
            required=False,
        )

    def outcome_fields(self) -> dict[str, Any]:
        winner, sunk = self.winner(), tuple(self.cleaned_data["sunk"])
        if winner is None:
            sunk = self.context.battle.sides
        return {"winner": winner, "sunk": sunk, "prize_at": self.cleaned_data["prize_at"] or None}


def result_form(context: BattleContext) -> type[ResultForm]:
    if context.battle.war:
        return BoutsForm
    return SeaResultForm if context.battle.kind is BattleKind.SEA else SearchResultForm


class PostponeForm(BattleForm):
    def command(self) -> Command:
        return ReportResult(at=self.at, outcome=Outcome(postponed=True))


class ConfirmForm(BattleForm):
    def command(self) -> Command:
        return ConfirmResult(at=self.at)


def as_posted(outcome: Outcome) -> dict[str, Any]:
    """The fields that a battle's page would post for this outcome."""
    return {
        "do": "postpone" if outcome.postponed else "result",
        **dict(zip(BOUTS, outcome.bouts, strict=False)),
        **{f"leader_{side}": "escaped" for side in outcome.escaped},
        **{f"leader_{side}": "killed" for side in outcome.killed},
        "winner": outcome.winner or NOBODY,
        "absent": outcome.absent,
        "sunk": outcome.sunk,
        "prize_at": outcome.prize_at or "",
        "relics_claimed": outcome.relics_claimed,
    }
