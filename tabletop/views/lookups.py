"""A look-up keeps its inputs, seed and answers in its address, so it needs no account.

Its figures and its dice are in one form, so a roll is always for the figures in sight.
"""

from secrets import token_hex
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from club.refusals import Refusal
from club.views.base import submit
from club.web import Request, or_404
from tabletop.forms.actions import ActionForm, starting_values
from tabletop.rules.play.actions import Action
from tabletop.rules.play.index import LOOKUP_GROUPS, LOOKUPS
from tabletop.rules.table import GameTable


@require_GET
def index(request: Request) -> HttpResponse:
    return render(request, "tabletop/lookups.html", {"groups": LOOKUP_GROUPS})


@require_GET
def lookup(request: Request, name: str) -> HttpResponse:
    action = or_404(LOOKUPS.get(name))
    data = starting_values(action, None, None) | request.GET.dict()
    form = ActionForm(action, data, seeded=True)
    played = submit(form, lambda: _play(action, form.cleaned_data, request)) or {}
    return render(request, "tabletop/lookup.html", {"action": action, "form": form, **played})


def _play(action: Action, values: dict[str, Any], request: Request) -> dict[str, Any]:
    # `luck` is the seed that the app chose, which is not shown in the form and so not used twice.
    luck = request.GET.get("luck") or token_hex(6)
    inputs = urlencode({name: value for name, value in values.items() if value not in (None, "")})
    answers, context = request.GET.getlist("answer"), dict[str, Any]()
    if answers and request.GET.get("figures", inputs) != inputs:
        # The new answer was meant for a later roll, so it cannot stand for the first one.
        answers, context = [], {"restarted": True}
    elif reply := request.GET.get("throw") or request.GET.get("real"):
        answers.append(reply)
    table = GameTable(values["seed"] or luck, answers)
    try:
        question = action.play(table, values)
    except Refusal as refusal:
        if not answers:
            raise
        context = {"fault": refusal.message, "typed": answers.pop()}
        table = GameTable(values["seed"] or luck, answers)
        question = action.play(table, values)
    return context | {
        "lines": table.lines,
        "question": question,
        "carried": [
            ("figures", inputs),
            ("luck", luck),
            *(("answer", answer) for answer in answers),
        ],
        "again": inputs if answers else None,
    }
