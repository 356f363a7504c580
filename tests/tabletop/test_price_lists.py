from tabletop import price_lists


def test_an_import_names_the_columns_that_it_guessed_and_those_it_left_out():
    _, remarks = price_lists.read(b"Goods,Price,Weight\nRope,4,2")
    assert remarks == ["“Goods” is read as Item.", "Not read: “Weight”."]
