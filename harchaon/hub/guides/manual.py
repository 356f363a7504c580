"""Turns the manual's Markdown into HTML that is true for one club.

The files are written with the rulebook's figures, so that they read well as they are. A figure is
marked with its name, as in `<data value="declare_war">10,000 stones</data>`, and the club's own
is put in its place. The names of the money and the forbidden region need no mark.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from html import unescape
from itertools import cycle

from django.conf import settings
from django.urls import reverse
from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from realm.rules.reference import RULEBOOK

DOCS = settings.ASSETS_DIR / "docs"
ROUTES = {"members": "guide", "marshall": "officers_guide"}
"""The folders of the manual that are served, each with its route."""
GLOSSARY = "members/glossary"
FIGURE = re.compile(r'<data value="(\w+)">([^<]*)</data>')

_NAMES = {
    RULEBOOK.money_plural: "money_plural",
    RULEBOOK.money_plural.capitalize(): "money_plural_capital",
    RULEBOOK.money_singular: "money_singular",
    RULEBOOK.forbidden_region: "forbidden_region",
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class GuideSection:
    """A heading, and all that is under it until the next heading."""

    level: int
    anchor: str
    title: str
    html: SafeString

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """Its paragraphs, list items and table rows as plain text."""
        return _paragraphs(self.html)


@dataclass(frozen=True)
class Guide:
    name: str
    """Its path in the manual, such as "members/war"."""
    sections: tuple[GuideSection, ...]
    """The first has the guide's title and introduction."""

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def url(self) -> str:
        return address(self.name)

    @property
    def contents(self) -> list[GuideSection]:
        return [section for section in self.sections if section.level == 2]


@cache
def names() -> tuple[str, ...]:
    files = (file for folder in ROUTES for file in sorted((DOCS / folder).glob("*.md")))
    return tuple(f"{file.parent.name}/{file.stem}" for file in files)


@cache
def address(part: str) -> str:
    """Where the site serves a part of the manual, such as "members/war#the-attack"."""
    name, mark, anchor = part.partition("#")
    folder, slug = name.split("/")
    return reverse(ROUTES[folder], args=[slug]) + mark + anchor


def read(name: str, words: Mapping[str, str], left_out: frozenset[str] = frozenset()) -> Guide:
    """A guide with the club's `words`, and without the parts `left_out` or links to them."""
    return _read(name, tuple(words.items()), left_out)


@lru_cache(maxsize=128)
def _read(name: str, words: tuple[tuple[str, str], ...], left_out: frozenset[str]) -> Guide:
    figures = dict(words)
    money = figures["money_plural"]
    figures["money_plural_capital"] = money[:1].upper() + money[1:]

    def fill(html: str) -> str:
        # The club's words go in last, so that they are never read as markup.
        return re.sub(r"\{(\w+)\}", lambda figure: escape(figures[figure[1]]), html)

    sections = (
        GuideSection(
            level, anchor, _plain(fill(title)), mark_safe(fill(_link(body, name, left_out)))
        )
        for level, anchor, title, body in _parse(name)
        if f"{name}#{anchor}" not in left_out
    )
    return Guide(name, tuple(sections))


@cache
def _parse(name: str) -> list[tuple[int, str, str, str]]:
    """Each heading's level, anchor, title and HTML, with `{name}` in the place of each figure."""
    text = FIGURE.sub(r"{\1}", (DOCS / f"{name}.md").read_text(encoding="utf-8"))
    html = re.sub(r"(?s)<table>.*?</table>", _fit_a_phone, _MARKDOWN.render(text))
    if name == GLOSSARY:
        html = re.sub(r"<tr>\n<td>(.*?)</td>", _glossary_row, html)
    parts = iter(re.split(r"<h(\d)>(.*?)</h\d>", html)[1:])
    return [
        (int(level), _anchor(title), _mark_names(title), _mark_names(body))
        for level, title, body in zip(parts, parts, parts, strict=True)
    ]


def _fit_a_phone(table: re.Match[str]) -> str:
    """A phone stacks the cells of a wide table, so each is labelled with its column's heading."""
    headings = [escape(_plain(cell)) for cell in re.findall(r"<th>(.*?)</th>", table[0])]
    if len(headings) <= 2:
        return table[0]
    labels = cycle(headings)
    labelled = re.sub("<td>", lambda _: f'<td data-label="{next(labels)}">', table[0])
    return labelled.replace("<table>", '<table class="stacked">')


def _anchor(heading: str) -> str:
    """The anchor that GitHub gives a heading, which the manual's links use."""
    return re.sub(r"[^\w -]", "", _plain(heading).lower()).replace(" ", "-")


def _mark_names(html: str) -> str:
    for word, name in _NAMES.items():
        outside_tags = r"\b" + r"\s".join(word.split()) + r"\b(?![^<]*>)"
        html = re.sub(outside_tags, f"{{{name}}}", html)
    return html


def _glossary_row(row: re.Match[str]) -> str:
    return f'<tr id="word-{slugify(_plain(row[1]))}"><th scope="row">{row[1]}</th>'


def glossary_words(glossary: Guide) -> Iterator[tuple[str, str, str]]:
    """Each word's anchor, the word, and its meaning."""
    row = r'<tr id="(.*?)"><th scope="row">(.*?)</th>\n<td>(.*?)</td>'
    for section in glossary.sections:
        for anchor, word, meaning in re.findall(row, section.html):
            yield anchor, _plain(word), _plain(meaning)


def _link(html: str, name: str, left_out: frozenset[str]) -> str:
    """Points links between files at the site's pages, and links the numbers of rulings."""

    def to_guide(link: re.Match[str]) -> str:
        path, anchor, text = link.groups()
        target = posixpath.normpath(posixpath.join(name, "..", path)) if path else f"{name}.md"
        guide = target.removesuffix(".md")
        if guide not in names():
            return f"{text} (see {posixpath.normpath(f'docs/{target}')} in Harchaon’s files)"
        if not left_out.isdisjoint((guide, guide + anchor)):
            return text
        return f'<a href="{address(guide + anchor)}">{text}</a>'

    html = re.sub(r'<a href="(?!https?:)([^"#]*)([^"]*)">(.*?)</a>', to_guide, html, flags=re.S)
    to_ruling = rf'<a href="{reverse("realm:rules")}#\1">\g<0></a>'
    return re.sub(r"\b[Rr]ulings?\s([A-Z]\d+)(\sto\s[A-Z]\d+)?", to_ruling, html)


@lru_cache(maxsize=1024)
def _paragraphs(html: str) -> tuple[str, ...]:
    cells_apart = re.sub(r"</t[dh]>\n<td[^>]*>", " · ", re.sub(r"(?s)<thead>.*?</thead>", "", html))
    return tuple(filter(None, map(_plain, re.split(r"</(?:p|li|tr)>", cells_apart))))


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())
