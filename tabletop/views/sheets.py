"""Listing, starting and deleting characters and fights."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import form_page, get_or_post, page_of, posted, reporting, submit
from club.web import Request, signed_in, submission_key
from tabletop import aftermath, selectors
from tabletop.forms.actions import ActionForm
from tabletop.forms.sheets import EnlistForm, FightForm
from tabletop.rules import creation
from tabletop.rules.play import making
from tabletop.rules.play.index import ACTIONS, STARTS
from tabletop.services import sheets
from tabletop.views.play import own_sheet

POOLS = {making.buy_all.key: creation.FULL_POOL, making.buy_key.key: creation.KEY_POOL}
COSTS = [creation.point_cost(creation.BASE_ATTRIBUTE, score) for score in range(19)]


@require_GET
@signed_in
def characters(request: Request) -> HttpResponse:
    context = {"characters": selectors.characters(request.viewer), "starts": STARTS}
    return render(request, "tabletop/characters.html", context)


@get_or_post
@signed_in
def new_character(request: Request, method: str) -> HttpResponse:
    action = ACTIONS.get(method)
    if action is None or action not in STARTS:
        raise Http404
    form = ActionForm(action, posted(request), seeded=True)

    def save(seed: str, **inputs: Any) -> HttpResponse:
        key = submission_key(request)
        return redirect(sheets.start_character(request.viewer, method, inputs, seed, key=key))

    template, pool = "tabletop/new_character.html", POOLS.get(method)
    return form_page(request, form, save, template, action=action, pool=pool, costs=COSTS)


@get_or_post
@signed_in
def fights(request: Request) -> HttpResponse:
    def save(**fields: Any) -> HttpResponse:
        return redirect(sheets.create(request.viewer, **fields, key=submission_key(request)))

    form, fights = FightForm(posted(request)), selectors.fights(request.viewer)
    return form_page(request, form, save, "tabletop/fights.html", fights=fights)


@require_GET
@signed_in
def log(request: Request, uid: str) -> HttpResponse:
    sheet = own_sheet(request, uid)
    page = page_of(request, selectors.log(sheet))
    return render(request, "tabletop/log.html", {"sheet": sheet, "page": page})


@get_or_post
@signed_in
def enlist(request: Request, uid: str) -> HttpResponse:
    sheet, form = own_sheet(request, uid), EnlistForm(request.viewer, posted(request))
    if form.is_empty:
        messages.info(request, "You have no saved characters yet. Make one here.")
        return redirect("tabletop:characters")

    def save(**fields: Any) -> HttpResponse:
        sheets.enlist(request.viewer, uid, **fields, key=submission_key(request))
        return redirect(sheet)

    intro = "The fight has its own copy of each. You can carry wounds back afterwards."
    return form_page(
        request,
        form,
        save,
        title="Add saved characters",
        intro=intro,
        button="Add them",
        back=sheet.get_absolute_url(),
    )


@get_or_post
@signed_in
def carry_back(request: Request, uid: str, who: int) -> HttpResponse:
    sheet = own_sheet(request, uid)
    with reporting(request):
        preview, form = aftermath.preview(request.viewer, uid, who), Form(posted(request))

        def save() -> HttpResponse:
            sent = Submission.of(request)
            sheets.carry_back(request.viewer, uid, who, key=sent.key, shown=sent.shown)
            messages.success(request, f"The fight’s changes are on {preview.character}’s sheet.")
            return redirect(sheet)

        context = {"sheet": sheet, "form": form, "preview": preview}
        return submit(form, save) or render(request, "tabletop/carry_back.html", context)
    return redirect(sheet)


@require_POST
@signed_in
def delete(request: Request, uid: str) -> HttpResponse:
    try:
        sheets.delete(request.viewer, uid, key=submission_key(request))
    except Refusal as refusal:
        raise Http404 from refusal
    messages.success(request, "It is deleted.")
    return redirect("tabletop:home")
