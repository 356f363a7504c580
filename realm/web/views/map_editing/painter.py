"""The painter, and the picture that it traces over."""

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import get_or_post, posted
from club.web import Request, officers_only
from realm.forms.map_editing import BlankMapForm, MapUploadForm, PaintMapForm
from realm.map import painting, uploads
from realm.map.drawing.features import MapFeatures
from realm.map.files.draft import MAX_HEXES, MAX_NAME
from realm.rules.grid import Grid, Terrain
from realm.selectors import figures, sight
from realm.selectors.map import map_features
from realm.services.map_changes import current_map
from realm.web.views.filing import under_realm_lock
from realm.web.views.map_editing.saving import submit_map, whole_map_terms


@get_or_post
@officers_only
@under_realm_lock
def paint(request: Request) -> HttpResponse:
    """Paints the Realm Map, or the blank sea that the query asks for."""
    grid = current_map()
    form = PaintMapForm(posted(request))
    if is_new_map := "columns" in request.GET:
        blank = BlankMapForm(request.GET)
        if not blank.is_valid():
            return render(request, "realm/mapping/blank.html", {"blank": blank})
        grid = painting.blank(**blank.cleaned_data)
    elif not grid.terrain:
        return redirect("realm:map_source")
    shown = Submission.of(request).shown

    def painted() -> Grid:
        edits = painting.read_edits(form.cleaned_data["edits"])
        originals = painting.read_edits(form.cleaned_data["originals"] or "{}")
        return painting.apply_edits(grid, painting.merge_edits(grid, edits, originals, shown or {}))

    if response := submit_map(request, form, painted, whole=is_new_map):
        return response
    terms = whole_map_terms(request, form) if is_new_map else form.reported_terms or shown
    saving = {"form": form, "terms": terms}
    if request.htmx:
        return render(request, "realm/mapping/paint_save.html", saving)
    forbidden = figures.current().forbidden_region
    seen = sight.of(request)
    features = map_features(seen) if grid.stagger is seen.grid.stagger else MapFeatures()
    context = {
        **saving,
        "is_new_map": is_new_map,
        "svg": painting.painter_svg(grid, features),
        "canvas": painting.canvas_data(grid) | {"mostHexes": MAX_HEXES},
        "terrains": list(Terrain),
        "regions": [forbidden, *sorted(set(grid.regions.values()) - {forbidden})],
        "longest_name": MAX_NAME,
        "picture_form": _picture_form(),
        "has_picture": uploads.picture_path().exists(),
    }
    return render(request, "realm/mapping/paint.html", context)


@get_or_post
@officers_only
@never_cache
def picture(request: Request) -> HttpResponseBase:
    path = uploads.picture_path()
    if request.method != "POST":
        if not path.exists():
            raise Http404
        return FileResponse(path.open("rb"), content_type="image/jpeg")
    if "remove" in request.POST:
        path.unlink(missing_ok=True)
        return HttpResponse(status=204)
    form = _picture_form(request.POST, request.FILES)
    if form.is_valid():
        try:
            uploads.save_picture(form.cleaned_data["file"])
            return HttpResponse(status=204)
        except Refusal as refusal:
            form.add_error("file", refusal.message)
    return JsonResponse({"error": form.errors["file"][0]}, status=400)


def _picture_form(*data: object) -> MapUploadForm:
    return MapUploadForm(*data, label="Picture of the old map", max_bytes=uploads.MAX_PICTURE_BYTES)
