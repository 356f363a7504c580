from django.urls import include, path

from club.views import sessions

app_name = "club"
urlpatterns = [
    path("sign-in/", sessions.sign_in, name="sign_in"),
    path("sign-out/", sessions.sign_out, name="sign_out"),
    path("", include("club.notices.urls")),
]
