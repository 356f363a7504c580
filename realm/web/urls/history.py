from django.urls import path

from realm.web.views import corrections, history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/<int:turn>/", history.history, name="chronicle"),
    path("standings/", history.standings, name="standings"),
    path("corrections/", corrections.index, name="corrections"),
    path("corrections/progress/", corrections.progress, name="correction_progress"),
    path("corrections/<int:turn>/", corrections.past_event, name="past_event"),
    path("corrections/<int:turn>/<slug:at>/", corrections.change_result, name="change_result"),
    path("corrections/strike/<slug:uid>/", corrections.strike, name="strike"),
]
