from django.urls import URLPattern

app_name = "magic_api"
urlpatterns: list[URLPattern] = []
