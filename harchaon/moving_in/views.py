from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.models import Country, User
from club.refusals import Refusal
from club.spreadsheets import CSV_TYPE, XLSX_TYPE, to_csv
from club.submissions import Submission
from club.text import fold, listing
from club.views.base import form_page, get_or_post, posted, submit
from club.web import Request, attachment, explain, officers_only
from harchaon.moving_in import campaign, layout
from harchaon.moving_in.columns import ColumnsForm
from harchaon.moving_in.drafts import ImportDraft, Upload
from harchaon.moving_in.forms import PaintLandForm, SpreadsheetUploadForm
from harchaon.moving_in.questions import NO, YES
from harchaon.moving_in.tables import LEAVE_OUT
from realm.selectors import calendar, sight


@get_or_post
@never_cache
@officers_only
def moving_in(request: Request) -> HttpResponse:
    draft = ImportDraft.of(request)
    form = SpreadsheetUploadForm(posted(request), request.FILES or None)

    def save(uploads: list[Upload]) -> HttpResponse:
        draft.add(uploads)
        draft.keep(request)
        return redirect("moving_in_preview")

    has_map = sight.of(request).map_version is not None
    template = "hub/moving/start.html"
    return form_page(
        request, form, save, template, draft=draft, kinds=layout.KINDS, has_map=has_map
    )


@require_safe
@officers_only
def template(request: Request, name: str) -> HttpResponse:
    kinds = {f"{kind.slug}.csv": kind for kind in layout.KINDS}
    if name in kinds:
        return attachment(to_csv(kinds[name].template()), CSV_TYPE, name)
    if name == "campaign.xlsx":
        return attachment(layout.workbook_template(), XLSX_TYPE, name)
    raise Http404


@get_or_post
@never_cache
@officers_only
def paint(request: Request) -> HttpResponse:
    realm, draft = sight.of(request), ImportDraft.of(request)
    if realm.map_version is None:
        return redirect("moving_in")
    paintings = {fold(painting.country): painting for painting in draft.paintings}
    old = paintings.pop(fold(request.GET.get("country", "")), None)
    form = PaintLandForm(posted(request), realm, old)

    def save() -> HttpResponse | None:
        new = form.painting()
        if paintings.setdefault(fold(new.country), new) == new:
            replace(draft, paintings=list(paintings.values())).keep(request)
            return redirect("moving_in_preview")
        form.add_error("country", "That country is painted already. Change it from the preview.")
        return None

    if response := submit(form, save):
        return response
    others = campaign.preview(
        request.viewer, ImportDraft(draft.uploads, [*paintings.values()]).sheets()
    )
    names = {summary.country.name for summary in others.countries}
    names.update(Country.objects.values_list("name", flat=True))
    context = {"form": form, "svg": others.svg, "names": sorted(names)}
    return render(request, "hub/moving/paint.html", context)


@get_or_post
@never_cache
@officers_only
def columns(request: Request) -> HttpResponse:
    draft, place = ImportDraft.of(request), request.GET.get("sheet", "")
    upload = next((each for each in draft.uploads if each.name == request.GET.get("file")), None)
    if upload is None or place not in map(str, range(len(upload.sheets))):
        return redirect("moving_in_preview")
    index = int(place)
    form = ColumnsForm(posted(request), upload.sheets[index])

    def save(**_: str) -> HttpResponse:
        sheet = upload.sheets[index] = form.chosen_sheet()
        draft.keep(request)
        asks_again = form.changes_kind and sheet.read_as != LEAVE_OUT
        return redirect(request.get_full_path() if asks_again else "moving_in_preview")

    title, back = f"Columns of {form.sheet.name}", reverse("moving_in_preview")
    return form_page(request, form, save, title=title, button="Keep and preview", back=back)


@require_POST
@officers_only
def remove(request: Request) -> HttpResponse:
    draft = ImportDraft.of(request)
    draft.uploads = [up for up in draft.uploads if up.name != request.POST.get("upload")]
    draft.paintings = [p for p in draft.paintings if p.country != request.POST.get("painting")]
    draft.keep(request)
    return redirect("moving_in_preview" if draft else "moving_in")


@get_or_post
@never_cache
@officers_only
def preview(request: Request) -> HttpResponse:
    draft = ImportDraft.of(request)
    if not draft:  # For a POST, an earlier identical request has already imported it.
        return redirect("moving_in_next" if request.method == "POST" else "moving_in")
    if request.method == "POST":
        answers = _posted_answers(request)
        # An answer that was changed without asking for a new preview gets one all the same.
        is_as_previewed = all(draft.answers.get(key, NO) == said for key, said in answers.items())
        if is_as_previewed and "answer" not in request.POST:
            return _confirm(request, draft)
        draft.answers |= answers
        draft.keep(request)
        return redirect("moving_in_preview")
    found = campaign.preview(request.viewer, draft.sheets(), draft.answers)
    context = {"draft": draft, "preview": found, "form": SpreadsheetUploadForm()}
    return render(request, "hub/moving/preview.html", context)


def _posted_answers(request: Request) -> dict[str, str]:
    answers = {
        name.removeprefix("question-"): YES if value == YES else NO
        for name, value in request.POST.items()
        if name.startswith("question-")
    }
    if request.POST.get("answer") == "all":
        answers |= dict.fromkeys(request.POST.get("changes", "").split(), YES)
    return answers


def _confirm(request: Request, draft: ImportDraft) -> HttpResponse:
    try:
        if request.POST.get("digest") != draft.digest:
            raise Refusal("changed", "The files have changed since that preview. Check this one.")
        shown = Submission.of(request).shown
        added = campaign.move_in(request.viewer, draft.sheets(), draft.answers, shown=shown)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return redirect("moving_in_preview")
    ImportDraft().keep(request)
    messages.success(request, f"Imported {listing(added)}." if added else "Nothing was new.")
    return redirect("moving_in_next")


@require_safe
@officers_only
def next_steps(request: Request) -> HttpResponse:
    led = User.objects.filter(is_active=True, liaison_for__isnull=False).values("liaison_for")
    context = {
        "unled": Country.objects.exclude(pk__in=led),
        "event": calendar.current_event(),
        "next_season": sight.of(request).clock.next_season,
    }
    return render(request, "hub/moving/next.html", context)
