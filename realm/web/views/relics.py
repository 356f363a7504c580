"""The register of relics."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.views.base import get_or_post
from club.web import Request, map_viewers_only, officers_only
from realm.forms.catalogue import RelicForm
from realm.rules.relics import DropRelic
from realm.selectors import sight
from realm.web.views.filing import command_button, command_page, missing_record, under_realm_lock


@require_safe
@map_viewers_only
def register(request: Request) -> HttpResponse:
    realm = sight.of(request)
    rows = [
        (relic, realm.countries.get(relic.country or 0), realm.countries.get(relic.claimed_by or 0))
        for relic in sorted(realm.relics.values(), key=lambda relic: relic.name.casefold())
    ]
    return render(request, "realm/catalogue/relics.html", {"rows": rows})


@get_or_post
@officers_only
@under_realm_lock
def save(request: Request, relic_id: str | None = None) -> HttpResponse:
    relic = sight.of(request).relics.get(relic_id or "")
    if relic_id and relic is None:
        return missing_record(request, "that relic", done=reverse("realm:relics"))
    return command_page(
        request,
        RelicForm,
        title=relic.name if relic else "A new relic",
        button="Save the relic",
        done=reverse("realm:relics"),
        initial=vars(relic) | {"held_for": relic.country} if relic else None,
        subject={"relic": relic_id},
        template="realm/desk/removable.html",
        remove=relic and reverse("realm:drop_relic", args=[relic.id]),
        removal=relic and DropRelic(relic=relic.id),
        remove_label="Take it off the list of relics",
    )


@require_POST
@officers_only
def drop(request: Request, relic_id: str) -> HttpResponse:
    return command_button(request, DropRelic(relic=relic_id), done=reverse("realm:relics"))
