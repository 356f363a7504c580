"""Writing in a spellbook."""

from django.db import transaction

from club.models import Character, Club
from club.refusals import Refusal
from club.viewer import Viewer
from magic.models import LONGEST_INCANTATION, Incantation, Spell
from magic.services.casters import lock_caster, require_castable


@transaction.atomic
def write_incantation(actor: Viewer, character: Character, spell: Spell, text: str) -> None:
    """Replaces the words, so a repeat changes nothing. A draft may be short; no text erases."""
    caster = lock_caster(actor, character)
    require_castable(spell, caster, Club.current().rank(caster.credits))
    if spell.meditation:
        raise Refusal("meditation", f"{spell} is a meditation, so it has no words.", "G4")
    text = "\n".join(text.strip().splitlines())
    if len(text) > LONGEST_INCANTATION:
        message = f"An incantation holds up to {LONGEST_INCANTATION:,} characters. Shorten it."
        raise Refusal("too_long", message)
    if text:
        Incantation.objects.update_or_create(character=caster, spell=spell, defaults={"text": text})
    else:
        caster.incantations.filter(spell=spell).delete()
