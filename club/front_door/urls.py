from django.urls import path

from club.front_door import views

urlpatterns = [
    path("join/<slug:token>/", views.sign_up, name="sign_up"),
    path("sign-ups/", views.waiting_sign_ups, name="sign_ups"),
    path("sign-ups/link/", views.change_join_link, name="change_join_link"),
    path("sign-ups/poster/", views.poster, name="join_poster"),
    path("welcome/change/", views.change_front_page, name="change_front_page"),
]
