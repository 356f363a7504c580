"""Choosing where the map comes from, the generator, and the exports."""

import secrets
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_http_methods

from club.models import Event
from club.refusals import Refusal
from club.spreadsheets import CSV_TYPE, MAX_BYTES
from club.web import Request, officers_only
from realm.map.drawing import terrain_svg
from realm.map.files import exports
from realm.map.files.draft import MAX_HEXES
from realm.map.generator import generate
from realm.map.uploads import keep_draft
from realm.rules.grid import HARCHAON_HILL
from realm.services.map_changes import current_map
from realm.web.views.map_editing.adopting import adopted, go_to, replaced_map
from realm.web.views.map_editing.forms import AdoptForm, BlankForm, GenerateForm, UploadForm

_EXPORTS = {
    "realm-map.csv": (exports.as_csv, CSV_TYPE),
    "realm-map.json": (exports.as_tiled_json, "application/json"),
    exports.TILESET_FILE: (exports.tileset_picture, "image/png"),
}


@require_http_methods(["GET", "POST"])
@officers_only
def choose(request: Request) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    upload = UploadForm(*sent, label="Map file", most_bytes=MAX_BYTES)
    if upload.is_valid():
        try:
            token = keep_draft(upload.cleaned_data["file"])
            return go_to(request, reverse("realm:map_import", args=[token]))
        except Refusal as refusal:
            upload.add_error("file", refusal.message)
    grid = current_map()
    context = {
        "upload": upload,
        "blank": BlankForm(),
        "most_hexes": MAX_HEXES,
        "hexes": len(grid.terrain),
        "land": sum(map(grid.is_land, grid.terrain)),
        "no_events": not Event.objects.exists(),
        "hill": list(grid.regions.values()).count(HARCHAON_HILL),
    }
    return render(request, "realm/mapping/source.html", context)


@require_http_methods(["GET", "POST"])
@officers_only
def generated(request: Request) -> HttpResponse:
    usual = {name: field.initial for name, field in GenerateForm.base_fields.items()}
    choices = usual | request.GET.dict()
    if not choices["seed"]:
        choices["seed"] = str(secrets.randbelow(1_000_000))
    recipe = GenerateForm(choices)
    form = AdoptForm(request.POST or None)
    context: dict[str, object] = {"recipe": recipe, "form": form}
    if recipe.is_valid():
        make = partial(generate, **recipe.cleaned_data)
        if response := adopted(request, form, make):
            return response
        grid = make()
        context["terms"] = replaced_map(request, form)
        context |= {"svg": terrain_svg(grid), "land": sum(map(grid.is_land, grid.terrain))}
    return render(request, "realm/mapping/generate.html", context)


@require_GET
@officers_only
def export(request: Request, name: str) -> HttpResponse:
    grid = current_map()
    if name not in _EXPORTS or not grid.terrain:
        raise Http404
    write, kind = _EXPORTS[name]
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(write(grid), kind, headers={"Content-Disposition": disposition})
