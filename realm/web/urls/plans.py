from django.urls import include, path

from realm.web.views.plans import editing, pages

_plan = [
    path("", pages.plan_page, name="plan"),
    path("hex/", pages.hex_steps, name="plan_hex"),
    path("at/<int:turn>/add/<slug:step>/", editing.add_step, name="plan_step"),
    path("edit/<slug:edit>/", editing.edit, name="edit_plan"),
    path("rename/", editing.rename, name="rename_plan"),
    path("delete/", editing.delete, name="delete_plan"),
    path("next-steps/", editing.file_next_steps, name="file_plan"),
]

urlpatterns = [
    path("", pages.plan_list, name="plans"),
    path("compare/", pages.compare, name="compare_plans"),
    path("<slug:plan_id>/", include(_plan)),
]
