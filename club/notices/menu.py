from django.conf import settings

from club.navigation import Link, MenuSection
from club.web import Request


def links(request: Request) -> list[Link]:
    if request.viewer.user is None:
        return []
    found = [Link("Inbox", "club:inbox", MenuSection.ACCOUNT)]
    if settings.EMAIL_URL:
        found.append(Link("E-mail", "club:email", MenuSection.ACCOUNT))
    if request.viewer.is_marshall:
        found.append(Link("Discord and e-mail", "club:sending", MenuSection.OFFICE))
    return found
