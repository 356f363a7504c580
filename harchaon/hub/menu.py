from club.navigation import Link, MenuSection
from club.web import Request


def links(request: Request) -> list[Link]:
    found = []
    if request.viewer.user:
        found.append(Link("My rank and card", "player_page", MenuSection.ACCOUNT))
        found.append(Link("Calendar feed", "calendar_link", MenuSection.ACCOUNT))
        found.append(Link("Field kit", "field_kit", MenuSection.ACCOUNT))
    if request.viewer.sees_map(request.club):
        found.append(Link("Spreadsheets", "exports", MenuSection.CLUB))
    if request.viewer.is_officer:
        found.append(Link("Conflicts", "conflicts", MenuSection.OFFICE))
        found.append(Link("Move in", "moving_in", MenuSection.OFFICE))
    if request.viewer.is_marshall:
        found.append(Link("Data and backups", "data", MenuSection.OFFICE))
    return found
