"""The manual's pages, as the site serves them."""

import re
from dataclasses import replace

from club.models import Club
from harchaon.hub.guides import help_links, manual, selectors
from realm.casebook import rulings
from realm.rules.reference import RULEBOOK
from realm.rules.state import Realm
from tests.factories import UserFactory
from tests.guards.routes import routes
from tests.guards.test_own_figures import RULEBOOK_SAYS, every_figure_changed
from tests.test_manual import anchors


def read_all(settings=RULEBOOK):
    words = selectors.guide_words(replace(Realm(), settings=settings), Club())
    return {name: manual.read(name, words) for name in manual.names()}


def test_each_page_links_to_a_heading_that_exists(settings):
    settings.EMAIL_URL = ""
    guides = read_all()
    parts = {f"{name}#{s.anchor}" for name, guide in guides.items() for s in guide.sections}
    optional = selectors.switched_off(Club(tabletop=False, takes_replies=False))
    assert {*help_links.PAGES_BY_PART, *selectors.READ_FIRST, *optional} <= {*guides, *parts}
    linked = [route for pages in help_links.PAGES_BY_PART.values() for route in pages]
    assert len(linked) == len(set(linked))
    assert set(linked) - {route.name for route in routes()} == set()


def test_every_link_in_a_guide_lands_on_the_site():
    guides = read_all()
    landings = {f"/realm/rules/#{ruling}" for ruling in rulings.by_id()}
    for name, guide in guides.items():
        assert {section.anchor for section in guide.sections} == anchors(manual.DOCS / f"{name}.md")
        landings |= {guide.url, *(f"{guide.url}#{section.anchor}" for section in guide.sections)}
    html = "".join(section.html for guide in guides.values() for section in guide.sections)
    assert set(re.findall(r'href="(?!https:)(.*?)"', html)) - landings == set()
    assert '<a href="/realm/rules/#W1">rulings W1 to W12</a>' in " ".join(html.split())
    assert "(see docs/hosts/mail.md in Harchaon’s files)" in html
    assert "&lt;data" not in html


def test_the_files_give_the_rulebooks_figures_and_the_site_gives_the_clubs():
    usual = selectors.guide_words(Realm(), Club())
    for name in manual.names():
        for figure, written in manual.FIGURE.findall(
            (manual.DOCS / f"{name}.md").read_text("utf-8")
        ):
            assert " ".join(written.split()) == usual[figure], name

    guides = read_all(every_figure_changed(RULEBOOK).changed(money_plural="*<b>{x}ducats*"))
    del guides["members/tabletop"]  # Its figures are those of other games.
    sections = [section for guide in guides.values() for section in guide.sections]
    html = " ".join(section.html for section in sections)
    text = " ".join(paragraph for section in sections for paragraph in section.paragraphs)
    assert [hit[0] for hit in RULEBOOK_SAYS.finditer(text)] == []
    assert "10,001 *&lt;b&gt;{x}ducats*" in html and "The Blight" in html and "Mages" in html


def test_a_viewer_is_offered_only_the_guides_that_apply(marshall, client_for):
    visitor, member, officer = client_for(None), client_for(UserFactory()), client_for(marshall)
    assert "/guides/tabletop/" in visitor.get("/guides/").text
    assert 'id="saying-whether-you-are-coming"' in visitor.get("/guides/events/").text
    assert "/guides/officers/" not in member.get("/guides/").text
    assert "/guides/officers/club/" in officer.get("/guides/").text
    assert member.get("/guides/officers/club/").status_code == 403
    assert member.get("/guides/club/").status_code == 404

    Club.objects.update(tabletop=False, takes_replies=False)
    assert "/guides/tabletop/" not in officer.get("/guides/").text
    assert officer.get("/guides/tabletop/").status_code == 404
    assert 'id="saying-whether-you-are-coming"' not in visitor.get("/guides/events/").text
