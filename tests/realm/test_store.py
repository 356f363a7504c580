from realm.storage import store


def test_assets_are_listed_smallest_first_whether_just_saved_or_read_again(realm_case):
    realm_case({"map": "h h"})
    saved, read = list(store.load().assets), list(store.read_afresh().assets)
    assert saved == read
    assert read[:6] == ["tower", "fort", "castle", "village", "town", "city"]
