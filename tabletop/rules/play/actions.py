"""An action is a function whose signature says what its form should ask for.

`table`, `scene` and `who` are supplied by name. Every other parameter is an input: a number, text,
a tick, an enum, or one of the things that `Ask.among` lists. The docstring is shown to the user.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from club.refusals import Refusal
from tabletop.rules.people import Fighter
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import GameTable, NeedsAnswer, Question

SUPPLIED = ("table", "scene", "who")
D100_FIGHTS = frozenset({Game.HARN, Game.PENDRAGON, Game.JOUST})
FIGHTS = D100_FIGHTS | {Game.TWO_DICE}
D100_SHEETS = D100_FIGHTS | {Game.CHARACTER}
SHEET = frozenset({Game.CHARACTER})


@dataclass(frozen=True)
class Ask:
    """How an input is asked for. For text, `high` is the longest that it may be."""

    label: str = ""
    low: float = 0
    high: float = 200
    help: str = ""
    among: Iterable[Any] | Callable[[Fighter], Iterable[Any]] | None = None
    folded: bool = False
    """Seldom needed, and so kept under "More"."""


@dataclass(frozen=True)
class Input:
    name: str
    type: Any
    ask: Ask
    optional: bool
    default: Any

    def choices(self, scene: Scene | None, who: Fighter | None) -> dict[str, Any] | None:
        """Each thing that may be picked, under its own name. None if the input is not a choice."""
        among = self.ask.among
        things: Iterable[Any]
        if self.type is Fighter and scene:
            others = [person for person in scene.people if person is not who]
            things = sorted(others, key=lambda p: (bool(who and p.side == who.side), not p.can_act))
        elif callable(among):
            things = among(who) if who else ()
        elif among is not None:
            things = among
        elif issubclass(self.type, Enum):
            things = self.type
        else:
            return None
        named: dict[str, Any] = {}
        for place, thing in enumerate(things, start=1):
            named[f"{thing} ({place})" if str(thing) in named else str(thing)] = thing
        return named


@dataclass(frozen=True)
class Action:
    procedure: Callable[..., None]
    title: str
    rules: str
    games: Collection[Game]
    when: Callable[[Fighter], object] | None
    current: Callable[[Any], Mapping[str, Any]] | None
    """The values to start the form with, read from `who`, or else from the scene."""

    @property
    def key(self) -> str:
        return self.procedure.__name__.replace("_", "-")

    @property
    def about(self) -> str:
        return " ".join((self.procedure.__doc__ or "").split())

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.procedure).parameters

    @property
    def is_personal(self) -> bool:
        return "who" in self.parameters

    @cached_property
    def inputs(self) -> list[Input]:
        hints = get_type_hints(self.procedure, include_extras=True)
        asked = [p for p in self.parameters.values() if p.name not in SUPPLIED]
        return [_input(parameter, hints[parameter.name]) for parameter in asked]

    def offered(self, scene: Scene, who: Fighter | None) -> bool:
        if scene.game not in self.games or self.is_personal != (who is not None):
            return False
        if who and self.when and not self.when(who):
            return False
        return all(i.optional or i.choices(scene, who) != {} for i in self.inputs)

    def play(
        self,
        table: GameTable,
        values: Mapping[str, Any],
        scene: Scene | None = None,
        who: Fighter | None = None,
    ) -> Question | None:
        """Runs until an answer is missing. Returns that question, or None when done."""
        supplied = {"table": table, "scene": scene, "who": who}
        arguments = {name: value for name, value in supplied.items() if name in self.parameters}
        for item in self.inputs:
            value, choices = values.get(item.name), item.choices(scene, who)
            if value is None or (value == "" and choices is not None):
                arguments[item.name] = item.default
            elif choices is None or str(value) in choices:
                arguments[item.name] = value if choices is None else choices[str(value)]
            else:
                raise Refusal("not_now", f"“{value}” has changed, or is no longer on the sheet.")
        try:
            with _judged(table, scene) if scene else nullcontext():
                self.procedure(**arguments)
        except NeedsAnswer as waiting:
            return waiting.question
        return None


def action(
    title: str,
    rules: str = "",
    games: Collection[Game] = D100_FIGHTS,
    when: Callable[[Fighter], object] | None = None,
    current: Callable[[Any], Mapping[str, Any]] | None = None,
) -> Callable[[Callable[..., None]], Action]:
    return lambda procedure: Action(procedure, title, rules, games, when, current)


def awake(person: Fighter) -> bool:
    return person.can_act


def alive(person: Fighter) -> bool:
    return person.is_alive


def require_awake(person: Fighter, doing: str) -> None:
    """For somebody whom an action's form names. `when` covers the one whose action it is."""
    if not person.can_act:
        raise Refusal("cannot_act", f"{person} is {person.condition}, and cannot {doing}.")


@contextmanager
def _judged(table: GameTable, scene: Scene) -> Iterator[None]:
    """Any action can end a fight. This names the winner in the log of the one that does."""
    outcome, upright = scene.outcome, [] if scene.is_tilting else scene.upright
    yield
    scene.judge_foot_combat(upright)
    if scene.outcome not in ("", outcome, *(line.text for line in table.lines)):
        table.result(scene.outcome)


def _input(parameter: inspect.Parameter, hint: Any) -> Input:
    ask = Ask()
    if get_origin(hint) is Annotated:
        hint, ask = get_args(hint)
    optional = get_origin(hint) in (Union, UnionType)
    if optional:
        (hint,) = {*get_args(hint)} - {NoneType}
    default = None if parameter.default is parameter.empty else parameter.default
    label = ask.label or parameter.name.replace("_", " ").capitalize()
    return Input(
        parameter.name, hint, replace(ask, label=label), optional or default == "", default
    )


Name = Annotated[str, Ask(high=60)]
Side = Annotated[str, Ask(high=30, help="Such as Party or Bandits. A side wins together.")]
Score = Annotated[int, Ask(low=1, high=100)]
Foe = Annotated[Fighter, Ask("Against")]
Engaged = Annotated[Fighter | None, Ask("Engaged with", help="Leave it empty if nobody is.")]
Modifier = Annotated[int, Ask("Other modifier", -200, 200, folded=True)]
RolePlay = Annotated[
    int,
    Ask(
        "Role-play points to spend",
        help="Each lifts the roll by one level.",
        among=lambda who: who.points_to_spend,
        folded=True,
    ),
]
