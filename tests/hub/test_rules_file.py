"""Exporting a club's rules, and adopting another club's."""

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from club.models import CharacterClass, Club, JournalEntry
from club.refusals import Refusal
from club.submissions import Submission
from club.viewer import SYSTEM, Viewer
from harchaon.rules_file import adoption, export
from magic import defaults
from magic.models import Spell
from tests.realm.terms.pages import Open

HEAD = "format: harchaon-rules\nversion: 1\n"
MILL = {"key": "mill", "name": "Mühle", "kind": "settlement", "cost": 900, "events": 1}
VOTE = {"passed_by": "The Council", "reason": "To match our sister club"}


@pytest.fixture
def scene(realm_case):
    defaults.install()
    return realm_case("""
        map: h h
        house_charts: true
        countries: {Avalon: {land: [A1]}}
        club_coinage: 700
    """)


def exported(charts=True):
    return yaml.safe_load(export.text(SYSTEM, Club.current(), charts=charts))


def sister_club():
    rules = exported()
    rules["settings"] |= {"founding_hexes": 7, "money_plural": "gold", "leader_ranks": {"bard": 2}}
    rules["catalogue"] += [MILL | {"key": "big", "name": "No", "upgrades_from": "mill"}, MILL]
    rules["ranks"]["ladder"] = [3, 9]
    rules["classes"].append({"key": "bard", "name": "Bard", "casts": True})
    rules["spells"][0]["cost"] = 4
    rules["spells"][1] |= {"class": "bard", "name": "Lullaby"}
    rules["charts"] = [rules["charts"][0] | {"name": "Secret hoard"}]
    return rules


def upload(client, data):
    page = Open(client, reverse("adopt_rules_file"))
    return page.press("See what it does", file=SimpleUploadedFile("rules.yaml", data), **VOTE)


def entries(rules):
    return {k: sorted(map(repr, v)) if isinstance(v, list) else v for k, v in rules.items()}


def test_a_file_is_reviewed_then_adopted_as_one_amendment(scene, client_for, marshall, client):
    theirs, ours = sister_club(), exported()
    text = yaml.safe_dump(theirs, sort_keys=False, allow_unicode=True)
    review = upload(client_for(marshall), text.replace("\n", "\r\n").encode("utf-16"))
    assert "from 13 hexes to 7 hexes" in review.words and "A new Bard spell" in review.words
    assert exported() == ours
    for _ in "12":
        assert "Amendment 2" in review.press("Pass the amendment", file="").words
    assert entries(exported()) == entries(theirs) | {"catalogue": entries(exported())["catalogue"]}
    realm = scene.realm
    assert (realm.assets["mill"].name, realm.assets["big"].approval) == ("Mühle", "The Council")
    assert (len(realm.amendments), realm.settings.coinage) == (2, 700)
    public = Open(client, reverse("realm:amendments")).words
    assert "Searches: replaced" in public and "Secret hoard" not in public


def test_a_clubs_own_file_changes_nothing(scene, client_for, marshall):
    office = client_for(marshall)
    file = office.get(reverse("rules_file"), {"charts": ""})
    assert "rules.yaml" in file["Content-Disposition"] and "\ncharts:" in file.text
    assert "would change nothing" in upload(office, file.content).words
    assert "charts" not in office.get(reverse("rules_file")).text


def test_a_fault_found_last_undoes_the_whole_adoption(scene, marshall, monkeypatch):
    def refuse(*args):
        raise Refusal("bad_spell", "No.")

    before, written = exported(), JournalEntry.objects.count()
    monkeypatch.setattr(adoption.catalogue, "save_spell", refuse)
    with pytest.raises(Refusal, match="No"):
        adoption.adopt(Viewer(marshall), yaml.safe_dump(sister_club()), Submission(), **VOTE)
    assert (exported(), JournalEntry.objects.count()) == (before, written)


SPELL = "{class: mage, name: Zap, words: 5}"
ROW = "{chart: finds, terrain: hills, low: 1, high: 5, name: Pit}"
BAD_FILES = {
    "name,rank\nAnna,3": "not a rules file",
    "format: harchaon-rules\nversion: 2": "upgrade first",
    HEAD + "settings: {search: 1": "Line 3 cannot be read",
    HEAD + "a: &a [x]\nb: [*a, *a]": "write the value out",
    HEAD + "a: " + "[" * 5000: "nested too deeply",
    HEAD + "#" * 500_000: "too large",
    HEAD + "\x00x": "is not text",
    HEAD + 'a: "\\U99999999"': "cannot be read",
    HEAD + "[a]: b": "a name must come before",
    HEAD + "settings: !!python/object/apply:os.getcwd []": "settings: Invalid data",
    HEAD + "settings: {search: 1, search: 2}": "“search” is given twice",
    HEAD + "settings: {serch: 1}": "settings → serch: There is no such field",
    HEAD + "setings: {}": "setings: There is no such field",
    HEAD + "settings: {search: 1.5}": "settings → search: A valid integer",
    HEAD + "settings: {march_points: 0}": "marches each event: It must be from 1",
    HEAD + "settings: {leader_ranks: {bard: 1}}": "no class with the key “bard”",
    HEAD + "catalogue: [{key: a, name: A, kind: hut}]": "entry 1, “A” → kind",
    HEAD + yaml.safe_dump({"catalogue": [MILL | {"upgrades_from": "mill"}]}): "upgrade only of",
    HEAD + yaml.safe_dump({"catalogue": [MILL | {"name": "city"}]}): "Two assets would be called",
    HEAD + f"charts: [{ROW}, {ROW}]": "Row 2 of the charts, “Pit”: Rolls 1 to 5 already",
    HEAD + "ranks: {ladder: [5, 2], credits_per_rank: 5}": "more credits than the one before",
    HEAD + "classes: [{key: wizard, name: Mage}]": "Change the key in the file",
    HEAD + f"spells: [{SPELL}, {SPELL}]": "listed 2 times",
    HEAD + "spells: [{class: mage, name: Zap}]": "“Zap”: Give either a number of words",
    HEAD + "spells: [{class: mage, name: Zap, words: 5, cost: 100}]": "“Zap” → cost",
    HEAD + 'classes: [{key: a, name: "\\ud800"}]': "a character that is not text",
    HEAD + "spells: 5": "spells: Expected a list",
}


def test_a_bad_file_is_refused_with_its_cause(scene, client_for, marshall):
    office = client_for(marshall)
    told = {cause: upload(office, text.encode()).words for text, cause in BAD_FILES.items()}
    assert {cause: words for cause, words in told.items() if cause not in words} == {}


def test_the_api_exports_previews_and_adopts(scene, client_for, marshall):
    office, address = client_for(marshall), reverse("api_rules_file")
    assert yaml.safe_load(office.get(address).json()["text"]) == exported(charts=False)
    body = {"text": yaml.safe_dump(sister_club()), **VOTE}
    preview = office.post(reverse("api_rules_file_preview"), body, "application/json")
    assert {"what": "Size of a new country", "old": "13 hexes", "new": "7 hexes"} in preview.json()
    terms = {"Terms-Token": preview["Terms-Token"]}
    assert office.post(address, body, "application/json", headers=terms).status_code == 200
    assert Spell.objects.get(name="Lullaby").character_class == CharacterClass.objects.get(
        key="bard"
    )
