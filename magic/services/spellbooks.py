"""Writing in a spellbook."""

from club.changes import change, fingerprint
from club.models import Character
from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.viewer import Viewer
from magic.models import LONGEST_INCANTATION, Spell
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
    text = "\n".join(text.strip().splitlines())
    with change(actor, "magic.write_incantation", key, **details) as this:
        if this.repeat:
            return
        caster = lock_caster(actor, character)
        require_castable(spell, caster, this.club.rank_of(caster))
        if spell.meditation:
            raise Refusal("meditation", f"{spell} is a meditation, so it has no words.", "G4")
        if len(text) > LONGEST_INCANTATION:
            message = f"An incantation holds up to {LONGEST_INCANTATION:,} characters. Shorten it."
            raise Refusal("too_long", message)
        written = caster.incantations.filter(spell=spell)
        saved = written.values_list("text", flat=True).first() or ""
        if text != saved:
            Submission(shown=shown).confirm(incantation_terms(saved))
        if text:
            caster.incantations.update_or_create(spell=spell, defaults={"text": text})
        else:
            written.delete()
        this.record(f"Saved the incantation of {spell} for {character}.")
