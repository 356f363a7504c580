"""How records are named in a list of choices."""

from club.models import Player


def with_character_names(player: Player) -> str:
    """Tells namesakes apart, as in "Wren (Ash, Mage)"."""
    played = "; ".join(f"{c}, {c.character_class}" for c in player.characters.all())
    return f"{player} ({played or 'no character'})"
