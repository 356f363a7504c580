from django.urls import path

from harchaon.hub.paper import views

urlpatterns = [
    path("events/<int:pk>/packet.pdf", views.event_packet, name="event_packet"),
    path("players/cards.pdf", views.all_cards, name="printed_cards"),
    path("players/<int:pk>/card.pdf", views.one_card, name="printed_card"),
]
