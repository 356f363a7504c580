from django.urls import path

from magic.views import catalogue, spellbooks, tally

app_name = "magic"
urlpatterns = [
    path("", tally.casters, name="casters"),
    path("casters/<int:pk>/", tally.tally, name="tally"),
    path("casters/<int:pk>/ledger/", tally.ledger, name="ledger"),
    path("casters/<int:pk>/spellbook/", spellbooks.spellbook, name="spellbook"),
    path("casters/<int:pk>/spellbook/print/", spellbooks.printed, name="print"),
    path("spells/", catalogue.spells, name="spells"),
    path("spells/new/", catalogue.edit_spell, name="add_spell"),
    path("spells/<int:pk>/", catalogue.edit_spell, name="edit_spell"),
]
