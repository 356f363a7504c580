"""A sheet for each battle, asking what its page asks. Sides may read it, so monsters go apart."""

from collections.abc import Iterator
from functools import partial

from reportlab.platypus import Flowable

from club.pdf import paragraph
from club.text import count
from club.viewer import Viewer
from harchaon.hub.paper.parts import Box, Cell, grid, heading, text, title
from realm.rules import figures
from realm.rules.hex_names import named
from realm.rules.records import Battle, BattleKind, Contents
from realm.rules.state import Realm
from realm.selectors import battles


def sheets(realm: Realm, viewer: Viewer) -> Iterator[list[Flowable]]:
    rows = [row for row in battles.on_docket(realm, viewer) if row.runs]
    referees = battles.referees()
    for row in rows:
        yield list(_battle(realm, row, referees.get(row.battle.referee or 0, "")))
    for row in rows:
        met = battles.encounter(realm, viewer, row.battle)
        if met and met.guarded and not (row.battle.war or row.battle.ships):
            yield _monsters(realm, met)


def _battle(realm: Realm, row: battles.DocketRow, referee: str) -> Iterator[Flowable]:
    battle = row.battle
    sides = battles.sides(realm, battle)
    yield title(named(realm, row.title))
    yield text(f"{row.sides}. {f'Referee: {referee}.' if referee else 'It has no referee yet.'}")
    if row.result:
        yield text(f"Already recorded: {row.result}.")
    yield from map(text, _ground(realm, battle, sides))

    yield heading("Muster")
    counts = [[f"{side.name} ({side.role.lower()})", _limits(side), "", ""] for side in sides]
    yield grid(["Side", "Limits", "In surcoats", "Allies"], counts, [3, 6, 1.7, 1.7])

    yield heading("Result")
    ticks: list[list[Cell]] = [
        [question, *(Box() for _ in sides)] for question in _questions(realm, battle)
    ]
    yield grid(["", *(side.name for side in sides)], ticks, [1] * (len(sides) + 1))
    others: list[list[Cell]] = [[words, Box()] for words in _otherwise(battle)]
    if battle.ships:
        others.append(["If both float, the captured ship goes to hex", ""])
    yield grid(["Or", ""], others, [1, 1])
    if realm.relics:
        yield heading("Relics")
        head = ["Relic", "First wielded by", "Fighting for", "Claimed"]
        yield grid(head, [["", "", "", Box()] for _ in range(3)], [3, 3, 3, 1.3])
    yield heading("Signed")
    yield grid(["Referee", "Notes"], [["", ""]], [1, 2])


def _ground(realm: Realm, battle: Battle, sides: list[battles.Side]) -> Iterator[str]:
    say = partial(figures.say, realm.settings)
    if walls := battles.structure(realm, battle):
        room = "the whole force" if walls.shelter is None else count(walls.shelter, "defender")
        yield (
            f"The {walls.name} shelters {room}. Its gate falls to 1 Fireball, 1 ballista bolt, "
            f"{say('gate_bolts')} or {say('gate_blows')} of a ram, and is mended by 1 Mending."
        )
    for side in sides:
        if ship := side.ship:
            yield (
                f"The {ship.name} of {side.name} has {say('planks')} and "
                f"{count(ship.siege_weapons, 'siege weapon')}. After "
                f"{count(ship.hits_to_sink, 'hit')} it sinks in "
                f"{count(ship.minutes_to_sink, 'minute')}."
            )


def _limits(side: battles.Side) -> str:
    return " ".join(side.limits) or "None."


def _questions(realm: Realm, battle: Battle) -> list[str]:
    if battle.war:
        to_win = realm.settings.bouts_to_win
        certain = [f"Won bout {number}" for number in range(1, to_win + 1)]
        possible = [f"Won bout {number}, if needed" for number in range(to_win + 1, 2 * to_win)]
        return [*certain, *possible, "Did not show"]
    if battle.kind is BattleKind.SEARCH:
        return ["Won", "Its leader escaped", "Its leader was killed"]
    return ["Won", "Its ship sank"] if battle.ships else ["Won"]


def _otherwise(battle: Battle) -> Iterator[str]:
    if not (battle.war or battle.ships):
        yield "The monsters won" if len(battle.sides) == 1 else "None of the parties won"
    yield "Postponed to the next event"


def _monsters(realm: Realm, met: Contents) -> list[Flowable]:
    return [
        title(named(realm, f"Monsters at {met.at}")),
        text("For the referee alone. Keep this page from the party until it takes the field."),
        paragraph(met.monsters, 18, bold=True, spaceBefore=18, spaceAfter=8),
        paragraph(met.monsters_note, 13),
    ]
