import pytest

from club.models import CharacterClass, Club, Office, User
from club.refusals import Refusal
from harchaon.new_club import open_club, setup_path
from magic.models import Spell
from realm.storage import store

pytestmark = pytest.mark.django_db

TYPED = {"name": "Glacia", "time_zone": "America/Anchorage", "username": "ann"}
TYPED |= dict.fromkeys(["password1", "password2"], "foam swords at dawn")


def test_the_link_opens_the_club_once_and_signs_its_marshall_in(client, client_for):
    path = setup_path()
    assert client.get(path).status_code == 200
    assert client.post(path, TYPED, follow=True).resolver_match.view_name == "realm:map_source"
    assert client.get("/admin/").status_code == 200
    assert (Club.objects.get().name, User.objects.get().office) == ("Glacia", Office.MARSHALL)
    assert CharacterClass.objects.exists()
    assert Spell.objects.exists()
    assert "Castle" in client.get("/realm/catalogue/").text
    assert store.load().chart_rows
    assert setup_path() is None
    client_for(None).post(path, TYPED | {"username": "usurper"})
    assert User.objects.count() == 1


def test_a_wrong_link_or_zone_opens_nothing(client):
    assert client.post("/setup/guess/", TYPED).status_code == 404
    assert 'value="Glacia"' in client.post(setup_path(), TYPED | {"time_zone": "Nowhere"}).text
    assert not Club.objects.exists()


def test_there_is_only_ever_one_club(club):
    with pytest.raises(Refusal, match="already has a club"):
        open_club(name="Second", time_zone="UTC", username="ann", password="foam swords at dawn")
