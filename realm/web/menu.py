from club.navigation import Link, Section
from club.web import Request


def links(request: Request) -> list[Link]:
    found = []
    if request.viewer.sees_map(request.club):
        found.append(Link("Map", "realm:map", Section.REALM, in_bar=True))
        found.append(Link("Countries", "realm:countries", Section.REALM))
        found.append(Link("Wars", "realm:wars", Section.REALM))
        found.append(Link("History", "realm:history", Section.REALM))
        found.append(Link("Standings", "realm:standings", Section.REALM))
        found.append(Link("Catalogue", "realm:catalogue", Section.REALM))
        found.append(Link("Relics", "realm:relics", Section.REALM))
    if (own := request.viewer.liaison_for) is not None:
        found.append(Link("Our country", "realm:country", Section.REALM, (own,), in_bar=True))
        found.append(Link("Our coffers", "realm:coffers", Section.REALM, (own,)))
    if request.viewer.is_officer:
        found += [
            Link("Desk", "realm:desk", Section.OFFICE, in_bar=True),
            Link("House charts", "realm:charts", Section.OFFICE),
            Link("Rolled hexes", "realm:rolled_hexes", Section.OFFICE),
            Link("Award a prize", "realm:award_prize", Section.OFFICE),
            Link("Overrides", "realm:overrides", Section.OFFICE),
            Link("Corrections", "realm:corrections", Section.OFFICE),
            Link("Land settings", "realm:settings", Section.OFFICE),
            Link("Change the map", "realm:map_source", Section.OFFICE),
        ]
    viewer = request.viewer
    if viewer.is_officer or viewer.is_referee or viewer.liaison_for is not None:
        referees = viewer.is_referee and not viewer.is_officer
        found.append(Link("Battles", "realm:battles", Section.REALM, in_bar=referees))
    found.append(Link("Rules", "realm:rules", Section.REALM))
    return found
