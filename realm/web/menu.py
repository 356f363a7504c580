from club.navigation import Link, MenuSection
from club.web import Request


def links(request: Request) -> list[Link]:
    found = []
    if request.viewer.sees_map(request.club):
        found.append(Link("Map", "realm:map", MenuSection.REALM, in_bar=True))
        found.append(Link("Countries", "realm:countries", MenuSection.REALM))
        found.append(Link("Wars", "realm:wars", MenuSection.REALM))
        found.append(Link("History", "realm:history", MenuSection.REALM))
        found.append(Link("Standings", "realm:standings", MenuSection.REALM))
        found.append(Link("Catalogue", "realm:catalogue", MenuSection.REALM))
        found.append(Link("Relics", "realm:relics", MenuSection.REALM))
    if (own := request.viewer.liaison_for) is not None:
        found.append(Link("Our country", "realm:country", MenuSection.REALM, (own,), in_bar=True))
        found.append(Link("Our coffers", "realm:coffers", MenuSection.REALM, (own,)))
    if request.viewer.is_officer:
        found += [
            Link("Desk", "realm:desk", MenuSection.OFFICE, in_bar=True),
            Link("Coffers and seasons", "realm:seasons", MenuSection.OFFICE),
            Link("House charts", "realm:charts", MenuSection.OFFICE),
            Link("Rolled hexes", "realm:rolled_hexes", MenuSection.OFFICE),
            Link("Award a prize", "realm:award_prize", MenuSection.OFFICE),
            Link("Overrides", "realm:overrides", MenuSection.OFFICE),
            Link("Corrections", "realm:corrections", MenuSection.OFFICE),
            Link("Land settings", "realm:settings", MenuSection.OFFICE),
            Link("Change the map", "realm:map_source", MenuSection.OFFICE),
        ]
    viewer = request.viewer
    if viewer.is_officer or viewer.is_referee or viewer.liaison_for is not None:
        referees = viewer.is_referee and not viewer.is_officer
        found.append(Link("Battles", "realm:battles", MenuSection.REALM, in_bar=referees))
    found.append(Link("Rules", "realm:rules", MenuSection.REALM))
    return found
