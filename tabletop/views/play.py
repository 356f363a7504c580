"""The page used during play: a fight or a character, and the action in progress."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from club.refusals import Refusal
from club.views.base import posted, submit
from club.web import Request, signed_in, submission_key
from tabletop import selectors
from tabletop.forms.actions import ActionForm
from tabletop.forms.sheets import AnswerForm, StepForm
from tabletop.models import Sheet, Step
from tabletop.rules.play.index import offered
from tabletop.services import play

LATEST_STEPS = 8


def own_sheet(request: Request, uid: str) -> Sheet:
    return get_object_or_404(selectors.sheets(request.viewer), uid=uid)


@require_GET
@signed_in
def sheet(request: Request, uid: str) -> HttpResponse:
    return _page(request, own_sheet(request, uid))


@require_GET
@signed_in
def fighter(request: Request, uid: str, who: int) -> HttpResponse:
    sheet = own_sheet(request, uid)
    scene = sheet.scene()
    person = scene.find(who)
    if person is None:
        raise Http404
    context = {"sheet": sheet, "scene": scene, "who": person, "actions": offered(scene, person)}
    return render(request, "tabletop/fighter.html", context)


@require_http_methods(["GET", "POST"])
@signed_in
def act(request: Request, uid: str, name: str, who: int | None = None) -> HttpResponse:
    sheet = own_sheet(request, uid)
    scene = sheet.scene()
    try:
        action, person = play.find_action(scene, name, who)
    except Refusal as refusal:
        if refusal.code == "not_found":
            raise Http404 from refusal
        messages.warning(request, refusal.message)
        return redirect(sheet)
    form = ActionForm(action, posted(request), scene, person)

    def save() -> HttpResponse:
        play.begin(request.viewer, uid, name, who, form.cleaned_data, key=submission_key(request))
        return redirect(sheet)

    return submit(form, save) or _page(request, sheet, form=form, action=action, actor=person)


@require_POST
@signed_in
def answer(request: Request, uid: str) -> HttpResponse:
    sheet, form = own_sheet(request, uid), AnswerForm(request.POST)
    fault = "Type what the dice show, or tap a button."
    if form.is_valid():
        sent = form.cleaned_data
        try:
            play.answer(request.viewer, uid, sent["step"], sent["position"], sent["answer"])
            return redirect(sheet)
        except Refusal as refusal:
            if refusal.code == "moved_on":
                messages.warning(request, refusal.message)
                return redirect(sheet)
            fault = refusal.message
    return _page(request, sheet, fault=fault, typed=request.POST.get("answer", ""))


@require_POST
@signed_in
def undo(request: Request, uid: str) -> HttpResponse:
    sheet, form = own_sheet(request, uid), StepForm(request.POST)
    try:
        play.undo(request.viewer, uid, form.cleaned_data["step"] if form.is_valid() else 0)
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    return redirect(sheet)


def _page(request: Request, sheet: Sheet, **more: Any) -> HttpResponse:
    scene, steps = sheet.scene(), list(selectors.log(sheet)[:LATEST_STEPS])
    context = {
        "sheet": sheet,
        "scene": scene,
        "current": scene.current,
        "people": [(person, offered(scene, person)) for person in scene.order],
        "sheet_actions": {a.key: a for group in offered(scene, None).values() for a in group},
        "step": steps[0] if steps else None,
        "earlier": steps[1:],
        "undoable": selectors.undoable(sheet),
    }
    if steps and steps[0].status == Step.Status.OPEN:
        context["question"] = selectors.progress(sheet, steps[0]).question
        context["carried"] = [("step", steps[0].number), ("position", len(steps[0].answers))]
    template = "character" if sheet.is_character else "fight"
    return render(request, f"tabletop/{template}.html", context | more)
