"""The public list of amendments, and the review of one before it is passed (A2)."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from club.models import Character, Club, JournalEntry
from club.submissions import Terms
from club.text import count, listing
from club.viewer import Viewer
from realm.rules import look_ahead
from realm.rules.amendments import effects, enacting, wording
from realm.rules.amendments.commands import Amending
from realm.rules.amendments.record import Amendment, ChangedValue
from realm.rules.records import Turn
from realm.rules.reference import Asset
from realm.rules.state import Realm
from realm.selectors import facts, previews
from realm.selectors.look_ahead import coming_events


@dataclass(frozen=True)
class ListedAmendment:
    amendment: Amendment
    timing: str
    changes: list[ChangedValue]
    entered_at: datetime | None


def listed(seen: Realm) -> list[ListedAmendment]:
    """The newest first."""
    entries = JournalEntry.objects.filter(uid__in=list(seen.amendments))
    entered = dict(entries.values_list("uid", "at"))
    return [
        ListedAmendment(
            each, wording.timing(seen, each), wording.changes(seen, each), entered.get(each.id)
        )
        for each in sorted(seen.amendments.values(), key=lambda each: -each.number)
    ]


def due_to_change(seen: Realm, asset: Asset | None = None) -> dict[str, Amendment]:
    """The settings, or the asset's fields, that are going to change, and what first does it."""
    found: dict[str, Amendment] = {}
    for amendment in enacting.coming(seen):
        old: object = amendment.old_settings
        new: object = amendment.new_settings
        if asset:
            old = amendment.old_asset(asset.key)
            new = next((each for each in amendment.new_assets if each.key == asset.key), None)
        for name, value in vars(new).items() if old and new else ():
            if value not in (getattr(old, name), getattr(asset or seen.settings, name)):
                found.setdefault(name, amendment)
    return found


@dataclass(frozen=True)
class Review:
    """What an amendment would do, as far as one officer may know."""

    timing: str
    changes: list[ChangedValue]
    waiting: str
    """A warning about amendments to come that set the same values."""
    affected: list[tuple[str, list[ChangedValue]]]
    unaffected: str
    hidden: str

    @property
    def terms(self) -> Terms:
        return {
            "When it takes effect": self.timing,
            **{change.what: _from_to(change) for change in self.changes},
            "Other amendments": self.waiting,
            **{f"Effect on {name}": wording.sentences(found) for name, found in self.affected},
        }


def _from_to(change: ChangedValue) -> str:
    return f"from {change.old} to {change.new}" if change.old else change.new


def review(command: Amending, viewer: Viewer, seen: Realm) -> Review:
    """Raises the command's own refusal, if it has one."""
    preview, club = previews.preview(command, viewer, seen), Club.current()
    amendment = command.amendment(seen)
    if command.after_event is None:
        timing = "It takes effect as soon as you pass it."
        dated = (seen, preview.realm)
    else:
        timing = wording.timing(seen, amendment)
        timing += " Amounts are for what each country holds today, under the rules of that day."
        turn = command.after_event
        dated = (_after(seen, turn, club), _after(preview.realm, turn, club))
    ruled = [seen.draft(settings=each.settings, assets=each.assets) for each in dated]

    shown = [country for country in seen.living() if viewer.sees(country.id)]
    characters = Character.objects.filter(country__in=[c.id for c in shown], retired=False)
    members = defaultdict(list)
    for person in facts.people(characters, club):
        members[person.country].append(person)
    found = {
        country.name: [
            *effects.on_money(ruled[0], ruled[1], country.id),
            *effects.on_dates(*dated, country.id),
            *effects.on_members(ruled[0], ruled[1], country.id, members[country.id]),
        ]
        for country in shown
    }
    hidden = len(seen.living()) - len(shown)
    changed = wording.changes(seen, amendment)
    return Review(
        timing=timing,
        changes=changed,
        waiting=_waiting(seen, {change.what for change in changed}),
        affected=[(name, changed) for name, changed in found.items() if changed],
        unaffected=listing((name for name, changed in found.items() if not changed), "or"),
        hidden=count(hidden, "other country", "other countries") if hidden else "",
    )


def _after(realm: Realm, turn: Turn, club: Club) -> Realm:
    """The state at that close, if nobody files anything more."""
    known = {event.turn: event for event in coming_events(realm, club)}
    turns = range(realm.clock.current, turn + 1)
    *_, last = look_ahead.play(realm, (known.get(n, look_ahead.ComingEvent(n)) for n in turns))
    return last.closed


def _waiting(seen: Realm, changed: set[str]) -> str:
    return " ".join(
        f"Amendment {other.number} also sets one of these values, at the end of campaign event "
        f"{other.after_event}."
        for other in enacting.coming(seen)
        if any(change.what in changed for change in wording.changes(seen, other))
    )
