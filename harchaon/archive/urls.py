from django.urls import path

from harchaon.archive import views

urlpatterns = [
    path("data/", views.data, name="data"),
    path("data/download/", views.download, name="data_download"),
    path("data/download/<slug:name>/", views.download, name="data_download"),
    path("data/back-up/", views.take_backup, name="data_back_up"),
    path("data/restore/", views.upload, name="data_restore"),
    path("data/restore/<slug:name>/", views.confirm_restore, name="data_restore"),
    path("setup/<slug:token>/restore/", views.setup_restore, name="setup_restore"),
]
