from django.urls import include, path

from realm.declarations.base import forms_by_route
from realm.web.views.country import coffers, filings, pages, profile, wars

_country = [
    path("", pages.country_page, name="country"),
    path("about/", profile.profile, name="country_profile"),
    path("about/edit/", profile.edit_profile, name="edit_country_profile"),
    path("arms/", pages.name_and_arms, name="arms"),
    path("reports/", pages.reports, name="reports"),
    path("coffers/", coffers.coffers, name="coffers"),
    path("coffers/upkeep/", coffers.upkeep_order, name="upkeep"),
    path("certificates/<slug:number>/", coffers.certificate, name="certificate"),
    path("found/", filings.found, name="found"),
    path("found/return/", filings.return_proposal, name="return_proposal"),
    path("file/<slug:kind>/", filings.button_press, name="file"),
    *(
        path(f"{name.replace('_', '-')}/", filings.filing, {"form": form}, name=name)
        for name, form in forms_by_route().items()
    ),
]

urlpatterns = [
    path("countries/", pages.countries, name="countries"),
    path("countries/<int:country_id>/", include(_country)),
    path("wars/", wars.war_list, name="wars"),
    path("wars/<slug:war_id>/", wars.war_page, name="war"),
]
