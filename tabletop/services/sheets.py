"""Making and deleting sheets, and what passes between one and another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

import msgspec

from club.refusals import Refusal, not_found
from club.submissions import Submission, Terms
from club.viewer import Viewer
from tabletop import aftermath, selectors
from tabletop.models import Sheet
from tabletop.rules.armour import Suit
from tabletop.rules.people import Fighter
from tabletop.rules.play.gear import put_on
from tabletop.rules.play.running import give_initiative, join, lacks_initiative
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import GameTable
from tabletop.selectors import Progress
from tabletop.services import play
from tabletop.services.once import submission

MOST_SHEETS = 500


def create(actor: Viewer, name: str, game: str, seed: str = "", *, key: str | None = None) -> Sheet:
    with submission(actor, key, name, game, seed) as sent:
        if sent.is_repeat:
            return selectors.sheet(actor, sent.uid)
        if selectors.sheets(actor).count() >= MOST_SHEETS:
            raise Refusal("too_many", f"You have {MOST_SHEETS} characters and fights. Delete some.")
        return Sheet.objects.create(
            uid=sent.uid,
            owner=sent.owner,
            name=name,
            game=game,
            seed=seed or token_hex(8),
            state=msgspec.to_builtins(Scene(Game(game))),
        )


def start_character(
    actor: Viewer, method: str, inputs: Mapping[str, Any], seed: str = "", *, key: str | None = None
) -> Sheet:
    with submission(actor, None):
        sheet = create(actor, inputs["name"], Game.CHARACTER, seed, key=key)
        play.begin(actor, sheet.uid, method, None, inputs, key=key and f"{key}:begin")
        return selectors.sheet(actor, sheet.uid)


def delete(actor: Viewer, uid: str, *, key: str | None = None) -> None:
    with submission(actor, key, "delete", uid) as sent:
        if not sent.is_repeat:
            selectors.sheet(actor, uid).delete()


def enlist(
    actor: Viewer, uid: str, characters: Sequence[str], side: str = "", *, key: str | None = None
) -> None:
    """Copies saved characters into a fight."""
    with submission(actor, key, "enlist", uid, characters, side) as sent:
        if sent.is_repeat:
            return
        fight = selectors.sheet(actor, uid)
        sources = [selectors.sheet(actor, c) for c in characters]
        if fight.is_character or not all(source.is_character for source in sources):
            raise Refusal("not_now", "Only a character can be added, and only to a fight.")
        step_key, joined = f"{fight.uid}/{fight.steps.count()}", []
        with _step(fight, "Add characters") as (table, scene):
            for place, source in enumerate(sources):
                person = _person(source.scene(), None)
                person.source, person.side = source.uid, side
                person.copy_key = f"{step_key}/{place}"
                scene.originals[person.copy_key] = _person(source.scene(), None)
                join(table, scene, person)
                joined.append(person)
        for person in reversed(joined):
            if lacks_initiative(scene, person):
                play.begin(actor, uid, give_initiative.key, person.id)


def carry_back(
    actor: Viewer, uid: str, who: int, *, key: str | None = None, shown: Terms | None = None
) -> None:
    """Adds what a fight did to a fighter to the character that they were copied from."""
    with submission(actor, key, "carry back", uid, who) as sent:
        if sent.is_repeat:
            return
        preview = aftermath.preview(actor, uid, who)
        Submission(key, shown).confirm(preview.terms)
        step, table = play.new_step(preview.character, preview.title), GameTable()
        for label, change in preview.terms.items():
            table.result(f"{label}: {change}.")
        if preview.changes:
            play.save(preview.character, step, Progress(preview.scene, table.lines, None, []))


def dress(actor: Viewer, uid: str, who: int, suit: Suit, *, key: str | None = None) -> Sheet:
    with submission(actor, key, "dress", uid, who, suit) as sent:
        sheet = selectors.sheet(actor, uid)
        if not sent.is_repeat:
            with _step(sheet, "Armour") as (table, scene):
                put_on(table, _person(scene, who), suit)
        return sheet


@contextmanager
def _step(sheet: Sheet, title: str) -> Iterator[tuple[GameTable, Scene]]:
    """A change that needs no rolls, logged and undone like any action."""
    step, table, scene = play.new_step(sheet, title), GameTable(), sheet.scene()
    yield table, scene
    play.save(sheet, step, Progress(scene, table.lines, None, []))


def _person(scene: Scene, who: int | None) -> Fighter:
    """With no id, the one person on a character's sheet."""
    person = next(iter(scene.people), None) if who is None else scene.find(who)
    if person is None:
        raise not_found("finished character")
    return person
