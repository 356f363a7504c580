from django.contrib import admin

from club.admin.base import RecordAdmin
from club.models import FrontPage, JoinLink, Picture, SignUp


@admin.register(FrontPage)
class FrontPageAdmin(RecordAdmin):
    list_display = ["__str__", "tagline", "shows_events", "shows_join_link"]
    site_page = ("front_page", "")


@admin.register(Picture)
class PictureAdmin(RecordAdmin):
    fields = ["width", "height"]
    search_fields = ["uid"]
    site_page = ("front_page", "")


@admin.register(JoinLink)
class JoinLinkAdmin(RecordAdmin):
    list_display = ["__str__", "made_at"]
    site_page = ("club:sign_ups", "")


@admin.register(SignUp)
class SignUpAdmin(RecordAdmin):
    list_display = ["name", "username", "has_played", "at"]
    exclude = ["password", "network"]
    search_fields = ["name", "username"]
    site_page = ("club:sign_ups", "")
