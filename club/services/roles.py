"""Appointing and removing officers, referees and liaisons."""

from collections.abc import Container
from typing import Any

from django.db.models import Q
from django.utils import timezone

from club import figures
from club.access_alerts import alerting_on_new_access, name_of, tell
from club.changes import change, require_officer
from club.models import AccessLink, CalendarLink, Country, Office, User
from club.refusals import Refusal, not_allowed
from club.services.credentials import tokens_of
from club.text import listing
from club.viewer import Viewer


def may_manage(actor: Viewer, account: User) -> bool:
    """Whether the actor may change this account. A deputy may not change an officer's."""
    if actor.is_marshall:
        return True
    return actor.is_officer and (account.office == Office.NONE or account.pk == actor.user_id)


def require_manager(actor: Viewer, account: User) -> None:
    require_officer(actor, "manage accounts")
    if not may_manage(actor, account):
        raise not_allowed("Only the Land Marshall can manage another officer’s account.")


def require_room_for_liaison(country: Country) -> None:
    most = figures.current().most_liaisons
    if country.liaisons.count() >= most:
        allowed = {1: "one liaison", 2: "two liaisons"}.get(most, f"{most} liaisons")
        raise Refusal("too_many_liaisons", f"{country} has {allowed}. Remove one first.")


def held_by(account: User) -> dict[str, Any]:
    """The account's present roles, as the arguments of `set_roles`."""
    roles = {role: getattr(account, role) for role in ("is_referee", "liaison_for", "is_active")}
    return {"deputy": account.office == Office.DEPUTY, **roles}


def describe(holder: User | AccessLink) -> str:
    """The roles in words: "deputy and liaison for Aria"."""
    roles = [
        holder.office == Office.MARSHALL and "Land Marshall",
        holder.office == Office.DEPUTY and "deputy",
        holder.is_referee and "referee",
        holder.liaison_for and f"liaison for {holder.liaison_for}",
    ]
    return listing(role for role in roles if role) or "player"


def welcome(account: User, *, already: Container[str] = ()) -> None:
    """Tells somebody what each of their new roles is for, and where to start."""
    for role, duty in _duties(account).items():
        if role not in already:
            text = f"Welcome, {account.known_as}! You are now {role}. {duty}"
            tell(account, text, topic="welcome", link="/")


def _duties(account: User) -> dict[str, str]:
    """Each role that the account holds, with what its holder does."""
    duties = {}
    if account.office == Office.DEPUTY:
        duties["a deputy"] = (
            "You help the Land Marshall to run the club and the land game. "
            "Your home page lists what needs an officer."
        )
    if account.is_referee:
        duties["a referee"] = (
            "At events, you check players in and record who won each battle. "
            "Your battles will be on your home page."
        )
    if account.liaison_for:
        duties[f"a liaison for {account.liaison_for}"] = (
            "You run the country on this site: you look after its money, and say when it builds, "
            "searches for land or goes to war. Your home page shows what to do first."
        )
    return duties


def set_roles(
    actor: Viewer,
    account: User,
    *,
    deputy: bool,
    is_referee: bool,
    liaison_for: Country | None,
    is_active: bool = True,
    key: str | None = None,
) -> None:
    """Gives an account exactly these roles. A closed account holds none."""
    if not is_active:
        deputy, is_referee, liaison_for = False, False, None
    roles = {"is_referee": is_referee, "liaison_for": liaison_for, "is_active": is_active}
    with change(actor, "club.set_roles", key, account=account, deputy=deputy, **roles) as this:
        if this.repeat:
            return
        account.refresh_from_db()
        require_manager(actor, account)
        wanted = {**roles, "office": _office(actor, account, deputy, is_active)}
        if liaison_for and liaison_for.pk != account.liaison_for_id:
            _require_fair_liaison(account, liaison_for)
            require_room_for_liaison(liaison_for)
        changed = [name for name, value in wanted.items() if getattr(account, name) != value]
        if not changed:
            return
        was, duties_before = describe(account), _duties(account)
        lost_a_role = any(getattr(account, name) for name in changed)
        with alerting_on_new_access(actor):
            for name in changed:
                setattr(account, name, wanted[name])
            account.save()
        if lost_a_role:
            end_access(account)
        # A reset link made for an ordinary player must not open an officer's account.
        account.reset_links.all().delete()
        now = describe(account) if is_active else "closed"
        this.record(f"Changed the account of {account} from {was} to {now}.")
        if account.pk != actor.user_id:
            if duties_before.keys() - _duties(account).keys() or "is_active" in changed:
                tell(account, f"{name_of(actor)} changed your account from {was} to {now}.")
            welcome(account, already=duties_before)


def hand_over(
    actor: Viewer, successor: User, *, stay_as_deputy: bool = False, key: str | None = None
) -> None:
    """Makes another account the Land Marshall."""
    with change(actor, "club.hand_over", key, successor=successor, stay=stay_as_deputy) as this:
        if this.repeat:
            return
        outgoing = User.objects.filter(office=Office.MARSHALL).first()
        if not actor.is_marshall or (actor.user and actor.user != outgoing):
            raise not_allowed("Only the Land Marshall can hand over the office.")
        successor.refresh_from_db()
        if not successor.is_active or successor == outgoing:
            raise Refusal("bad_successor", "Choose another account that can sign in.")
        with alerting_on_new_access(actor):
            if outgoing:
                outgoing.office = Office.DEPUTY if stay_as_deputy else Office.NONE
                outgoing.save()
                end_access(outgoing)
            successor.office = Office.MARSHALL
            successor.save()
        successor.reset_links.all().delete()
        this.record(f"Handed the office of Land Marshall to {successor}.")
        tell(successor, f"{name_of(actor)} has handed you the office of Land Marshall.")


def end_access(account: User) -> None:
    """Revokes links, tokens and reveals. Sessions stay: each request reads roles again."""
    AccessLink.objects.filter(Q(made_by=account) | Q(account=account)).delete()
    CalendarLink.objects.filter(user=account).delete()
    tokens_of(account).delete()
    now = timezone.now()
    account.reveals.filter(until__gt=now).update(until=now)


def _office(actor: Viewer, account: User, deputy: bool, is_active: bool) -> Office:
    if account.office == Office.MARSHALL:
        if not is_active:
            raise Refusal("marshall_needed", "Hand over the office before closing this account.")
        return Office.MARSHALL
    if deputy and account.office != Office.DEPUTY and not actor.is_marshall:
        raise not_allowed("Only the Land Marshall can appoint a deputy.")
    return Office.DEPUTY if deputy else Office.NONE


def _require_fair_liaison(account: User, country: Country) -> None:
    holder = Viewer(account)
    if holder.is_officer and holder.countries and country.pk not in holder.countries:
        raise Refusal(
            "rival_liaison",
            f"{account} is an officer who belongs to another country, "
            f"so cannot be the liaison for {country}.",
        )
