from django.urls import path

from realm.web.views import battle_records, corrections, history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/<int:turn>/", history.history, name="chronicle"),
    path("history/<int:turn>/gazette.png", history.gazette_picture, name="gazette_picture"),
    path("battle-records/<slug:record_id>/", battle_records.page, name="battle_record"),
    path("battle-records/<slug:record_id>/notes/", battle_records.report, name="battle_notes"),
    path(
        "battle-records/<slug:record_id>/report/<int:country_id>/",
        battle_records.report,
        name="battle_report",
    ),
    path("battle-records/<slug:record_id>/contest/", battle_records.contest, name="contest_battle"),
    path("battle-records/<slug:record_id>/decide/", battle_records.decide, name="decide_dispute"),
    path("standings/", history.standings, name="standings"),
    path("corrections/", corrections.index, name="corrections"),
    path("corrections/progress/", corrections.progress, name="correction_progress"),
    path("corrections/<int:turn>/", corrections.past_event, name="past_event"),
    path("corrections/<int:turn>/<slug:at>/", corrections.change_result, name="change_result"),
    path("corrections/strike/<slug:uid>/", corrections.strike, name="strike"),
]
