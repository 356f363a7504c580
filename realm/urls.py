from django.urls import include, path

app_name = "realm"
urlpatterns = [
    path("", include("realm.map_urls")),
    path("map/", include("realm.mapping_urls")),
]
