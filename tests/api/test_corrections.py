import pytest

from realm.selectors.replay import history
from tests.realm.test_correction_previews import CAMPAIGN, FORT, UNRELATED

CORRECT = "/api/v1/realm/commands/correct/"


@pytest.fixture
def campaign(realm_case):
    return realm_case(CAMPAIGN)


@pytest.fixture
def avalon_won(campaign):
    results = {"B1": {"bouts": campaign.ids(["Avalon", "Avalon"])}}
    return {"entry": history.close_of(1).uid, "results": results, "reason": "Misheard"}


def token_of(answer):
    return {"Terms-Token": answer.headers["Terms-Token"]}


def test_a_correction_is_refused_if_its_preview_has_changed(api, marshall, campaign, avalon_won):
    client = api(marshall)
    previewed = client.post(f"{CORRECT}preview/", avalon_won)
    campaign.then(FORT)
    refused = client.post(CORRECT, avalon_won, headers=token_of(previewed))
    assert (refused.status_code, refused.json()["code"]) == (409, "terms_changed")
    assert "Fort at B1" in refused.json()["message"]
    assert not history.corrections().exists()

    previewed = client.post(f"{CORRECT}preview/", avalon_won)
    fort = next(line for line in previewed.json()["details"] if line["topic"] == "Building")
    assert (fort["what"], fort["after"]) == ("Borea’s Fort at B1", "none")
    campaign.then(UNRELATED)
    assert client.post(CORRECT, avalon_won, headers=token_of(previewed)).status_code == 200


def test_a_correction_with_no_token_is_made_as_it_stands(api, marshall, campaign, avalon_won):
    campaign.then(FORT)
    assert api(marshall).post(CORRECT, avalon_won).status_code == 200
    assert campaign.realm.works == {}
