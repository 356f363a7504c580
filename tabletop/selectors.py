"""What a viewer may read: their own sheets and lists, and nobody else's."""

from dataclasses import dataclass

from django.db.models import QuerySet

from club.refusals import not_found
from club.viewer import Viewer
from tabletop.models import Price, Purchase, Sheet, Step
from tabletop.rules.play.index import ACTIONS
from tabletop.rules.prices import STARTER_LIST, read_pence
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import GameTable, LogLine, Question


@dataclass(frozen=True)
class Progress:
    """How far an action has got. With no `question`, it is done."""

    scene: Scene
    lines: list[LogLine]
    question: Question | None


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
    return sheet.steps.defer("before")


def open_step(sheet: Sheet) -> Step | None:
    return log(sheet).filter(status=Step.Status.OPEN).first()


def undoable(sheet: Sheet) -> Step | None:
    return log(sheet).filter(before__isnull=False).exclude(status=Step.Status.UNDONE).first()


def progress(sheet: Sheet, step: Step) -> Progress:
    """Plays an open step as far as its answers go, on a copy of the sheet."""
    scene, table = sheet.scene(), GameTable(f"{sheet.seed}/{step.number}", step.answers)
    question = ACTIONS[step.action].play(table, step.inputs, scene, scene.find(step.who))
    return Progress(scene, table.lines, question)


def own_prices(viewer: Viewer) -> QuerySet[Price]:
    return Price.objects.filter(owner=viewer.user) if viewer.user else Price.objects.none()


def prices(viewer: Viewer, search: str = "") -> list[Price]:
    """The viewer's imported list, or the starter list until there is one."""
    listed = list(own_prices(viewer)) or [
        Price(item=item, pence=read_pence(pence), vendor=vendor)
        for vendor, goods in STARTER_LIST.items()
        for item, pence in goods.items()
    ]
    words = search.casefold().split()
    return [p for p in listed if all(w in f"{p.item} {p.vendor}".casefold() for w in words)]


def purchases(viewer: Viewer) -> QuerySet[Purchase]:
    return Purchase.objects.filter(owner=viewer.user) if viewer.user else Purchase.objects.none()
