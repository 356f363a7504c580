"""The spell catalogue and the rules of casting."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from club.refusals import Refusal
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, officers_only, refuse_form, signed_in, submission_key
from magic import selectors
from magic.forms import SpellForm
from magic.models import Spell
from magic.services import catalogue


@require_GET
@signed_in
def spells(request: Request) -> HttpResponse:
    return render(request, "magic/spells.html", {"spells": selectors.catalogue(request.viewer)})


@get_or_post
@officers_only
@under_lock
def edit_spell(request: Request, pk: int | None = None) -> HttpResponse:
    spell = Spell() if pk is None else get_object_or_404(Spell, pk=pk)
    title = f"Edit {spell}" if spell.pk else "Add a spell"
    form = SpellForm(posted(request), instance=spell)
    key = submission_key(request)

    def save(**fields: Any) -> HttpResponse:
        if spell.pk:  # Keeps what somebody else has changed since the form was opened.
            for name, value in fields.items():
                setattr(spell, name, value)
        catalogue.save_spell(request.viewer, spell, key=key)
        messages.success(request, f"Saved {spell}.")
        return redirect("magic:spells")

    if form.errors:  # A repeated POST is invalid, because the first one took the spell's name.
        try:
            if catalogue.is_repeat(request.viewer, spell, key):
                return save()
        except Refusal as refusal:
            refuse_form(form, refusal)
    intro = "Each change goes in the journal. A new cost applies to later casts only."
    back = reverse("magic:spells")
    return form_page(request, form, save, title=title, intro=intro, button="Save spell", back=back)
