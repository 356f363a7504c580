from django.urls import include, path

from realm.views import rules

app_name = "realm"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/examples/<slug:name>/", rules.case, name="rules_case"),
    path("", include("realm.map_urls")),
    path("", include("realm.desk_urls")),
    path("", include("realm.history_urls")),
    path("map/", include("realm.mapping_urls")),
    path("", include("realm.country_urls")),
]
