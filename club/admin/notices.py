from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.base import ListOnlyAdmin
from club.models import CalendarLink, Club, Delivery, MailSubscription, Notice, Receipt, Webhook
from club.notices import selectors
from club.viewer import Viewer


@admin.register(Notice)
class NoticeAdmin(ListOnlyAdmin):
    list_display = ["at", "audience", "country", "topic", "text"]
    list_filter = ["audience"]
    search_fields = ["text"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return selectors.visible_in_admin(Viewer(request.user), Club.current())


@admin.register(Delivery)
class DeliveryAdmin(ListOnlyAdmin):
    list_display = ["__str__", "notice", "state", "attempts", "tried_at", "error"]
    list_filter = ["state"]
    list_select_related = ["user"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return selectors.deliveries(Viewer(request.user), Club.current())


@admin.register(Receipt)
class ReceiptAdmin(ListOnlyAdmin):
    list_display = ["user", "notice"]
    search_fields = ["user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Receipt]:
        notices = selectors.visible_in_admin(Viewer(request.user), Club.current())
        return Receipt.objects.filter(notice__in=notices)


@admin.register(MailSubscription)
class MailSubscriptionAdmin(ListOnlyAdmin):
    list_display = ["user", "address"]
    search_fields = ["user__username", "address"]


@admin.register(Webhook)
class WebhookAdmin(ListOnlyAdmin):
    list_display = ["discord_id", "quiet_until", "revoked"]


@admin.register(CalendarLink)
class CalendarLinkAdmin(ListOnlyAdmin):
    list_display = ["user"]
    search_fields = ["user__username"]
