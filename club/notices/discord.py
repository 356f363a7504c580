"""Discord's side of a webhook: its addresses, its markdown, and one post.

The limits are those of https://docs.discord.com/developers/topics/rate-limits and of
"Execute Webhook" in the same reference.
"""

import json
import re
import ssl
from dataclasses import dataclass
from datetime import timedelta
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from secrets import token_hex
from typing import NamedTuple
from urllib.error import URLError
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, Request

from django.conf import settings
from django.utils.encoding import iri_to_uri
from django.views.decorators.debug import sensitive_variables

from club.models import Webhook
from club.notices.tls import system_context

API = "https://discord.com/api/v10"
ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<discord_id>\d{1,24})/(?P<token>[\w-]{1,200})/?"
    r"(?:\?(?:wait=true&)?thread_id=(?P<thread_id>\d{1,24})(?:&wait=true)?)?",
    re.ASCII,
)
LONGEST_MESSAGE = 2000
LONGEST_DESCRIPTION = 1024
LARGEST_FILE = 8 * 2**20
"""In bytes. It is a little under what Discord takes from a server with no boosts."""
SUPPRESS_EMBEDS = 1 << 2
USUAL_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)

WRONG_PLACE = {
    220001: (
        "That webhook is in a forum channel, where it can post only in a thread. Make a post "
        "there, and connect the address again with ?thread_id= and the post’s ID at its end."
    ),
    10003: "Discord does not know that thread. Check the thread_id in the webhook’s address.",
    160005: "That thread is locked. Unlock it, or connect the address with another thread_id.",
}
"""By Discord's own error code. Sending again cannot help until somebody has mended these."""

# Emphasis, code, quotes, headings, lists, links, mentions and emoji; then a numbered list's dot.
MARKUP = re.compile(r"[\\*_~`|>#\-\[\]<@:]|(?<=\d)\.(?= )")


@dataclass(frozen=True)
class Attachment:
    name: str
    """A file name of the site's own making, since it is not escaped."""
    png: bytes
    description: str
    """For screen readers."""


class Post(NamedTuple):
    content: str
    picture: Attachment | None = None


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    """None if Discord could not be reached."""
    pause: timedelta = timedelta()
    code: int | None = None
    """Discord's own error code, from the body of a refusal."""
    bad_certificate: bool = False

    @property
    def wrong_place(self) -> bool:
        return self.code in WRONG_PLACE

    @property
    def ok(self) -> bool:
        return self.status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT)

    @property
    def rate_limited(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS

    @property
    def revoked(self) -> bool:
        """Whether the webhook was deleted. Discord restricts clients that keep using one."""
        gone = self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
        return gone and not self.wrong_place

    @property
    def error(self) -> str:
        if self.code in WRONG_PLACE:
            return WRONG_PLACE[self.code]
        if self.bad_certificate:
            return "This computer does not trust Discord’s certificate. Check its date and network."
        if self.status is None:
            return "Discord could not be reached, or did not answer in time."
        if self.revoked:
            return "Discord no longer knows this webhook. Make a new one and paste its address."
        if self.rate_limited:
            return "Discord has asked for a pause. Try again in a minute."
        return "" if self.ok else f"Discord did not take the message ({self.status})."


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def line(text: str, url: str = "") -> str:
    """Text that Discord will show as it is, and its link, cut to fit one message."""
    link = f" <{url}>" if url else ""
    plain = " ".join(text.split())[: LONGEST_MESSAGE + 1]
    ending = ""
    while True:
        escaped = MARKUP.sub(r"\\\g<0>", plain) + ending + link
        excess = length(escaped) - LONGEST_MESSAGE
        if excess <= 0 or not plain:
            return escaped
        # A character is two units at most, and cutting before escaping splits no escape.
        plain, ending = plain[: -max(1, excess // 2)], "…"


def _encoded(content: str, picture: Attachment | None) -> tuple[str, bytes]:
    """The content type and the body. A file goes in a form, beside the JSON that describes it."""
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    if picture is None or len(picture.png) > LARGEST_FILE:
        return "application/json", json.dumps(body).encode()
    units = picture.description.encode("utf-16-le")[: 2 * LONGEST_DESCRIPTION]
    description = units.decode("utf-16-le", errors="ignore")
    body["attachments"] = [{"id": 0, "filename": picture.name, "description": description}]
    boundary = token_hex(16)
    parts = (
        ('name="payload_json"', "application/json", json.dumps(body).encode()),
        (f'name="files[0]"; filename="{picture.name}"', "image/png", picture.png),
    )
    form = b""
    for name, kind, data in parts:
        headers = f"Content-Disposition: form-data; {name}\r\nContent-Type: {kind}"
        form += f"--{boundary}\r\n{headers}\r\n\r\n".encode() + data + b"\r\n"
    return f"multipart/form-data; boundary={boundary}", form + f"--{boundary}--\r\n".encode()


@sensitive_variables()
def post(
    webhook: Webhook, content: str, picture: Attachment | None = None, *, timeout: float
) -> Answer:
    content_type, body = _encoded(content, picture)
    thread = f"&thread_id={webhook.thread_id}" if webhook.thread_id else ""
    # Discord asks for a URL and a version. A site with no public address has only its local one.
    agent = f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL) or 'http://localhost'}, 1) Harchaon"
    request = Request(
        # Without `wait`, Discord reports success even for a message that it did not keep.
        f"{API}/webhooks/{webhook.discord_id}/{webhook.token}?wait=true{thread}",
        data=body,
        headers={"Content-Type": content_type, "User-Agent": agent},
    )
    # An opener with no other handlers follows no redirect and raises for no status.
    opener = OpenerDirector()
    opener.add_handler(HTTPHandler())
    opener.add_handler(HTTPSHandler(context=system_context()))
    try:
        with opener.open(request, timeout=timeout) as response:
            pause = _pause(response.status, response.headers)
            return Answer(response.status, pause, _error_code(response))
    except URLError as error:
        return Answer(bad_certificate=isinstance(error.reason, ssl.SSLCertVerificationError))
    except (OSError, HTTPException, ValueError):
        return Answer()  # The error is not passed on, since it may quote the address.


def _error_code(response: HTTPResponse) -> int | None:
    if response.status < HTTPStatus.BAD_REQUEST:
        return None
    try:
        return int(json.loads(response.read(2**16))["code"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return None


def _pause(status: int, headers: Message) -> timedelta:
    """Reads the rate limit from the response, as Discord's documentation asks."""
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        seconds = headers.get("Retry-After", "")
    elif headers.get("X-RateLimit-Remaining") == "0":
        seconds = headers.get("X-RateLimit-Reset-After", "")
    else:
        return timedelta()
    try:
        return min(timedelta(seconds=float(seconds)), LONGEST_PAUSE)
    except (ValueError, OverflowError):
        return USUAL_PAUSE
