from django.urls import path

from harchaon.rules_file import views

urlpatterns = [
    path("rules-file/", views.download, name="rules_file"),
    path("rules-file/adopt/", views.adopt, name="adopt_rules_file"),
]
