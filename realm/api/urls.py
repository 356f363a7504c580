from django.urls import URLPattern

app_name = "realm_api"
urlpatterns: list[URLPattern] = []
