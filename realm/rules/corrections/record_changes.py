"""Comparing two states record by record, in the words of `record_wording`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from club.text import listing
from realm.rules import charts
from realm.rules.corrections.record_wording import WORDS, Words
from realm.rules.frozen import differing
from realm.rules.grid import in_order
from realm.rules.records import (
    Battle,
    Contents,
    CountryId,
    CountryState,
    Holding,
    QueuedSearch,
    Rest,
    Voyage,
    War,
    Work,
)
from realm.rules.state import TABLES, Realm, State
from realm.rules.visibility import FOR_OWNERS, VISIBILITY, SeenBy, Visibility

NONE = "none"
_STATE = Visibility(State, SeenBy.EVERYONE, (), None, {})
"""For the state's own fields, whose words do not give their values."""


@dataclass(frozen=True)
class RecordChange:
    """One thing that differs."""

    topic: str
    """The heading that it is listed under."""
    what: str
    before: str
    """`none` if the correction adds it."""
    after: str
    """`none` if the correction removes it."""
    countries: frozenset[CountryId] = frozenset()
    """Those that are told of it. Each may know all that it says."""
    audience: SeenBy = SeenBy.OWNERS
    """Which officers may read it in a preview."""


def between(old: Realm, new: Realm, led_for: Mapping[int, CountryId]) -> list[RecordChange]:
    """`led_for` gives the country for which each player last led a party."""
    found = [*_knowledge(old, new), *_orders(old, new)]
    for kind in WORDS:
        was, now = _records(old, kind, new), _records(new, kind, old)
        for key in was | now:
            if was.get(key) != now.get(key):
                found += _compare(kind, old, was.get(key), new, now.get(key), led_for)
    topics = [words.topic for words in WORDS.values()]
    return sorted(found, key=lambda detail: (topics.index(detail.topic), detail.what))


def unworded(old: Realm, new: Realm) -> list[RecordChange]:
    """A line for states that differ in nothing that has words, so that the preview is not empty."""
    if all(getattr(old, part.name) == getattr(new, part.name) for part in fields(State)):
        return []
    return [
        RecordChange("Bookkeeping", "The app’s own numbering of records", "as it was", "renumbered")
    ]


def _records(realm: Realm, kind: type, other: Realm) -> dict[tuple[Any, ...], Any]:
    """By what names them. It leaves out a table's records that are the same in the other realm."""
    if kind in TABLES:
        table = getattr(realm, TABLES[kind])
        keys = differing(getattr(other, TABLES[kind]), table)
        records: Iterable[Any] = (table[key] for key in keys if key in table)
    else:
        parts = (realm, *(getattr(realm, part.name) for part in fields(State)))
        records = (part for part in parts if isinstance(part, kind))
    words = WORDS[kind]
    if not words.phrases:
        return {}
    return {tuple(getattr(record, name) for name in words.named_by): record for record in records}


def _compare(
    kind: type, old: Realm, was: Any, new: Realm, now: Any, led_for: Mapping[int, CountryId]
) -> Iterator[RecordChange]:
    """A record's public fields make one detail, and its secret fields another."""
    words, declared = WORDS[kind], _STATE if kind is State else VISIBILITY[kind]
    realm, record = (new, now) if now else (old, was)
    # `difference` already says that a country, a war, a hex or a battle has come or gone.
    announced = kind in (CountryState, War, Holding) or (kind is Battle and realm.clock.locked)
    if announced and not now:
        return
    audience = declared.audience
    countries = _concerned(declared, old, was) | _concerned(declared, new, now)
    if kind is Rest:  # A changed rest would give away a search by the country that was led.
        audience = SeenBy.OWNERS
        countries = frozenset((led_for[record.player],) if record.player in led_for else ())

    if was and now:
        told = [name for name in words.worded if getattr(was, name) != getattr(now, name)]
    else:
        defaults = {part.name: part.default for part in fields(kind)}
        told = [name for name in words.worded if getattr(record, name) != defaults[name]]
    with_record = (SeenBy.EVERYONE, audience)
    public = [name for name in told if declared.fields.get(name, audience) in with_record]
    secret = [name for name in told if name not in public and declared.fields[name] in FOR_OWNERS]

    def detail(names: list[str], audience: SeenBy) -> RecordChange:
        if was and now:
            in_words = [n for n in names if words.say(old, was, n) != words.say(new, now, n)]
            names = in_words or names
        before, after = _said(words, old, was, names), _said(words, new, now, names)
        if before == after:  # Such as another referee, whose name the rules do not know.
            after += " (but not the same)"
        return RecordChange(
            words.topic, words.title(realm, record), before, after, countries, audience
        )

    if public or not (announced or (was and now)):
        yield detail(public or words.worded[:1], audience)
    if secret:
        yield detail(secret, SeenBy.OWNERS)


def _said(words: Words, realm: Realm, record: Any, names: list[str]) -> str:
    if record is None:
        return NONE
    return ", ".join(dict.fromkeys(words.say(realm, record, name) for name in names))


def _concerned(declared: Visibility, realm: Realm, record: Any) -> frozenset[CountryId]:
    """A record's owners are told of a change. If it is public and has none, every country is."""
    if record is None:
        return frozenset()
    if declared.audience is SeenBy.EVERYONE and not declared.owners:
        return frozenset(country.id for country in realm.living())
    return frozenset(declared.owners_of(record))


def _knowledge(old: Realm, new: Realm) -> Iterator[RecordChange]:
    """What each country has learned of a hex. None of them is told who else knows."""

    def known(realm: Realm, contents: Contents | None, country: CountryId) -> str:
        knows = contents and country in contents.known_by
        return charts.describe(realm, contents) if contents and knows else "nothing"

    for at in in_order(differing(old.contents, new.contents)):
        was, now = old.contents.get(at), new.contents.get(at)
        for country in sorted({key for one in (was, now) if one for key in one.known_by}):
            before, after = known(old, was, country), known(new, now, country)
            if before != after:
                name = (new if country in new.countries else old).name(country)
                what = f"What {name} knows of {at}"
                yield RecordChange(
                    WORDS[Contents].topic, what, before, after, frozenset((country,))
                )


def _orders(old: Realm, new: Realm) -> Iterator[RecordChange]:
    """Only a change of order is told, since the numbers behind it count every country's filings."""

    def reordered(
        kind: type, by: str, what: str, owner: CountryId | None
    ) -> Iterator[RecordChange]:
        was, now = getattr(old, TABLES[kind]), getattr(new, TABLES[kind])
        kept = [key for key in now if key in was and (not owner or now[key].country == owner)]
        first, second = (sorted(kept, key=lambda key: getattr(t[key], by)) for t in (was, now))
        if first != second:
            words = WORDS[kind]
            before, after = (
                listing((words.title(new, now[key]) for key in keys), "then")
                for keys in (first, second)
            )
            yield RecordChange(
                words.topic, what, before, after, frozenset((owner,) if owner else ())
            )

    for country in new.living():
        yield from reordered(Work, "order", f"The order of {country.name}’s queue", country.id)
        searches = f"The order of {country.name}’s queued searches"
        yield from reordered(QueuedSearch, "order", searches, country.id)
    yield from reordered(Voyage, "order", "The order in which ships sail", None)
    yield from reordered(War, "seniority", "The order of wars, oldest first", None)
