from club.navigation import Link, Section
from club.web import Request


def links(request: Request) -> list[Link]:
    found = []
    if request.viewer.user:
        found.append(Link("My rank and card", "player_page", Section.ACCOUNT))
        found.append(Link("Calendar feed", "calendar_link", Section.ACCOUNT))
        found.append(Link("Field kit", "field_kit", Section.ACCOUNT))
    if request.viewer.sees_map(request.club):
        found.append(Link("Spreadsheets", "exports", Section.CLUB))
    if request.viewer.is_officer:
        found.append(Link("Conflicts", "conflicts", Section.OFFICE))
        found.append(Link("Move in", "moving_in", Section.OFFICE))
    if request.viewer.is_marshall:
        found.append(Link("Data and backups", "data", Section.OFFICE))
    return found
