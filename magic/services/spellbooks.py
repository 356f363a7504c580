"""Writing in a spellbook."""

from club.changes import change, fingerprint
from club.models import Character, Club
from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.viewer import Viewer
from magic.models import LONGEST_INCANTATION, Incantation, Spell
from magic.selectors import incantation_terms
from magic.services.casters import lock_caster, require_castable


def write_incantation(
    actor: Viewer,
    character: Character,
    spell: Spell,
    text: str,
    *,
    key: str | None = None,
    shown: Terms | None = None,
) -> None:
    """Replaces the words. A draft may be short, and an empty text erases them.

    It refuses to write over words that were saved after the page was `shown`.
    """
    details = {"character": character, "spell": spell, "text": fingerprint(text)}
    with change(actor, "magic.write_incantation", key, **details) as submission:
        if not submission.repeat:
            _replace_words(actor, character, spell, text, shown)
            submission.record(f"Saved the incantation of {spell} for {character}.")


def _replace_words(
    actor: Viewer, character: Character, spell: Spell, text: str, shown: Terms | None
) -> None:
    caster = lock_caster(actor, character)
    require_castable(spell, caster, Club.current().rank_of(caster))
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
