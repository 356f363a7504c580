"""Land Searches, and invading the monsters that a search escaped from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from django import forms

from realm.declarations.base import Kind, Section
from realm.declarations.expeditions import ExpeditionForm, expedition_options
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.rules import figures, land_event, searches
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Person, Turn
from realm.rules.state import Realm
from realm.selectors import leaders
from realm.selectors.country.items import ActionItem, link


class SearchForm(ExpeditionForm):
    rule: ClassVar[type[searches.Search]] = searches.Search
    title = "Search a hex"
    button = "Send the party"
    intro = "A Land Search claims a hex that nobody owns, if it beats whatever lives there."
    field_order = ["at", "leader", "size"]

    leader = forms.IntegerField(widget=forms.Select)
    size = forms.IntegerField(label="Party size", min_value=1, max_value=figures.LARGEST_PARTY)

    def prepare(self) -> None:
        super().prepare()
        request, prices = self.request, self.realm.settings
        self.people = leaders.of_leading_classes(request.viewer, request.club, self.country)
        self.fields["size"].initial = prices.basic_party
        self.fields["size"].help_text = (
            f"Count the leader too. A party of {prices.basic_party} costs {prices.search:,}, "
            f"and each extra person costs {prices.extra_searcher:,}."
        )
        people = (candidate.person for candidate in self.candidates())
        self.set_choices(
            "leader",
            {p.character: self._describe(p) for p in people},
            f"A search needs {figures.say(prices, 'leader_ranks')}. This country has no "
            f"{figures.classes(prices.leader_ranks, 'or')} among its members.",
        )

    def _describe(self, person: Person) -> str:
        borrowed = "" if person.country == self.country else " (borrowed)"
        return f"{person.name}, rank {person.rank} {figures.class_name(person.calling)}{borrowed}"

    def candidates(self) -> list[leaders.Candidate]:
        arrival = self.journey.due if self.journey else self.realm.clock.filing
        swift = bool(self.so_far("swift"))
        return leaders.candidates(self.realm, self.people, self.country, arrival, swift=swift)

    def clean_leader(self) -> object:
        for person in self.people:
            if person.character == self.cleaned_data["leader"]:
                return person
        settings = self.realm.settings
        whose = "the" if settings.borrowed_leaders else "the country’s"
        classes = figures.classes(settings.leader_ranks, "or")
        raise forms.ValidationError(f"Choose one of {whose} {classes}.")

    def command(self) -> Filing:
        leader, size = self.cleaned_data["leader"], self.cleaned_data["size"]
        return self.rule(leader=leader, size=size, **self.way())

    def probe(self) -> None:
        land_event.require_free(self.realm, self.country)


def any_leader(realm: Realm, country: CountryId) -> Person:
    """An imaginary qualified leader. A search's route and fee do not depend on who leads."""
    calling, rank = min(realm.settings.leader_ranks.items())
    return Person(player=0, character=0, name="", country=country, calling=calling, rank=rank)


class SearchKind(Kind, order=100):
    form = SearchForm
    listed = Section.LAND_EVENTS, 10

    @property
    def summary(self) -> str:
        return f"From {self.realm.settings.money(self.realm.settings.search)}"

    def obstacle(self) -> str:
        return self.filer.land_event_obstacle()

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        if not panel.is_unclaimed:
            return
        country = self.country
        search = searches.Search(
            country=country, at=panel.at, leader=any_leader(self.realm, country)
        )
        first, *others = expedition_options(panel, "Search this hex", search)
        if first.due:
            members = leaders.of_leading_classes(self.filer.viewer, self.filer.club, country)
            candidates = leaders.candidates(self.realm, members, country, first.due)
            first = replace(first, leaders=candidates)
        yield from (first, *others)

    def suggestion(self) -> ActionItem | None:
        if self.realm.at_war(self.country) or land_event.taken_by(self.realm, self.country):
            return None
        fee = self.realm.settings.money(self.realm.settings.search)
        return ActionItem(
            "You have no Land Event under way",
            "A country can have one at a time, such as a search for new land. A search costs "
            f"{fee} or more.",
            [self.link()],
        )


class InvadeMonstersForm(ExpeditionForm):
    rule = searches.InvadeMonsters
    title = "Invade monsters"
    button = "Send the invasion"
    intro = "After your leader has escaped from a hex, the whole country may go back for it."

    def prepare(self) -> None:
        super().prepare()
        if escapes := self.offered():
            self.initial.setdefault("at", escapes[0])
        else:
            self.lacking = "No leader of yours has just escaped from a hex. Send a Land Search."

    def offered(self) -> list[Hex]:
        return [e.at for e in self.realm.escapes.values() if e.country == self.country]


class InvadeMonstersKind(Kind, order=50):
    form = InvadeMonstersForm
    listed = Section.LAND_EVENTS, 20

    def escapes(self) -> dict[Hex, Turn]:
        return {e.at: e.turn for e in self.realm.escapes.values() if e.country == self.country}

    @property
    def summary(self) -> str:
        return self.realm.settings.money(self.realm.settings.monster_invasion)

    def obstacle(self) -> str:
        return self.filer.land_event_obstacle() if self.escapes() else "After a leader escapes"

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        if panel.is_unclaimed and panel.at in self.escapes():
            invasion = searches.InvadeMonsters(country=self.country, at=panel.at)
            yield from expedition_options(panel, "Invade the monsters", invasion)

    def needs(self) -> Iterator[ActionItem]:
        targets = {p.target for p in self.realm.parties.values() if p.country == self.country}
        for at, turn in self.escapes().items():
            if not (at in targets or self.realm.owner(at)):
                yield ActionItem(
                    f"Your leader escaped from {at}",
                    f"You may invade its monsters for {self.summary}, "
                    f"if you declare it by {self.filer.lock_times.deadline(turn)}.",
                    [link("Invade", "invade_monsters", self.country, primary=True, at=at)],
                )
