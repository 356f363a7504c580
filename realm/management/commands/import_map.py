import json
import re
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from openpyxl.utils import column_index_from_string

from club.refusals import Refusal
from club.spreadsheets import fold, read_limited
from club.spreadsheets.files import quoted
from club.text import count, listing
from club.viewer import SYSTEM, Viewer
from realm.map.files import MapDraft, read_map, sheet_columns
from realm.map.files.choices import FileOutline, ReadingChoices, SheetLayout, UnreadableAsChosen
from realm.map.files.draft import DEFAULT_STAGGER, some_of
from realm.map.files.meanings import FALLBACK, Meaning
from realm.rules.grid import Grid, Stagger
from realm.selectors import map_effects, sight
from realm.services.map_changes import adopt


class Command(BaseCommand):
    help = "Makes a Text Mapper, Tiled, Worldographer, CSV or XLSX file the Realm Map."
    requires_system_checks = []  # some of them open the database, which a dry run never needs

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Read it and change nothing.")
        parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")
        parser.add_argument(
            "--stagger",
            help=f"For a spreadsheet that states none: {listing(Stagger, 'or')}. "
            f"A dry run assumes {DEFAULT_STAGGER}.",
        )
        parser.add_argument(
            "--terrain",
            action="append",
            default=[],
            metavar="WORD=MEANING",
            help=f"What one of the file's words means: {listing(Meaning, 'or')}. Repeatable.",
        )
        parser.add_argument(
            "--guess", action="store_true", help="Guess the meaning of every other word."
        )
        parser.add_argument("--sheet", default="", help="The workbook’s sheet that holds the map.")
        parser.add_argument(
            "--layout", choices=list(map(str, SheetLayout)), help="A row or a cell for each hex."
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="NAME=COLUMN",
            help=f"The heading or letter of the column for {listing(sheet_columns.NAMES, 'or')}. "
            "NAME= reads none. Repeatable.",
        )
        parser.add_argument(
            "--layer",
            action="append",
            default=[],
            help="The name or number of a Tiled layer to read, instead of all. Repeatable.",
        )
        parser.add_argument("--approval", default="", help="What approved a growth of the map.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            self._progress(f"Reading {file}…")
            given = _named_stagger(options["stagger"])
            draft = _read(read_limited(file), given, options)
            for note in draft.notes:
                self._warn(note)
            stagger = _stagger(draft, given)
            meaning_by_word = _meanings(draft, options["terrain"], guess=options["guess"])
            if not options["dry_run"]:
                _require_answers(draft, stagger, meaning_by_word)
                grid = draft.grid(meaning_by_word, stagger)
                self._warn_of_journeys(grid)
                self._progress(f"Saving {count(len(draft.words), 'hex', 'hexes')}…")
                adopt(grid, SYSTEM, approval=options["approval"])
        except UnreadableAsChosen as refusal:
            flags = "--layer" if refusal.outline.layers else "--sheet, --layout and --column"
            raise CommandError(f"{refusal.message} See {flags}.") from refusal
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        if stagger is None:
            stagger = DEFAULT_STAGGER
            self._warn(f"The file states no stagger: assumed {stagger}. See --stagger.")
        counts, pairs = draft.terrain_counts(), draft.adjacent_pairs(stagger)
        if options["json"]:
            found = {"hexes": len(draft.words), "adjacent_pairs": pairs, "terrain": counts}
            self.stdout.write(json.dumps(found))
        else:
            hexes = count(len(draft.words), "hex", "hexes")
            self.stdout.write(f"{draft.format}: {hexes}, {count(pairs, 'adjacent pair')}.")
            for word, number in counts.items():
                meaning = (
                    meaning_by_word.get(word) or f"{draft.guess(word) or FALLBACK}, at a guess"
                )
                self.stdout.write(f"{number:>9,}  {word}: {meaning}")
            if not options["dry_run"]:
                self.stdout.write("It is now the Realm Map.")

    def _warn(self, note: str) -> None:
        self.stderr.write(note, style_func=self.style.WARNING)

    def _warn_of_journeys(self, grid: Grid) -> None:
        """Names only public journeys, since the host may play. A script is not asked."""
        warnings = map_effects.warnings(sight.visible(Viewer(None)), grid)
        for warning in warnings:
            self._warn(warning)
        if warnings and sys.stdin.isatty() and input("Go ahead? [y/N] ").strip().lower() != "y":
            raise CommandError("Nothing was changed.")

    def _progress(self, stage: str) -> None:
        if self.stderr.isatty():  # a script wants only the result, or the one-line cause
            self.stderr.write(stage, style_func=str)


def _read(data: bytes, stagger: Stagger | None, options: dict[str, Any]) -> MapDraft:
    layout = SheetLayout(options["layout"]) if options["layout"] else None
    choices = ReadingChoices(options["sheet"], layout, axial_stagger=stagger)
    if options["column"] or options["layer"]:
        try:  # The flags give headings and names, so the file is first read to find them.
            outline = read_map(data, choices).outline
        except UnreadableAsChosen as error:
            outline = error.outline
        choices.columns = dict(_column(pair, outline) for pair in options["column"])
        choices.layers = [_layer(name, outline) for name in options["layer"]]
    draft = read_map(data, choices)
    if (choices.sheet or choices.layout) and not draft.outline.sheets:
        raise CommandError("--sheet and --layout are only for spreadsheets.")
    return draft


def _column(pair: str, outline: FileOutline) -> tuple[str, int]:
    names = {fold(name): name for name in sheet_columns.NAMES}
    name, equals, wanted = pair.partition("=")
    if not equals or fold(name) not in names:
        raise CommandError(
            f"--column takes NAME=COLUMN, where the name is {listing(names.values(), 'or')}."
        )
    places = [place for place, label in outline.columns.items() if fold(label) == fold(wanted)]
    if not places and re.fullmatch("[A-Za-z]{1,3}", wanted):
        places = list(outline.columns.keys() & {column_index_from_string(wanted)})
    if wanted and not places:
        raise CommandError(f"The file has no column called {quoted(wanted)}.")
    return names[fold(name)], places[0] if wanted else 0


def _layer(wanted: str, outline: FileOutline) -> int:
    """Layers are numbered from 1, from the bottom."""
    for known_as in (outline.layers, map(str, range(1, len(outline.layers) + 1))):
        if wanted.casefold() in (names := [name.casefold() for name in known_as]):
            return names.index(wanted.casefold())
    others = f" It has {some_of(outline.layers)}." if outline.layers else ""
    raise CommandError(f"The file has no layer called {quoted(wanted)}.{others}")


def _named_stagger(given: str | None) -> Stagger | None:
    stagger = next((stagger for stagger in Stagger if fold(stagger) == fold(given or "")), None)
    if given is not None and stagger is None:
        raise CommandError(f"--stagger must be {listing(Stagger, 'or')}.")
    return stagger


def _stagger(draft: MapDraft, given: Stagger | None) -> Stagger | None:
    if given and draft.stagger not in (None, given):
        raise CommandError(
            f"The file states its own stagger, {draft.stagger}. Leave out --stagger."
        )
    return given or draft.stagger


def _meanings(draft: MapDraft, pairs: list[str], *, guess: bool) -> dict[str, Meaning]:
    words = {word.casefold(): word for word in draft.terrain_counts()}
    meaning_by_word = {
        word: meaning
        for word in words.values()
        if (meaning := (draft.guess(word) or FALLBACK) if guess else draft.known(word))
    }
    for pair in pairs:
        word, _, answer = pair.casefold().rpartition("=")
        if not word or answer not in list(Meaning):
            raise CommandError(
                f"--terrain takes WORD=MEANING, where the meaning is {listing(Meaning, 'or')}."
            )
        if word not in words:
            raise CommandError(f"The file has no terrain called {quoted(word)}.")
        meaning_by_word[words[word]] = Meaning(answer)
    return meaning_by_word


def _require_answers(
    draft: MapDraft, stagger: Stagger | None, meaning_by_word: dict[str, Meaning]
) -> None:
    if stagger is None:
        raise CommandError(f"The file states no stagger. Give --stagger {listing(Stagger, 'or')}.")
    if unknown := [word for word in draft.terrain_counts() if word not in meaning_by_word]:
        raise CommandError(
            f"Say what is meant by {some_of(unknown)}, with --terrain WORD=MEANING or --guess."
        )
