from django.urls import include, path
from rest_framework.routers import SimpleRouter

from realm.web.api import arms, map
from realm.web.api.reading import (
    affairs,
    countries,
    journal,
    journeys,
    land,
    reference,
    standings,
    wars,
)
from realm.web.api.writing import routes

router = SimpleRouter(use_regex_path=False)
for prefix, endpoint in {
    "hexes": land.Hexes,
    "contents": land.HexContents,
    "countries": countries.Countries,
    "arms": arms.Arms,
    "proposals": affairs.Proposals,
    "works": affairs.Works,
    "prizes": affairs.Prizes,
    "coin-requests": affairs.CoinRequests,
    "passages": affairs.Passages,
    "offers": affairs.Offers,
    "standing-orders": affairs.StandingOrders,
    "ships": journeys.Ships,
    "voyages": journeys.Voyages,
    "parties": journeys.Parties,
    "escapes": journeys.Escapes,
    "moves": journeys.Moves,
    "wars": wars.Wars,
    "battles": wars.Battles,
    "referees": wars.Referees,
    "chronicle": wars.Chronicle,
    "standings": standings.Standings,
    "history": standings.History,
    "journal": journal.Journal,
    "closes": journal.Closes,
    "catalogue": reference.Catalogue,
    "charts": reference.Charts,
    "relics": reference.Relics,
}.items():
    router.register(prefix, endpoint, basename=prefix)

app_name = "realm_api"
urlpatterns = [
    path("clock/", reference.Overview.as_view({"get": "clock"}), name="clock"),
    path("settings/", reference.Overview.as_view({"get": "land_settings"}), name="settings"),
    path("map/", map.Map.as_view({"get": "retrieve", "put": "update"}), name="map"),
    path("", include(router.urls)),
    *routes.of_commands(),
]
