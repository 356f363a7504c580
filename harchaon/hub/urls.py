from django.urls import include, path

from harchaon.hub.views import home, setup

urlpatterns = [
    path("", home.home, name="home"),
    path("setup/<slug:token>/", setup.setup, name="setup"),
    path("", include("harchaon.hub.archive.urls")),
    path("", include("harchaon.hub.feed.urls")),
]
