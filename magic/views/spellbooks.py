"""Writing a spellbook, and printing it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET
from django_htmx.http import reswap

from club.submissions import Submission
from club.views.base import get_or_post, posted, submit
from club.web import Request, signed_in, terms_to_carry
from magic import selectors
from magic.forms import IncantationForm
from magic.models import LONGEST_INCANTATION, Spell
from magic.services.spellbooks import write_incantation


@get_or_post
@signed_in
def spellbook(request: Request, pk: int) -> HttpResponse:
    """With htmx one page is saved in place, so words typed on the others are not lost."""
    caster = get_object_or_404(selectors.casters(request.viewer), pk=pk)
    form = IncantationForm(posted(request))

    def save() -> Spell:
        sent = Submission.of(request)
        write_incantation(
            request.viewer, caster, **form.cleaned_data, key=sent.key, shown=sent.shown
        )
        return form.cleaned_data["spell"]

    if (saved := submit(form, save)) and not request.htmx:
        return redirect(f"{reverse('magic:spellbook', args=[pk])}#spell-{saved.pk}")

    rank = request.club.rank_of(caster)
    book = selectors.spellbook(caster, rank)
    spell = form.cleaned_data.get("spell") if form.is_bound else None
    page = next((page for page in book if page.spell == spell and page.words_needed), None)
    if page and form.errors:
        page.text = request.POST.get("text", "").replace("\0", "")
        page.terms = terms_to_carry(request, form, page.terms)
    context = {"caster": caster, "rank": rank, "form": form, "longest": LONGEST_INCANTATION}
    if request.htmx and form.is_bound:
        if page is None:  # The spell has left the book, so say why beside what was typed.
            return reswap(render(request, "magic/_refusal.html", context), "beforeend")
        return render(request, "magic/_incantation.html", context | {"page": page, "saved": True})
    status = 400 if form.errors else 200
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
