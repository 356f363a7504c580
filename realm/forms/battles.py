"""The forms of a battle's page. Each makes one command."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from club.forms.fields import LineField
from realm.forms.fields import choice_or_none
from realm.rules import docket, leaders
from realm.rules.command import Command
from realm.rules.muster import LARGEST_SIDE, OverrideMuster, RecordMuster
from realm.rules.recall import StandIn
from realm.rules.records import Battle, Muster, Party, Person
from realm.rules.relics import WieldRelic
from realm.rules.state import Realm
from realm.selectors import battles, fighters
from realm.selectors.leaders import candidates

NOBODY = "nobody"


@dataclass(frozen=True)
class BattleContext:
    """The data that a battle's forms are built from."""

    realm: Realm
    battle: Battle
    sides: list[battles.Side]
    turnout: fighters.Turnout
    people: list[Person]
    referees: dict[int, str]
    is_officer: bool


class BattleForm(forms.Form):
    def __init__(self, context: BattleContext, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.context, self.at = context, context.battle.at
        self.side_choices = [(side.id, side.name) for side in context.sides]
        self.add_fields()

    def add_fields(self) -> None:
        """Adds the fields that depend on the battle."""

    def command(self) -> Command:
        raise NotImplementedError


def describe_person(person: Person) -> str:
    return f"{person.name}, rank {person.rank} {person.calling.replace('-', ' ').title()}"


class MusterForm(BattleForm):
    def add_fields(self) -> None:
        for side in self.context.sides:
            recorded = side.muster
            for name, label in (("surcoats", "In surcoats"), ("allies", "Allies")):
                self.fields[f"{name}_{side.id}"] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=LARGEST_SIDE,
                    required=False,
                    initial=getattr(recorded, name, None),
                    widget=forms.NumberInput({"data-count": name, "inputmode": "numeric"}),
                )
            self.fields[f"fighters_{side.id}"] = forms.TypedMultipleChoiceField(
                label=f"Who fought for {side.name}",
                choices=self._fighter_choices(side),
                coerce=int,
                required=False,
                initial=[person.character for person in recorded.fighters] if recorded else [],
                widget=forms.CheckboxSelectMultiple,
            )
        if self.context.is_officer:
            self.fields["reason"] = LineField(
                label="Why a side was allowed to go over its limit",
                help_text="Leave it empty unless the count was refused. The journal keeps it.",
                max_length=300,
                required=False,
            )

    def _fighter_choices(self, side: battles.Side) -> list[tuple[str, list[tuple[int, str]]]]:
        turnout = self.context.turnout
        members, others, unlisted = list[Person](), list[Person](), list[Person]()
        named = side.muster.fighters if side.muster else ()
        for person in self.context.people:
            if turnout.came_as(person):
                (members if person.country == side.id else others).append(person)
            elif (
                person.country == side.id or person.player in turnout.characters or person in named
            ):
                unlisted.append(person)
        groups = {
            "Members who checked in": members,
            "Others who checked in": others,
            "Not checked in as this character": unlisted,
        }
        return [
            (title, [(person.character, describe_person(person)) for person in people])
            for title, people in groups.items()
            if people
        ]

    def by_side(self) -> list[tuple[Any, ...]]:
        names = ("surcoats", "allies", "fighters")
        return [(side, *(self[f"{n}_{side.id}"] for n in names)) for side in self.context.sides]

    def clean(self) -> None:
        for side in self.context.sides:
            count = f"surcoats_{side.id}"
            rest = (self.cleaned_data.get(f"{name}_{side.id}") for name in ("allies", "fighters"))
            if self.cleaned_data.get(count, 0) is None and any(rest):
                self.add_error(count, "Enter how many are in surcoats too, even if it is 0.")
        if not self.errors and not self._musters():
            raise forms.ValidationError("Count at least one side.")

    def _musters(self) -> list[Muster]:
        data, people = self.cleaned_data, self.context.people
        return [
            Muster(
                country=side.id,
                surcoats=data[f"surcoats_{side.id}"],
                allies=data[f"allies_{side.id}"] or 0,
                fighters=tuple(p for p in people if p.character in data[f"fighters_{side.id}"]),
            )
            for side in self.context.sides
            if data[f"surcoats_{side.id}"] is not None
        ]

    def command(self) -> Command:
        musters = tuple(self._musters())
        if reason := self.cleaned_data.get("reason"):
            return OverrideMuster(at=self.at, musters=musters, reason=reason)
        # Sending an overridden side again, unchanged, would lose its override.
        waived = [replace(m, override="") for m in self.context.battle.musters if m.override]
        return RecordMuster(at=self.at, musters=tuple(m for m in musters if m not in waived))


class StandInForm(forms.Form):
    """Not a `BattleForm`, because a search without a battle uses it too."""

    def __init__(
        self, realm: Realm, party: Party, people: list[Person], data: Any = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.party = party
        members = [
            person
            for person in people
            if leaders.may_serve(realm.settings, person, party.country)
            and leaders.qualified(realm.settings, person.calling, person.rank)
        ]
        checked = candidates(realm, members, party.country, realm.clock.current, swift=party.swift)
        self.eligible = {str(c.person.character): c.person for c in checked if not c.refusal}
        self.fields["leader"] = forms.ChoiceField(
            label=f"Who leads for {realm.name(party.country)}",
            choices=[
                *((key, describe_person(person)) for key, person in self.eligible.items()),
                (NOBODY, "Nobody: the party goes home, and its fee is lost"),
            ],
            help_text=" ".join(c.refusal.message for c in checked if c.refusal),
            initial=party.leader and party.leader.character,
            widget=forms.RadioSelect,
        )

    def command(self) -> Command:
        leader = self.eligible.get(self.cleaned_data["leader"])
        return StandIn(at=self.party.target, country=self.party.country, leader=leader)


class WieldForm(BattleForm):
    def add_fields(self) -> None:
        relics = sorted(self.context.realm.relics.values(), key=lambda relic: relic.name)
        self.fields["relic"] = forms.ChoiceField(choices=[(r.id, r.name) for r in relics])
        self.fields["wielder"] = LineField(label="First wielded by", max_length=80)
        self.fields["side"] = forms.TypedChoiceField(
            label="Fighting for", choices=self.side_choices, coerce=int
        )

    def command(self) -> Command:
        return WieldRelic(at=self.at, **self.cleaned_data)


class UnwieldForm(BattleForm):
    relic = forms.CharField(max_length=64)

    def command(self) -> Command:
        side = self.context.battle.sides[0]
        return WieldRelic(at=self.at, relic=self.cleaned_data["relic"], wielder="", side=side)


class RefereeForm(BattleForm):
    def add_fields(self) -> None:
        referees, present = self.context.referees.items(), self.context.battle.referee
        self.fields["referee"] = choice_or_none("Nobody yet", referees, coerce=int, initial=present)

    def command(self) -> Command:
        referee = self.cleaned_data["referee"]
        name = self.context.referees.get(referee, "")
        return docket.AssignReferee(at=self.at, referee=referee, name=name)
