"""The pages on which magic points are spent and read."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from club.field.pages import rerender_if_tap_arrives
from club.views.base import get_or_post, page_of, posted, submit
from club.web import Request, signed_in, submission_key
from magic import selectors
from magic.forms import TallyForm
from magic.models import Entry
from magic.services import taps


@require_GET
@signed_in
def casters(request: Request) -> HttpResponse:
    found = list(selectors.casters(request.viewer))
    if len(found) == 1 and found[0].player.user_id == request.viewer.user_id:
        return redirect("magic:tally", found[0].pk)
    found.sort(key=lambda caster: caster.player.user_id != request.viewer.user_id)
    pools = selectors.points_of(found, request.club)
    rows = [(caster, request.club.rank_of(caster), pools[caster.pk]) for caster in found]
    return render(request, "magic/casters.html", {"rows": rows})


@get_or_post
@signed_in
@rerender_if_tap_arrives
def tally(request: Request, pk: int) -> HttpResponse:
    """A successful POST redirects. A refused one answers 409, and an invalid one 400."""
    caster = get_object_or_404(selectors.casters(request.viewer), pk=pk)
    form = TallyForm(posted(request))

    def save() -> HttpResponse:
        taps.submit(request.viewer, caster, key=submission_key(request), **form.cleaned_data)
        return redirect("magic:tally", pk)

    if response := submit(form, save):
        return response
    status = 409 if form.non_field_errors() else 400 if form.errors else 200

    rank = request.club.rank_of(caster)
    book = selectors.spellbook(caster, rank)
    day = request.club.date_of(timezone.now())
    entries = list(selectors.ledger(caster).filter(day=day))
    latest = next((entry for entry in entries if entry.part_of_id is None), None)
    pool = selectors.points_of([caster], request.club)[pk]
    context = {
        "caster": caster,
        "rank": rank,
        "pool": pool,
        "book": book,
        "lasting": [page.spell for page in book if page.spell.is_lasting],
        "ledger": {
            "day": day,
            "zone": request.club.time_zone,
            "total": pool.total,
            "lines": _lines(entries),
            "otherStarts": selectors.other_starts(caster, day),
        },
        "entries": entries,
        "latest": latest,
        "form": form,
        "ticked": getattr(form, "cleaned_data", {}).get("in_effect", ()),
    }
    return render(request, "magic/tally.html", context, status=status)


def _lines(entries: list[Entry]) -> list[dict[str, Any]]:
    """Today's entries, oldest first. tally.js adds the taps that are not yet sent."""
    uids = {entry.pk: entry.uid for entry in entries}
    return [
        {
            "id": entry.uid,
            "partOf": entry.part_of_id and uids[entry.part_of_id],
            "kind": entry.kind,
            "points": entry.points,
            "words": str(entry),
            "at": entry.at,
            "undone": entry.is_reversed,
        }
        for entry in reversed(entries)
    ]


@require_GET
@signed_in
def ledger(request: Request, pk: int) -> HttpResponse:
    caster = get_object_or_404(selectors.casters(request.viewer), pk=pk)
    entries = selectors.ledger(caster).order_by("-day", "-at", "-pk")
    context = {
        "caster": caster,
        "rank": request.club.rank_of(caster),
        "page": page_of(request, entries, 100),
    }
    return render(request, "magic/ledger.html", context)
