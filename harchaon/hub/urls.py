from django.urls import path

from harchaon.hub.views import home

urlpatterns = [
    path("", home.home, name="home"),
]
