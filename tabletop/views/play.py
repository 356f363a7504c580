"""The page used during play: a fight or a character, and the action in progress."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from club.refusals import Refusal
from club.submissions import Submission
from club.views.base import fields_of, get_or_post, posted, reporting, submit
from club.web import Request, explain, or_404, signed_in, terms_to_carry
from tabletop import selectors
from tabletop.forms.actions import ActionForm, terms_of
from tabletop.forms.sheets import AnswerForm, UndoForm
from tabletop.models import Sheet, Step
from tabletop.rules.play.index import offered
from tabletop.rules.play.running import end_turn
from tabletop.rules.table import ROLL, ROLL_ON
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
    person = or_404(scene.find(who))
    context = {"sheet": sheet, "scene": scene, "who": person, "actions": offered(scene, person)}
    return render(request, "tabletop/fighter.html", context)


@get_or_post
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
        sent, inputs = Submission.of(request), form.cleaned_data
        play.begin(request.viewer, uid, name, who, inputs, key=sent.key, shown=sent.shown)
        return redirect(sheet)

    if response := submit(form, save):
        return response
    terms = terms_to_carry(request, form, terms_of(action, scene, person))
    return _page(request, sheet, form=form, action=action, actor=person, terms=terms)


@require_POST
@signed_in
def answer(request: Request, uid: str) -> HttpResponse:
    sheet, form = own_sheet(request, uid), AnswerForm(request.POST)
    fault = "Type what the dice show, or tap a button."
    if form.is_valid():
        sent, shown = form.cleaned_data, Submission.of(request).shown
        try:
            play.answer(request.viewer, uid, sent["step"], sent["position"], sent["answer"], shown)
            return redirect(sheet)
        except Refusal as refusal:
            if refusal.code == "moved_on":
                messages.warning(request, refusal.message)
                return redirect(sheet)
            fault = explain(refusal)
    typed = request.POST.get("answer", "")
    return _page(request, sheet, fault=fault, typed="" if typed in (ROLL, ROLL_ON) else typed)


@require_POST
@signed_in
def undo(request: Request, uid: str) -> HttpResponse:
    sheet = own_sheet(request, uid)
    with reporting(request):
        sent = fields_of(UndoForm(request.POST))
        if sent["redo"]:
            play.redo(request.viewer, uid, sent["step"])
        elif sent["position"] is None:
            play.undo(request.viewer, uid, sent["step"], sent["answered"])
        else:
            play.take_back_answer(request.viewer, uid, sent["step"], sent["position"])
    return redirect(sheet)


def _page(request: Request, sheet: Sheet, **more: Any) -> HttpResponse:
    scene = sheet.scene()
    steps = list(selectors.log(sheet).exclude(status=Step.Status.OPEN)[:LATEST_STEPS])
    open_steps = list(selectors.open_steps(sheet))
    in_hand = open_steps[0] if open_steps else None
    # An open step hides the last result, unless that was played while the step waited.
    shows_result = bool(steps) and (
        in_hand is None
        or (steps[0].sequence > in_hand.sequence and steps[0].status == Step.Status.DONE)
    )
    undoable = selectors.undoable(sheet)
    context = {
        "sheet": sheet,
        "scene": scene,
        "current": scene.current,
        "people": [(person, offered(scene, person)) for person in scene.order],
        "sheet_actions": {a.key: a for group in offered(scene, None).values() for a in group},
        "turn_terms": terms_of(end_turn, scene, None),
        "step": steps[0] if shows_result else None,
        "earlier": steps[1:] if shows_result else steps,
        "in_hand": in_hand,
        "waiting": open_steps[1:],
        "undoable": undoable,
        "erases_character": sheet.is_character and undoable and not undoable.before.get("people"),
        "redoable": selectors.redoable(sheet),
    }
    if in_hand:
        context |= _question(sheet, in_hand)
    template = "character" if sheet.is_character else "fight"
    return render(request, f"tabletop/{template}.html", context | more)


def _question(sheet: Sheet, step: Step) -> dict[str, Any]:
    try:
        progress = selectors.resumed(sheet, step)
    except Refusal as refusal:
        return {"obstacle": refusal.message}
    return {
        "progress": progress,
        "question": progress.question,
        "carried": [("step", step.number), ("position", len(progress.answers))],
        "unused_answers": len(step.answers) - len(progress.answers),
    }
