"""Writing in a spellbook."""

from django.db import transaction

from club.models import Character, Club
from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.viewer import Viewer
from magic.models import LONGEST_INCANTATION, Incantation, Spell
from magic.selectors import incantation_terms
from magic.services.casters import lock_caster, require_castable


@transaction.atomic
def write_incantation(
    actor: Viewer, character: Character, spell: Spell, text: str, *, shown: Terms | None = None
) -> None:
    """Replaces the words, so a repeat changes nothing. A draft may be short; no text erases.

    It refuses to write over words that were saved after the page was `shown`.
    """
    caster = lock_caster(actor, character)
    require_castable(spell, caster, Club.current().rank(caster.credits))
    if spell.meditation:
        raise Refusal("meditation", f"{spell} is a meditation, so it has no words.", "G4")
    text = "\n".join(text.strip().splitlines())
    if len(text) > LONGEST_INCANTATION:
        message = f"An incantation holds up to {LONGEST_INCANTATION:,} characters. Shorten it."
        raise Refusal("too_long", message)
    saved = caster.incantations.filter(spell=spell).values_list("text", flat=True).first() or ""
    if text != saved:
        Submission(shown=shown).confirm(incantation_terms(saved))
    if text:
        Incantation.objects.update_or_create(character=caster, spell=spell, defaults={"text": text})
    else:
        caster.incantations.filter(spell=spell).delete()
