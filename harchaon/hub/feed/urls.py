from django.urls import path

from harchaon.hub.feed import views

urlpatterns = [
    path("feed/", views.calendar_link, name="calendar_link"),
    path("feed/<slug:token>.ics", views.feed, name="calendar_feed"),
]
