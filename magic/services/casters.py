"""What the services that act for a caster share."""

from club.models import Character
from club.refusals import Refusal, not_found
from club.viewer import Viewer
from magic.models import Spell
from magic.selectors import casters


def lock_caster(actor: Viewer, character: Character) -> Character:
    """Checks the actor's right, and makes others who act for this player wait for the commit."""
    locked = casters(actor).select_for_update(of=("self", "player"), no_key=True)
    caster = locked.filter(pk=character.pk).first()
    if caster is None:
        raise not_found("caster")
    return caster


def require_castable(spell: Spell, caster: Character, rank: int) -> None:
    if spell.withdrawn:
        raise Refusal("spell_withdrawn", f"{spell} has been taken off the spell list.")
    if spell.character_class_id != caster.character_class_id:
        raise Refusal("wrong_class", f"{spell} is not on the {caster.character_class} list.")
    if spell.rank > rank:
        raise Refusal("rank_too_low", f"{spell} needs rank {spell.rank}; {caster} is rank {rank}.")
