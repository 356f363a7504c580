"""What an officer has uploaded and painted. It is secret, so it stays in their session."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256

import msgspec
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from club.spreadsheets import Sheet, Unreadable, read_sheets
from club.spreadsheets.cells import Value
from club.text import fold
from club.web import Request
from harchaon.moving_in.columns import SheetReading, reading_of
from harchaon.moving_in.layout import COUNTRIES, HOLDINGS, KINDS, SheetKind
from realm.rules.grid import Hex
from realm.rules.reference import Stones

MOST_BYTES = 5 * 2**20
MOST_CELLS = 200_000
_SESSION_KEY = "moving_in"


@dataclass
class Upload:
    name: str
    sheets: list[Sheet]

    @classmethod
    def read(cls, name: str, data: bytes) -> "Upload":
        if len(data) > MOST_BYTES:
            raise Unreadable(f"The file is too large: the limit is {MOST_BYTES // 2**20} MB.")
        sheets = read_sheets(data, name)
        if sum(len(row) for sheet in sheets for row in sheet.rows.values()) > MOST_CELLS:
            raise Unreadable(f"The file is too large: the limit is {MOST_CELLS:,} cells.")
        return cls(name, sheets)

    @property
    def holds(self) -> list[str]:
        """The names of the kinds of sheet that it has rows for."""
        filled = {found.kind for found in map(reading_of, self.sheets) if found and found.rows}
        return [kind.name for kind in KINDS if kind.name in filled]


@dataclass(kw_only=True)
class Painting:
    """One country's land. With a Capitol and a balance, it stands for its row under Countries."""

    country: str
    land: tuple[Hex, ...]
    founding: tuple[Hex, ...] = ()
    mines: tuple[Hex, ...] = ()
    structures: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    settlements: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    capitol: Hex = ""
    balance: Stones | None = None

    @property
    def hexes(self) -> set[Hex]:
        built = (*self.structures.values(), *self.settlements.values())
        return set().union(
            self.land, self.founding, self.mines, *built, filter(None, [self.capitol])
        )

    def sheets(self) -> list[Sheet]:
        """The painting as spreadsheet rows, so that it is validated as a file is."""
        strokes: list[tuple[tuple[Hex, ...], dict[str, str]]] = [
            (self.land, {}),
            (self.founding, {"Founding": "yes"}),
            (self.mines, {"Mine": "yes"}),
            *((hexes, {"Structure": key}) for key, hexes in self.structures.items()),
            *((hexes, {"Settlement": key}) for key, hexes in self.settlements.items()),
        ]
        rows = [{"Hex": " ".join(hexes), **on_it} for hexes, on_it in strokes if hexes]
        seat = [{"Capitol": self.capitol, "Balance": str(self.balance)}] if self.capitol else []
        return [self._sheet(COUNTRIES, seat), self._sheet(HOLDINGS, rows)]

    def _sheet(self, kind: SheetKind, entries: list[dict[str, str]]) -> Sheet:
        rows: list[list[Value]] = [[*kind.headings]]
        rows += [
            [self.country, *(row.get(name, "") for name in kind.headings[1:])] for row in entries
        ]
        return Sheet(f"{self.country} as painted - {kind.name}", dict(enumerate(rows, 1)))


@dataclass
class ImportDraft:
    uploads: list[Upload] = field(default_factory=list)
    paintings: list[Painting] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    """By each question's key."""

    @classmethod
    def of(cls, request: Request) -> "ImportDraft":
        return msgspec.json.decode(request.session.get(_SESSION_KEY, "{}"), type=cls)

    def keep(self, request: Request) -> None:
        request.session[_SESSION_KEY] = msgspec.json.encode(self).decode()

    def __bool__(self) -> bool:
        return bool(self.uploads or self.paintings)

    @property
    def digest(self) -> str:
        """Ties a confirmation to the preview that was shown."""
        return sha256(msgspec.json.encode(self)).hexdigest()

    def sheets(self) -> list[Sheet]:
        painted = [sheet for painting in self.paintings for sheet in painting.sheets()]
        return [sheet for upload in self.uploads for sheet in upload.sheets] + painted

    def readings(self) -> list[tuple[str, int, SheetReading]]:
        """How each sheet is read, with the name of its file and its place in that file."""
        return [
            (upload.name, place, reading)
            for upload in self.uploads
            for place, sheet in enumerate(upload.sheets)
            if (reading := reading_of(sheet))
        ]

    def add(self, uploads: list[Upload]) -> None:
        """A corrected file replaces the old one, even under a name such as "Wars (1).csv"."""
        names = {upload.name for upload in uploads}
        kinds = {kind for upload in uploads for kind in upload.holds}
        self.uploads = uploads + [
            old
            for old in self.uploads
            if old.name not in names and not (old.holds and kinds.issuperset(old.holds))
        ]


def discard_uploads_naming(names: Iterable[str]) -> None:
    """For erasing a person: drops each waiting upload, in any session, that has such a cell."""
    wanted = {fold(name) for name in names if name}

    def names_them(upload: Upload) -> bool:
        rows = (row for sheet in upload.sheets for row in sheet.rows.values())
        return any(fold(str(cell)) in wanted for row in rows for cell in row)

    for session in Session.objects.iterator():
        data = session.get_decoded()
        draft = msgspec.json.decode(data.get(_SESSION_KEY, "{}"), type=ImportDraft)
        kept = [upload for upload in draft.uploads if not names_them(upload)]
        if len(kept) < len(draft.uploads):
            data[_SESSION_KEY] = msgspec.json.encode(replace(draft, uploads=kept)).decode()
            session.session_data = SessionStore().encode(data)
            session.save(update_fields=["session_data"])
