from django.urls import include, path

from realm.views import rules

app_name = "realm"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/examples/<slug:name>/", rules.case, name="rules_case"),
    path("", include("realm.urls.map")),
    path("", include("realm.urls.desk")),
    path("", include("realm.urls.history")),
    path("map/", include("realm.urls.mapping")),
    path("", include("realm.urls.country")),
]
