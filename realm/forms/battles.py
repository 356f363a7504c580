"""The forms of a battle's page. Each makes one command."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from club.forms.fields import LineField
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
class Scene:
    """What a battle's forms are drawn from."""

    realm: Realm
    battle: Battle
    sides: list[battles.Side]
    came: fighters.Turnout
    people: list[Person]
    referees: dict[int, str]
    is_officer: bool


class BattleForm(forms.Form):
    def __init__(self, scene: Scene, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.scene, self.at = scene, scene.battle.at
        self.side_choices = [(side.id, side.name) for side in scene.sides]
        self.prepare()

    def prepare(self) -> None:
        """Adds the fields that depend on the battle."""

    def command(self) -> Command:
        raise NotImplementedError


def describe(person: Person) -> str:
    return f"{person.name}, rank {person.rank} {person.calling.replace('-', ' ').title()}"


class MusterForm(BattleForm):
    def prepare(self) -> None:
        for side in self.scene.sides:
            counted = side.muster
            for name, label in (("surcoats", "In surcoats"), ("allies", "Allies")):
                self.fields[f"{name}_{side.id}"] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=LARGEST_SIDE,
                    required=False,
                    initial=getattr(counted, name, None),
                    widget=forms.NumberInput({"data-count": name, "inputmode": "numeric"}),
                )
            self.fields[f"fighters_{side.id}"] = forms.TypedMultipleChoiceField(
                label=f"Who fought for {side.name}",
                choices=self._roll_call(side),
                coerce=int,
                required=False,
                initial=[person.character for person in counted.fighters] if counted else [],
                widget=forms.CheckboxSelectMultiple,
            )
        if self.scene.is_officer:
            self.fields["reason"] = LineField(
                label="Reason to let a broken limit stand",
                help_text="Leave it empty unless the count was refused. The journal keeps it.",
                max_length=300,
                required=False,
            )

    def _roll_call(self, side: battles.Side) -> list[tuple[str, list[tuple[int, str]]]]:
        came = self.scene.came
        members, others, unlisted = list[Person](), list[Person](), list[Person]()
        named = side.muster.fighters if side.muster else ()
        for person in self.scene.people:
            if came.came_as(person):
                (members if person.country == side.id else others).append(person)
            elif person.country == side.id or person.player in came.characters or person in named:
                unlisted.append(person)
        groups = {
            "Members who checked in": members,
            "Others who checked in": others,
            "Not checked in as this character": unlisted,
        }
        return [
            (title, [(person.character, describe(person)) for person in people])
            for title, people in groups.items()
            if people
        ]

    def by_side(self) -> list[tuple[Any, ...]]:
        names = ("surcoats", "allies", "fighters")
        return [(side, *(self[f"{n}_{side.id}"] for n in names)) for side in self.scene.sides]

    def clean(self) -> None:
        for side in self.scene.sides:
            count = f"surcoats_{side.id}"
            rest = (self.cleaned_data.get(f"{name}_{side.id}") for name in ("allies", "fighters"))
            if self.cleaned_data.get(count, 0) is None and any(rest):
                self.add_error(count, "Count those in surcoats too, even if it is 0.")
        if not self.errors and not self._musters():
            raise forms.ValidationError("Count at least one side.")

    def _musters(self) -> list[Muster]:
        data, people = self.cleaned_data, self.scene.people
        return [
            Muster(
                country=side.id,
                surcoats=data[f"surcoats_{side.id}"],
                allies=data[f"allies_{side.id}"] or 0,
                fighters=tuple(p for p in people if p.character in data[f"fighters_{side.id}"]),
            )
            for side in self.scene.sides
            if data[f"surcoats_{side.id}"] is not None
        ]

    def command(self) -> Command:
        musters = tuple(self._musters())
        if reason := self.cleaned_data.get("reason"):
            return OverrideMuster(at=self.at, musters=musters, reason=reason)
        # Sending an overridden side again, unchanged, would lose its override.
        waived = [replace(m, override="") for m in self.scene.battle.musters if m.override]
        return RecordMuster(at=self.at, musters=tuple(m for m in musters if m not in waived))


class StandInForm(forms.Form):
    """It also serves a search with no battle."""

    def __init__(
        self, realm: Realm, party: Party, people: list[Person], data: Any = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.party = party
        members = [
            person
            for person in people
            if person.country == party.country and leaders.qualified(person.calling, person.rank)
        ]
        judged = candidates(realm, members, party.country, realm.clock.current, swift=party.swift)
        self.able = {str(c.person.character): c.person for c in judged if not c.refusal}
        self.fields["leader"] = forms.ChoiceField(
            label=f"Who leads for {realm.name(party.country)}",
            choices=[
                *((key, describe(person)) for key, person in self.able.items()),
                (NOBODY, "Nobody: the party goes home, and its fee is lost"),
            ],
            help_text=" ".join(c.refusal.message for c in judged if c.refusal),
            initial=party.leader and party.leader.character,
            widget=forms.RadioSelect,
        )

    def command(self) -> Command:
        leader = self.able.get(self.cleaned_data["leader"])
        return StandIn(at=self.party.target, country=self.party.country, leader=leader)


class WieldForm(BattleForm):
    def prepare(self) -> None:
        relics = sorted(self.scene.realm.relics.values(), key=lambda relic: relic.name)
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
        side = self.scene.battle.sides[0]
        return WieldRelic(at=self.at, relic=self.cleaned_data["relic"], wielder="", side=side)


class RefereeForm(BattleForm):
    def prepare(self) -> None:
        self.fields["referee"] = forms.TypedChoiceField(
            choices=[("", "Nobody yet"), *self.scene.referees.items()],
            coerce=int,
            empty_value=None,
            required=False,
            initial=self.scene.battle.referee,
        )

    def command(self) -> Command:
        referee = self.cleaned_data["referee"]
        name = self.scene.referees.get(referee, "")
        return docket.AssignReferee(at=self.at, referee=referee, name=name)
