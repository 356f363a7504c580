from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from club.models import Country, Delivery, MailSubscription, Webhook
from club.notices import selectors, services, stories
from club.notices.forms import MailForm, OpenedForm, ReadForm, WebhookForm
from club.refusals import Refusal
from club.views.base import fields_of, form_page, get_or_post, page_of, posted, reporting
from club.web import Request, came_from, marshall_only, signed_in, submission_key

PAGE_SIZE = 25
INBOX_PAGE_SIZE = 60


@require_GET
@signed_in
def inbox(request: Request) -> HttpResponse:
    viewer, club = request.viewer, request.club
    page = page_of(request, stories.placed(selectors.inbox(viewer, club)), INBOX_PAGE_SIZE)
    countries = Country.objects.filter(pk__in=viewer.countries).values_list("name", flat=True)
    context = {
        "page": page,
        "stories": stories.gather(page, countries),
        "unread": selectors.unread(viewer, club).count(),
        "newest": selectors.addressed_to(viewer, club).order_by("pk").last(),
        "sees_map": viewer.sees_map(club),
        "has_mail_server": bool(settings.EMAIL_URL),
    }
    return render(request, "club/notices/inbox.html", context)


@require_POST
@signed_in
def mark_read(request: Request) -> HttpResponse:
    """Marks some notices read, or all of them, and goes on to the page that was being opened."""
    viewer, club = request.viewer, request.club
    with suppress(Refusal):  # The page is out of date, and the fresh one shows what is left.
        if "notices" in request.POST:
            services.mark_opened(viewer, club, **fields_of(OpenedForm(request.POST)))
        else:
            services.mark_read(viewer, club, **fields_of(ReadForm(request.POST)))
    onward = request.GET.get("next", "")
    is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return HttpResponseRedirect(onward if is_ours else came_from(request))


@get_or_post
@signed_in
def email(request: Request) -> HttpResponse:
    user = request.viewer.user
    subscription = MailSubscription.objects.filter(user=user).first()
    initial = {"address": subscription.address if subscription else ""}

    def save(address: str) -> HttpResponse:
        services.subscribe(request.viewer, address=address, key=submission_key(request))
        messages.success(request, "Saved.")
        return redirect("club:email")

    tried = Delivery.objects.filter(user=user, tried_at__isnull=False)
    return form_page(
        request,
        MailForm(posted(request), initial=initial),
        save,
        "club/notices/email.html",
        subscription=subscription,
        has_mail_server=bool(settings.EMAIL_URL),
        last_try=tried.order_by("tried_at").last(),
    )


@require_POST
@signed_in
def stop_email(request: Request) -> HttpResponse:
    with reporting(request, "You will get no more e-mail, and your address is deleted."):
        services.unsubscribe(request.viewer, key=submission_key(request))
    return redirect("club:email")


@sensitive_post_parameters()
@get_or_post
@marshall_only
def sending(request: Request) -> HttpResponse:
    def save(**fields: str) -> HttpResponse:
        services.connect_discord(request.viewer, key=submission_key(request), **fields)
        messages.success(request, "Discord is connected. Send a test to be sure.")
        return redirect("club:sending")

    failures = selectors.failures(request.viewer, request.club)
    return form_page(
        request,
        WebhookForm(posted(request)),
        save,
        "club/notices/sending.html",
        webhook=Webhook.objects.defer("token").first(),
        has_mail_server=bool(settings.EMAIL_URL),
        has_public_url=bool(settings.PUBLIC_URL),
        subscribers=MailSubscription.objects.filter(user__is_active=True).count(),
        page=page_of(request, failures, PAGE_SIZE),
        can_retry=failures.filter(state=Delivery.State.FAILED).exists(),
    )


@require_POST
@marshall_only
def sending_action(request: Request) -> HttpResponse:
    actor, key = request.viewer, submission_key(request)
    with reporting(request):
        match request.POST.get("action"):
            case "test":
                if services.send_discord_test(actor, request.club, key=key):
                    messages.success(request, "Discord took the test. Look in the channel.")
            case "disconnect":
                services.disconnect_discord(actor, key=key)
                messages.success(request, "Discord is disconnected.")
            case "retry":
                services.retry_failures(actor, key=key)
                messages.success(request, "They will be tried again within a minute.")
    return redirect("club:sending")
