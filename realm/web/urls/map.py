from django.urls import path, re_path

from realm.web.views import map, scenes

urlpatterns = [
    path("map/", map.page, name="map"),
    path("map/hex/", map.hex_panel, name="hex"),
    path("map/table/", map.table, name="map_table"),
    path("map/overview.svg", scenes.overview, name="overview"),
    path("map/lands/<int:country_id>.svg", scenes.lands, name="lands"),
    path("map/poster/", map.poster_choices, name="poster_choices"),
    re_path(r"^map/poster\.(?P<kind>svg|pdf)$", map.poster, name="poster"),
]
