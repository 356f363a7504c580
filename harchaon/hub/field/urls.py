from django.urls import path

from harchaon.hub.field import app, taps

urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("worker.js", app.worker, name="worker"),
    path("offline/", app.offline, name="offline"),
    path("field/", app.kit, name="field_kit"),
    path("field/plan/", app.plan, name="field_plan"),
    path("field/taps/", taps.receive, name="field_taps"),
    path("conflicts/", taps.conflicts, name="conflicts"),
    path("conflicts/<slug:uid>/", taps.settle, name="settle_conflict"),
]
