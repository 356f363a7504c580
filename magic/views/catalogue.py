"""The spell catalogue and the rules of casting."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from club.refusals import Refusal
from club.views.base import under_lock
from club.web import Request, officers_only, refuse_form, signed_in, submission_key
from magic import selectors
from magic.forms import SpellForm
from magic.models import Spell
from magic.services import catalogue


@require_GET
@signed_in
def spells(request: Request) -> HttpResponse:
    return render(request, "magic/spells.html", {"spells": selectors.catalogue(request.viewer)})


@require_http_methods(["GET", "POST"])
@officers_only
@under_lock
def edit_spell(request: Request, pk: int | None = None) -> HttpResponse:
    spell = Spell() if pk is None else get_object_or_404(Spell, pk=pk)
    title = f"Edit {spell}" if spell.pk else "Add a spell"
    form = SpellForm(request.POST if request.method == "POST" else None, instance=spell)
    key = submission_key(request)
    try:
        if form.is_valid() and spell.pk:
            for name, value in form.merged().items():
                setattr(spell, name, value)
        if form.is_valid() or (form.is_bound and catalogue.is_repeat(request.viewer, spell, key)):
            catalogue.save_spell(request.viewer, spell, key=key)
            messages.success(request, f"Saved {spell}.")
            return redirect("magic:spells")
    except Refusal as refusal:
        refuse_form(form, refusal)
    context = {
        "title": title,
        "intro": "Each change goes in the journal. A new cost applies to later casts only.",
        "form": form,
        "button": "Save spell",
        "back": reverse("magic:spells"),
    }
    return render(request, "form_page.html", context)
