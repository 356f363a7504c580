from django.urls import path

from harchaon.hub.paper import views

urlpatterns = [
    path("events/<int:pk>/packet/", views.print_packet, name="print_packet"),
    path("players/cards/", views.print_cards, name="print_cards"),
    path("players/<int:pk>/card/print/", views.print_card, name="print_card"),
    path("events/<int:pk>/packet.pdf", views.event_packet, name="event_packet"),
    path("players/cards.pdf", views.all_cards, name="printed_cards"),
    path("players/<int:pk>/card.pdf", views.one_card, name="printed_card"),
]
