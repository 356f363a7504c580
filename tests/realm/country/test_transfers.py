def test_a_ship_sails_and_drops_anchor(scene, avalon, borea):
    (ship,) = scene.realm.ships
    assert "has no ship" in borea.read("sail")
    assert "no way by sea" in avalon.read("sail", at="C1")
    assert "Caravel at A3 sails for D3" in avalon.file("sail", ship=ship, at="D3")
    avalon.press("Drop anchor")
    assert scene.realm.voyages == {}


def test_a_hex_is_sold(scene, avalon, borea):
    assert "founding hexes" in avalon.file("offer_hex", at="B1", to=borea.country)
    avalon.file("offer_hex", at="B2", to=borea.country, price="4,000")
    (offer,) = scene.realm.offers
    assert "Avalon offers you B2 The price is 4,000 stones" in borea.read()
    assert "Cost now 4,000 Balance after 77,234" in borea.read("accept_offer", offer=offer)
    assert "Transfer of B2 from Avalon" in borea.file("accept_offer", offer=offer)
    assert scene.then("[{event: }]").realm.owner("B2") == borea.country


def test_a_gift_of_a_ship_is_declined(scene, avalon, borea):
    (ship,) = scene.realm.ships
    assert "as a gift" in avalon.file("offer_ship", ship=ship, to=borea.country)
    assert "is off, because" in borea.press("Decline")
    assert scene.realm.offers == {}


def test_the_capitol_moves_and_is_recalled(scene, avalon, borea):
    assert "Build a second Castle" in borea.read("move_capitol")
    assert "The Capitol reaches A2" in avalon.read("move_capitol")
    avalon.file("move_capitol", at="A2", treasury_stays="on")
    assert not scene.realm.moves[avalon.country].with_treasury
    avalon.file("reroute_move", via="B1")
    assert scene.realm.moves[avalon.country].route == ("B1", "A2")
    assert "The Capitol stays at A1" in avalon.press("Call it off")


def test_an_officer_moves_the_treasury_for_a_liaison(scene, office):
    assert "The Treasury is moving to A2" in office.file("move_treasury", at="A2")
    scene.then("[{event: }]")
    assert "Treasury A2" in office.read()
