from django.urls import path

from tabletop.switch import switchable
from tabletop.views import armour, home, lookups, play, sheets, shopping

app_name = "tabletop"
urlpatterns = switchable(
    [
        path("", home.home, name="home"),
        path("armour/", armour.builder, name="armour"),
        path("armour/card/", armour.card, name="armour_card"),
        path("armour/compare/", armour.compare, name="compare_suits"),
        path("armour/suits/", armour.suits, name="suits"),
        path("armour/wear/", armour.wear, name="wear"),
        path("characters/", sheets.characters, name="characters"),
        path("characters/new/<slug:method>/", sheets.new_character, name="new_character"),
        path("fights/", sheets.fights, name="fights"),
        path("sheets/<slug:uid>/", play.sheet, name="sheet"),
        path("sheets/<slug:uid>/do/<slug:name>/", play.act, name="act"),
        path("sheets/<slug:uid>/answer/", play.answer, name="answer"),
        path("sheets/<slug:uid>/undo/", play.undo, name="undo"),
        path("sheets/<slug:uid>/log/", sheets.log, name="log"),
        path("sheets/<slug:uid>/enlist/", sheets.enlist, name="enlist"),
        path("sheets/<slug:uid>/delete/", sheets.delete, name="delete"),
        path("sheets/<slug:uid>/people/<int:who>/", play.fighter, name="fighter"),
        path("sheets/<slug:uid>/people/<int:who>/do/<slug:name>/", play.act, name="act"),
        path(
            "sheets/<slug:uid>/people/<int:who>/carry-back/", sheets.carry_back, name="carry_back"
        ),
        path("look-ups/", lookups.index, name="lookups"),
        path("look-ups/<slug:name>/", lookups.lookup, name="lookup"),
        path("shopping/", shopping.shopping, name="shopping"),
        path("shopping/clear/", shopping.clear, name="clear_shopping"),
        path("shopping/lines/<slug:uid>/", shopping.line, name="purchase"),
        path("prices/", shopping.import_prices, name="import_prices"),
        path("prices/starter/", shopping.starter_prices, name="starter_prices"),
        path("prices.csv", shopping.export_prices, name="export_prices"),
    ]
)
