from django.urls import URLPattern

app_name = "tabletop"
urlpatterns: list[URLPattern] = []
