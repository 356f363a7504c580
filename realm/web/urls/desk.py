"""The Marshall's and the referee's pages."""

from django.urls import path

from realm.web.views import (
    amendments,
    battle_plans,
    battles,
    catalogue,
    charts,
    clock,
    desk,
    overrides,
    relics,
    seasons,
)

urlpatterns = [
    path("desk/", desk.page, name="desk"),
    path("desk/closing/", desk.preview, name="closing"),
    path("desk/<int:turn>/lock/", desk.lock, name="lock"),
    path("desk/<int:turn>/unlock/", desk.unlock, name="unlock"),
    path("desk/<int:turn>/close/", desk.close, name="close"),
    path("desk/<int:turn>/stand-in/<slug:at>/", desk.stand_in, name="stand_in"),
    path("desk/lapse/<int:country_id>/", desk.confirm_lapse, name="confirm_lapse"),
    path("desk/clock/", clock.confirm, name="confirm_clock"),
    path("battles/", battles.own_battles, name="battles"),
    path("battles/<slug:at>/", battles.battle, name="battle"),
    path("events/<int:pk>/battles/<slug:at>/time/", battle_plans.set_time, name="time_battle"),
    path("events/<int:pk>/battles/<slug:at>/call/", battle_plans.call_members, name="call_members"),
    # The charts, and what is rolled on them
    path("charts/", charts.both_charts, name="charts"),
    path("charts/new/<slug:terrain>/<slug:chart>/", charts.new_row, name="new_chart_row"),
    path("charts/rows/<slug:row_id>/", charts.change_row, name="chart_row"),
    path("charts/rows/<slug:row_id>/drop/", charts.drop_row, name="drop_chart_row"),
    path("contents/", charts.rolled_hexes, name="rolled_hexes"),
    path("contents/<slug:at>/", charts.hex_contents, name="hex_contents"),
    # Money
    path("seasons/", seasons.overview, name="seasons"),
    path("seasons/<slug:day>/", seasons.report, name="season_report"),
    # Reference
    path("catalogue/", catalogue.catalogue, name="catalogue"),
    path("catalogue/new/<slug:kind>/", catalogue.new_asset, name="new_asset"),
    path("catalogue/<slug:key>/", catalogue.change_asset, name="change_asset"),
    path("settings/", catalogue.settings, name="settings"),
    path("amendments/", amendments.index, name="amendments"),
    path(
        "amendments/<slug:amendment_id>/withdraw/", amendments.withdraw, name="withdraw_amendment"
    ),
    path("prizes/", catalogue.award_prize, name="award_prize"),
    path("relics/", relics.register, name="relics"),
    path("relics/new/", relics.save, name="new_relic"),
    path("relics/<slug:relic_id>/", relics.save, name="change_relic"),
    path("relics/<slug:relic_id>/drop/", relics.drop, name="drop_relic"),
    # Overrides
    path("overrides/", overrides.index, name="overrides"),
    path("overrides/season/", overrides.season, name="override_season"),
    path("overrides/hexes/<slug:at>/", overrides.hex_, name="override_hex"),
    path("overrides/hexes/<slug:at>/name/", overrides.remove_hex_name, name="remove_hex_name"),
    path("overrides/wars/<slug:war_id>/", overrides.war, name="override_war"),
    path("overrides/countries/<int:country_id>/", overrides.country, name="override_country"),
    path("overrides/countries/<int:country_id>/<slug:what>/", overrides.affair, name="override"),
]
