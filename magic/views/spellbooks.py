"""Writing a spellbook, and printing it."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET
from django_htmx.http import reswap

from club.refusals import Refusal
from club.submissions import Submission, TermsChanged
from club.views.base import get_or_post
from club.web import Request, signed_in
from magic import selectors
from magic.forms import IncantationForm, faults_of
from magic.models import LONGEST_INCANTATION
from magic.services.spellbooks import write_incantation


@get_or_post
@signed_in
def spellbook(request: Request, pk: int) -> HttpResponse:
    """With htmx one page is saved in place, so words typed on the others are not lost."""
    caster = get_object_or_404(selectors.casters(request.viewer), pk=pk)
    spell, text, refusal = None, "", None
    shown = Submission.of(request).shown
    if request.method == "POST":
        form = IncantationForm(request.POST)
        if not form.is_valid():
            refusal = Refusal("invalid", faults_of(form))
        spell = form.cleaned_data.get("spell")
        text = request.POST.get("text", "").replace("\0", "")
    if spell and not refusal:
        try:
            write_incantation(
                request.viewer, caster, spell, text, key=Submission.of(request).key, shown=shown
            )
        except Refusal as error:
            refusal = error
        if not (refusal or request.htmx):
            return redirect(f"{reverse('magic:spellbook', args=[pk])}#spell-{spell.pk}")

    rank = request.club.rank_of(caster)
    book = selectors.spellbook(caster, rank)
    if refusal:
        kept = None if isinstance(refusal, TermsChanged) else shown
        book = [
            replace(page, text=text, terms=kept or page.terms) if page.spell == spell else page
            for page in book
        ]
    sent = next((page for page in book if page.spell == spell and page.words_needed), None)
    context = {"caster": caster, "rank": rank, "refusal": refusal, "longest": LONGEST_INCANTATION}
    if request.htmx and request.method == "POST":
        if sent is None:  # The spell has left the book, so say why beside what was typed.
            return reswap(render(request, "magic/_refusal.html", context), "beforeend")
        return render(request, "magic/_incantation.html", context | {"page": sent, "saved": True})
    status = 400 if refusal else 200
    return render(request, "magic/spellbook.html", context | {"book": book}, status=status)


@require_GET
@signed_in
def printed(request: Request, pk: int) -> HttpResponse:
    caster = get_object_or_404(selectors.casters(request.viewer), pk=pk)
    rank = request.club.rank_of(caster)
    book = selectors.spellbook(caster, rank)
    context = {
        "caster": caster,
        "rank": rank,
        "book": book,
        "unfinished": [page.spell.name for page in book if page.words_short],
        "binding": "scroll" if request.GET.get("as") == "scroll" else "book",
    }
    return render(request, "magic/printed.html", context)
