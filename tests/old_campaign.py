"""A four-country campaign as a club would have kept it, for the tests of moving in."""

import csv

from club.spreadsheets import to_xlsx
from club.viewer import SYSTEM
from realm.casebook.scene import grid_of
from realm.services.map_changes import adopt

SHEETS = {
    "Roster": """Player,Character,Class,Credits,Country
Sam,Wren,Ranger,12,Aster
Zoë,Moth,Mage,3,Bryn
Kit,Oak,Scout,21,Corve""",
    "Countries": """Country,Capitol,Balance,Treasury,Founding hexes,Absences
Aster,B4,82500,,,0
Bryn,F4,40000,,E3,0
Corve,J4,10000,,,0
Dunmere,N4,0,,,3""",
    "Holdings": """Country,Hex,Structure,Settlement,Mine,Founding
Aster,A4 A5 B2 B3 B4 B5 C4 C5 D3 D4 D5,,,,yes
Aster,A3,,Village,,yes
Aster,C3,,,3000,yes
Aster,E3,,,,no
Bryn,E5 F2 F3 F4 F5 G3 G4 G5 H3 H4 H5,,,,yes
Bryn,E4,Keep,Town,,yes
Corve,I4 I5 J2 J3 J4 J5 K3 K4 K5 L3 L4 L5,,,,yes
Corve,I3,Tower,,,yes
Dunmere,M3 M4 M5 N2 N3 N4 N5 O3 O4 O5 P3 P4 P5,,,,yes""",
    "Ships": "Country,Ship,Hex\nAster,Frigate,A6\nDunmere,Caravel,P6",
    "Building": "Country,Asset,Hex,Events left\nCorve,Castle,K4,5",
    "Wars": "Attacker,Defender,Stage,Hex,Events away,Lost hexes\nAster,Bryn,Siege,E4,1,E3",
    "Resting": "Leader,Events to rest\nKit,2",
}


def lay_map():
    adopt(grid_of(("h " * 16 + "\n") * 5 + "~ " * 16), SYSTEM)


def workbook(**changed):
    sheets = SHEETS | changed
    return to_xlsx({name: csv.reader(text.splitlines()) for name, text in sheets.items()})
