from django.urls import URLPattern

app_name = "realm"
urlpatterns: list[URLPattern] = []
