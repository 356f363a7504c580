"""The club's own rulebook and rulings."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from club.models import Audience, Notice
from club.refusals import Refusal
from club.viewer import Viewer
from realm.forms.club_rules import LARGEST_PDF_MB
from realm.models import ClubRuling, Rulebook
from realm.services import club_rules
from tests.factories import UserFactory

RULES = "/realm/rules/"
PDF = b"%PDF-1.7\n" + bytes(range(256))


@pytest.fixture
def officer(marshall):
    return Viewer(marshall)


@pytest.fixture
def ruling(club, officer):
    return club_rules.publish(officer, title="Wet <b>sieges</b>", text="Fight by the café.")


def hidden_fields(page):
    form = page.text.split('<form method="post" class="card"')[1].split("</form>")[0]
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in found}


def test_a_ruling_sent_twice_is_published_and_announced_once(club, client_for, marshall, client):
    browser, path = client_for(marshall), reverse("realm:publish_ruling")
    typed = hidden_fields(browser.get(path)) | {"title": "Shields", "text": "No <i>towers</i>."}
    first, second = browser.post(path, typed), browser.post(path, typed)
    notice = Notice.objects.get(topic="ruling")
    assert first.url == second.url == notice.link == ClubRuling.objects.get().path
    assert notice.audience == Audience.MEMBERS
    assert "No &lt;i&gt;towers&lt;/i&gt;." in client.get(RULES).text


def test_a_ruling_is_found_with_the_rest_until_it_is_withdrawn(ruling, officer, client):
    found = client.get(RULES, {"q": "SIEGE"}).text
    assert "Wet &lt;b&gt;sieges" in found and 'id="W5"' in found
    assert "by the café" in client.get(RULES, {"q": "cafe"}).text
    club_rules.withdraw(officer, ruling)
    assert "No ruling mentions" in client.get(RULES, {"q": "cafe"}).text
    page = client.get(RULES).text
    assert "no longer applies" in page.split(f'id="club-{ruling.pk}"')[1] and "café" not in page
    with pytest.raises(Refusal, match="has been withdrawn"):
        club_rules.edit(officer, ruling, text="Fight indoors.")


def test_an_edit_does_not_write_over_another_officers(ruling, officer, client_for, marshall):
    browser, path = client_for(marshall), reverse("realm:edit_ruling", args=[ruling.pk])
    opened = hidden_fields(browser.get(path)) | {"title": ruling.title}
    club_rules.edit(officer, ruling, text="Fight indoors.")
    clash = browser.post(path, opened | {"text": "Go home."})
    assert "is now “Fight indoors”" in clash.text and "Go home." in clash.text
    assert ClubRuling.objects.get().text == "Fight indoors."


def test_only_an_officer_publishes(club):
    with pytest.raises(Refusal, match="Only the Marshall"):
        club_rules.publish(Viewer(UserFactory()), title="Mine", text="I win.")


def test_the_rulebook_is_a_download_until_it_is_removed(club, client_for, marshall, client):
    browser, path = client_for(marshall), reverse("realm:change_rulebook")
    browser.post(path, {"pdf": SimpleUploadedFile("x.html", PDF, "text/html")})
    browser.post(path, {"link": "https://example.org/rules"})
    download = client.get(reverse("realm:rulebook"))
    assert (download.content, download["Content-Type"]) == (PDF, "application/pdf")
    assert download["Content-Disposition"] == 'attachment; filename="rulebook.pdf"'
    assert download["X-Content-Type-Options"] == "nosniff"
    assert 'href="https://example.org/rules"' in client.get(RULES).text
    browser.post(path, {"remove_pdf": "on"})
    assert client.get(reverse("realm:rulebook")).status_code == 404


def test_a_bad_rulebook_is_refused_with_the_cause(club, client_for, marshall):
    browser, path = client_for(marshall), reverse("realm:change_rulebook")
    for typed, cause in (
        ({"pdf": SimpleUploadedFile("a.pdf", b"<html>")}, "not a PDF"),
        ({"pdf": SimpleUploadedFile("a.pdf", PDF + bytes(LARGEST_PDF_MB * 2**20))}, "larger than"),
        ({"link": "javascript:alert(1)"}, "Enter a web address"),
    ):
        assert cause in browser.post(path, typed).text
    assert not Rulebook.objects.exists()
