"""The rulings as one club reads them: HTML with its own figures and no refusal codes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from html import unescape

from django.urls import reverse
from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString, mark_safe

from club.text import has_words
from realm.casebook import rulings
from realm.casebook.rulings import Chapter

_MARKUP = (
    (r" \(`\w+`\)", ""),
    (r"\*\*\[S\]\*\*|\[S\]", '<span class="badge">Club setting</span>'),
    (r"\*\*House\*\*", '<span class="badge warn">House rule</span>'),
    (r"\*\*Departs\*\*", '<span class="badge">Differs from the rulebook</span>'),
    (r"House:", '<span class="badge warn">House rule:</span>'),
    (r"Departs:", '<span class="badge">Differs from the rulebook:</span>'),
    (r"\*(.+?)\*", r"<em>\1</em>"),
)


def chapters(words: Mapping[str, str]) -> list[Chapter]:
    """Every chapter, with the general rules last. `words` are from `figure_words`."""
    return _chapters(tuple(words.items()))


@lru_cache(maxsize=4)
def _chapters(words: tuple[tuple[str, str], ...]) -> list[Chapter]:
    figures, link = dict(words), rf'<a href="{reverse("realm:rules")}#\g<0>">\g<0></a>'

    def html(markdown: str) -> SafeString:
        text: str = escape(markdown)
        for pattern, markup in (*_MARKUP, (r"\b[A-Z]\d+\b", link)):
            text = re.sub(pattern, markup, text)
        # The club's words go in last, so that they are never read as markup.
        return mark_safe(re.sub(r"\{(\w+)\}", lambda name: escape(figures[name[1]]), text))

    preface, *rest = rulings.chapters()
    return [
        Chapter(
            chapter.title,
            tuple(
                replace(ruling, text=html(ruling.text), points=tuple(map(html, ruling.points)))
                for ruling in chapter.rulings
            ),
            tuple(tuple(map(html, row)) for row in chapter.table),
            tuple(map(html, chapter.paragraphs)),
        )
        for chapter in (*rest, preface)
    ]


def search(chapters: Iterable[Chapter], query: str) -> list[Chapter]:
    """The chapters that match, each cut down to its matching rulings, rows and paragraphs."""

    def matches(*parts: str) -> bool:
        return has_words(query, (unescape(strip_tags(part)) for part in parts))

    found = []
    for chapter in chapters:
        title = chapter.title
        kept = tuple(r for r in chapter.rulings if matches(title, r.id, r.title, r.text, *r.points))
        rows = tuple(row for row in chapter.table[1:] if matches(title, *row))
        paragraphs = tuple(text for text in chapter.paragraphs if matches(title, text))
        if kept or rows or paragraphs:
            found.append(Chapter(title, kept, rows and (chapter.table[0], *rows), paragraphs))
    return found
