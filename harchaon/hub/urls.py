from django.urls import include, path

from harchaon.hub.views import home, merging, player, setup

urlpatterns = [
    path("", home.home, name="home"),
    path("setup/<slug:token>/", setup.setup, name="setup"),
    path("me/", player.player_page, name="player_page"),
    path("card/<slug:card>/", player.player_card, name="player_card"),
    path("card/<slug:card>/credits/<int:pk>/", player.card_credits, name="card_credits"),
    path("players/<int:pk>/merge/", merging.merge, name="merge_players"),
    path("", include("harchaon.hub.archive.urls")),
    path("", include("harchaon.hub.feed.urls")),
]
