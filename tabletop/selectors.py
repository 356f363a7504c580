"""What a viewer may read: their own sheets and lists, and nobody else's."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet

from club.refusals import Refusal, not_found
from club.submissions import Terms
from club.text import has_words
from club.viewer import Viewer
from tabletop.models import Price, Purchase, Sheet, Step
from tabletop.rules.play.index import ACTIONS, find_actor
from tabletop.rules.prices import STARTER_LIST, read_pence
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import GameTable, LogLine, Question


@dataclass(frozen=True)
class Progress:
    """How far an action has got. With no `question`, it is done."""

    scene: Scene
    lines: list[LogLine]
    question: Question | None
    answers: list[str]

    @property
    def terms(self) -> Terms:
        """What an answer is given to."""
        if self.question is None:
            return {}
        asked = f"{self.question.label} {self.question.dice or ''}"
        return {"Question": asked.strip(), "Figures": self.question.working}


def sheets(viewer: Viewer) -> QuerySet[Sheet]:
    return Sheet.objects.filter(owner=viewer.user) if viewer.user else Sheet.objects.none()


def characters(viewer: Viewer) -> QuerySet[Sheet]:
    return sheets(viewer).filter(game=Game.CHARACTER).order_by("name", "pk")


def fights(viewer: Viewer) -> QuerySet[Sheet]:
    return sheets(viewer).exclude(game=Game.CHARACTER)


def sheet(viewer: Viewer, uid: str) -> Sheet:
    found = sheets(viewer).filter(uid=uid).first() if uid.isalnum() else None
    if found is None:
        raise not_found("character or fight")
    return found


def log(sheet: Sheet) -> QuerySet[Step]:
    return sheet.steps.defer("before", "after")


def open_steps(sheet: Sheet) -> QuerySet[Step]:
    """The first is in hand, and the others wait for it."""
    return log(sheet).filter(status=Step.Status.OPEN)


def open_step(sheet: Sheet) -> Step | None:
    return open_steps(sheet).first()


def undoable(sheet: Sheet) -> Step | None:
    return sheet.steps.filter(before__isnull=False).exclude(status=Step.Status.UNDONE).first()


def redoable(sheet: Sheet) -> Step | None:
    return log(sheet).filter(before__isnull=False, status=Step.Status.UNDONE).last()


def progress(sheet: Sheet, step: Step, answers: list[str]) -> Progress:
    """Plays a step as far as the answers go, on a copy of the sheet."""
    scene, table = sheet.scene(), GameTable(f"{sheet.seed}/{step.number}", answers)
    action = ACTIONS[step.action]
    question = action.play(table, step.inputs, scene, find_actor(action, scene, step.who))
    return Progress(scene, table.lines, question, answers)


def resumed(sheet: Sheet, step: Step) -> Progress:
    """An open step at its next question. Raises a refusal if it can no longer be played.

    The sheet may have changed while the step waited, so that it now asks other questions. Its
    answers are used up to the first that was given to a different question.
    """
    asked = _questions(step.lines)
    obstacle = Refusal("not_now", "It no longer needs any rolls, so start it again.")
    for kept in range(len(step.answers), -1, -1):
        try:
            played = progress(sheet, step, step.answers[:kept])
        except Refusal as refusal:
            obstacle = refusal
            continue
        questions = _questions(played.lines)
        if played.question and questions == asked[: len(questions)]:
            return played
    raise obstacle


def _questions(lines: list[LogLine]) -> list[tuple[str, str]]:
    """Each one's words and dice. Real dice are typed without their bonus, so it is left out."""
    answered = (line for line in lines if line.kind not in ("note", "result"))
    return [(line.text, re.sub(r"[+-]\d+$", "", line.dice)) for line in answered]


def own_prices(viewer: Viewer) -> QuerySet[Price]:
    return Price.objects.filter(owner=viewer.user) if viewer.user else Price.objects.none()


def prices(viewer: Viewer, search: str = "") -> list[Price]:
    """The viewer's imported list, or the starter list until there is one."""
    listed = list(own_prices(viewer)) or [
        Price(item=item, pence=read_pence(pence), vendor=vendor)
        for vendor, goods in STARTER_LIST.items()
        for item, pence in goods.items()
    ]
    return [price for price in listed if has_words(search, [price.item, price.vendor])]


def purchases(viewer: Viewer) -> QuerySet[Purchase]:
    return Purchase.objects.filter(owner=viewer.user) if viewer.user else Purchase.objects.none()
