"""Editing the spell catalogue. The pages, the admin and the API all come through here."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict

from club import journal
from club.changes import differences
from club.models import CharacterClass
from club.refusals import Refusal, not_allowed
from club.viewer import Viewer
from magic.models import Spell

KIND = "magic.save_spell"
FIELDS = (
    "name",
    "character_class",
    "rank",
    "cost",
    "words",
    "meditation",
    "duration",
    "time_limit",
    "effect",
    "house",
    "withdrawn",
)


@transaction.atomic
def save_spell(actor: Viewer, spell: Spell, *, key: str | None = None) -> Spell:
    """Adds or changes a spell, and journals it. A new cost applies to later casts only."""
    if not actor.is_officer:
        raise not_allowed("Only an officer can change the spell list.")
    # A double tap waits here, and then finds its key.
    CharacterClass.objects.select_for_update(no_key=True).get(pk=spell.character_class_id)
    if is_repeat(actor, spell, key):
        named = Spell.objects.filter(character_class=spell.character_class, name=spell.name)
        return named.first() or spell
    try:
        spell.full_clean()
    except ValidationError as error:
        raise Refusal("bad_spell", " ".join(error.messages)) from error

    title = f"the {spell.character_class} spell {spell}"
    if spell.pk is None:
        summary = f"Added {title}."
    elif changed := list(differences(Spell.objects.get(pk=spell.pk), spell)):
        said = "; ".join(f"{what} from {was} to {now}" for what, was, now in changed)
        summary = f"Changed {title}: {said}."
    else:
        return spell
    journal.record(actor, KIND, summary, key=key, payload=model_to_dict(spell))
    spell.save()
    return spell


def is_repeat(actor: Viewer, spell: Spell, key: str | None) -> bool:
    """Whether this submission has already been saved."""
    return journal.earlier(actor, key, KIND, model_to_dict(spell)) is not None
