from club.attendance import keeps_gate
from club.navigation import Link, Section
from club.notices import menu as notices
from club.web import Request


def links(request: Request) -> list[Link]:
    viewer = request.viewer
    if viewer.user is None:
        return [
            Link("Sign in", "club:sign_in", Section.ACCOUNT, in_bar=True),
            *notices.links(request),
        ]
    found = [
        Link("Calendar", "club:calendar", Section.CLUB),
        Link("Players", "club:players", Section.CLUB),
        Link("Change password", "club:change_password", Section.ACCOUNT),
        Link("API tokens", "club:tokens", Section.ACCOUNT),
    ]
    if keeps_gate(viewer):
        found.append(Link("Check-in", "club:gate", Section.CLUB))
    if viewer.liaison_for is not None:
        found.append(Link("Our members", "club:members", Section.CLUB, (viewer.liaison_for,)))
    if viewer.is_officer or viewer.liaison_for is not None:
        found.append(Link("Reveals", "club:reveals", Section.CLUB))
    if viewer.is_officer:
        found += [
            Link("Roles and invitations", "club:roles", Section.OFFICE),
            Link("Create a country", "club:new_country", Section.OFFICE),
            Link("Club settings", "club:settings", Section.OFFICE),
            Link("Journal", "club:journal", Section.OFFICE),
            Link("Admin", "admin:index", Section.OFFICE),
        ]
    return found + notices.links(request)
