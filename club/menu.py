from club.attendance import keeps_gate
from club.navigation import Link, MenuSection
from club.notices import menu as notices
from club.web import Request


def links(request: Request) -> list[Link]:
    viewer = request.viewer
    if viewer.user is None:
        return [
            Link("Sign in", "club:sign_in", MenuSection.ACCOUNT, in_bar=True),
            *notices.links(request),
        ]
    found = [
        Link("Calendar", "club:calendar", MenuSection.CLUB),
        Link("Players", "club:players", MenuSection.CLUB),
        Link("Change password", "club:change_password", MenuSection.ACCOUNT),
        Link("API tokens", "club:tokens", MenuSection.ACCOUNT),
    ]
    if keeps_gate(viewer):
        found.append(Link("Check-in", "club:gate", MenuSection.CLUB))
    if viewer.liaison_for is not None:
        found.append(Link("Our members", "club:members", MenuSection.CLUB, (viewer.liaison_for,)))
    if viewer.is_officer or viewer.liaison_for is not None:
        found.append(Link("Reveals", "club:reveals", MenuSection.CLUB))
    if viewer.is_officer:
        found += [
            Link("Roles and invitations", "club:roles", MenuSection.OFFICE),
            Link("Front page and sign-ups", "club:sign_ups", MenuSection.OFFICE),
            Link("Create a country", "club:new_country", MenuSection.OFFICE),
            Link("Club settings", "club:settings", MenuSection.OFFICE),
            Link("Journal", "club:journal", MenuSection.OFFICE),
            Link("Admin", "admin:index", MenuSection.OFFICE),
        ]
    return found + notices.links(request)
