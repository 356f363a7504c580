"""Spellbooks for the demo's casters."""

from collections.abc import Iterable
from random import Random

from club.models import Character, Club
from club.viewer import SYSTEM
from magic import defaults, rules, selectors
from magic.services.spellbooks import write_incantation

VERSES = (
    "By the ash that keeps the ember,",
    "By the well that keeps the star,",
    "By the road the geese remember,",
    "By the hill where the old kings are,",
    "By salt and iron, thorn and feather,",
    "By the ninth wave and the first frost,",
    "By all that was ever bound together,",
    "By the name that the river lost,",
    "By the bell beneath the water,",
    "By the door that has no key,",
    "By the north wind and his daughter,",
    "By the root of the rowan tree,",
    "By the candle left at the gate,",
    "By the thread the moon has spun,",
    "By the hour that will not wait,",
    "By the long debt owed the sun,",
)


def populate(characters: Iterable[Character]) -> None:
    """Fills each caster's spellbook, and leaves the last page as an unfinished draft."""
    defaults.install()
    club = Club.current()
    for caster in selectors.casters(SYSTEM).filter(pk__in=[each.pk for each in characters]):
        book = selectors.spellbook(caster, club.rank_of(caster))
        pages = [page for page in book if page.words_needed]
        for page in pages:
            verses = Random(f"{caster}/{page.spell}").sample(VERSES, len(VERSES))
            is_draft = len(pages) > 2 and page is pages[-1]
            text = verses[0] if is_draft else _incantation(page, verses)
            write_incantation(SYSTEM, caster, page.spell, text)


def _incantation(page: selectors.SpellbookPage, verses: list[str]) -> str:
    text = f"I call you: {page.spell}!"
    while verses and rules.count_words(text) < page.words_needed:
        text = f"{verses.pop()}\n{text}"
    return text
