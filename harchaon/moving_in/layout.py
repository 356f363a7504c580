"""The sheets that can be imported: their columns, and the templates that explain them."""

from collections.abc import Sequence
from dataclasses import dataclass

from club.spreadsheets import Column, to_xlsx
from club.spreadsheets.writing import Written
from club.text import listing
from realm.rules.records import WarStage
from realm.rules.war import machine

EXAMPLE = "e.g. "
"""A row is skipped if its first cell begins with this."""
NOTES = "Notes"
READ_ME = "Read me"
NO_CHARACTER = "No character"
"""Under Class, it marks a player who has none."""
ROSTER_BASICS = ("Player", "Character", "Class", "Credits", "Country")


@dataclass(frozen=True, kw_only=True)
class Heading(Column):
    example: Written = ""
    note: str


@dataclass(frozen=True)
class SheetKind:
    name: str
    holds: str
    columns: Sequence[Heading]

    @property
    def slug(self) -> str:
        return self.name.lower()

    @property
    def headings(self) -> list[str]:
        return [column.name for column in self.columns]

    def template(self) -> list[list[Written]]:
        first, *others = (column.example for column in self.columns)
        note = f"An example. A row that begins with “{EXAMPLE.strip()}” is not imported."
        return [[*self.headings, NOTES], [f"{EXAMPLE}{first}", *others, note]]


_NATION = ("Nation", "Kingdom", "Country name")
_OWNER = Heading("Country", (*_NATION, "Owner"), example="Aster", note="As under Countries.")
_PLACE = ("Hexes", "Location", "At")
_STAGES = [name for stage, name in machine.NAMES.items() if stage is not WarStage.ENDED]

# fmt: off
ROSTER = SheetKind("Roster", "Players, characters, credits and members’ records", (
    Heading("Player", ("Player name", "Name"), example="Sam",
            note="The name that the club knows them by."),
    Heading("Character", ("Character name", "Persona"), False, example="Wren Ashdown",
            note="A row for each character. Empty means the player’s own name."),
    Heading("Class", ("Character class",), example="Ranger", note="A class that is new is added."),
    Heading("Credits", ("Credit", "Total credits"), example=12,
            note="Earned in that class. Empty means 0."),
    Heading("Country", _NATION, False, example="Aster", note="Empty for none."),
    Heading("Real name", ("Full name", "Legal name", "Mundane name"), False,
            note="This and all later columns are optional."),
    Heading("Email", ("Email address",), False, note="One address."),
    Heading("Contact", ("Contact details", "Phone", "Phone number"), False,
            note="Any other way to reach them."),
    Heading("Emergency contact", ("Emergency", "ICE"), False, note="A name and a phone number."),
    Heading("Minor", ("Under 18",), False, note="Yes if a guardian must sign for them."),
    Heading("Guardian", ("Parent or guardian", "Parent"), False, note="Who signed for a minor."),
    Heading("Waiver signed", ("Waiver", "Waiver date", "Waivered"), False,
            note="The date on their waiver, such as 2026-05-25."),
    Heading("Waiver version", (), False, note="Empty for the one that was in use on that date."),
    Heading("Dues paid until", ("Dues until", "Dues paid through", "Dues through", "Paid until"),
            False, note="The last day that their dues cover."),
    Heading("Suspended until", (), False, note="The last day of a suspension."),
    Heading("Suspension reason", ("Reason for suspension",), False, note="Not shown at check-in."),
    Heading("Home club", ("Guest from",), False, note="Only for a guest from another club."),
    Heading("Honoured rank", ("Honored rank",), False, note="A guest’s rank at their home club."),
    Heading("Retired", (), False, note="Yes for a character that is no longer played."),
    Heading("Namesake", (), False, note="1, 2 and so on, for different people with one name."),
))
COUNTRIES = SheetKind("Countries", "Capitols, balances, founding hexes and absences", (
    Heading("Country", (*_NATION, "Name"), example="Aster", note="A row for each country."),
    Heading("Capitol", ("Capital", "Capitol hex"), example="C3",
          note="A hex, as C3, 0303 or 3,3. It has a Castle, and a City unless Holdings says not."),
    Heading("Balance", ("Coffers", "Stones"), example=82_500, note="The money that it has today."),
    Heading("Treasury", ("Treasury hex",), False,
            note="The hex of another Castle. Empty for the Capitol."),
    Heading("Founding hexes", ("Founding", "Original hexes"), False,
            note="Its first hexes, even if since lost. Or mark them under Holdings."),
    Heading("Absences", ("Absence count", "Absent", "Events missed"), False, example=0,
            note="The campaign events in a row at which too few of its members came."),
))
HOLDINGS = SheetKind("Holdings", "Each country’s land, and what stands on it", (
    _OWNER,
    Heading("Hex", _PLACE, example="C4 D3",
            note="One hex, or several that are alike, with spaces between them."),
    Heading("Structure", ("Fortification",), False, example="Tower",
            note="Tower, Fort, Castle or one that your club has added. Only what is finished."),
    Heading("Settlement", (), False, example="Village", note="Village, Town or City."),
    Heading("Mine", ("Mine income",), False, example=2_500,
            note="Its income each season, or yes for the usual."),
    Heading("Founding", ("Founding hex", "Original"), False, example="yes",
            note="Yes for a hex that the country was founded with."),
))
SHIPS = SheetKind("Ships", "Ships afloat", (
    _OWNER,
    Heading("Ship", ("Ship type", "Vessel"), example="Frigate",
            note="Caravel, Frigate or Man o’ War."),
    Heading("Hex", _PLACE, example="A9", note="The sea hex where it lies."),
))
BUILDING = SheetKind("Building", "Half-built assets", (
    _OWNER,
    Heading("Asset", ("Building",), example="Castle",
            note="What it will be. It is an upgrade if Holdings has a smaller one there."),
    Heading("Hex", _PLACE, example="D4", note="Its own land, or the sea for a ship."),
    Heading("Events left", ("Events remaining", "Events to go"), example=5,
            note="1 if it is finished at the next campaign event. It counts as paid for."),
))
WARS = SheetKind("Wars", "Wars at any stage, oldest first", (
    Heading("Attacker", example="Aster", note="The country that declared it. Oldest war first."),
    Heading("Defender", example="Bryn", note="The country that it was declared on."),
    Heading("Stage", example="Siege", note=f"{listing(_STAGES, 'or')}."),
    Heading("Hex", ("Target", *_PLACE), False, example="G3",
            note="What is marched on or fought for. Empty for a choice, or a trapped defender."),
    Heading("Events away", ("Events left", "Events to go"), False, example=1,
            note="Until the battle, or until the choice runs out. 1 or empty is the next event."),
    Heading("Lost hexes", ("Lost", "Hexes lost", "Hexes taken"), False, example="F3",
            note="What the defender has lost in this war. List them under Holdings as held today."),
    Heading("Swift", (), False, example="no", note="Yes for a swift party."),
))
RESTING = SheetKind("Resting", "Leaders who cannot lead a search yet", (
    Heading("Leader", ("Player", "Character"), example="Wren Ashdown",
            note="A player or character on the roster."),
    Heading("Events to rest", ("Events left", "Rest"), example=1,
            note="Campaign events at which they cannot lead yet: 1, or 2 if just killed."),
))
SEARCHES = SheetKind("Searches", "Land Searches under way", (
    _OWNER,
    Heading("Hex", ("Target", *_PLACE), example="C7", note="The unclaimed hex that it searches."),
    Heading("Leader", example="Wren Ashdown", note="A player or character on the roster."),
    Heading("Events away", ("Events left", "Events to go"), False, example=1,
            note="1 if it arrives at the next event. Empty for as long as the whole march takes."),
    Heading("Size", ("Party size", "Members"), False,
            note="With the leader. Empty for a basic party. It counts as paid for."),
    Heading("Swift", (), False, example="no", note="Yes for a swift party."),
    Heading("Ship at", ("Ship hex", "Aboard"), False,
            note="If it is aboard, the hex where its ship is. Leave that ship out of Voyages."),
    Heading("Landing", ("Lands from", "Landed from"), False,
            note="The sea hex that it lands, or has landed, from. Empty for the ship’s quickest."),
))
VOYAGES = SheetKind("Voyages", "Ships that are under sail", (
    _OWNER,
    Heading("Hex", ("From", *_PLACE), example="A9", note="Where the ship is now, as under Ships."),
    Heading("Destination", ("To", "Bound for"), example="F9", note="The sea hex that it sails to."),
))
PASSAGE = SheetKind("Passage", "Passage that has been granted", (
    Heading("Granted by", ("Grantor",), example="Aster", note="The country that may be crossed."),
    Heading("Granted to", ("Grantee",), example="Bryn", note="The country that may cross it."),
    Heading("Over", ("Land or sea",), False, example="Land",
            note="Land or Sea. Empty means land. Passage at sea goes both ways."),
))
RELICS = SheetKind("Relics", "The register of relics", (
    Heading("Relic", ("Relic name",), example="The Ash Crown", note="A row for each relic."),
    Heading("Holder", ("Held by",), False, example="Wren Ashdown", note="Who holds it."),
    Heading("Country", _NATION, False, example="Aster", note="The country that it is held for."),
    Heading("Description", (), False, note="What it is and does. Everybody can read this."),
))
# fmt: on

KINDS = (
    ROSTER,
    COUNTRIES,
    HOLDINGS,
    SHIPS,
    BUILDING,
    WARS,
    RESTING,
    SEARCHES,
    VOYAGES,
    PASSAGE,
    RELICS,
)


def workbook_template() -> bytes:
    notes: list[list[Written]] = [["Sheet", "Column", "What to write"]]
    notes.append(["Any", "", "Leave a sheet empty if you have nothing for it."])
    notes.append(["Any", NOTES, "Yours. It is not imported, nor is this sheet."])
    notes += [[kind.name, column.name, column.note] for kind in KINDS for column in kind.columns]
    return to_xlsx({READ_ME: notes} | {kind.name: kind.template() for kind in KINDS})
