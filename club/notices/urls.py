from django.urls import path

from club.notices import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/read/", views.mark_read, name="mark_read"),
    path("inbox/email/", views.email, name="email"),
    path("inbox/email/stop/", views.stop_email, name="stop_email"),
    path("sending/", views.sending, name="sending"),
    path("sending/action/", views.sending_action, name="sending_action"),
]
