from django.urls import URLPattern

app_name = "tabletop_api"
urlpatterns: list[URLPattern] = []
