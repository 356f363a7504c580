from club.viewer import SYSTEM
from realm.rules.prizes import AwardPrize
from realm.rules.reference import PrizeKind, Reward
from realm.services import commands
from tests.realm.country.pages import words


def test_a_build_is_quoted_and_then_filed_once(scene, avalon):
    due = scene.realm.clock.filing + 1
    quoted = avalon.read("build", at="b2", asset="tower")
    assert "Cost now 12,500 Balance after 187,500" in quoted
    assert f"will be finished at the end of campaign event {due}" in quoted
    for _ in range(2):
        receipt = avalon.file("build", at="B2", asset="tower", once="tap")
        assert "12,500 stones paid" in receipt
    assert scene.realm.countries[avalon.country].coffers == 187_500
    assert "Nothing is being built" not in receipt


def test_the_map_is_offered_the_hexes_that_would_do(avalon):
    assert 'data-offered="B2"' in avalon.quote("build", asset="fort").text
    assert 'data-offered="B3 C3"' in avalon.quote("build", asset="frigate").text
    assert 'data-offered="B1"' in avalon.quote("upgrade", asset="fort").text


def test_a_refusal_links_to_its_ruling_and_keeps_what_was_typed(avalon):
    response = avalon.client.post(avalon.url("build"), {"asset": "fort", "at": "g1"})
    assert "G1 does not belong to Avalon" in words(response)
    assert '/realm/rules/#B4"' in response.text
    assert 'value="g1"' in response.text
    assert "Hex: Z9 is not on the map." in words(avalon.quote("build", asset="fort", at="Z9"))


def test_an_upgrade_starts_on_what_the_hex_has(avalon):
    assert "Cost now 37,500" in avalon.read("upgrade", at="B1")
    assert "Building: Tower to Fort at B1" in avalon.file("upgrade", at="B1", asset="fort")


def test_a_second_work_is_queued_and_can_be_put_first(avalon):
    avalon.file("build", at="B2", asset="tower")
    assert "Village at B1 is queued" in avalon.read("build", at="B1", asset="village")
    avalon.file("build", at="B1", asset="village", queue="on")
    avalon.file("build", at="B2", asset="town", queue="on")
    page = avalon.press("Put first")
    assert page.index("Queued: Town") < page.index("Queued: Village")
    assert "Queued: Town" not in avalon.press("Take out")


def test_a_withdrawal_says_whether_it_is_refunded(scene, avalon):
    assert "now, 12,500 stones are refunded" in avalon.file("build", at="B2", asset="tower")
    assert "12,500 stones received" in avalon.press("Withdraw")
    avalon.file("build", at="B2", asset="tower")
    action, promised = avalon.button("Withdraw")
    scene.then("[{lock: }]")
    page = avalon.file(action, **promised)
    assert "Nothing was done" in page
    assert "is now “Tower at B2 is withdrawn, with no refund”" in page
    assert "now, nothing is refunded" in avalon.read()
    assert "with no refund" in avalon.press("Withdraw")


def test_prizes_wait_to_be_placed(scene, avalon):
    assert "No prize is waiting" in avalon.read("place_prize")
    rewards = (Reward(PrizeKind.STONES, 900), Reward(PrizeKind.ASSET, asset="village"))
    awards = [AwardPrize(country=avalon.country, reward=r, reason="The joust") for r in rewards]
    _, village = (commands.execute(award, SYSTEM).id for award in awards)
    assert "Coffers 200,900" in avalon.press("Take it")
    assert "Choose the hex for a Village" in avalon.read("place_prize")
    assert "Village B2" in avalon.file("place_prize", prize=village, at="B2")


def test_many_prizes_share_one_entry_and_are_collected_on_the_form(scene, avalon):
    rewards = [Reward(PrizeKind.STONES, stones) for stones in (100, 200, 300)]
    awards = [AwardPrize(country=avalon.country, reward=r, reason="The joust") for r in rewards]
    first, *_ = [commands.execute(award, SYSTEM).id for award in awards]
    assert "3 prizes to collect 100 stones, 200 stones and 300 stones." in avalon.read()
    page = avalon.file("place_prize", prize=first)
    assert "Coffers 200,100" in page
    assert page.count("Take it") == 2
