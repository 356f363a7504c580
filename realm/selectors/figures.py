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
    in_rulebook: str
    """Empty unless the club has changed a value that the rulebook gives."""


def listed(settings: Settings, viewer: Viewer) -> dict[FigureGroup, list[ListedFigure]]:
    """Every figure in words, by group. Only officers are shown how much coin the club owns."""
    groups: dict[FigureGroup, list[ListedFigure]] = {}
    for name, figure in FIGURES.items():
        if name == "coinage" and not viewer.is_officer:
            continue
        usual = getattr(RULEBOOK, name)
        differs = not figure.house and getattr(settings, name) != usual
        in_rulebook = figure.words(settings, usual) if differs else ""
        row = ListedFigure(figure, say(settings, name), in_rulebook)
        groups.setdefault(figure.group, []).append(row)
    return groups
