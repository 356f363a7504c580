"""The only writer of the spell-point ledger.

Each service takes the submission's `key`, so that a repeat returns the entry that it first made,
and the time `at` when it was tapped, so that a tap sent late counts in the pool of its own time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from club import figures
from club.models import Character, Club
from club.refusals import Refusal, not_found
from club.submissions import require_same_details
from club.viewer import Viewer
from magic import rules
from magic.models import Entry, Spell
from magic.rules import EntryKind
from magic.services.casters import lock_caster, require_castable

LONGEST_WAIT = timedelta(days=365)


@transaction.atomic
def cast(
    actor: Viewer,
    character: Character,
    spell: Spell,
    *,
    interrupted: bool = False,
    key: str | None = None,
    at: datetime | None = None,
) -> Entry:
    """G2: an interrupted spell costs the same."""
    tap = _Tap.open(actor, character, key, at)
    kind = EntryKind.INTERRUPTED if interrupted else EntryKind.CAST
    entry = Entry(kind=kind, spell=spell, points=-spell.cost)
    if repeat := tap.earlier(entry):
        return repeat
    require_castable(spell, tap.caster, tap.rank)
    return tap.write(entry)


@transaction.atomic
def start_land_event(
    actor: Viewer,
    character: Character,
    in_effect: Iterable[Spell] = (),
    *,
    key: str | None = None,
    at: datetime | None = None,
) -> Entry:
    """G3: fills the pool, then pays from it for the spells already in effect."""
    tap = _Tap.open(actor, character, key, at)
    spells = list(dict.fromkeys(in_effect))
    entry = Entry(kind=EntryKind.START)
    if repeat := tap.earlier(entry):
        first = {part.spell_id for part in repeat.parts.all()}
        require_same_details(first, {spell.pk for spell in spells}, str(repeat))
        return repeat
    for spell in spells:
        require_castable(spell, tap.caster, tap.rank)
        if not spell.is_lasting:
            message = f"{spell} cannot be in effect at the start. Cast it once the battle begins."
            raise Refusal("not_lasting", message, "G3")
    starts = Entry.objects.standing().filter(kind=EntryKind.START, day=tap.day)
    if starts.filter(character__player=tap.caster.player).exclude(character=character).exists():
        raise rules.second_land_event()
    return tap.write(
        entry, [Entry(kind=EntryKind.IN_EFFECT, spell=s, points=-s.cost) for s in spells]
    )


@transaction.atomic
def end_land_event(
    actor: Viewer, character: Character, *, key: str | None = None, at: datetime | None = None
) -> Entry:
    """G3: fills the pool for the rest of the day."""
    tap = _Tap.open(actor, character, key, at)
    entry = Entry(kind=EntryKind.END)
    return tap.earlier(entry) or tap.write(entry)


@transaction.atomic
def reverse(
    actor: Viewer,
    character: Character,
    *,
    uid: str = "",
    entry_key: str = "",
    key: str | None = None,
    at: datetime | None = None,
) -> Entry:
    """Undoes a mistaken tap, named by its entry's `uid` or by the key that it was sent with."""
    tap = _Tap.open(actor, character, key, at)
    named = {"key": _digest(entry_key)} if entry_key else {"uid": uid}
    mistake = tap.caster.spell_entries.filter(**named).first()
    if mistake is None:
        raise not_found("entry")
    # Read this first, since Django sets it when an unsaved reversal refers to the entry.
    already = mistake.is_reversed
    entry = _reversal(mistake)
    if repeat := tap.earlier(entry):
        return repeat
    if mistake.kind == EntryKind.REVERSAL:
        raise Refusal("is_reversal", "You cannot reverse a reversal. Enter it again.")
    if already:
        raise Refusal("already_reversed", "That has already been reversed.")
    ends = Entry.objects.standing().filter(character=character, day=mistake.day, kind=EntryKind.END)
    if mistake.kind == EntryKind.START and ends.exists():
        raise Refusal("land_event_over", "Reverse the end of this Land Event before its start.")
    return tap.write(entry, [_reversal(part) for part in mistake.parts.filter(reversal=None)])


@dataclass(frozen=True)
class _Tap:
    """One submission for a caster whose lock is held."""

    actor: Viewer
    caster: Character
    rank: int
    key: str
    at: datetime
    day: date

    @classmethod
    def open(
        cls, actor: Viewer, character: Character, key: str | None, at: datetime | None
    ) -> "_Tap":
        caster = lock_caster(actor, character)
        club, now = Club.current(), timezone.now()
        at = min(at or now, now)  # A phone's clock may run fast.
        if now - at > LONGEST_WAIT:
            raise Refusal("bad_time", "That is dated over a year ago. Check the phone’s clock.")
        digest = _digest(key) if key else ""
        return cls(actor, caster, club.rank_of(caster), digest, at, club.date_of(at))

    def earlier(self, entry: Entry) -> Entry | None:
        """The entry that this submission has already made, if it is a repeat."""
        made = self.caster.spell_entries.filter(key=self.key).first() if self.key else None
        if made:
            require_same_details(_asked(made), _asked(entry), str(made))
        return made

    def write(self, entry: Entry, parts: Sequence[Entry] = ()) -> Entry:
        """Adds the entries, unless the day would break a rule with them."""
        new = [entry, *parts]
        total = rules.magic_points(self.rank, figures.current().magic_points_per_rank)
        day = entry.reverses.day if entry.reverses else self.day
        for each in new:
            each.character, each.actor = self.caster, self.actor.user
            each.day, each.at, each.total = day, self.at, total
        before = list(Entry.objects.standing().filter(character=self.caster, day=day))
        undone = {each.reverses_id for each in new}
        after = [each for each in before if each.pk not in undone]
        after += [each for each in new if each.kind != EntryKind.REVERSAL]
        rules.require_change(before, sorted(after, key=lambda each: each.at), total)

        entry.key = self.key
        entry.save()
        for part in parts:
            part.part_of = entry
            part.save()
        return entry


def _reversal(mistake: Entry) -> Entry:
    return Entry(kind=EntryKind.REVERSAL, reverses=mistake, points=-mistake.points)


def _asked(entry: Entry) -> tuple[str, int | None, int | None]:
    return entry.kind, entry.spell_id, entry.reverses_id


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()
