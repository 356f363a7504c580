"""Invitations and password resets: links that work once, for a while, with no mail server."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from axes.utils import reset as lift_lock_out
from django.contrib.auth.hashers import make_password
from django.urls import reverse
from django.utils import timezone

from club.access_alerts import (
    alert_of_link,
    alert_of_player,
    alert_of_referee,
    alerting_on_new_access,
    countries_seen_by,
    name_of,
    tell,
)
from club.changes import JournalledChange, change, require_officer
from club.models import AccessLink, Country, JournalEntry, Office, Player, SignUp, User
from club.refusals import Refusal, not_allowed
from club.services.credentials import tokens_of
from club.services.roles import describe, require_manager, require_room_for_liaison, welcome
from club.viewer import SYSTEM, Viewer

INVITATION_LASTS = timedelta(days=14)
RESET_LASTS = timedelta(days=1)
_ACCEPT, _RESET = "club.accept_invitation", "club.reset_password"


@dataclass(frozen=True)
class Issued:
    """A new link and its token, which is not stored and cannot be shown again."""

    link: AccessLink
    token: str

    @property
    def path(self) -> str:
        return reverse("club:use_link", args=[self.token])


def find(token: str) -> AccessLink | None:
    return AccessLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()


def account_served(token: str) -> User | None:
    """The account that a used link created, or whose password it set."""
    uses = JournalEntry.objects.filter(kind__in=(_ACCEPT, _RESET), payload__link=_digest(token))
    return User.objects.filter(pk__in=uses.values("made")).first()


def invite(
    actor: Viewer,
    invitee: str,
    *,
    deputy: bool = False,
    is_referee: bool = False,
    liaison_for: Country | None = None,
    player: Player | None = None,
    key: str | None = None,
) -> Issued:
    require_officer(actor, "invite people")
    if deputy and not actor.is_marshall:
        raise not_allowed("Only the Land Marshall can appoint a deputy.")
    terms = {
        "invitee": invitee,
        "office": Office.DEPUTY if deputy else Office.NONE,
        "is_referee": is_referee,
        "liaison_for": liaison_for,
        "player": player,
    }
    with change(actor, "club.invite", key, **terms) as this:
        if this.repeat:
            return Issued(this.made_before(AccessLink), _token(this))
        if liaison_for:
            require_room_for_liaison(liaison_for)
        if player and player.user_id:
            raise Refusal("has_account", f"{player} has an account. Make a reset link instead.")
        issued = _issue(actor, this, AccessLink(**terms), INVITATION_LASTS)
        roles = describe(issued.link)
        this.record(f"Invited {invitee} as {roles}.", made=issued.link)
        opened = Country.objects.all() if deputy else [liaison_for] if liaison_for else []
        alert_of_link(actor, opened, f"made an invitation for {invitee} as {roles}")
        alert_of_player(actor, player, f"made an invitation to the record of {player}")
        if is_referee:
            alert_of_referee(actor, f"made a referee’s invitation for {invitee}")
        return issued


def make_reset(actor: Viewer, account: User, *, key: str | None = None) -> Issued:
    """A link that sets a new password. It replaces any earlier one."""
    with change(actor, "club.make_reset", key, account=account) as this:
        account.refresh_from_db()
        require_manager(actor, account)
        if this.repeat:
            return Issued(this.made_before(AccessLink), _token(this))
        if not account.is_active:
            raise Refusal("account_closed", f"The account {account} is closed. Reopen it first.")
        account.reset_links.all().delete()
        issued = _issue(actor, this, AccessLink(account=account), RESET_LASTS)
        this.record(f"Made a password reset link for {account}.", made=issued.link)
        tell(account, f"{name_of(actor)} made a link that resets your password.")
        deed = f"made a password reset link for {account.known_as}"
        alert_of_link(actor, countries_seen_by(account), deed)
        alert_of_player(actor, Player.objects.filter(user=account).first(), deed)
        if account.is_referee and account != actor.user:
            alert_of_referee(actor, f"made a password reset link for the referee {account}")
        return issued


def revoke(actor: Viewer, link: AccessLink, *, key: str | None = None) -> None:
    require_officer(actor, "revoke a link")
    with change(actor, "club.revoke_link", key, link=link) as this:
        if not this.repeat and AccessLink.objects.filter(pk=link.pk).delete()[0]:
            this.record(f"Revoked a link: {link}.")


def accept_invitation(link: AccessLink, *, username: str, password: str) -> User:
    maker = Viewer(link.made_by) if link.made_by else SYSTEM
    hashed = make_password(password)  # It is slow, so it is done before the lock is taken.
    with change(maker, _ACCEPT, None, username=username, link=link.digest) as this:
        _use_up(link)
        require_free_username(username)
        if link.liaison_for:
            require_room_for_liaison(link.liaison_for)
        with alerting_on_new_access(maker):
            account = User.objects.create(
                username=User.normalize_username(username),
                password=hashed,
                office=link.office,
                is_referee=link.is_referee,
                liaison_for=link.liaison_for,
            )
            if link.player:
                Player.objects.filter(pk=link.player.pk, user=None).update(user=account)
            elif not link.invitee.startswith(liaison_invitee("")):
                Player.objects.create(name=link.invitee, user=account)
        welcome(account)
        this.record(
            f"The invitation for {link.invitee} made the account {account}, as {describe(link)}.",
            made=account,
        )
        return account


def require_free_username(username: str) -> None:
    """A sign-up holds its username while it waits."""
    if any(m.objects.filter(username__iexact=username).exists() for m in (User, SignUp)):
        raise Refusal("username_taken", "Somebody has that username. Choose another.")


def liaison_invitee(country_name: str) -> str:
    """Who a new country's invitation is for, while nobody knows their name."""
    return f"the liaison of {country_name}"


def reset_password(link: AccessLink, account: User, *, password: str) -> None:
    """Ends the account's sessions and tokens, since somebody else may have had the password."""
    account.set_password(password)
    with change(Viewer(account), _RESET, None, made_by=link.made_by, link=link.digest) as this:
        _use_up(link)
        account.save(update_fields=["password"])
        tokens_of(account).delete()
        lift_lock_out(username=account.username)
        this.record(
            f"Set a new password for {account}, by a link from {link.made_by}.", made=account
        )


def _issue(actor: Viewer, this: JournalledChange, link: AccessLink, lasts: timedelta) -> Issued:
    now = timezone.now()
    AccessLink.objects.filter(expires_at__lte=now).delete()
    token = _token(this)
    link.digest, link.made_by, link.expires_at = _digest(token), actor.user, now + lasts
    link.save()
    return Issued(link, token)


def _use_up(link: AccessLink) -> None:
    if not AccessLink.objects.filter(pk=link.pk, expires_at__gt=timezone.now()).delete()[0]:
        raise Refusal("link_spent", "This link no longer works. Ask for a new one.")


def _token(this: JournalledChange) -> str:
    return this.secret()[:32]


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
