"""One function for each kind of thing that can be found. Each gives its best results first.

A finder asks for the same right as the page that its results lead to, and matches only words
that the viewer could read there. Otherwise a search could be used to test a guess at a secret.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.text import Truncator, slugify

from club.selectors import people
from club.text import count, fold, has_words
from club.web import Request
from harchaon.hub import menu
from harchaon.hub.guides import manual, selectors
from realm.casebook import reading
from realm.casebook.figure_words import figure_words
from realm.models import ClubRuling
from realm.rules import hex_names
from realm.selectors import places, sight
from realm.selectors.country import profiles

MOST_RESULTS = 50
"""Of one kind. A finder may give one more, to show that there are others."""


@dataclass(frozen=True)
class Result:
    title: str
    url: str
    about: str = ""


def pages(request: Request, query: str) -> list[Result]:
    found = [
        Result(page.label, page.url, page.about)
        for page in menu.pages(request)
        if has_words(query, [page.label, page.about])
    ]
    return _by_title(found, query)


def countries(request: Request, query: str) -> list[Result]:
    """A member who may not see the map is told nothing of a country's land or wars."""
    sees_map = request.viewer.sees_map(request.club)
    if not sees_map and request.viewer.user is None:
        return []
    found = [
        Result(
            row.country.name,
            row.url,
            count(row.hexes, "hex", "hexes") if row.state else row.status,
        )
        for row in profiles.list_countries(sight.of(request) if sees_map else None)
        if has_words(query, [row.country.name])
    ]
    return _by_title(found, query)


def hexes(request: Request, query: str) -> list[Result]:
    if not request.viewer.sees_map(request.club):
        return []
    seen = sight.of(request)
    found = [(f"{p.name} ({p.at})", p.at, p.about) for p in places.named(seen, query)]
    if typed := places.hex_called(seen, query):
        found.insert(0, (hex_names.named(seen, typed), typed, places.describe(seen, typed)))
    return [
        Result(title, reverse("realm:map", query={"at": at}), about)
        for title, at, about in found[: MOST_RESULTS + 1]
    ]


def players(request: Request, query: str) -> list[Result]:
    if request.viewer.user is None:
        return []
    matches = people.search_players(request.viewer, query).values_list("pk", "name")
    best = sorted(matches, key=lambda match: _distance(match[1], query))[: MOST_RESULTS + 1]
    shown = people.with_characters(people.players()).in_bulk([pk for pk, _ in best])
    return [
        Result(
            player.name,
            reverse("club:player", args=[player.pk]),
            ", ".join(f"{c.name} ({c.character_class})" for c in player.characters.all()),
        )
        for player in (shown[pk] for pk, _ in best if pk in shown)
    ]


def glossary(request: Request, query: str) -> list[Result]:
    (guide,) = selectors.guides(request, [manual.GLOSSARY])
    found = [
        Result(word, f"{guide.url}#{anchor}", meaning)
        for anchor, word, meaning in manual.glossary_words(guide)
        if has_words(query, [word, meaning])
    ]
    return _by_title(found, query)


def guides(request: Request, query: str) -> list[Result]:
    found = [
        Result(
            guide.title if section.level == 1 else f"{guide.title}: {section.title}",
            f"{guide.url}#{section.anchor}",
            _excerpt(section.paragraphs, query),
        )
        for guide in selectors.guides(request, selectors.offered(request))
        for section in guide.sections
        if guide.name != manual.GLOSSARY and has_words(query, [section.title, *section.paragraphs])
    ]
    return _by_title(found, query)


def rulings(request: Request, query: str) -> list[Result]:
    found = [
        Result(ruling.title, ruling.path, _excerpt(ruling.text.splitlines(), query))
        for ruling in ClubRuling.objects.filter(withdrawn_at=None)
        if has_words(query, [ruling.title, ruling.text])
    ]
    chapters = reading.chapters(figure_words(sight.of(request), request.club))
    rules = reverse("realm:rules")
    for chapter in reading.search(chapters, query):
        for ruling in chapter.rulings:
            about = _excerpt(map(_plain, (ruling.text, *ruling.points)), query)
            found.append(Result(f"{ruling.id} {ruling.title}", f"{rules}#{ruling.id}", about))
        if rest := [*map(" · ".join, chapter.table[1:]), *chapter.paragraphs]:
            url = f"{rules}#{slugify(chapter.title)}"
            found.append(Result(chapter.title, url, _excerpt(map(_plain, rest), query)))
    return _by_title(found, query)


def _by_title(found: Iterable[Result], query: str) -> list[Result]:
    return sorted(found, key=lambda result: _distance(result.title, query))


def _distance(title: str, query: str) -> tuple[bool, bool, bool]:
    """Sorts the exact title first, then those with the whole words, then those with parts."""
    has, wanted = fold(title).split(), fold(query).split()
    return has != wanted, not set(wanted) <= set(has), not has_words(query, [title])


def _excerpt(paragraphs: Iterable[str], query: str) -> str:
    """The sentence that has most of the query's words, with the rest of its paragraph."""
    words = fold(query).split()
    best, most = "", -1
    for paragraph in paragraphs:
        sentences = re.split(r"(?<=\.) ", paragraph)
        for start, sentence in enumerate(sentences):
            if (score := sum(word in fold(sentence) for word in words)) > most:
                best, most = " ".join(sentences[start:]), score
    return Truncator(best).words(30, truncate="…")


def _plain(html: str) -> str:
    return unescape(strip_tags(html))
