from club.navigation import Link, Section
from club.web import Request


def links(request: Request) -> list[Link]:
    found = []
    if request.viewer.sees_map(request.club):
        found.append(Link("Map", "realm:map", Section.REALM, in_bar=True))
    if request.viewer.is_officer:
        found.append(Link("Change the map", "realm:map_source", Section.OFFICE))
    viewer = request.viewer
    if viewer.is_officer or viewer.is_referee or viewer.liaison_for is not None:
        referees = viewer.is_referee and not viewer.is_officer
        found.append(Link("Battles", "realm:battles", Section.REALM, in_bar=referees))
    return found
