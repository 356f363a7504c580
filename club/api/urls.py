from django.urls import URLPattern

app_name = "club_api"
urlpatterns: list[URLPattern] = []
