from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from club.models import Delivery, MailSubscription, Webhook
from club.notices import selectors, services
from club.notices.forms import MailForm, ReadForm, WebhookForm
from club.refusals import Refusal
from club.web import Request, marshall_only, refuse_button, refuse_form, signed_in, submission_key

PAGE_SIZE = 25


@require_GET
@signed_in
def inbox(request: Request) -> HttpResponse:
    notices = selectors.inbox(request.viewer, request.club)
    context = {
        "page": Paginator(notices, PAGE_SIZE).get_page(request.GET.get("page")),
        "newest": selectors.newest(request.viewer, request.club, limit=1),
        "has_mail_server": bool(settings.EMAIL_URL),
    }
    return render(request, "club/notices/inbox.html", context)


@require_POST
@signed_in
def mark_read(request: Request) -> HttpResponse:
    form = ReadForm(request.POST)
    if form.is_valid():
        with suppress(Refusal):  # The page is out of date, and the fresh one shows what is left.
            services.mark_read(request.viewer, request.club, **form.cleaned_data)
    return redirect("club:inbox")


@require_http_methods(["GET", "POST"])
@signed_in
def email(request: Request) -> HttpResponse:
    user = request.viewer.user
    subscription = MailSubscription.objects.filter(user=user).first()
    form = MailForm(
        request.POST if request.method == "POST" else None,
        initial={"address": subscription.address if subscription else ""},
    )
    if form.is_valid():
        try:
            services.subscribe(request.viewer, **form.cleaned_data)
        except Refusal as refusal:
            refuse_form(form, refusal)
        else:
            messages.success(request, "Saved.")
            return redirect("club:email")
    tried = Delivery.objects.filter(user=user, tried_at__isnull=False)
    context = {
        "form": form,
        "subscription": subscription,
        "has_mail_server": bool(settings.EMAIL_URL),
        "last_try": tried.order_by("tried_at").last(),
    }
    return render(request, "club/notices/email.html", context)


@require_POST
@signed_in
def stop_email(request: Request) -> HttpResponse:
    services.unsubscribe(request.viewer)
    messages.success(request, "You will get no more e-mail, and your address is forgotten.")
    return redirect("club:email")


@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
@marshall_only
def sending(request: Request) -> HttpResponse:
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            services.connect_discord(
                request.viewer, key=submission_key(request), **form.cleaned_data
            )
        except Refusal as refusal:
            refuse_form(form, refusal)
        else:
            messages.success(request, "Discord is connected. Send a test to be sure.")
            return redirect("club:sending")
    failures = selectors.failures(request.viewer, request.club)
    context = {
        "form": form,
        "webhook": Webhook.objects.defer("token").first(),
        "has_mail_server": bool(settings.EMAIL_URL),
        "has_public_url": bool(settings.PUBLIC_URL),
        "subscribers": MailSubscription.objects.filter(user__is_active=True).count(),
        "page": Paginator(failures, PAGE_SIZE).get_page(request.GET.get("page")),
        "can_retry": failures.filter(state=Delivery.State.FAILED).exists(),
    }
    return render(request, "club/notices/sending.html", context)


@require_POST
@marshall_only
def sending_action(request: Request) -> HttpResponse:
    actor, key = request.viewer, submission_key(request)
    try:
        match request.POST.get("action"):
            case "test":
                if services.greet_discord(actor, request.club, key=key):
                    messages.success(request, "Discord took the test. Look in the channel.")
            case "disconnect":
                services.disconnect_discord(actor, key=key)
                messages.success(request, "Discord is disconnected.")
            case "retry":
                services.retry_failures(actor, key=key)
                messages.success(request, "They will be tried again within a minute.")
    except Refusal as refusal:
        refuse_button(request, refusal)
    return redirect("club:sending")
