"""Tracks who runs an import, what it reports and adds, and what earlier imports added."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from club import journal
from club.models import Country, JournalEntry
from club.text import fold
from club.viewer import Viewer
from harchaon.moving_in.roster import LONGEST_COUNTRY
from harchaon.moving_in.validation import ImportLine, ImportReport, suggestion
from realm.rules.command import Command
from realm.rules.ledger import MOST_STONES
from realm.rules.records import CountryId
from realm.rules.reference import Asset, AssetKind, Stones
from realm.rules.sites import ALIASES
from realm.rules.state import Realm
from realm.services import commands
from realm.storage import store

KIND = "hub.import"

ImportKey = tuple[str | int, ...]


def _key_text(import_key: ImportKey) -> str:
    return "|".join(map(str, import_key))


class Importer:
    """The state of one import. Create it inside `store.locked()` or a `rehearsal()`.

    The journal stores a key for each imported record, such as `("hex", country, "C10")`. A row
    whose key is stored is skipped, even if its ship has since moved or its war has ended.
    """

    def __init__(self, actor: Viewer, report: ImportReport) -> None:
        self.actor, self.report = actor, report
        self.added: Counter[str] = Counter()
        self.skipped = 0
        self.adopted: set[CountryId] = set()
        self.failed: set[str] = set()
        """Folded names of countries with a problem, which their other rows need not repeat."""
        self._new_keys: dict[CountryId | None, list[str]] = defaultdict(list)
        self._imported_keys: set[str] = set()
        self._countries = {fold(country.name): country for country in Country.objects.all()}
        # Read before importing, since a roster could add the actor to a rival country.
        self.seen = {c.pk for c in self._countries.values() if actor.sees(c.pk)}
        for entry in JournalEntry.objects.filter(kind=KIND).select_related("country"):
            self._imported_keys.update(entry.payload["marks"])
            if entry.country:  # It may have been renamed since.
                self._countries.setdefault(entry.payload["name"], entry.country)

    @property
    def realm(self) -> Realm:
        return store.load()

    def execute(self, command: Command) -> str:
        return commands.execute(command, self.actor).id

    def adopt(self, command: Command, import_key: ImportKey, secret_of: CountryId | None) -> str:
        """Executes a row's command, remembers its key, and counts it under the key's first word."""
        made = self.execute(command)
        self.remember(import_key, secret_of)
        self.added[str(import_key[0])] += 1
        return made

    def already_imported(self, import_key: ImportKey) -> bool:
        known = _key_text(import_key) in self._imported_keys
        self.skipped += known
        return known

    def remember(self, import_key: ImportKey, secret_of: CountryId | None = None) -> None:
        if _key_text(import_key) not in self._imported_keys:
            self._new_keys[secret_of].append(_key_text(import_key))

    def record(self) -> None:
        """Journals the new keys in one entry for each country, since they are its secrets."""
        summary = "Imported rows from a spreadsheet."
        names = {country.pk: name for name, country in self._countries.items()}
        for country, marks in self._new_keys.items():
            payload = {"marks": marks, "name": names[country] if country else ""}
            journal.record(self.actor, KIND, summary, country_id=country, payload=payload)

    def known_country(self, name: str) -> Country | None:
        return self._countries.get(fold(name))

    def get_or_create_country(self, name: str) -> Country:
        """The club's country of that name, which is made if there is none."""
        country = self.known_country(name)
        if country is None:
            country = self._countries[fold(name)] = Country.with_fresh_arms(name)
            country.save()
            self.remember(("name", country.pk), country.pk)
        return country

    def country_in(self, line: ImportLine, column: str) -> CountryId:
        """The id of a country that is or was on the map. Otherwise 0, and the line is invalid."""
        name, realm = line.name(column, LONGEST_COUNTRY), self.realm
        country = self.known_country(name)
        if country and country.pk in realm.countries:
            return country.pk
        if name and fold(name) not in self.failed:
            hint = suggestion(name, (country.name for country in realm.living()))
            line.refuse(column, f"{name} is not under Countries, nor on the map.{hint}")
        line.is_valid = False
        return 0

    def money_in(self, line: ImportLine, column: str) -> Stones:
        """A sum, which may be written with the club's word for its money."""
        settings = self.realm.settings
        words = settings.money_singular, settings.money_plural
        return line.number(column, 0, MOST_STONES, units=words)

    def may_touch(self, line: ImportLine, column: str, country: CountryId) -> bool:
        """False for a rival's rows, since accepting or refusing them would leak its secrets."""
        if country in self.adopted or country in self.seen or country not in self.realm.countries:
            return True
        name = self.realm.name(country)
        line.warn(column, f"Passed over: {name} is on the map, and you do not see its secrets.")
        return False

    def assets(self, *kinds: AssetKind) -> Mapping[str, Asset]:
        """The assets of these kinds, by each name that a sheet may use for them."""
        assets = {key: asset for key, asset in self.realm.assets.items() if asset.kind in kinds}
        others = {**ALIASES, "man of war": "man_o_war"}
        return (
            {asset.name: asset for asset in assets.values()}
            | {name: assets[key] for name, key in others.items() if key in assets}
            | assets
        )
