"""Hashing passwords, which is slow on purpose, without slowing the rest of the site."""

import os
from threading import BoundedSemaphore

from django.contrib.auth import hashers

AT_ONCE = min(2, max(1, (os.cpu_count() or 1) // 2))
"""How many threads of one process may hash. Each keeps a core busy."""
SESSIONS_KEPT = "sessions:"
"""Begins a salt that holds the account's session hash from before its password was upgraded."""

_hashing = BoundedSemaphore(AT_ONCE)


class Argon2Hasher(hashers.Argon2PasswordHasher):
    """Argon2id with the parameters that OWASP recommends: 19 MiB, two passes and one lane."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)


class PBKDF2Hasher(hashers.PBKDF2PasswordHasher):
    """For passwords from before Argon2, and for computers that Argon2 has no build for."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _hashing:  # Its `verify` calls this too.
            return super().encode(password, salt, iterations)


def upgraded(password: str, session_hash: str) -> str:
    """The same password under the newest hasher.

    Django derives a session hash from the stored password, so storing it anew would sign out the
    account's other devices. The old session hash is unique to the account, and serves as the salt.
    """
    return hashers.make_password(password, salt=SESSIONS_KEPT + session_hash)


def kept_session_hash(encoded: str) -> str | None:
    """The session hash that `upgraded` was given, if that is where the password came from."""
    try:
        salt = hashers.identify_hasher(encoded).decode(encoded)["salt"]
    except ValueError:  # The account has no password that this computer can read.
        return None
    return str(salt).removeprefix(SESSIONS_KEPT) if salt.startswith(SESSIONS_KEPT) else None
