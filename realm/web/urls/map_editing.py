from django.urls import path

from realm.web.views.map_editing import importing, painter, source

urlpatterns = [
    path("source/", source.choose, name="map_source"),
    path("generate/", source.generated, name="map_generate"),
    path("import/<slug:token>/", importing.preview, name="map_import"),
    path("export/<str:name>", source.export, name="map_export"),
    path("paint/", painter.paint, name="map_paint"),
    path("paint/picture/", painter.picture, name="map_picture"),
]
