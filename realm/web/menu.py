from collections.abc import Iterator

from club.navigation import Group, Page
from club.web import Request


def pages(request: Request) -> Iterator[Page]:
    viewer = request.viewer
    if (own := viewer.liaison_for) is not None:
        yield Page(
            "Our country",
            "realm:country",
            Group.YOU,
            "What your country has under way, and all that it can declare.",
            (own,),
        )
        yield Page(
            "Our coffers",
            "realm:coffers",
            Group.YOU,
            "Your country’s money: what came in, what went out and what is due.",
            (own,),
        )
    if viewer.user or viewer.sees_map(request.club):
        yield Page(
            "Countries", "realm:countries", Group.REALM, "Each country’s banner, story and members."
        )
    if viewer.sees_map(request.club):
        yield Page("Map", "realm:map", Group.REALM, "Who holds which land.")
        yield Page("Wars", "realm:wars", Group.REALM, "Who is fighting whom, and how it is going.")
        yield Page("History", "realm:history", Group.REALM, "Watch the map change, event by event.")
        yield Page(
            "Standings", "realm:standings", Group.REALM, "Which countries hold the most land."
        )
        yield Page(
            "Buildings and ships",
            "realm:catalogue",
            Group.REALM,
            "What a country can build, what it costs and what it earns.",
        )
        yield Page(
            "Relics", "realm:relics", Group.REALM, "The relics in the game, and who holds them."
        )
    if viewer.is_officer:
        yield Page(
            "Desk",
            "realm:desk",
            Group.EVENTS,
            "Go through each event step by step, from the deadline to the results.",
        )
        yield Page(
            "Coffers and seasons",
            "realm:seasons",
            Group.CAMPAIGN,
            "Each country’s money, and each season’s income and upkeep.",
        )
        yield Page(
            "Rolled hexes",
            "realm:rolled_hexes",
            Group.CAMPAIGN,
            "The monsters, mines and ruins that have been rolled for unclaimed land.",
        )
        yield Page(
            "Award a prize",
            "realm:award_prize",
            Group.CAMPAIGN,
            "Give a country a reward, such as for winning a tournament.",
        )
        yield Page(
            "Corrections",
            "realm:corrections",
            Group.MISTAKES,
            "Fix a past mistake, and have everything since then worked out again.",
        )
        yield Page(
            "Overrides",
            "realm:overrides",
            Group.MISTAKES,
            "Change a hex, a war or a country’s money by hand, from now on.",
        )
        yield Page(
            "Change the map",
            "realm:map_source",
            Group.SET_UP,
            "Generate a map, import one or paint your own.",
        )
        yield Page(
            "Land settings",
            "realm:settings",
            Group.SET_UP,
            "The land war’s deadline, prices and limits.",
        )
        yield Page(
            "House charts",
            "realm:charts",
            Group.SET_UP,
            "The dice tables that decide what a search finds.",
        )
    if viewer.is_officer or viewer.is_referee or viewer.liaison_for is not None:
        yield Page(
            "Battles",
            "realm:battles",
            Group.EVENTS if viewer.is_officer else Group.REALM,
            "The battles at the next event, and their results.",
        )
    yield Page(
        "Rules",
        "realm:rules",
        Group.HELP,
        "How the land war works, with the club’s own prices and rulings.",
    )
