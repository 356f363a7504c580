"""The parts of a map file that could be read in more than one way, and which way is taken."""

from dataclasses import dataclass, field
from enum import StrEnum

from club.spreadsheets import Unreadable
from realm.rules.grid import Stagger


class SheetLayout(StrEnum):
    ROWS = "rows"
    """A row for each hex."""
    CELLS = "cells"
    """A cell for each hex."""


@dataclass
class ReadingChoices:
    """How to read a file. The reader guesses whatever is left empty."""

    sheet: str = ""
    layout: SheetLayout | None = None
    columns: dict[str, int] = field(default_factory=dict)
    """The sheet's column for each of `sheet_columns.NAMES`, counting from 1. 0 is none."""
    axial_stagger: Stagger | None = None
    """The stagger that axial coordinates are converted to."""
    layers: list[int] = field(default_factory=list)
    """Indexes into `FileOutline.layers`."""


@dataclass
class FileOutline:
    """What there is to choose from in a file, and what was taken."""

    sheets: list[str] = field(default_factory=list)
    columns: dict[int, str] = field(default_factory=dict)
    """The label of each column of the sheet that was taken, by its number."""
    layers: list[str] = field(default_factory=list)
    """The names of Tiled's tile layers, from the bottom to the top."""
    taken: ReadingChoices = field(default_factory=ReadingChoices)

    @property
    def offers_layers(self) -> bool:
        """Whether there are several layers, or the only one is hidden."""
        return len(self.layers) > 1 or len(self.taken.layers) < len(self.layers)


class UnreadableAsChosen(Unreadable):
    """A file that gave no map, but might if another sheet, column or layer were chosen."""

    def __init__(self, message: str, outline: FileOutline) -> None:
        super().__init__(message)
        self.outline = outline
