from collections.abc import Iterator

from django.conf import settings

from club.navigation import Group, Page
from club.web import Request


def pages(request: Request) -> Iterator[Page]:
    if request.viewer.user is None:
        return
    yield Page("Inbox", "club:inbox", Group.YOU, "News from the club and your country.")
    if settings.EMAIL_URL:
        yield Page("E-mail", "club:email", Group.ACCOUNT, "Get your news by e-mail too.")
    if request.viewer.is_marshall:
        yield Page(
            "Discord and e-mail",
            "club:sending",
            Group.SITE,
            "Send the club’s news to Discord, and see what was not delivered.",
        )
