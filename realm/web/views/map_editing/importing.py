"""The preview of an uploaded map, and its questions."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from club.refusals import Refusal
from club.views.base import get_or_post, posted, reporting
from club.web import Request, officers_only
from realm.forms.map_editing import MeaningsForm
from realm.forms.map_import import ReadingForm
from realm.map.drawing.terrain import terrain_svg
from realm.map.uploads import load_upload, save_upload
from realm.rules.grid import Grid
from realm.selectors import figures
from realm.web.views.map_editing.saving import submit_map, whole_map_terms


@get_or_post
@officers_only
def preview(request: Request, token: str) -> HttpResponse:
    upload = load_upload(token)
    if upload is None:
        messages.warning(request, "That upload is no longer kept. Choose the file again.")
        return redirect("realm:map_source")
    rereading = "reread" in request.POST
    reading = ReadingForm(request.POST if rereading else None, outline=upload.outline)
    if reading.is_valid():
        with reporting(request):  # A layer that was not read before may be damaged.
            return redirect("realm:map_import", save_upload(upload.data, reading.choices()))
    if upload.draft is None:
        unclear = {"reading": reading, "problem": upload.problem}
        return render(request, "realm/mapping/import_unclear.html", unclear)
    form = MeaningsForm(None if rereading else posted(request), draft=upload.draft)
    if "redraw" in request.POST:
        form.full_clean()
        return HttpResponse(_preview_svg(form))
    if response := submit_map(request, form, form.grid):
        return response
    context = {
        "draft": upload.draft,
        "reading": reading,
        "form": form,
        "svg": _preview_svg(form),
        "examples": form.examples(),
        "terms": whole_map_terms(request, form),
    }
    return render(request, "realm/mapping/import.html", context)


def _preview_svg(form: MeaningsForm) -> str:
    try:
        return terrain_svg(form.grid(), figures.current().forbidden_region)
    except Refusal:  # every hex is left off, which saving will explain
        return terrain_svg(Grid())
