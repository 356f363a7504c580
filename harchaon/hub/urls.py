from django.urls import include, path

from harchaon.hub import getting_started
from harchaon.hub.feed import views as feed
from harchaon.hub.guides import views as guides
from harchaon.hub.search.views import search
from harchaon.hub.views import exports, home, merging, personal_data, places, player, setup

urlpatterns = [
    path("", home.home, name="home"),
    path("search/", search, name="search"),
    path("welcome/", home.front_page, name="front_page"),
    path("setup/<slug:token>/", setup.setup, name="setup"),
    path("more/", places.more, name="more"),
    path("tools/", places.tools, name="tools"),
    path("getting-started/hide/", getting_started.put_away, name="put_away_getting_started"),
    path("data/accept-key/", home.accept_key, name="accept_key"),
    path("next-event/", places.next_event, name="next_event"),
    path("me/card/", places.my_card, name="my_card"),
    path("me/country/", places.my_country, name="my_country"),
    path("me/lands/", places.my_lands, name="my_lands"),
    path("me/", player.player_page, name="player_page"),
    path("card/<slug:card>/", player.player_card, name="player_card"),
    path("card/<slug:card>/credits/<int:pk>/", player.card_credits, name="card_credits"),
    path("players/<int:pk>/merge/", merging.merge, name="merge_players"),
    path("players/<int:pk>/personal-data/", personal_data.download, name="personal_data"),
    path("players/<int:pk>/erase/", personal_data.erase, name="erase_player"),
    path("exports/roster.<slug:kind>", exports.roster, name="export_roster"),
    path("exports/", exports.index, name="exports"),
    path("exports/holdings.<slug:kind>", exports.holdings, name="export_holdings"),
    path("exports/season-<slug:day>.<slug:kind>", exports.season, name="export_season"),
    path("exports/attendance.<slug:kind>", exports.attendance, name="export_attendance"),
    path(
        "exports/statement-<int:country_id>.<slug:kind>", exports.statement, name="export_statement"
    ),
    path("feed/", feed.calendar_link, name="calendar_link"),
    path("feed/<slug:token>.ics", feed.feed, name="calendar_feed"),
    path("guides/", guides.index, name="guides"),
    path("guides/<slug:slug>/", guides.guide, name="guide"),
    path("guides/officers/<slug:slug>/", guides.officers_guide, name="officers_guide"),
    path("", include("harchaon.archive.urls")),
    path("", include("harchaon.moving_in.urls")),
    path("", include("harchaon.rules_file.urls")),
    path("", include("harchaon.hub.field.urls")),
    path("", include("harchaon.hub.paper.urls")),
]
