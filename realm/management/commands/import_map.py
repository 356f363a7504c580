import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.refusals import Refusal
from club.spreadsheets import fold, read_limited
from club.spreadsheets.files import quoted
from club.text import count, listing
from club.viewer import SYSTEM
from realm.map.files import MapDraft, read_map
from realm.map.files.draft import DEFAULT_STAGGER
from realm.map.files.meanings import FALLBACK, Meaning
from realm.rules.grid import Stagger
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
        parser.add_argument("--approval", default="", help="What approved a growth of the map.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            self._progress(f"Reading {file}…")
            draft = read_map(read_limited(file))
            stagger = _stagger(draft, options["stagger"])
            meaning_by_word = _meanings(draft, options["terrain"], guess=options["guess"])
            if not options["dry_run"]:
                _require_answers(draft, stagger, meaning_by_word)
                self._progress(f"Saving {count(len(draft.words), 'hex', 'hexes')}…")
                adopt(draft.grid(meaning_by_word, stagger), SYSTEM, approval=options["approval"])
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        if stagger is None:
            stagger = DEFAULT_STAGGER
            draft.notes.append(f"The file states no stagger: assumed {stagger}. See --stagger.")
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
        for note in draft.notes:
            self.stderr.write(note, style_func=self.style.WARNING)

    def _progress(self, stage: str) -> None:
        if self.stderr.isatty():  # a script wants only the result, or the one-line cause
            self.stderr.write(stage, style_func=str)


def _stagger(draft: MapDraft, given: str | None) -> Stagger | None:
    if given is None:
        return draft.stagger
    stagger = next((stagger for stagger in Stagger if fold(stagger) == fold(given)), None)
    if stagger is None:
        raise CommandError(f"--stagger must be {listing(Stagger, 'or')}.")
    if draft.stagger not in (None, stagger):
        raise CommandError(
            f"The file states its own stagger, {draft.stagger}. Leave out --stagger."
        )
    return stagger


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
    if unknown := [quoted(word) for word in draft.terrain_counts() if word not in meaning_by_word]:
        named = unknown if len(unknown) <= 12 else [*unknown[:10], f"{len(unknown) - 10:,} more"]
        raise CommandError(
            f"Say what is meant by {listing(named)}, with --terrain WORD=MEANING or --guess."
        )
