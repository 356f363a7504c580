from django.urls import include, path

from realm.forms.country import building, expeditions, money, transfers
from realm.web.views.country import coffers, filings, pages, wars

FORMS = {
    "build": building.BuildForm,
    "upgrade": building.UpgradeForm,
    "place_prize": building.PrizeForm,
    "search": expeditions.SearchForm,
    "invade_monsters": expeditions.InvadeMonstersForm,
    "declare_war": expeditions.DeclareWarForm,
    "press_on": expeditions.PressOnForm,
    "counterattack": expeditions.CounterattackForm,
    "reroute": expeditions.RerouteForm,
    "standing_order": expeditions.StandingOrderForm,
    "sail": transfers.SailForm,
    "offer_hex": transfers.OfferHexForm,
    "offer_ship": transfers.OfferShipForm,
    "accept_offer": transfers.AcceptOfferForm,
    "move_capitol": transfers.MoveCapitolForm,
    "move_treasury": transfers.MoveTreasuryForm,
    "reroute_move": transfers.RerouteMoveForm,
    "send_money": money.SendMoneyForm,
    "ask_for_coin": money.AskForCoinForm,
    "hand_over_coin": money.HandOverCoinForm,
    "pay_in_coin": money.PayInCoinForm,
}

_country = [
    path("", pages.country, name="country"),
    path("arms/", pages.name_and_arms, name="arms"),
    path("reports/", pages.reports, name="reports"),
    path("coffers/", coffers.coffers, name="coffers"),
    path("coffers/upkeep/", coffers.upkeep_order, name="upkeep"),
    path("certificates/<slug:number>/", coffers.certificate, name="certificate"),
    path("passage/", filings.passage_deals, name="passage"),
    path("found/", filings.found, name="found"),
    path("found/return/", filings.return_proposal, name="return_proposal"),
    path("file/<slug:kind>/", filings.press, name="file"),
    *(
        path(f"{name.replace('_', '-')}/", filings.filing, {"form": form}, name=name)
        for name, form in FORMS.items()
    ),
]

urlpatterns = [
    path("countries/", pages.countries, name="countries"),
    path("countries/<int:country_id>/", include(_country)),
    path("wars/", wars.war_list, name="wars"),
    path("wars/<slug:war_id>/", wars.war_page, name="war"),
]
