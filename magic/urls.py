from django.urls import URLPattern

app_name = "magic"
urlpatterns: list[URLPattern] = []
