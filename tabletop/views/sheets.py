"""Listing, starting and deleting characters and fights."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from club.refusals import Refusal
from club.web import Request, refuse_button, refuse_form, signed_in, submission_key
from tabletop import selectors
from tabletop.forms.actions import ActionForm
from tabletop.forms.sheets import EnlistForm, FightForm
from tabletop.rules import creation
from tabletop.rules.play import making
from tabletop.rules.play.index import ACTIONS, STARTS
from tabletop.services import sheets
from tabletop.views.play import own_sheet

STEPS_A_PAGE = 50
POOLS = {making.buy_all.key: creation.FULL_POOL, making.buy_key.key: creation.KEY_POOL}
COSTS = [creation.point_cost(creation.BASE_ATTRIBUTE, score) for score in range(19)]


@require_GET
@signed_in
def characters(request: Request) -> HttpResponse:
    context = {"characters": selectors.characters(request.viewer), "starts": STARTS}
    return render(request, "tabletop/characters.html", context)


@require_http_methods(["GET", "POST"])
@signed_in
def new_character(request: Request, method: str) -> HttpResponse:
    action = ACTIONS.get(method)
    if action is None or action not in STARTS:
        raise Http404
    form = ActionForm(action, request.POST or None, seeded=True)
    if form.is_valid():
        inputs, key = dict(form.cleaned_data), submission_key(request)
        seed = inputs.pop("seed")
        try:
            return redirect(sheets.start_character(request.viewer, method, inputs, seed, key=key))
        except Refusal as refusal:
            refuse_form(form, refusal)
    context = {"action": action, "form": form, "pool": POOLS.get(method), "costs": COSTS}
    return render(request, "tabletop/new_character.html", context)


@require_http_methods(["GET", "POST"])
@signed_in
def fights(request: Request) -> HttpResponse:
    form = FightForm(request.POST or None)
    if form.is_valid():
        try:
            key = submission_key(request)
            return redirect(sheets.create(request.viewer, **form.cleaned_data, key=key))
        except Refusal as refusal:
            refuse_form(form, refusal)
    context = {"form": form, "fights": selectors.fights(request.viewer)}
    return render(request, "tabletop/fights.html", context)


@require_GET
@signed_in
def log(request: Request, uid: str) -> HttpResponse:
    sheet = own_sheet(request, uid)
    page = Paginator(selectors.log(sheet), STEPS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tabletop/log.html", {"sheet": sheet, "page": page})


@require_http_methods(["GET", "POST"])
@signed_in
def enlist(request: Request, uid: str) -> HttpResponse:
    sheet, form = own_sheet(request, uid), EnlistForm(request.viewer, request.POST or None)
    if form.is_empty:
        messages.info(request, "You have no saved characters yet. Make one here.")
        return redirect("tabletop:characters")
    if form.is_valid():
        try:
            sheets.enlist(request.viewer, uid, **form.cleaned_data, key=submission_key(request))
            return redirect(sheet)
        except Refusal as refusal:
            refuse_form(form, refusal)
    context = {
        "title": "Add saved characters",
        "intro": "The fight has its own copy of each. You can carry wounds back afterwards.",
        "form": form,
        "button": "Add them",
        "back": sheet.get_absolute_url(),
    }
    return render(request, "form_page.html", context)


@require_POST
@signed_in
def carry_back(request: Request, uid: str, who: int) -> HttpResponse:
    sheet = own_sheet(request, uid)
    try:
        character = sheets.carry_back(request.viewer, uid, who, key=submission_key(request))
        messages.success(request, f"{character}’s own sheet is up to date.")
    except Refusal as refusal:
        refuse_button(request, refusal)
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
