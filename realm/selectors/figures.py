"""The figures that the club plays by."""

from dataclasses import dataclass

from club.viewer import Viewer
from realm.rules.figures import FIGURES, Figure, FigureGroup, say
from realm.rules.reference import RULEBOOK, Settings
from realm.storage import store


def current() -> Settings:
    return store.load().settings


@dataclass(frozen=True)
class ListedFigure:
    figure: Figure
    value: str
    is_house_rule: bool
    """Whether the rulebook gives no value, or the club has changed it."""


def listed(settings: Settings, viewer: Viewer) -> dict[FigureGroup, list[ListedFigure]]:
    """Every figure in words, by group. Only officers are shown how much coin the club owns."""
    groups: dict[FigureGroup, list[ListedFigure]] = {}
    for name, figure in FIGURES.items():
        if name == "coinage" and not viewer.is_officer:
            continue
        differs = getattr(settings, name) != getattr(RULEBOOK, name)
        row = ListedFigure(figure, say(settings, name), figure.house or differs)
        groups.setdefault(figure.group, []).append(row)
    return groups
