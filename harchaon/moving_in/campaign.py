"""Importing a campaign, all or nothing. A preview is the same import, rolled back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from club import backups
from club.changes import require_officer
from club.models import Country
from club.refusals import Refusal
from club.spreadsheets import Sheet
from club.submissions import Submission, Terms
from club.temporary_database import rehearsal
from club.text import count
from club.viewer import Viewer
from harchaon.moving_in import (
    journeys,
    land,
    layout,
    passage_and_relics,
    ships_building_resting,
    tables,
    wars,
)
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.questions import NO, ImportQuestion
from harchaon.moving_in.roster import RosterEntry, read_members
from harchaon.moving_in.roster_import import import_roster, known_names
from harchaon.moving_in.validation import ImportMessage, ImportReport, suggestion
from realm.rules import seasons
from realm.rules.adoption import MarkMovedIn
from realm.rules.grid import Hex
from realm.rules.state import Realm
from realm.selectors import sight
from realm.selectors.map import drawn
from realm.services import commands
from realm.storage import store

MOST_QUESTIONS = 500
_NOUNS = {
    "player": ("player",),
    "character": ("character",),
    "details": ("member’s record", "members’ records"),
    "waiver": ("signed waiver",),
    "country": ("country", "countries"),
    "hex": ("hex", "hexes"),
    "ship": ("ship",),
    "work": ("half-built asset",),
    "war": ("war",),
    "rest": ("resting leader",),
    "search": ("search", "searches"),
    "voyage": ("voyage",),
    "passage": ("grant of passage", "grants of passage"),
    "relic": ("relic",),
    "change": ("change to the roster", "changes to the roster"),
}
_DRAWN = ("hex", "ship", "war")
"""What the history’s first map shows."""


@dataclass(frozen=True)
class CountrySummary:
    country: Country
    hexes: int
    members: int
    season: seasons.SeasonAccounts | None
    """None for a country whose secrets the viewer may not see."""


@dataclass(frozen=True)
class ImportPreview:
    report: ImportReport
    added: list[str]
    skipped: int
    svg: str
    land: list[Hex]
    countries: list[CountrySummary]
    next_season: date | None

    @property
    def terms(self) -> Terms:
        return _terms(self.added)

    @property
    def questions(self) -> list[tuple[ImportQuestion, str]]:
        """As many as a form can send, each with its answer. Those not yet answered come first."""
        answers = self.report.answers
        asked = sorted(
            self.report.questions.values(),
            key=lambda each: (each.key in answers, not each.needs_answer),
        )
        return [
            (each, answers.get(each.key, "" if each.needs_answer else NO))
            for each in asked[:MOST_QUESTIONS]
        ]

    @property
    def changes(self) -> list[str]:
        """The keys of the changes to the roster that are shown."""
        return [question.key for question, _ in self.questions if question.is_change]


def preview(
    actor: Viewer, sheets: Sequence[Sheet], answers: Mapping[str, str] | None = None
) -> ImportPreview:
    require_officer(actor, "import a campaign")
    report = ImportReport(answers=answers or {})
    rows, members = _read(sheets, report)
    with rehearsal():
        importer = _run_import(actor, rows, members, report)
        seen = sight.visible(actor)
        return ImportPreview(
            report=report,
            added=_added(importer),
            skipped=importer.skipped,
            svg="" if seen.map_version is None else drawn(seen),
            land=list(seen.holdings),
            countries=_summaries(actor, seen),
            next_season=seen.clock.next_season,
        )


def move_in(
    actor: Viewer,
    sheets: Sequence[Sheet],
    answers: Mapping[str, str] | None = None,
    *,
    shown: Terms | None = None,
) -> list[str]:
    """Imports the sheets, and returns a description of what was added."""
    require_officer(actor, "import a campaign")
    report = ImportReport(answers=answers or {})
    rows, members = _read(sheets, report)
    with backups.copying_ahead(), store.locked():
        backups.take("before an import")
        importer = _run_import(actor, rows, members, report)
        if problems := report.problems:
            message = f"Nothing was imported. Mend the {count(len(problems), 'problem')} below."
            raise Refusal("import_problems", message)
        if asked := report.unanswered:
            message = f"Nothing was imported. Answer the {count(len(asked), 'question')} below."
            raise Refusal("import_problems", message)
        if added := _added(importer):  # A repeat adds nothing.
            Submission(shown=shown).confirm(_terms(added))
        importer.record()
        clock = importer.realm.clock
        if any(importer.added[key] for key in _DRAWN) and not (clock.closed or clock.locked):
            importer.execute(MarkMovedIn())
    return added


def _terms(added: list[str]) -> Terms:
    return {"What this adds": ", ".join(added)}


def _read(sheets: Sequence[Sheet], report: ImportReport) -> tuple[tables.Rows, list[RosterEntry]]:
    """Checking every cell of a long roster is slow, and needs no lock."""
    rows = tables.rows_by_kind(sheets, report)
    return rows, read_members(rows.pop(layout.ROSTER), report, known_names())


def _run_import(
    actor: Viewer, rows: tables.Rows, members: list[RosterEntry], report: ImportReport
) -> Importer:
    if not store.load().seed:  # On PostgreSQL, a roster's preview need not take the realm's lock.
        commands.open_realm()
    importer = Importer(actor, report)
    lines = {kind: report.lines(rows[kind]) for kind in rows}
    has_map = importer.realm.map_version is not None
    if has_map:
        # Countries first, so that each is spelt as its own row has it.
        land.adopt_land(importer, lines[layout.COUNTRIES], lines[layout.HOLDINGS])
        ships_building_resting.adopt_ships(importer, lines[layout.SHIPS])
        ships_building_resting.adopt_works(importer, lines[layout.BUILDING])
        passage_and_relics.adopt_passage(importer, lines[layout.PASSAGE])  # Routes use it.
        journeys.adopt_voyages(importer, lines[layout.VOYAGES])
        wars.adopt_wars(importer, lines[layout.WARS])
    elif any(lines[kind] for kind in lines if kind not in (layout.RESTING, layout.RELICS)):
        report.problems.append(ImportMessage("", "There is no map yet. Make the map first."))
    _warn_of_landless(importer, members)
    import_roster(importer, members)
    ships_building_resting.adopt_rests(importer, lines[layout.RESTING])
    if has_map:
        journeys.adopt_searches(importer, lines[layout.SEARCHES])
    passage_and_relics.adopt_relics(importer, lines[layout.RELICS])
    return importer


def _warn_of_landless(importer: Importer, members: list[RosterEntry]) -> None:
    """Warns of roster countries that are not on the map, since they may be misspelt."""
    names = [country.name for country in importer.realm.living()]
    for name, member in {member.country: member for member in reversed(members)}.items():
        if names and name and importer.known_country(name) is None:
            message = f"{name} is not under Countries, so it is added with no land."
            member.line.warn("Country", message + suggestion(name, names))


def _added(importer: Importer) -> list[str]:
    return [
        count(importer.added[key], *noun) for key, noun in _NOUNS.items() if importer.added[key]
    ]


def _summaries(viewer: Viewer, seen: Realm) -> list[CountrySummary]:
    living = {country.id: country for country in seen.living()}
    return [
        CountrySummary(
            country=country,
            hexes=len(list(seen.land_of(country.pk))),
            members=country.members.filter(retired=False).count(),
            season=seasons.season_accounts(seen, living[country.pk])
            if viewer.sees(country.pk)
            else None,
        )
        for country in Country.objects.filter(pk__in=living)
    ]
