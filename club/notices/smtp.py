"""Django's SMTP backend, with the system's certificates and passwords in any alphabet."""

import smtplib
import ssl
from base64 import b64encode
from functools import cached_property

from django.core.mail.backends import smtp
from django.views.decorators.debug import sensitive_variables

from club.notices.tls import system_context

_GO_ON, _SIGNED_IN = 334, 235


class _Connection(smtplib.SMTP):
    @sensitive_variables()
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib sends only ASCII, although RFC 4616 has names and passwords in UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            method, answers = "PLAIN", [f"\0{user}\0{password}"]
        elif "LOGIN" in offered:
            method, answers = "LOGIN", [user, password]
        else:
            raise smtplib.SMTPNotSupportedError
        code, reply = self.docmd("AUTH", method)
        for answer in answers:
            if code == _GO_ON:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != _SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SslConnection(_Connection, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslConnection if self.use_ssl else _Connection

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return system_context()
