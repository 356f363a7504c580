from django.urls import path

from realm.web.views.rules import club_rules, examples, page

urlpatterns = [
    path("", page.rules, name="rules"),
    path("drawings/<slug:name>.svg", page.drawing, name="rules_drawing"),
    path("examples/<slug:name>/", examples.case, name="rules_case"),
    path("examples/of/<slug:ruling>/", examples.examples, name="rules_examples"),
    path("rulebook.pdf", club_rules.rulebook, name="rulebook"),
    path("rulebook/", club_rules.change_rulebook, name="change_rulebook"),
    path("club-rulings/new/", club_rules.publish_ruling, name="publish_ruling"),
    path("club-rulings/<int:pk>/", club_rules.edit_ruling, name="edit_ruling"),
    path("club-rulings/<int:pk>/withdraw/", club_rules.withdraw_ruling, name="withdraw_ruling"),
]
