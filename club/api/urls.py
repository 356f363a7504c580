from django.urls import include, path
from rest_framework.routers import SimpleRouter

from club.api import accounts, calendar, me, membership, people, reveals, settings
from club.honours.api import HonoursViewSet

router = SimpleRouter(use_regex_path=False)
router.register("events", calendar.EventsViewSet, basename="event")
router.register("players", people.PlayersViewSet, basename="player")
router.register("characters", people.CharactersViewSet, basename="character")
router.register("honours", HonoursViewSet, basename="honour")
router.register("classes", settings.ClassesViewSet, basename="class")
router.register("join-requests", membership.JoinRequestsViewSet, basename="join-request")
router.register("accounts", accounts.AccountsViewSet, basename="account")
router.register("links", accounts.LinksViewSet, basename="link")
router.register("countries", settings.CountriesViewSet, basename="country")
router.register("reveals", reveals.RevealsViewSet, basename="reveal")

app_name = "club_api"
urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path(
        "club/",
        settings.SettingsViewSet.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="club",
    ),
    path("", include(router.urls)),
    path("", include("club.events.api")),
    path("", include("club.front_door.api")),
    path("", include("club.notices.api")),
]
