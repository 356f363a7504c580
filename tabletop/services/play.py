"""Playing on a sheet: beginning an action, answering it, and taking it back."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.db.models import Max
from django.utils import timezone

from club.refusals import Refusal, not_found
from club.submissions import Submission, Terms
from club.viewer import Viewer
from tabletop import selectors
from tabletop.forms.actions import clean_inputs, terms_of
from tabletop.models import Sheet, Step
from tabletop.rules.people import Fighter
from tabletop.rules.play.actions import Action
from tabletop.rules.play.index import ACTIONS, find_actor
from tabletop.rules.scene import Scene
from tabletop.selectors import Progress
from tabletop.services.once import submission

MOST_STEPS = 10_000
UNDO_DEPTH = 200


def find_action(scene: Scene, name: str, who: int | None) -> tuple[Action, Fighter | None]:
    action = ACTIONS.get(name)
    if action is None:
        raise not_found("action")
    return action, find_actor(action, scene, who)


def begin(
    actor: Viewer,
    uid: str,
    name: str,
    who: int | None = None,
    inputs: Mapping[str, Any] | None = None,
    *,
    key: str | None = None,
    shown: Terms | None = None,
) -> None:
    """Plays the action up to its first roll or ruling. Inputs left out have their defaults.

    A step that is still open waits, unless it is this same action and has no answers yet.
    """
    with submission(actor, key, uid, name, who, inputs) as sent:
        if sent.is_repeat:
            return
        sheet = selectors.sheet(actor, uid)
        scene = sheet.scene()
        action, person = find_action(scene, name, who)
        Submission(key, shown).confirm(terms_of(action, scene, person))
        restarted = selectors.open_steps(sheet).filter(action=name, who=who, answers=[])
        restarted.update(status=Step.Status.UNDONE)
        step = new_step(
            sheet,
            f"{person}: {action.title}" if person and not sheet.is_character else action.title,
        )
        step.action, step.who = name, who
        step.inputs = clean_inputs(action, scene, person, inputs or {})
        save(sheet, step, selectors.progress(sheet, step, []))


def answer(
    actor: Viewer, uid: str, number: int, position: int, text: str, shown: Terms | None = None
) -> None:
    """Answers question `position`, from 0, of step `number`. So a repeat is harmless."""
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        step = selectors.log(sheet).filter(number=number).first()
        if step and step.status == Step.Status.OPEN:
            waiting = selectors.resumed(sheet, step)
            if position == len(waiting.answers):
                Submission(shown=shown).confirm(waiting.terms)
                save(sheet, step, selectors.progress(sheet, step, [*waiting.answers, text]))
                return
        if step is None or step.answers[position : position + 1] != [text]:
            raise _moved_on()


def take_back_answer(actor: Viewer, uid: str, number: int, position: int) -> None:
    """Asks question `position` again. It must be the last that the step had answered."""
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        step = _to_take_back(sheet, number)
        is_open = step.status == Step.Status.OPEN
        answers = selectors.resumed(sheet, step).answers if is_open else step.answers
        if is_open and position == len(answers):
            return
        if position != len(answers) - 1:
            raise _moved_on()
        if step.status == Step.Status.DONE:
            _store(sheet, msgspec.convert(step.before, Scene))
        save(sheet, step, selectors.progress(sheet, step, answers[:position]))


def undo(actor: Viewer, uid: str, number: int, answered: int | None = None) -> None:
    """Takes back the whole of an open step, or of the latest one. Its rolls stay in the log.

    `answered` is how many answers it had on the page, so that an old page cannot drop newer ones.
    """
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        if sheet.steps.filter(number=number, status=Step.Status.UNDONE).exists():
            return
        step = _to_take_back(sheet, number)
        if answered not in (None, len(step.answers)):
            raise Refusal("moved_on", "That has been played further, so it was not taken back.")
        if step.status == Step.Status.DONE:
            step.after = sheet.state
            _store(sheet, msgspec.convert(step.before, Scene))
        step.status = Step.Status.UNDONE
        step.save()


def redo(actor: Viewer, uid: str, number: int) -> None:
    """Puts back a step that was taken back, with the same rolls, if nothing has been done since."""
    with submission(actor, None):
        sheet = selectors.sheet(actor, uid)
        if sheet.steps.filter(number=number).exclude(status=Step.Status.UNDONE).exists():
            return
        step = selectors.redoable(sheet)
        if step is None or step.number != number:
            raise Refusal("moved_on", "The sheet has changed since, so that cannot be redone.")
        if step.after is not None:
            _store(sheet, msgspec.convert(step.after, Scene))
        step.status = Step.Status.OPEN if step.after is None else Step.Status.DONE
        step.after = None
        step.save()


def new_step(sheet: Sheet, title: str) -> Step:
    """The next step, unsaved."""
    number = (sheet.steps.aggregate(last=Max("number"))["last"] or 0) + 1
    if number > MOST_STEPS:
        raise Refusal("too_many", f"A sheet holds {MOST_STEPS:,} steps. Start a new one.")
    return Step(sheet=sheet, number=number, title=title)


def save(sheet: Sheet, step: Step, progress: Progress) -> None:
    """Makes it the latest step. Steps that were taken back can then no longer be redone."""
    others = sheet.steps.exclude(number=step.number)
    step.sequence = (others.aggregate(last=Max("sequence"))["last"] or 0) + 1
    step.before, step.answers = sheet.state, progress.answers
    step.working = msgspec.to_builtins(progress.lines)
    step.status = Step.Status.OPEN if progress.question else Step.Status.DONE
    step.save()
    kept = sheet.steps.filter(before__isnull=False)
    kept.filter(status=Step.Status.UNDONE).update(before=None, after=None)
    if progress.question is None:
        _store(sheet, progress.scene)
        too_old = kept.filter(status=Step.Status.DONE).values_list("pk", flat=True)[UNDO_DEPTH:]
        sheet.steps.filter(pk__in=list(too_old)).update(before=None)


def _to_take_back(sheet: Sheet, number: int) -> Step:
    step = selectors.open_steps(sheet).filter(number=number).first() or selectors.undoable(sheet)
    if step is None or step.number != number:
        raise Refusal("moved_on", "Only the latest step can be taken back.")
    return step


def _moved_on() -> Refusal:
    return Refusal("moved_on", "That was settled already, perhaps on another screen.")


def _store(sheet: Sheet, scene: Scene) -> None:
    if sheet.is_character and scene.people:
        sheet.name = scene.people[0].name
    sheet.state, sheet.changed_at = msgspec.to_builtins(scene), timezone.now()
    sheet.save()
