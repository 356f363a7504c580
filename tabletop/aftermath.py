"""Previews what carrying a fighter back would do to their saved character. It never writes."""

from dataclasses import dataclass

import msgspec

from club.refusals import Refusal, not_found
from club.submissions import Terms
from club.viewer import Viewer
from tabletop import selectors
from tabletop.models import Sheet, Step
from tabletop.rules import carrying
from tabletop.rules.people import Fighter
from tabletop.rules.scene import Scene


@dataclass(frozen=True)
class Aftermath:
    character: Sheet
    title: str
    scene: Scene
    """The character's sheet as it would be."""
    changes: dict[str, tuple[str, str]]
    """Under each label, the words now and afterwards."""

    @property
    def terms(self) -> Terms:
        return {label: f"{now} → {then}" for label, (now, then) in self.changes.items()}


def preview(viewer: Viewer, uid: str, who: int) -> Aftermath:
    fight = selectors.sheet(viewer, uid)
    fought = fight.scene().find(who)
    if fought is None:
        raise not_found("fighter")
    character = selectors.characters(viewer).filter(uid=fought.source).first()
    if character is None or not character.state.get("people"):
        raise Refusal("not_found", f"{fought} has no saved character to carry anything back to.")
    scene, title = character.scene(), f"After “{fight}”"
    own, key = scene.people[0], fought.copy_key or f"{fight.uid}/{who}"
    original = (
        scene.originals.get(key)
        or fight.scene().originals.get(key)
        or _original_from_logs(fight, who, character, title)
    )
    now = carrying.summary(own)
    carrying.add_changes(own, original, fought)
    then = carrying.summary(own)
    fights = {*selectors.fights(viewer).values_list("uid", flat=True)}
    kept = {k: person for k, person in scene.originals.items() if k.partition("/")[0] in fights}
    scene.originals = kept | {key: fought}
    changes = {label: (now[label], then[label]) for label in now if now[label] != then[label]}
    return Aftermath(character, title, scene, changes)


def _original_from_logs(fight: Sheet, who: int, character: Sheet, title: str) -> Fighter:
    """The first release kept no originals, so they are read from the states kept for undo."""
    if carried := character.steps.filter(title=title, status=Step.Status.DONE).first():
        return next(s.people[0] for s in _states(character, after=carried.number) if s.people)
    return next(person for scene in _states(fight) if (person := scene.find(who)))


def _states(sheet: Sheet, after: int = 0) -> list[Scene]:
    """From the oldest that is kept to the present one."""
    steps = sheet.steps.filter(status=Step.Status.DONE, number__gt=after, before__isnull=False)
    kept = steps.reverse().values_list("before", flat=True)
    return msgspec.convert([*kept, sheet.state], list[Scene])
