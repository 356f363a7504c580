"""One import under way: who runs it, what it has found and added, and what came in before it."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from club import journal
from club.models import Country, JournalEntry
from club.text import fold
from club.viewer import Viewer
from harchaon.moving_in.findings import Findings, Line, suggestion
from harchaon.moving_in.roster import LONGEST_COUNTRY
from realm.rules.command import Command
from realm.rules.records import CountryId
from realm.rules.reference import Asset, AssetKind
from realm.rules.sites import ALIASES
from realm.rules.state import Realm
from realm.services import commands
from realm.storage import store

KIND = "hub.import"

Mark = tuple[str | int, ...]


def _text(mark: Mark) -> str:
    return "|".join(map(str, mark))


class Intake:
    """Make it inside `store.locked()`.

    The journal keeps a mark for each thing that was imported, made of what names it and not of the
    file's bytes. So a row adds nothing again once its ship has sailed or its war has ended.
    """

    def __init__(self, actor: Viewer, findings: Findings) -> None:
        self.actor, self.findings = actor, findings
        self.added: Counter[str] = Counter()
        self.passed_over = 0
        self.adopted: set[CountryId] = set()
        self.failed: set[str] = set()
        """Folded names of countries with a problem, which their other rows need not repeat."""
        self._fresh: dict[CountryId | None, list[str]] = defaultdict(list)
        self._marks: set[str] = set()
        self._countries = {fold(country.name): country for country in Country.objects.all()}
        # Asked now: a roster could give the actor a character in a rival, and with it their sight.
        self.seen = {c.pk for c in self._countries.values() if actor.sees(c.pk)}
        for entry in JournalEntry.objects.filter(kind=KIND).select_related("country"):
            self._marks.update(entry.payload["marks"])
            if entry.country:  # It may have been renamed since.
                self._countries.setdefault(entry.payload["name"], entry.country)

    @property
    def realm(self) -> Realm:
        return store.load()

    def execute(self, command: Command) -> str:
        return commands.execute(command, self.actor).id

    def came_before(self, mark: Mark) -> bool:
        known = _text(mark) in self._marks
        self.passed_over += known
        return known

    def remember(self, mark: Mark, secret_of: CountryId | None = None) -> None:
        if _text(mark) not in self._marks:
            self._fresh[secret_of].append(_text(mark))

    def record(self) -> None:
        """An entry for each country, since what it brought is its secret."""
        summary = "Imported rows from a spreadsheet."
        names = {country.pk: name for name, country in self._countries.items()}
        for country, marks in self._fresh.items():
            payload = {"marks": marks, "name": names[country] if country else ""}
            journal.record(self.actor, KIND, summary, country_id=country, payload=payload)

    def known_country(self, name: str) -> Country | None:
        return self._countries.get(fold(name))

    def enrol_country(self, name: str) -> Country:
        """The club's country of that name, which is made if there is none."""
        country = self.known_country(name)
        if country is None:
            country = self._countries[fold(name)] = Country.with_fresh_arms(name)
            country.save()
            self.remember(("name", country.pk), country.pk)
        return country

    def country_in(self, line: Line, column: str) -> CountryId:
        """A country that is or was on the map, or else 0 and the line is unsound."""
        name, realm = line.name(column, LONGEST_COUNTRY), self.realm
        country = self.known_country(name)
        if country and country.pk in realm.countries:
            return country.pk
        if name and fold(name) not in self.failed:
            hint = suggestion(name, (country.name for country in realm.living()))
            line.refuse(column, f"{name} is not under Countries, nor on the map.{hint}")
        line.sound = False
        return 0

    def may_touch(self, line: Line, column: str, country: CountryId) -> bool:
        """Whether a row is taken or refused would tell an officer who plays a rival's secrets."""
        if country in self.adopted or country in self.seen or country not in self.realm.countries:
            return True
        name = self.realm.name(country)
        line.warn(column, f"Passed over: {name} is on the map, and you do not see its secrets.")
        return False

    def assets(self, *kinds: AssetKind) -> Mapping[str, Asset]:
        """By each name that a sheet may use."""
        assets = {key: asset for key, asset in self.realm.assets.items() if asset.kind in kinds}
        others = {**ALIASES, "man of war": "man_o_war"}
        return (
            {asset.name: asset for asset in assets.values()}
            | {name: assets[key] for name, key in others.items() if key in assets}
            | assets
        )
