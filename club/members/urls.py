from django.urls import path

from club.members.views import records, reports, settings, signing

app_name = "members"
urlpatterns = [
    path("settings/members/", settings.settings, name="settings"),
    path("settings/waiver/", settings.waiver_text, name="waiver_text"),
    path("settings/waiver/stop/", settings.stop_waiver, name="stop_waiver"),
    path("players/new-guest/", records.new_guest, name="new_guest"),
    path("players/<int:pk>/record/", records.change_record, name="change_record"),
    path("players/<int:pk>/waiver/", signing.sign, name="sign"),
    path("players/<int:pk>/waiver/<slug:code>/", signing.sign_by_link, name="sign_by_link"),
    path("players/<int:pk>/paper-waiver/", signing.record_paper, name="record_paper"),
    path(
        "players/<int:pk>/signatures/<int:signature>/remove/",
        signing.remove_signature,
        name="remove_signature",
    ),
    path("reports/voters/", reports.voters, name="voters"),
    path("reports/attendance/", reports.attendance, name="attendance"),
    path("reports/stopped-coming/", reports.absentees, name="absentees"),
]
