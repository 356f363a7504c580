"""Reading casters, their spellbooks and their points."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from club import figures
from club.models import Character, Club
from club.prepared import prepared
from club.submissions import Terms
from club.viewer import SYSTEM, Viewer
from magic import rules
from magic.models import Entry, Spell


def casters(viewer: Viewer) -> QuerySet[Character]:
    """The viewer's own, and for an officer or referee those of players with no account."""
    found = _casters().select_related("player", "character_class")
    if viewer is SYSTEM:
        return found
    if viewer.user is None:
        return found.none()
    kept = Q(player__user=viewer.user)
    if viewer.is_officer or viewer.is_referee:
        kept |= Q(player__user=None) | Q(player__user__is_active=False)
    return found.filter(kept)


def points_of(characters: Iterable[Character], club: Club) -> dict[int, rules.Pool]:
    """Each caster's current pool, by id, in three queries. Non-casters are left out."""
    found = _casters().filter(pk__in=[each.pk for each in characters])
    return points_by_rank({caster.pk: club.rank_of(caster) for caster in found}, club)


def points_by_rank(
    ranks: dict[int, int], club: Club, known: figures.Figures | None = None
) -> dict[int, rules.Pool]:
    """The same for a caller who knows each caster's rank. Passing the figures saves a query."""
    if not ranks:
        return {}
    today = _standing_on(club.date_of(timezone.now()), tuple(ranks))
    per_rank = (known or figures.current()).magic_points_per_rank
    lines = defaultdict(list)
    for entry in today:
        lines[entry.character_id].append(entry)
    return {
        pk: rules.pools(lines[pk], rules.magic_points(rank, per_rank))[-1]
        for pk, rank in ranks.items()
    }


@prepared
def _standing_on(day: date, characters: tuple[int, ...]) -> QuerySet[Entry]:
    return Entry.objects.standing().filter(character__pk__in=characters, day=day)


def ledger(character: Character) -> QuerySet[Entry]:
    """A caster's entries, with those of any character merged into it, newest first."""
    own = Entry.objects.filter(Q(character=character) | Q(character__merged_into=character))
    entries = own.select_related("spell", "reversal", "reverses__spell")
    return entries.order_by("-at", "-pk")


def other_starts(caster: Character, day: date) -> dict[int, list[str]]:
    """For each other character of the same player, the uids of that day's Land Event starts."""
    others = Character.objects.filter(player=caster.player_id).exclude(pk=caster.pk)
    found: dict[int, list[str]] = {pk: [] for pk in others.values_list("pk", flat=True)}
    starts = Entry.objects.standing().filter(kind=rules.EntryKind.START, day=day)
    for entry in starts.filter(character__in=list(found)):
        found[entry.character_id].append(str(entry.uid))
    return found


def catalogue(viewer: Viewer) -> QuerySet[Spell]:
    """By class and rank. Only officers see what is withdrawn."""
    spells = Spell.objects.select_related("character_class")
    spells = spells.order_by("character_class__name", "rank", "name")
    return spells if viewer.is_officer else spells.filter(withdrawn=False)


@dataclass
class SpellbookPage:
    """One spell in one caster's book."""

    spell: Spell
    text: str
    words_needed: int
    """0 for a meditation."""
    terms: Terms

    @property
    def words_written(self) -> int:
        return rules.count_words(self.text)

    @property
    def words_short(self) -> int:
        return max(0, self.words_needed - self.words_written)


def spellbook(character: Character, rank: int) -> list[SpellbookPage]:
    """Each spell that the caster's class can cast at that rank, and what they wrote for it."""
    written = dict(character.incantations.values_list("spell", "text"))
    spells = Spell.objects.filter(
        character_class=character.character_class_id, rank__lte=rank, withdrawn=False
    )
    fewer_from = figures.current().fewer_words_rank
    pages = []
    for spell in spells:
        text = written.get(spell.pk, "")
        needed = rules.words_needed(spell.words or 0, rank, fewer_from)
        pages.append(SpellbookPage(spell, text, needed, incantation_terms(text)))
    return pages


def incantation_terms(saved: str) -> Terms:
    return {"The saved incantation": saved}


def _casters() -> QuerySet[Character]:
    return Character.objects.with_credits().filter(character_class__casts=True, retired=False)
