"""What an account does for itself: its password and its API tokens."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import CONSTANTS

from club.changes import change
from club.models import User
from club.refusals import Refusal
from club.viewer import Viewer

MOST_TOKENS = 20


def change_password(account: User, password: str, *, key: str | None = None) -> None:
    account.set_password(password)  # It is slow, so it is done before the lock is taken.
    with change(Viewer(account), "club.change_password", key) as this:
        # Saved on a repeat too, since the journal stores nothing about the password.
        account.save(update_fields=["password"])
        account.reset_links.all().delete()
        if not this.repeat:
            this.record(f"Changed the password of {account}.")


def tokens_of(account: User) -> QuerySet[AuthToken]:
    return AuthToken.objects.filter(user=account)


def make_token(account: User, *, days: int, key: str | None = None) -> str:
    """A token that acts as the account. Only its hash is kept."""
    with change(Viewer(account), "club.make_token", key, days=days) as this:
        token = this.secret()
        if this.repeat:
            if not AuthToken.objects.filter(digest=hash_token(token)).exists():
                raise Refusal("undone", "That token has since been revoked. Make a new one.")
            return token
        now = timezone.now()
        if tokens_of(account).filter(expiry__gt=now).count() >= MOST_TOKENS:
            raise Refusal("too_many_tokens", f"You have {MOST_TOKENS} tokens. Revoke one first.")
        AuthToken(
            user=account,
            digest=hash_token(token),
            token_key=token[: CONSTANTS.TOKEN_KEY_LENGTH],
            expiry=now + timedelta(days=days),
        ).save()
        this.record(f"Made an API token for {account}, for {days} days.")
        return token


def revoke_token(account: User, token_key: str, *, key: str | None = None) -> None:
    with change(Viewer(account), "club.revoke_token", key, token=token_key) as this:
        if not this.repeat and tokens_of(account).filter(token_key=token_key).delete()[0]:
            this.record(f"Revoked an API token of {account}.")
