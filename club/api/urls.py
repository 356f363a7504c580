from django.urls import include, path
from rest_framework.routers import SimpleRouter

from club.api import accounts, calendar, me, membership, people, reveals, settings

router = SimpleRouter(use_regex_path=False)
router.register("events", calendar.Events, basename="event")
router.register("players", people.Players, basename="player")
router.register("characters", people.Characters, basename="character")
router.register("classes", settings.Classes, basename="class")
router.register("join-requests", membership.JoinRequests, basename="join-request")
router.register("accounts", accounts.Accounts, basename="account")
router.register("links", accounts.Links, basename="link")
router.register("countries", settings.Countries, basename="country")
router.register("reveals", reveals.Reveals, basename="reveal")

app_name = "club_api"
urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path(
        "club/",
        settings.Settings.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="club",
    ),
    path("", include(router.urls)),
    path("", include("club.notices.api")),
]
