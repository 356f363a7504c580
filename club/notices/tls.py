"""The certificates that outgoing connections trust."""

import ssl

import truststore


def system_context() -> ssl.SSLContext:
    """Trusts what the operating system trusts. python.org's Python on a Mac trusts nothing."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
