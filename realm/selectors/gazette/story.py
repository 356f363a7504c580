"""Writes the gazette's headline, its opening lines and its sections."""

from collections.abc import Iterable, Iterator, Sequence

from django.contrib.humanize.templatetags.humanize import apnumber

from club.text import count, listing
from realm.map.drawing.front_page import GazetteSection, StandingsRow
from realm.models import BattleRecord, ChronicleLine
from realm.rules.records import BattleKind
from realm.selectors.gazette.happenings import Happenings

OTHER_NEWS = "Also in the realm"
HEADINGS = {
    **dict.fromkeys(("war", "sea", "relic"), "From the wars"),
    **dict.fromkeys(("founding", "search", "transfer", "lapse"), "The borders"),
    **dict.fromkeys(("work", "prize"), "Newly built"),
}
"""The section for each topic of the chronicle, in the order that they are printed."""
SENTENCES_IN_A_PARAGRAPH = 4
MOST_NAMED = 3
QUIET = "No battle was fought in the open, no border moved and nothing was built."


def headline(happened: Happenings, fought: Sequence[BattleRecord]) -> str:
    return next(_headlines(happened, fought))


def _headlines(happened: Happenings, fought: Sequence[BattleRecord]) -> Iterator[str]:
    """All that could lead the page, the biggest news first."""
    name = happened.names
    for country in happened.trapped:
        yield f"{name[country]} is trapped in its Capitol"
    battlefields = {record.at for record in fought}
    handed = [
        (h.at, name[h.giver], name[h.taker]) for h in happened.handovers if h.giver and h.taker
    ]
    for at, giver, taker in handed:
        if at in battlefields:
            yield f"{taker} takes {at} from {giver}"
    for country in happened.lapsed:
        yield f"{name[country]} passes from the map"
    for record in fought:
        yield _battle_headline(record)
    for attacker, defender in happened.wars:
        yield f"{name[attacker]} declares war on {name[defender]}"
    for country in happened.founded:
        yield f"{name[country]} raises its banner"
    for at, giver, taker in handed:
        yield f"{at} passes from {giver} to {taker}"
    for building in happened.buildings:
        yield f"{name[building.owner]}’s new {building.asset} rises at {building.at}"
    if claimants := [name[country] for country in happened.claimants]:
        yield f"{_who(claimants)} {'push' if claimants[1:] else 'pushes'} into the wilds"
    yield "All quiet in the realm"


def _who(countries: Sequence[str]) -> str:
    return listing(countries) if len(countries) <= MOST_NAMED else f"{len(countries)} countries"


def _battle_headline(record: BattleRecord) -> str:
    if record.winner_id is None:
        return f"No victor at {record.at}"
    beaten = listing(name for side, name in record.names.items() if side != record.winner_id)
    where = "at sea" if record.battle.kind is BattleKind.SEA else f"at {record.at}"
    return f"{record.names[record.winner_id]} defeats {beaten} {where}"


def lead(
    happened: Happenings, fought: Sequence[BattleRecord], table: Sequence[StandingsRow]
) -> str:
    tallies = (
        (len(fought), "battle was fought", "battles were fought"),
        (len(happened.handovers), "hex changed hands", "hexes changed hands"),
        (len(happened.buildings), "new building went up", "new buildings went up"),
    )
    deeds = listing(f"{apnumber(n)} {one if n == 1 else many}" for n, one, many in tallies if n)
    opening = f"At this event, {deeds}." if deeds else "The borders stand where they stood."
    return f"{opening} {_race(happened, table)}".strip()


def _race(happened: Happenings, table: Sequence[StandingsRow]) -> str:
    """Who holds the most land."""
    if len(table) < 2:
        return ""
    first, second, before = table[0], table[1], happened.land_before
    hexes = count(first.hexes, "hex", "hexes")
    level = [row.arms.name for row in table if row.place == 1]
    if len(level) > 1:
        return f"{_who(level)} share the lead, with {hexes} each."
    others = max((held for each, held in before.items() if each != first.country), default=0)
    verb = "keeps" if before.get(first.country, 0) > others else "takes"
    gap = f"{first.hexes - second.hexes:,} ahead of {second.arms.name}"
    return f"{first.arms.name} {verb} the lead with {hexes}, {gap}."


def sections(lines: Iterable[ChronicleLine]) -> list[GazetteSection]:
    """The chronicle under headings. Each war has its own paragraph, in the order it happened."""
    told: dict[str, dict[str, list[str]]] = {each: {} for each in (*HEADINGS.values(), OTHER_NEWS)}
    for line in lines:
        heading = HEADINGS.get("war" if line.war else line.topic, OTHER_NEWS)
        told[heading].setdefault(line.war, []).append(line.text)
    found = [
        GazetteSection(
            heading, [part for war, said in threads.items() for part in _split(said, war)]
        )
        for heading, threads in told.items()
        if threads
    ]
    return found or [GazetteSection("A quiet day", [[QUIET]])]


def _split(sentences: list[str], war: str) -> list[list[str]]:
    step = len(sentences) if war else SENTENCES_IN_A_PARAGRAPH
    return [sentences[start : start + step] for start in range(0, len(sentences), step)]
