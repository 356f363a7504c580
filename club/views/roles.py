"""The officers' pages for accounts, roles and links."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.forms.accounts import HandOverForm, InvitationForm, RolesForm
from club.models import AccessLink, Country, Office, User
from club.services import links, roles
from club.terms import terms_of
from club.views.base import confirm_terms, form_page, get_or_post, posted, reporting, under_lock
from club.web import Request, officers_only, signed_in, submission_key


@require_safe
@officers_only
def overview(request: Request) -> HttpResponse:
    accounts = User.objects.select_related("liaison_for", "player").order_by(
        "-is_active", "-office", Lower("username")
    )
    pending = AccessLink.objects.filter(expires_at__gt=timezone.now()).select_related(
        "account", "made_by", "liaison_for"
    )
    context = {
        "accounts": [(a, roles.describe(a), roles.may_manage(request.viewer, a)) for a in accounts],
        "countries": Country.objects.prefetch_related("liaisons__player"),
        "links": [(link, roles.describe(link)) for link in pending],
    }
    return render(request, "club/accounts/roles.html", context)


@get_or_post
@officers_only
@under_lock
def account(request: Request, pk: int) -> HttpResponse:
    holder = get_object_or_404(User, pk=pk)
    if not roles.may_manage(request.viewer, holder):
        raise PermissionDenied
    form = RolesForm(posted(request), initial=roles.held_by(holder), actor=request.viewer)
    if holder.office == Office.MARSHALL:
        del form.fields["deputy"], form.fields["is_active"]

    def save(deputy: bool = False, **wanted: Any) -> HttpResponse:
        key = submission_key(request)
        roles.set_roles(request.viewer, holder, deputy=deputy, key=key, **wanted)
        messages.success(request, f"The roles of {holder} are saved.")
        return redirect("club:roles")

    return form_page(
        request,
        form,
        save,
        "club/accounts/account.html",
        title=f"The account of {holder}",
        intro="Taking a role away also ends the account’s API tokens and the links that it made.",
        button="Save",
        back=reverse("club:roles"),
        holder=holder,
    )


@require_POST
@officers_only
@under_lock
def remove_liaison(request: Request, pk: int) -> HttpResponse:
    holder = get_object_or_404(User, pk=pk)
    with reporting(request, f"{holder} is no longer a liaison."):
        confirm_terms(request, terms_of(holder))
        wanted: dict[str, Any] = roles.held_by(holder) | {"liaison_for": None}
        roles.set_roles(request.viewer, holder, key=submission_key(request), **wanted)
    return redirect("club:roles")


@get_or_post
@never_cache
@officers_only
def invite(request: Request) -> HttpResponse:
    def save(**terms: Any) -> HttpResponse:
        return show_link(
            request, links.invite(request.viewer, key=submission_key(request), **terms)
        )

    initial = {name: request.GET.get(name) for name in ("invitee", "player", "liaison_for")}
    return form_page(
        request,
        InvitationForm(posted(request), initial=initial, actor=request.viewer),
        save,
        title="Invite somebody",
        intro="You get a link to pass on, with which they choose a username and a password. "
        "With no role chosen, they join as a player.",
        button="Make the link",
        back=reverse("club:roles"),
    )


@require_POST
@never_cache
@officers_only
def make_reset(request: Request, pk: int) -> HttpResponse:
    holder = get_object_or_404(User, pk=pk)
    with reporting(request):
        issued = links.make_reset(request.viewer, holder, key=submission_key(request))
        return show_link(request, issued)
    return redirect("club:roles")


@require_POST
@officers_only
def revoke_link(request: Request, pk: int) -> HttpResponse:
    with reporting(request, "That link no longer works."):
        if link := AccessLink.objects.filter(pk=pk).first():
            links.revoke(request.viewer, link, key=submission_key(request))
    return redirect("club:roles")


@get_or_post
@signed_in
def hand_over(request: Request) -> HttpResponse:
    if not request.viewer.is_marshall:
        if request.method != "POST":
            raise PermissionDenied
        # On a repeated POST, the sender has just stopped being the Marshall.
        messages.info(request, "You are no longer the Land Marshall.")
        return redirect("home")

    def save(successor: User, stay_as_deputy: bool) -> HttpResponse:
        key = submission_key(request)
        roles.hand_over(request.viewer, successor, stay_as_deputy=stay_as_deputy, key=key)
        messages.success(request, f"{successor} is now the Land Marshall.")
        return redirect("home")

    return form_page(
        request,
        HandOverForm(posted(request)),
        save,
        title="Hand over the office",
        intro="It takes effect at once, and only the new Marshall can undo it. "
        "Your API tokens and the links that you made stop working.",
        button="Hand it over",
        back=reverse("club:roles"),
    )


def show_link(request: Request, issued: links.Issued, **context: Any) -> HttpResponse:
    """Answers the POST itself: the token is not stored, so no later page could show it."""
    return render(request, "club/accounts/link.html", {"issued": issued, **context})
