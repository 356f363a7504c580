from django.urls import include, path
from rest_framework.routers import SimpleRouter

from club.api import calendar, me, membership, people

router = SimpleRouter(use_regex_path=False)
router.register("events", calendar.Events, basename="event")
router.register("players", people.Players, basename="player")
router.register("characters", people.Characters, basename="character")
router.register("classes", people.Classes, basename="class")
router.register("join-requests", membership.JoinRequests, basename="join-request")

app_name = "club_api"
urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("", include(router.urls)),
    path("", include("club.notices.api")),
]
