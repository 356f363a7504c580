from django.urls import include, path

app_name = "realm"
urlpatterns = [
    path("rules/", include("realm.web.urls.rules")),
    path("", include("realm.web.urls.map")),
    path("", include("realm.web.urls.desk")),
    path("", include("realm.web.urls.history")),
    path("countries/<int:country_id>/plans/", include("realm.web.urls.plans")),
    path("", include("realm.web.urls.country")),
]
