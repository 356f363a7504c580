"""Importing a campaign, all or nothing. A preview is the same import, rolled back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from club import backups
from club.changes import require_officer
from club.models import Country
from club.refusals import Refusal
from club.spreadsheets import Sheet
from club.submissions import Submission, Terms
from club.text import count
from club.viewer import Viewer
from harchaon.moving_in import affairs, land, layout, tables, wars
from harchaon.moving_in.enrolment import enrol
from harchaon.moving_in.findings import Finding, Findings, suggestion
from harchaon.moving_in.intake import Intake
from harchaon.moving_in.roster import Member, read_members
from realm.rules import seasons
from realm.rules.grid import Hex
from realm.rules.state import Realm
from realm.selectors import sight
from realm.selectors.map import drawn
from realm.services import commands
from realm.storage import store

_NOUNS = {
    "player": ("player",),
    "character": ("character",),
    "country": ("country", "countries"),
    "hex": ("hex", "hexes"),
    "ship": ("ship",),
    "work": ("half-built asset",),
    "war": ("war",),
    "rest": ("resting leader",),
}


@dataclass(frozen=True)
class Standing:
    country: Country
    hexes: int
    members: int
    season: seasons.Reckoning | None
    """None for a country whose secrets the viewer may not see."""


@dataclass(frozen=True)
class Preview:
    findings: Findings
    added: list[str]
    passed_over: int
    svg: str
    land: list[Hex]
    standings: list[Standing]
    next_season: date | None

    @property
    def terms(self) -> Terms:
        return _terms(self.added)


def preview(actor: Viewer, sheets: Sequence[Sheet]) -> Preview:
    with store.locked():
        intake = _take_in(actor, sheets)
        seen = sight.visible(actor)
        found = Preview(
            findings=intake.findings,
            added=_added(intake),
            passed_over=intake.passed_over,
            svg="" if seen.map_version is None else drawn(seen),
            land=list(seen.holdings),
            standings=_standings(actor, seen),
            next_season=seen.clock.next_season,
        )
        transaction.set_rollback(True)
    return found


def move_in(actor: Viewer, sheets: Sequence[Sheet], *, shown: Terms | None = None) -> list[str]:
    """Gives what was added, in words."""
    require_officer(actor, "import a campaign")
    with store.locked():
        backups.take("before an import")
        intake = _take_in(actor, sheets)
        if problems := intake.findings.problems:
            message = f"Nothing was imported. Mend the {count(len(problems), 'problem')} below."
            raise Refusal("import_problems", message)
        if added := _added(intake):  # A repeat adds nothing.
            Submission(shown=shown).confirm(_terms(added))
        intake.record()
    return added


def _terms(added: list[str]) -> Terms:
    return {"What this adds": ", ".join(added)}


def _take_in(actor: Viewer, sheets: Sequence[Sheet]) -> Intake:
    require_officer(actor, "import a campaign")
    commands.open_realm()
    intake = Intake(actor, Findings())
    rows = tables.sort_out(sheets, intake.findings)
    members = read_members(rows[layout.ROSTER.name], intake.findings)
    on_the_map = [k for k in layout.KINDS if k not in (layout.ROSTER, layout.RESTING)]
    if intake.realm.map_version is not None:
        # Countries first, so that each is spelt as its own row has it.
        land.adopt_land(intake, rows[layout.COUNTRIES.name], rows[layout.HOLDINGS.name])
        affairs.adopt_ships(intake, rows[layout.SHIPS.name])
        affairs.adopt_works(intake, rows[layout.BUILDING.name])
        wars.adopt_wars(intake, rows[layout.WARS.name])
        _warn_of_landless(intake, members)
    elif any(rows[kind.name] for kind in on_the_map):
        intake.findings.problems.append(Finding("", "There is no map yet. Make the map first."))
    enrol(intake, members)
    affairs.adopt_rests(intake, rows[layout.RESTING.name])
    return intake


def _warn_of_landless(intake: Intake, members: list[Member]) -> None:
    """Beside countries that have land, a new name on the roster may well be a slip."""
    names = [country.name for country in intake.realm.living()]
    for name, member in {member.country: member for member in reversed(members)}.items():
        if names and name and intake.known_country(name) is None:
            message = f"{name} is not under Countries, so it is added with no land."
            member.line.warn("Country", message + suggestion(name, names))


def _added(intake: Intake) -> list[str]:
    return [count(intake.added[key], *noun) for key, noun in _NOUNS.items() if intake.added[key]]


def _standings(viewer: Viewer, seen: Realm) -> list[Standing]:
    living = {country.id: country for country in seen.living()}
    return [
        Standing(
            country=country,
            hexes=len(list(seen.land_of(country.pk))),
            members=country.members.filter(retired=False).count(),
            season=seasons.reckon(seen, living[country.pk]) if viewer.sees(country.pk) else None,
        )
        for country in Country.objects.filter(pk__in=living)
    ]
