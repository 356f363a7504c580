"""A correction's difference as text: each country's notice, and the terms that are confirmed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256

from club.text import count
from realm.rules.corrections.difference import Difference
from realm.rules.corrections.record_changes import NONE, RecordChange
from realm.rules.records import CountryId
from realm.rules.seasons import season_name

LONGEST_TERMS = 8_000
"""In characters. The API sends terms, compressed, in a header, and servers limit those."""


def for_country(changed: Difference, country: CountryId) -> Iterator[str]:
    """The sentences of one country's notice."""
    for fight in changed.battles:
        if country in fight.battle.sides:
            yield f"{fight.title}, campaign event {fight.turn}: {fight.after}."
    for change in (*changed.countries, *changed.hexes, *changed.wars):
        if country in change.countries:
            yield f"{change.what}: was {change.before}, now {change.after}."
    for filed in changed.declarations:
        if filed.country == country:
            yield f"{'Stands again' if filed.stands else 'No longer stands'}: {filed.summary}"
    yield from (f"{d.what}: {_effect(d)}." for d in changed.details if country in d.countries)
    for line in changed.seasons:
        if line.country == country and line.season:
            season = f"Your net income for the season of {season_name(line.season)}"
            yield f"{season} goes from {line.before:,} to {changed.settings.money(line.after)}."
    yield from (lost.text for lost in changed.swallowed if lost.country == country)
    for line in changed.balances:
        if line.country == country:
            yield f"Your coffers go from {line.before:,} to {changed.settings.money(line.after)}."


def _effect(detail: RecordChange) -> str:
    if detail.before == NONE:
        return f"added ({detail.after})"
    if detail.after == NONE:
        return f"removed ({detail.before})"
    return f"was {detail.before}, now {detail.after}"


def terms(changed: Difference) -> dict[str, str]:
    """Every line of a preview, by a label of its own.

    While they are too long, the longest topic gives way to a count and a checksum of its lines.
    """
    topics: dict[str, dict[str, str]] = defaultdict(dict)
    times: Counter[str] = Counter()
    for topic, what, words in _lines(changed):
        label = "Effect on " + re.sub(r"^(The|An?|What) ", lambda word: word[0].lower(), what)
        times[label] += 1
        topics[topic][label if times[label] == 1 else f"{label} ({times[label]})"] = words

    def length(topic: str) -> int:
        return sum(len(what) + len(words) for what, words in topics[topic].items())

    for topic in sorted(topics, key=length, reverse=True):
        if sum(map(length, topics)) > LONGEST_TERMS:
            checksum = sha256(repr(topics[topic]).encode()).hexdigest()[:8]
            topics[topic] = {topic: f"{count(len(topics[topic]), 'change')}, checksum {checksum}"}
    return {what: words for lines in topics.values() for what, words in lines.items()}


def _lines(changed: Difference) -> Iterator[tuple[str, str, str]]:
    """Each as its topic, what it is about and what happens to that."""
    for fight in changed.battles:
        what = f"{fight.title}, campaign event {fight.turn}"
        yield "Battles", what, f"{fight.before} → {fight.after}"
    for filed in changed.declarations:
        whose = f"{filed.name}’s declaration" if filed.name else "The decision"
        what = f"{whose} “{filed.summary.rstrip('.')}”"
        yield "Declarations", what, "it stands again" if filed.stands else "it no longer stands"
    public = {"Countries": changed.countries, "Hexes": changed.hexes, "Wars": changed.wars}
    for topic, changes in public.items():
        yield from ((topic, c.what, f"{c.before} → {c.after}") for c in changes)
    yield from ((detail.topic, detail.what, _effect(detail)) for detail in changed.details)
    for line in (*changed.seasons, *changed.balances):
        what = f"net income for {season_name(line.season)}" if line.season else "coffers"
        topic = "Seasons" if line.season else "Coffers"
        yield (
            topic,
            f"{line.name}’s {what}",
            f"{line.before:,} → {changed.settings.money(line.after)}",
        )
    yield from (("Overrides", "An override that stands", lost.text) for lost in changed.swallowed)
    if changed.written_off:
        yield (
            "Coffers",
            "The coin that is written off",
            f"{changed.written_off:+,} {changed.settings.money_plural}",
        )
