from django.urls import include, path

app_name = "club_api"
urlpatterns = [
    path("", include("club.notices.api")),
]
