from collections.abc import Iterator

from django.conf import settings

from club.attendance import keeps_gate
from club.navigation import Group, Page
from club.web import Request


def pages(request: Request) -> Iterator[Page]:
    viewer = request.viewer
    if viewer.user is None:
        yield Page(
            "Sign in", "club:sign_in", Group.ACCOUNT, "Open your card, your country and your news."
        )
        return
    yield Page("Calendar", "club:calendar", Group.CLUB, "When and where the events are.")
    yield Page(
        "Players",
        "club:players",
        Group.CLUB,
        "Everyone in the club, with their characters and ranks.",
    )
    yield Page("Change password", "club:change_password", Group.ACCOUNT, "Choose a new password.")
    yield Page(
        "API tokens", "club:tokens", Group.ACCOUNT, "Let a program of your own use the site as you."
    )
    if keeps_gate(viewer):
        yield Page(
            "Check-in",
            "club:gate",
            Group.EVENTS if viewer.is_officer else Group.CLUB,
            "Record who has come to the event.",
        )
    if (own := viewer.liaison_for) is not None:
        yield Page(
            "Our members",
            "club:members",
            Group.YOU,
            "Answer requests to join your country, and remove members.",
            (own,),
        )
    if viewer.is_officer or viewer.liaison_for is not None:
        yield Page(
            "Announce",
            "club:announce",
            Group.EVENTS if viewer.is_officer else Group.YOU,
            "Send a message to members.",
        )
        yield Page(
            "Who has seen secrets",
            "club:reveals",
            Group.MISTAKES if viewer.is_officer else Group.REALM,
            "Each time that an officer who plays was shown another country’s secrets.",
        )
    if viewer.is_officer:
        yield Page(
            "Add events",
            "club:schedule",
            Group.EVENTS,
            "Put one date or a whole series on the calendar.",
        )
        yield Page(
            "Roles and invitations",
            "club:roles",
            Group.PEOPLE,
            "Invite people, choose deputies, referees and liaisons, and reset passwords.",
        )
        yield Page(
            "Front page and sign-ups",
            "club:sign_ups",
            Group.PEOPLE,
            "Approve new members, and change what visitors see.",
        )
        yield Page(
            "Waiver and members’ records",
            "members:settings",
            Group.PEOPLE,
            "Choose whether the club keeps waivers, dues and emergency contacts.",
        )
        yield Page(
            "Create a country",
            "club:new_country",
            Group.CAMPAIGN,
            "Add a country, and get a link to send to its liaison.",
        )
        yield Page(
            "Club settings",
            "club:settings",
            Group.SET_UP,
            "The club’s name, time zone, classes and ranks, and who sees the map.",
        )
        yield Page("Journal", "club:journal", Group.MISTAKES, "Who changed what, and when.")
        yield Page(
            "Admin", "admin:index", Group.SITE, "Search and filter the club’s records as tables."
        )
    yield Page("Inbox", "club:inbox", Group.YOU, "News from the club and your country.")
    if settings.EMAIL_URL:
        yield Page("E-mail", "club:email", Group.ACCOUNT, "Get your news by e-mail too.")
    if viewer.is_marshall:
        yield Page(
            "Discord and e-mail",
            "club:sending",
            Group.SITE,
            "Send the club’s news to Discord, and see what was not delivered.",
        )
