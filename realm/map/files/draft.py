"""A parsed map file, before its terrain words are matched to the rulebook's terrains."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from club.spreadsheets import Unreadable, fold
from club.spreadsheets.files import quoted
from club.text import listing
from realm.map.files import meanings
from realm.map.files.choices import FileOutline
from realm.map.files.meanings import Meaning
from realm.rules.grid import HARCHAON_HILL, Grid, Position, Stagger, hex_name

MAX_HEXES = 250_000
MAX_AREA = 1_000_000
"""Columns times rows, gaps included: the painter and Tiled both hold the whole rectangle."""
MAX_POSITION = 99_999
MAX_NAME = 80
DEFAULT_STAGGER = Stagger.EVEN_COLUMNS

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")


def check_count(hexes: int) -> None:
    if hexes > MAX_HEXES:
        raise Unreadable(f"The map is too large: the limit is {MAX_HEXES:,} hexes.")


def extent(places: Collection[Position]) -> tuple[range, range]:
    """The columns and the rows of the smallest rectangle that holds these."""
    columns, rows = {column for column, _ in places}, {row for _, row in places}
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def check_bounds(places: Collection[Position]) -> None:
    if not places:
        raise Unreadable("The map has no hexes.")
    check_count(len(places))
    columns, rows = extent(places)
    if max(-columns[0], columns[-1], -rows[0], rows[-1]) > MAX_POSITION:
        raise Unreadable(f"A hex lies beyond column or row {MAX_POSITION:,}.")
    if len(columns) * len(rows) > MAX_AREA:
        raise Unreadable(
            f"The hexes are spread over {len(columns):,} columns and {len(rows):,} rows, "
            f"and the limit is {MAX_AREA:,} places. Look for a stray hex far from the rest."
        )


def stagger_of(*, by_column: bool, shifted_line: int) -> Stagger:
    """The stagger in which this column (or row) is shifted by half a hex."""
    return next(s for s in Stagger if s.by_column == by_column and s.shifts(shifted_line))


def tidy_name(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())[:MAX_NAME].strip()


def some_of(texts: Sequence[str], most: int = 10) -> str:
    """Texts from a file, quoted and listed. A long list ends with "and 5 more"."""
    rest = [f"{len(texts) - most:,} more"] if len(texts) > most else []
    return listing([*map(quoted, texts[:most]), *rest])


def region_name(text: str) -> str:
    """Founding looks for Harchaon Hill by its exact name, however it was typed."""
    return HARCHAON_HILL if fold(text) == fold(HARCHAON_HILL) else tidy_name(text)


@dataclass
class MapDraft:
    format: str
    stagger: Stagger | None = None
    """None where the file does not say."""
    words: dict[Position, str] = field(default_factory=dict)
    """Each hex's terrain, in the file's own word or Tiled's global tile id."""
    labels: dict[Position, str] = field(default_factory=dict)
    regions: dict[Position, str] = field(default_factory=dict)
    tile_names: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was left out or assumed, for the Marshall to read."""
    outline: FileOutline = field(default_factory=FileOutline)
    _spellings: dict[str, str] = field(default_factory=dict, repr=False, compare=False)

    def spelling(self, word: str) -> str:
        """The first spelling seen of this word, ignoring case and a final full stop."""
        if word not in self._spellings:
            key = unicodedata.normalize("NFKC", word).casefold().rstrip(".") or word
            self._spellings[word] = self._spellings.setdefault(key, tidy_name(word))
        return self._spellings[word]

    def put(self, place: Position, word: str) -> None:
        self.words[place] = self.spelling(word)
        check_count(len(self.words))

    def terrain_counts(self) -> dict[str, int]:
        counts = Counter(self.words.values())
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold())))

    def adjacent_pairs(self, stagger: Stagger) -> int:
        # The steps to a neighbour repeat every two lines, and half of them count each pair once.
        onward = {
            odd: [(c - odd[0], r - odd[1]) for c, r in stagger.around(odd) if (c, r) > odd]
            for odd in product((0, 1), (0, 1))
        }
        return sum(
            (column + across, row + down) in self.words
            for column, row in self.words
            for across, down in onward[column % 2, row % 2]
        )

    def known(self, word: str) -> Meaning | None:
        return meanings.known(self.tile_names.get(word, word))

    def guess(self, word: str) -> Meaning | None:
        return meanings.guess(self.tile_names.get(word, word))

    def grid(self, meaning_by_word: Mapping[str, Meaning], stagger: Stagger | None = None) -> Grid:
        """`meaning_by_word` must cover every word. `stagger` is used if the file has none."""
        terrain, regions, labels = {}, {}, {}
        kinds = {word: meaning.terrain for word, meaning in meaning_by_word.items()}
        for place, word in self.words.items():
            if (kind := kinds[word]) is None:
                continue
            at = hex_name(*place)
            terrain[at] = kind
            if meaning_by_word[word] is Meaning.HARCHAON_HILL:
                regions[at] = HARCHAON_HILL
            elif place in self.regions and (region := region_name(self.regions[place])):
                regions[at] = region
            if place in self.labels and (label := tidy_name(self.labels[place])):
                labels[at] = label
        if not terrain:
            raise Unreadable("That would leave every hex off the map.")
        return Grid(terrain, self.stagger or stagger or DEFAULT_STAGGER, regions, labels)
