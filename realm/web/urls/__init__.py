from django.urls import include, path

from realm.web.views import rules

app_name = "realm"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/examples/<slug:name>/", rules.case, name="rules_case"),
    path("", include("realm.web.urls.map")),
    path("", include("realm.web.urls.desk")),
    path("", include("realm.web.urls.history")),
    path("map/", include("realm.web.urls.map_editing")),
    path("countries/<int:country_id>/plans/", include("realm.web.urls.plans")),
    path("", include("realm.web.urls.country")),
]
