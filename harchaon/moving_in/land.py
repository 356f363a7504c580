"""The Countries and Holdings sheets. A country comes onto the map together with its land."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from club.text import fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import LONGEST_COUNTRY
from harchaon.moving_in.validation import ImportLine
from realm.rules import founding
from realm.rules.adoption import AdoptCountry, AdoptLand
from realm.rules.grid import Hex
from realm.rules.overrides import LONGEST_CLOCK
from realm.rules.records import CountryId, Holding
from realm.rules.reference import CASTLE, CITY, AssetKind, Stones
from realm.rules.state import Realm


@dataclass
class _CountryRows:
    """What the sheets give one country. `line` is its row under Countries, or its first holding."""

    line: ImportLine
    founding: list[Hex] = field(default_factory=list)
    newcomer: AdoptCountry | None = None
    unsettled: set[Hex] = field(default_factory=set)
    """The hexes for which a row says explicitly that there is no settlement."""


class _Survey:
    def __init__(self, importer: Importer) -> None:
        self.importer = importer
        self.realm: Realm = importer.realm
        self.estates: dict[CountryId, _CountryRows] = {}
        self.claims: dict[Hex, tuple[Holding, ImportLine]] = {}
        self.structures = importer.assets(AssetKind.STRUCTURE)
        self.settlements = importer.assets(AssetKind.SETTLEMENT)

    def read_country(self, line: ImportLine) -> None:
        importer, grid = self.importer, self.realm.grid
        name = line.name("Country", LONGEST_COUNTRY)
        country = importer.get_or_create_country(name) if name else None
        if country and importer.already_imported(("country", country.pk)):
            return
        capitol = line.hex("Capitol", grid)
        coffers = importer.money_in(line, "Balance")
        treasury = line.hex("Treasury", grid, required=False)
        first_hexes = line.hexes("Founding hexes", grid, required=False)
        absences = line.number("Absences", 0, LONGEST_CLOCK, default=0)
        if country is None:
            return
        importer.remember(("country", country.pk), country.pk)
        if country.pk in self.estates:
            line.refuse("Country", f"{name} is also in {self.estates[country.pk].line.where}.")
        elif any(living.id == country.pk for living in self.realm.living()):
            line.warn("Country", f"{name} is on the map already. Its balance and seats stay.")
        else:
            newcomer = AdoptCountry(
                country=country.pk,
                name=country.name,
                capitol=capitol,
                treasury=treasury or capitol,
                founding=(),
                holdings=(),
                coffers=coffers,
                absences=absences,
            )
            self.estates[country.pk] = _CountryRows(line, list(first_hexes), newcomer)

    def read_holding(self, line: ImportLine) -> None:
        known = self.importer.known_country(line.row["Country"].text)
        listed = known.pk if known and known.pk in self.estates else 0
        owner = listed or self.importer.country_in(line, "Country")
        hexes = line.hexes("Hex", self.realm.grid)
        structure = line.choice("Structure", self.structures, required=False)
        settlement = line.choice("Settlement", self.settlements, required=False)
        mine, original = self._mine(line), line.yes("Founding")
        for at in hexes if owner else ():
            if self.importer.already_imported(("hex", owner, at)):
                continue
            self.importer.remember(("hex", owner, at), owner)
            estate = self.estates.setdefault(owner, _CountryRows(line))
            if original:
                estate.founding.append(at)
            if line.row["Settlement"].text.casefold() == "none":
                estate.unsettled.add(at)
            holding = Holding(
                at=at,
                owner=owner,
                structure=structure.key if structure else None,
                settlement=settlement.key if settlement else None,
                mine=mine,
            )
            self._claim(line, "Hex", holding)

    def _mine(self, line: ImportLine) -> Stones | None:
        word = line.row["Mine"].text
        if any(letter.isdigit() for letter in word) and word != "1":
            return self.importer.money_in(line, "Mine") or None
        return self.realm.settings.mine_income if fold(word) == "mine" or line.yes("Mine") else None

    def _claim(self, line: ImportLine, column: str, new: Holding) -> None:
        """Two rows may describe one hex, as long as they agree."""
        at, holder = new.at, self.realm.owner(new.at)
        old, first = self.claims.get(at, (new, line))
        if not self.realm.grid.is_land(at):
            line.refuse(column, f"{at} is sea, which nobody holds.")
        elif holder not in (None, new.owner):
            line.refuse(column, f"{at} belongs to {self.realm.name(holder or 0)} already.")
        elif old.owner != new.owner:
            line.refuse(column, f"{at} is given to another country in {first.where}.")
        else:
            for slot in ("structure", "settlement", "mine"):
                before, now = getattr(old, slot), getattr(new, slot)
                if before and now and before != now:
                    line.refuse(column, f"{at} has another {slot} in {first.where}.", "B4")
                old = replace(old, **{slot: before or now})
            self.claims[at] = old, first

    def seat(self, estate: _CountryRows, newcomer: AdoptCountry) -> None:
        """F1: a Capitol has a Castle and a City, whether or not Holdings says so."""
        at = newcomer.capitol
        self._claim(estate.line, "Capitol", Holding(at=at, owner=newcomer.country))
        holding, line = self.claims.get(at, (None, None))
        if holding and line and holding.owner == newcomer.country:
            settlement = holding.settlement or (None if at in estate.unsettled else CITY)
            holding = replace(holding, settlement=settlement)
            if not self.realm.draft(holdings={at: holding}).has_castle(at):
                if holding.structure:
                    listed = self.realm.assets[holding.structure].name
                    message = f"A Capitol is a Castle, so {at} gets one in place of its {listed}."
                    estate.line.warn("Capitol", message, "X4")
                holding = replace(holding, structure=CASTLE)
            self.claims[at] = holding, line


def adopt_land(importer: Importer, countries: list[ImportLine], holdings: list[ImportLine]) -> None:
    survey = _Survey(importer)
    for line in countries:
        survey.read_country(line)
    for line in holdings:
        survey.read_holding(line)
    for estate in survey.estates.values():
        if estate.newcomer and estate.newcomer.capitol:
            survey.seat(estate, estate.newcomer)
    held = defaultdict(list)
    for holding, _ in survey.claims.values():
        held[holding.owner].append(holding)
    for country, estate in survey.estates.items():
        if estate.newcomer:
            _adopt_country(importer, estate, estate.newcomer, tuple(held[country]))
        elif held[country]:
            land, original = tuple(held[country]), tuple(estate.founding)
            with estate.line.catching_refusals("Country"):
                importer.execute(AdoptLand(country=country, holdings=land, founding=original))
                importer.added["hex"] += len(land)


def _adopt_country(
    importer: Importer, estate: _CountryRows, newcomer: AdoptCountry, land: tuple[Holding, ...]
) -> None:
    """Even a row with a problem is tried, so that the rows that depend on it are checked too."""
    line, capitol = estate.line, newcomer.capitol
    first_hexes = tuple(dict.fromkeys(sorted(estate.founding, key=lambda at: at != capitol)))
    before = importer.realm
    trial = before.draft(holdings={holding.at: holding for holding in land})
    if capitol in trial.holdings:
        if newcomer.treasury != capitol and not trial.has_castle(newcomer.treasury):
            message = f"Holdings gives {newcomer.name} no Castle at {newcomer.treasury}."
            line.warn("Treasury", f"{message} Its Treasury is put in its Capitol.", "X5")
            newcomer = replace(newcomer, treasury=capitol)
        with line.catching_refusals("Capitol"):
            importer.execute(replace(newcomer, holdings=land, founding=first_hexes))
            importer.adopted.add(newcomer.country)
            importer.added.update(country=1, hex=len(land))
            _warn_of_founding(line, before, first_hexes)
    if newcomer.country not in importer.adopted:
        importer.failed.add(fold(line.row["Country"].text))
    if newcomer.absences >= before.settings.lapse_events:
        line.warn("Absences", f"With {newcomer.absences} in a row, it can be struck off.", "F2")


def _warn_of_founding(line: ImportLine, realm: Realm, hexes: tuple[Hex, ...]) -> None:
    if not hexes:
        message = "None are given, so nothing keeps it from giving its first hexes away."
        line.warn("Founding hexes", message, "X1")
        return
    # The founding hexes are valid even if another country holds them today.
    faults = founding.faults(realm.draft(holdings={}), hexes)
    reasons = [
        f"{len(hexes)} hexes, not {realm.settings.founding_hexes}"
        if fault.code == "wrong_hex_count"
        else fault.message.removesuffix(". Choose other hexes.")
        for fault in faults
    ]
    if reasons:
        message = f"A country could not be founded on these today ({'; '.join(reasons)})."
        line.warn("Founding hexes", message, "F1")
