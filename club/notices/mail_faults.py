"""Why a message was not sent, and whether to try again.

No description quotes the server's own words, since they may repeat a password.
"""

import re
import smtplib
import ssl
from dataclasses import dataclass

_DETAILED_CODE = re.compile(rb"[45]\.(\d{1,3}\.\d{1,3})\b")
"""RFC 3463: the class, then a subject and a detail, as in 5.7.1."""
_CLOSING, _SIGN_IN_FIRST = 421, 530
_OVER_ITS_LIMIT = {"3.1", "3.2", "4.5"}
_BAD_SENDER = {"1.7", "1.8"}
_POLICY = "7."


@dataclass(frozen=True)
class MailFault:
    text: str
    for_good: bool = False
    stops_all: bool = False
    """Every other message would fail in the same way."""


def of_connecting(error: OSError | ValueError) -> MailFault:
    match error:
        case ssl.SSLCertVerificationError():
            text = (
                "The mail server’s certificate is not trusted. It may have expired, or be for "
                "another host than the one in EMAIL_URL."
            )
        case ssl.SSLError():
            text = "Encryption failed. Check that the port in EMAIL_URL suits smtp+tls or smtp+ssl."
        case smtplib.SMTPAuthenticationError(smtp_code=code) if code != _SIGN_IN_FIRST:
            text = "The mail server refused the user name or password in EMAIL_URL."
        case smtplib.SMTPResponseException():
            return _of_server(error.smtp_code, error.smtp_error) or MailFault(
                f"The mail server turned the connection away ({error.smtp_code}).", stops_all=True
            )
        case smtplib.SMTPNotSupportedError():
            text = "The mail server does not offer the encryption or sign-in in EMAIL_URL."
        case ValueError():
            text = "The host, user name or password in EMAIL_URL is not valid."
        case _:
            text = "The mail server could not be reached, or did not answer in time."
    return MailFault(text, stops_all=True)


def of_sending(error: OSError | ValueError) -> MailFault:
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _of_refusal("address", *min(error.recipients.values()))
        case smtplib.SMTPDataError():
            return _of_refusal("message", error.smtp_code, error.smtp_error)
        case smtplib.SMTPSenderRefused():
            return _of_server(error.smtp_code, error.smtp_error) or _bad_sender(error.smtp_code)
        case OSError():  # A certificate error is both this and a ValueError.
            return of_connecting(error)
    return MailFault("The sender’s or the recipient’s address is not valid.", for_good=True)


def _of_refusal(what: str, code: int, reply: bytes | str) -> MailFault:
    if fault := _of_server(code, reply):
        return fault
    if _detail(reply).startswith(_POLICY):
        return MailFault(
            f"The mail server’s own rules refused to pass this message on ({code}). Check that "
            "the account in EMAIL_URL may send as EMAIL_FROM, and to other domains."
        )
    return MailFault(f"The mail server refused the {what} ({code}).", for_good=code >= 500)


def _of_server(code: int, reply: bytes | str) -> MailFault | None:
    """The replies that a server may give at any step, and that are no fault of the message."""
    if code == _SIGN_IN_FIRST:
        text = f"The mail server wants a sign-in or encryption that EMAIL_URL lacks ({code})."
    elif code == _CLOSING or _detail(reply) in _OVER_ITS_LIMIT:
        text = f"The mail server is busy, or the account has reached its sending limit ({code})."
    elif _detail(reply) in _BAD_SENDER:
        return _bad_sender(code)
    else:
        return None
    return MailFault(text, stops_all=True)


def _bad_sender(code: int) -> MailFault:
    return MailFault(f"The mail server refused the sender’s address ({code}).", stops_all=True)


def _detail(reply: bytes | str) -> str:
    found = _DETAILED_CODE.match(reply if isinstance(reply, bytes) else reply.encode())
    return found[1].decode() if found else ""
