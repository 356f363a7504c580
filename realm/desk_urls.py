"""The Marshall's and the referee's pages."""

from django.urls import path

from realm.views import battles

urlpatterns = [
    path("battles/", battles.own_battles, name="battles"),
    path("battles/<slug:at>/", battles.battle, name="battle"),
]
