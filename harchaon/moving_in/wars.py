"""The Wars sheet."""

from club.text import listing
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.validation import ImportLine
from realm.rules.adoption import AdoptWar
from realm.rules.records import War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm
from realm.rules.war import machine

FARTHEST = 100

STAGES = (
    {name: stage for stage, name in machine.NAMES.items()}
    | {stage.value: stage for stage in Stage}
    | dict.fromkeys(("declared", "marching", "on the march"), Stage.MARCH)
    | dict.fromkeys(("battle", "field battle pending"), Stage.FIELD)
    | {"siege pending": Stage.SIEGE, "reverse siege": Stage.TRAPPED}
    | {"counterattack": Stage.COUNTER_MARCH, "peace": Stage.ENDED}
)


def adopt_wars(importer: Importer, lines: list[ImportLine]) -> None:
    entered = []
    for line in lines:
        command = _read(importer, line)
        if command is None:
            continue
        import_key = ("war", command.attacker, command.defender)
        if importer.already_imported(import_key):
            continue
        if command.stage in machine.MARCHES:  # Its route would show who has given it passage.
            marcher = command.defender if command.stage is Stage.COUNTER_MARCH else command.attacker
            if not importer.may_touch(line, "Stage", marcher):
                continue
        with line.catching_refusals("Hex" if _is_new(importer.realm, command) else "Defender"):
            entered.append((line, command, importer.adopt(command, import_key, command.attacker)))
    for line, command, war in entered:  # Checked last, since a later war can end an earlier one.
        _warn(line, importer.realm, command, importer.realm.wars[war])


def _is_new(realm: Realm, command: AdoptWar) -> bool:
    pair = command.attacker, command.defender
    return pair[0] != pair[1] and all((w.attacker, w.defender) != pair for w in realm.live_wars())


def _read(importer: Importer, line: ImportLine) -> AdoptWar | None:
    grid, stage = importer.realm.grid, line.choice("Stage", STAGES)
    if stage is Stage.ENDED:
        line.warn("Stage", "A war that is over is not imported.")
        return None
    attacker = importer.country_in(line, "Attacker")
    defender = importer.country_in(line, "Defender")
    aimed = stage in machine.MARCHES | machine.FIELDS | machine.SIEGES
    target = line.hex("Hex", grid, required=aimed)
    lost = line.hexes("Lost hexes", grid, required=stage is Stage.DEFENDERS_CHOICE)
    if aimed and stage in machine.DEFENDERS_HALF and target not in lost:
        lost += (target,)  # W7: only a lost hex is counterattacked.
    away, swift = line.number("Events away", 1, FARTHEST, default=1), line.yes("Swift")
    if stage is None or not line.is_valid:
        return None
    return AdoptWar(
        attacker=attacker,
        defender=defender,
        stage=stage,
        target=target or None,
        events_away=away,
        lost=lost,
        swift=swift,
    )


def _warn(line: ImportLine, realm: Realm, asked: AdoptWar, war: War) -> None:
    attacker = realm.name(war.attacker)
    if war.stage is Stage.ENDED:
        line.warn("Stage", f"This war ends at once: {machine.plainly(war.ending)}.", "W7")
    elif asked.stage in machine.MARCHES and war.stage in machine.FIELDS:
        message = "There is no open way by land, so it is entered as a field battle at that event."
        line.warn("Stage", message, "V3")
    elif war.stage is not asked.stage:
        line.warn("Stage", f"{attacker} is trapped in its own Capitol, so it ceases.", "W9")
    for other in realm.live_wars(war.attacker):
        if other.seniority >= war.seniority:
            continue
        if other.attacker == war.attacker:
            line.warn("Attacker", f"{attacker} attacks in more than one war.", "W2")
        elif other.attacker == war.defender:
            line.warn("Attacker", "Each of the two has declared war on the other.", "W2")
    if war.stage in machine.SIEGES and not realm.holdings[war.target or ""].structure:
        message = f"{war.target} has no structure, so it falls at the close, unfought."
        line.warn("Hex", message, "W5")
    if strays := [at for at in asked.lost if realm.owner(at) != war.attacker]:
        message = f"{attacker} does not hold {listing(strays)}, which cannot be counterattacked."
        line.warn("Lost hexes", message, "W7")
