"""The Passage and Relics sheets."""

from club.text import fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import LONGEST_NAME
from harchaon.moving_in.validation import ImportLine
from realm.rules.adoption_under_way import AdoptPassage
from realm.rules.records import Way
from realm.rules.relics import SaveRelic

LONGEST_DESCRIPTION = 500
_WAYS = {"Land": Way.LAND, "Sea": Way.SEA}


def adopt_passage(importer: Importer, lines: list[ImportLine]) -> None:
    for line in lines:
        grantor = importer.country_in(line, "Granted by")
        grantee = importer.country_in(line, "Granted to")
        over = line.choice("Over", _WAYS, required=False) or Way.LAND
        if not (line.is_valid and importer.may_touch(line, "Granted by", grantor)):
            continue
        if over is Way.SEA and not importer.may_touch(line, "Granted to", grantee):
            continue  # At sea, both countries give it.
        if not importer.already_imported(import_key := ("passage", grantor, grantee, over)):
            with line.catching_refusals("Granted to"):
                command = AdoptPassage(country=grantor, to=grantee, over=over)
                importer.adopt(command, import_key, grantor)


def adopt_relics(importer: Importer, lines: list[ImportLine]) -> None:
    for line in lines:
        name = line.name("Relic", LONGEST_NAME)
        relic = SaveRelic(
            name=name,
            note=line.name("Description", LONGEST_DESCRIPTION, required=False),
            holder=line.name("Holder", LONGEST_NAME, required=False),
            held_for=importer.country_in(line, "Country") if line.given("Country") else None,
        )
        if not line.is_valid or importer.already_imported(import_key := ("relic", fold(name))):
            continue
        if any(fold(known.name) == fold(name) for known in importer.realm.relics.values()):
            line.warn("Relic", f"{name} is in the register already, so this row is left out.")
            continue
        with line.catching_refusals("Country"):
            importer.adopt(relic, import_key, secret_of=None)
