"""Playing on a sheet: beginning an action, answering it, and taking it back."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.db.models import Max
from django.utils import timezone

from club.refusals import Refusal, not_found
from club.viewer import Viewer
from tabletop import selectors
from tabletop.forms.actions import clean_inputs
from tabletop.models import Sheet, Step
from tabletop.rules.people import Fighter
from tabletop.rules.play.actions import Action
from tabletop.rules.play.index import ACTIONS, is_offered
from tabletop.rules.scene import Scene
from tabletop.selectors import Progress
from tabletop.services.once import submission

MOST_STEPS = 10_000
UNDO_DEPTH = 200


def find_action(scene: Scene, name: str, who: int | None) -> tuple[Action, Fighter | None]:
    action, person = ACTIONS.get(name), scene.find(who)
    if action is None:
        raise not_found("action")
    if (who is not None and person is None) or not is_offered(action, scene, person):
        raise Refusal("not_now", f"“{action.title}” cannot be done as things now stand.")
    return action, person


def begin(
    actor: Viewer,
    uid: str,
    name: str,
    who: int | None = None,
    inputs: Mapping[str, Any] | None = None,
    *,
    key: str | None = None,
) -> None:
    """Plays the action up to its first roll or ruling. Inputs left out have their defaults."""
    with submission(actor, key, uid, name, who, inputs) as sent:
        if sent.is_repeat:
            return
        sheet = selectors.sheet(actor, uid)
        scene = sheet.scene()
        action, person = find_action(scene, name, who)
        step = new_step(
            sheet,
            f"{person}: {action.title}" if person and not sheet.is_character else action.title,
        )
        step.action, step.who = name, who
        step.inputs = clean_inputs(action, scene, person, inputs or {})
        save(sheet, step, selectors.progress(sheet, step))


def answer(actor: Viewer, uid: str, number: int, position: int, text: str) -> None:
    """Answers question `position`, from 0, of step `number`. So a repeat is harmless."""
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        step = selectors.log(sheet).filter(number=number).first()
        if step and step.answers[position : position + 1] == [text]:
            return
        if step is None or step.status != Step.Status.OPEN or position != len(step.answers):
            raise Refusal("moved_on", "That was settled already, perhaps on another screen.")
        step.answers.append(text)
        save(sheet, step, selectors.progress(sheet, step))


def undo(actor: Viewer, uid: str, number: int) -> None:
    """Takes back the latest step, which must be `number`. Its rolls stay in the log."""
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        if sheet.steps.filter(number=number, status=Step.Status.UNDONE).exists():
            return
        step = selectors.undoable(sheet)
        if step is None or step.number != number:
            raise Refusal("moved_on", "Only the latest step can be taken back.")
        _store(sheet, msgspec.convert(step.before, Scene))
        sheet.steps.filter(pk=step.pk).update(status=Step.Status.UNDONE, before=None)


def new_step(sheet: Sheet, title: str) -> Step:
    """The next step, unsaved. One that is still open is set aside."""
    number = (sheet.steps.aggregate(last=Max("number"))["last"] or 0) + 1
    if number > MOST_STEPS:
        raise Refusal("too_many", f"A sheet holds {MOST_STEPS:,} steps. Start a new one.")
    sheet.steps.filter(status=Step.Status.OPEN).update(status=Step.Status.UNDONE, before=None)
    sheet.steps.filter(number__lte=number - UNDO_DEPTH, before__isnull=False).update(before=None)
    return Step(sheet=sheet, number=number, title=title, before=sheet.state)


def save(sheet: Sheet, step: Step, progress: Progress) -> None:
    step.working = msgspec.to_builtins(progress.lines)
    if progress.question is None:
        step.status = Step.Status.DONE
        _store(sheet, progress.scene)
    step.save()


def _store(sheet: Sheet, scene: Scene) -> None:
    if sheet.is_character and scene.people:
        sheet.name = scene.people[0].name
    sheet.state, sheet.changed_at = msgspec.to_builtins(scene), timezone.now()
    sheet.save()
