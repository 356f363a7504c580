from decimal import Decimal
from functools import cached_property

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from club.models.journal import new_uid
from tabletop.rules.prices import MARKUPS, marked_up
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import LogLine

GAMES = {
    Game.HARN.value: "HârnMaster fight",
    Game.PENDRAGON.value: "Pendragon fight",
    Game.JOUST.value: "Joust",
    Game.TWO_DICE.value: "Two-dice fight",
    Game.CHARACTER.value: "Character",
}


class Sheet(models.Model):
    """One character or one fight, which only its owner sees."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    owner = models.ForeignKey("club.User", models.CASCADE, related_name="+")
    game = models.CharField("kind", max_length=16, choices=GAMES)
    name = models.CharField(max_length=80)
    seed = models.CharField(max_length=40, help_text="The app’s rolls all follow from it.")
    state = models.JSONField()
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-changed_at", "-pk"]
        verbose_name = "character or fight"
        verbose_name_plural = "characters and fights"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tabletop:sheet", args=[self.uid])

    @property
    def is_character(self) -> bool:
        return self.game == Game.CHARACTER

    def scene(self) -> Scene:
        """A fresh copy each time, which an action is free to change."""
        return msgspec.convert(self.state, Scene)


class Step(models.Model):
    """One action on a sheet, and its working. The sheet changes only when the step is done."""

    class Status(models.TextChoices):
        OPEN = "open", "Under way"
        DONE = "done", "Done"
        UNDONE = "undone", "Taken back"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    sequence = models.PositiveIntegerField(
        default=0,
        help_text="The order of play, in which a step that waited comes later.",
    )
    at = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    action = models.CharField(max_length=40, blank=True)
    who = models.PositiveIntegerField(null=True, blank=True)
    inputs = models.JSONField(default=dict, blank=True)
    answers = models.JSONField(default=list, blank=True)
    working = models.JSONField(default=list, blank=True)
    before = models.JSONField(null=True, blank=True, help_text="The state that undo goes back to.")
    after = models.JSONField(null=True, blank=True, help_text="The state that redo goes on to.")

    class Meta:
        ordering = ["-sequence", "-number"]
        constraints = [models.UniqueConstraint("sheet", "number", name="tabletop_step_numbers")]

    def __str__(self) -> str:
        return self.title

    @cached_property
    def lines(self) -> list[LogLine]:
        return msgspec.convert(self.working, list[LogLine])

    @property
    def outcome(self) -> str:
        return next((line.text for line in self.lines if line.kind == "result"), "")


class Ware(models.Model):
    owner = models.ForeignKey("club.User", models.CASCADE, related_name="+")
    item = models.CharField(max_length=100)
    pence = models.DecimalField(max_digits=9, decimal_places=2)
    unit = models.CharField(max_length=30, blank=True)
    vendor = models.CharField(max_length=60, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.item


class Price(Ware):
    """A row of a game master's own price list."""

    class Meta:
        ordering = ["pk"]


def _markup(name: str, most: int) -> models.PositiveIntegerField[int, int]:
    return models.PositiveIntegerField(
        f"{MARKUPS[name].label}, per cent more", default=0, validators=[MaxValueValidator(most)]
    )


class Purchase(Ware):
    """A line of a shopping list. It keeps its price when the price list is replaced."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    quantity = models.PositiveIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(100_000)]
    )
    chandler = _markup("chandler", MARKUPS["chandler"].percent)
    salted = _markup("salted", MARKUPS["salted"].percent)
    black_market = _markup("black_market", 10_000)

    class Meta:
        ordering = ["pk"]

    @property
    def markups(self) -> dict[str, int]:
        return {m.label: getattr(self, name) for name, m in MARKUPS.items() if getattr(self, name)}

    @property
    def cost(self) -> Decimal:
        return marked_up(self.pence, self.quantity, *self.markups.values())


class Receipt(models.Model):
    """A submission that has been acted on. Private play stays out of the club's journal."""

    owner = models.ForeignKey("club.User", models.CASCADE, related_name="+")
    key = models.CharField("idempotency key’s hash", max_length=64, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    made = models.CharField(max_length=32, default=new_uid)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest
