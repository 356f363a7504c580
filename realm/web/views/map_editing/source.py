"""Choosing where the map comes from, the generator, and the exports."""

import secrets
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from club.models import Event
from club.refusals import Refusal
from club.spreadsheets import CSV_TYPE, MAX_BYTES
from club.views.base import get_or_post, posted
from club.web import Request, attachment, officers_only
from realm.forms.map_editing import BlankMapForm, GenerateForm, MapUploadForm, SaveMapForm
from realm.map.drawing.terrain import terrain_svg
from realm.map.files import exports
from realm.map.files.draft import MAX_HEXES
from realm.map.generator import generate
from realm.map.uploads import save_upload
from realm.selectors import figures
from realm.services.map_changes import current_map
from realm.web.views.map_editing.saving import htmx_redirect, submit_map, whole_map_terms

_EXPORTS = {
    "realm-map.csv": (exports.as_csv, CSV_TYPE),
    "realm-map.json": (exports.as_tiled_json, "application/json"),
    exports.TILESET_FILE: (exports.tileset_picture, "image/png"),
}


@get_or_post
@officers_only
def choose(request: Request) -> HttpResponse:
    files = request.FILES or None
    upload = MapUploadForm(posted(request), files, label="Map file", max_bytes=MAX_BYTES)
    if upload.is_valid():
        try:
            token = save_upload(upload.cleaned_data["file"])
            return htmx_redirect(request, reverse("realm:map_import", args=[token]))
        except Refusal as refusal:
            upload.add_error("file", refusal.message)
    grid = current_map()
    context = {
        "upload": upload,
        "blank": BlankMapForm(),
        "most_hexes": MAX_HEXES,
        "hexes": len(grid.terrain),
        "land": sum(map(grid.is_land, grid.terrain)),
        "no_events": not Event.objects.exists(),
        "hill": list(grid.regions.values()).count(figures.current().forbidden_region),
    }
    return render(request, "realm/mapping/source.html", context)


@get_or_post
@officers_only
def generated(request: Request) -> HttpResponse:
    defaults = {name: field.initial for name, field in GenerateForm.base_fields.items()}
    choices = defaults | request.GET.dict()
    if not choices["seed"]:
        choices["seed"] = str(secrets.randbelow(1_000_000))
    generate_form = GenerateForm(choices)
    form = SaveMapForm(posted(request))
    context: dict[str, object] = {"generate_form": generate_form, "form": form}
    if generate_form.is_valid():
        make = partial(generate, **generate_form.cleaned_data)
        if response := submit_map(request, form, make):
            return response
        grid = make()
        context["terms"] = whole_map_terms(request, form)
        svg = terrain_svg(grid, figures.current().forbidden_region)
        context |= {"svg": svg, "land": sum(map(grid.is_land, grid.terrain))}
    return render(request, "realm/mapping/generate.html", context)


@require_GET
@officers_only
def export(request: Request, name: str) -> HttpResponse:
    grid = current_map()
    if name not in _EXPORTS or not grid.terrain:
        raise Http404
    write, kind = _EXPORTS[name]
    return attachment(write(grid), kind, name)
