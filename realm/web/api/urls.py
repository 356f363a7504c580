from django.urls import include, path
from rest_framework.routers import SimpleRouter

from realm.web.api import arms, battle_records, club_rules, country_profiles, event_battles, map
from realm.web.api.reading import (
    affairs,
    countries,
    journal,
    journeys,
    land,
    plans,
    reference,
    standings,
    wars,
)
from realm.web.api.writing import routes

router = SimpleRouter(use_regex_path=False)
for prefix, endpoint in {
    "hexes": land.HexesViewSet,
    "contents": land.HexContentsViewSet,
    "countries": countries.CountriesViewSet,
    "arms": arms.ArmsViewSet,
    "country-profiles": country_profiles.CountryProfilesViewSet,
    "proposals": affairs.ProposalsViewSet,
    "works": affairs.WorksViewSet,
    "prizes": affairs.PrizesViewSet,
    "coin-requests": affairs.CoinRequestsViewSet,
    "passages": affairs.PassagesViewSet,
    "offers": affairs.OffersViewSet,
    "standing-orders": affairs.StandingOrdersViewSet,
    "plans": plans.PlansViewSet,
    "ships": journeys.ShipsViewSet,
    "voyages": journeys.VoyagesViewSet,
    "parties": journeys.PartiesViewSet,
    "queued-searches": journeys.QueuedSearchesViewSet,
    "escapes": journeys.EscapesViewSet,
    "moves": journeys.MovesViewSet,
    "wars": wars.WarsViewSet,
    "battles": wars.BattlesViewSet,
    "battle-records": battle_records.BattleRecordsViewSet,
    "referees": wars.RefereesViewSet,
    "chronicle": wars.ChronicleViewSet,
    "standings": standings.StandingsViewSet,
    "history": standings.HistoryViewSet,
    "journal": journal.JournalViewSet,
    "closes": journal.ClosesViewSet,
    "catalogue": reference.CatalogueViewSet,
    "amendments": reference.AmendmentsViewSet,
    "club-rulings": club_rules.ClubRulingsViewSet,
    "charts": reference.ChartsViewSet,
    "relics": reference.RelicsViewSet,
}.items():
    router.register(prefix, endpoint, basename=prefix)

app_name = "realm_api"
urlpatterns = [
    path("clock/", reference.OverviewViewSet.as_view({"get": "clock"}), name="clock"),
    path("settings/", reference.OverviewViewSet.as_view({"get": "land_settings"}), name="settings"),
    path("map/", map.MapViewSet.as_view({"get": "retrieve", "put": "update"}), name="map"),
    path("map/preview/", map.MapViewSet.as_view({"post": "preview"}), name="map_preview"),
    path(
        "rulebook/",
        club_rules.RulebookViewSet.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="rulebook",
    ),
    path("", include(router.urls)),
    *event_battles.urlpatterns,
    *routes.of_commands(),
]
