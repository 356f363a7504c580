from django.urls import path, re_path

from realm.web.views import map, scenes
from realm.web.views.map_editing import importing, painter, source

urlpatterns = [
    path("map/", map.page, name="map"),
    path("map/hex/", map.hex_panel, name="hex"),
    path("map/table/", map.table, name="map_table"),
    path("map/overview.svg", scenes.overview, name="overview"),
    path("map/lands/<int:country_id>.svg", scenes.lands, name="lands"),
    path("map/poster/", map.poster_choices, name="poster_choices"),
    re_path(r"^map/poster\.(?P<kind>svg|pdf)$", map.poster, name="poster"),
    path("map/source/", source.choose, name="map_source"),
    path("map/generate/", source.generated, name="map_generate"),
    path("map/import/<slug:token>/", importing.preview, name="map_import"),
    path("map/export/<str:name>", source.export, name="map_export"),
    path("map/paint/", painter.paint, name="map_paint"),
    path("map/paint/picture/", painter.picture, name="map_picture"),
]
