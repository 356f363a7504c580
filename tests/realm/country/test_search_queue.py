import pytest

from club.models import Notice
from club.refusals import Refusal
from realm.rules import search_queue
from realm.rules.leaders import MergePlayers
from tests.realm.country.test_expeditions import character


def test_searches_are_queued_reordered_and_taken_out_in_secret(scene, avalon, borea):
    for at in ("C1", "C2"):
        page = avalon.file("queue_search", at=at, leader=character("Robin"), size=3)
    assert page.index("Queued: Land Search of C1") < page.index("Queued: Land Search of C2")
    assert scene.realm.countries[scene.id("Avalon")].coffers == 200_000
    assert "Land Search of C" not in borea.read("country")
    assert borea.client.get("/api/v1/realm/queued-searches/").json()["results"] == []

    avalon.press("Put first")
    listed = avalon.client.get("/api/v1/realm/queued-searches/").json()["results"]
    assert [queued["at"] for queued in listed] == ["C2", "C1"]
    assert "Queued: Land Search of C2" not in avalon.press("Take out")


def test_the_liaison_is_told_when_a_queued_search_is_dropped_filed_or_waiting(scene):
    scene.then("""
        - search: {by: Avalon, at: C1}
        - queue_search: {by: Avalon, at: C1}
        - queue_search: {by: Avalon, at: C2}
        - event: {results: {C1: Avalon}}
        - event: {}
    """)
    told = " ".join(
        Notice.objects.filter(country=scene.id("Avalon")).values_list("text", flat=True)
    )
    assert "C1 was dropped from the queue. C1 belongs to Avalon" in told
    assert "C2 is still waiting in the queue. Avalon Ranger is resting" in told
    assert "Your queued search has started, for 5,000 stones" in told


def test_the_queue_has_a_limit(scene):
    scene.then("[queue_search: {by: Avalon, at: C1}]")
    realm = scene.realm.draft()
    (queued,) = realm.queued_searches.values()
    realm.queued_searches = dict.fromkeys(range(search_queue.LONGEST_QUEUE), queued)
    with pytest.raises(Refusal, match="full, with 20"):
        search_queue.QueueSearch(**vars(search_queue.search_for(queued))).apply(realm)


def test_a_queued_search_follows_its_leader_when_players_are_merged(scene):
    scene.then("[queue_search: {by: Avalon, at: C1}]")
    realm = scene.realm.draft()
    (queued,) = realm.queued_searches.values()
    MergePlayers(kept=999, merged=queued.leader.player).apply(realm)
    assert realm.queued_searches[queued.id].leader.player == 999
