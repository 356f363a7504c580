from django.urls import path

from harchaon.hub.guides import views

urlpatterns = [
    path("guides/", views.index, name="guides"),
    path("guides/<slug:slug>/", views.guide, name="guide"),
    path("guides/officers/<slug:slug>/", views.officers_guide, name="officers_guide"),
]
