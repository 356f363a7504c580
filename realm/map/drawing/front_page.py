"""What a gazette says. Its page, its picture and its post on Discord are all made from this."""

from dataclasses import dataclass

from realm.map.drawing.features import Arms

MOST_LISTED = 12


@dataclass(frozen=True)
class GazetteSection:
    heading: str
    paragraphs: list[list[str]]
    """Each is a list of sentences."""


@dataclass(frozen=True)
class GazetteBattle:
    title: str
    result: str
    path: str
    corrected: bool


@dataclass(frozen=True)
class StandingsRow:
    place: int
    """Countries that are level share a place."""
    country: int
    arms: Arms
    hexes: int
    change: str
    """Such as "+2" or "new", and empty if there was none."""


@dataclass(frozen=True)
class GazettePage:
    title: str
    number: int
    day: str
    headline: str
    lead: str
    sections: list[GazetteSection]
    battles: list[GazetteBattle]
    standings: list[StandingsRow]

    @property
    def leaders(self) -> list[StandingsRow]:
        """The standings that there is room for."""
        return self.standings[:MOST_LISTED]

    @property
    def unlisted(self) -> int:
        return len(self.standings) - len(self.leaders)
