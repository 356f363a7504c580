import ssl
import subprocess

import pytest

from club.models import Delivery
from club.notices import discord
from club.tasks import deliver_notices
from harchaon.hosting.mail import settings_for


@pytest.fixture
def deliver(subscribed, liaison, tell):
    def run():
        subscribed(liaison)
        tell()
        deliver_notices()
        return Delivery.objects.get()

    return run


@pytest.fixture
def encrypt(tmp_path):
    """Gives a server a certificate that it has signed itself, and returns the file."""

    def wrap(server):
        key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
        command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        name = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", key, "-out", certificate]
        subprocess.run([*f"{command} {name}".split(), *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        server.get_request = lambda: (
            context.wrap_socket(server.socket.accept()[0], server_side=True),
            server.server_address,
        )
        return certificate

    return wrap


@pytest.mark.parametrize(
    ("step", "reply", "state", "said"),
    [
        ("MAIL", b"530 5.7.0 Sign in", "waiting", "wants a sign-in"),
        ("RCPT", b"530 5.7.0 Sign in", "waiting", "wants a sign-in"),
        ("RCPT", b"550 5.4.5 Quota", "waiting", "sending limit"),
        ("DATA", b"550 5.4.5 Quota", "waiting", "sending limit"),
        ("RCPT", b"554 5.7.1 No relaying", "waiting", "own rules"),
        ("DATA", b"554 5.7.1 Spam", "waiting", "own rules"),
        ("RCPT", b"553 5.1.8 Whose domain?", "waiting", "sender’s address"),
        ("RCPT", b"550 5.1.1 Who?", "failed", "refused the address"),
        ("DATA", b"552 5.3.4 Too big", "failed", "refused the message"),
    ],
)
def test_a_refusal_is_blamed_on_its_cause(step, reply, state, said, smtp, deliver):
    smtp.refusals[step] = reply
    delivery = deliver()
    assert delivery.state == state
    assert said in delivery.error


@pytest.mark.parametrize(("method", "typed"), [(b"PLAIN", "£5"), (b"LOGIN", "%C2%A35")])
def test_a_password_may_have_any_letter(method, typed, smtp, deliver, settings):
    smtp.sign_in = method
    url = settings.EMAIL_URL.replace("//", f"//me:{typed}@")
    for name, value in settings_for(url, "a@club.test").items():
        setattr(settings, name, value)
    assert deliver().state == "sent"
    assert smtp.credentials[-2:] == ["me", "£5"]


def test_an_untrusted_certificate_is_named_and_tried_again(smtp, encrypt, deliver, settings):
    encrypt(smtp)
    settings.EMAIL_USE_SSL = True
    delivery = deliver()
    assert delivery.state == "waiting"
    assert "certificate is not trusted" in delivery.error


@pytest.mark.parametrize("trusted", [True, False])
def test_discord_needs_a_certificate_that_the_system_trusts(
    trusted, channel, webhook, encrypt, monkeypatch
):
    certificate = encrypt(channel)
    monkeypatch.setattr(discord, "API", discord.API.replace("http", "https"))
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    answer = discord.post(webhook, "War", timeout=10)
    assert (answer.ok, "certificate" in answer.error) == (trusted, not trusted)
