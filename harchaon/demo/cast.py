"""The demo's countries, characters and accounts. All are invented."""

from dataclasses import dataclass

PASSWORD = "harchaon-demo"


@dataclass(frozen=True)
class SignIn:
    role: str
    username: str
    password: str = PASSWORD


SIGN_INS = (
    SignIn("Land Marshall", "marshall"),
    SignIn("Deputy who plays", "deputy"),
    SignIn("Liaison, at peace", "aldermoor"),
    SignIn("Liaison, at war", "eastmarch"),
    SignIn("Referee", "referee"),
    SignIn("Player", "player"),
    SignIn("Player, wanted for a battle", "defender"),
)


@dataclass(frozen=True)
class DemoCountry:
    name: str
    capitol: str
    builds: tuple[str, ...]
    members: tuple[tuple[str, str, int], ...]
    """A character's name, class and credits."""


# fmt: off
COMPANIES = (
    DemoCountry("Aldermoor", "E8", ("village", "tower", "town"), (
        ("Rowan Ashdown", "ranger", 14), ("Wren of the Ford", "scout", 22),
        ("Isolde Vane", "mage", 6), ("Brannoc Oakhelm", "fighter", 9),
        ("Siân ap Rhys", "druid", 3), ("Tam O’Dell", "thief", 0),
    )),
    DemoCountry("Caer Wyrm", "K4", ("tower", "village", "village"), (
        ("Gwydion Longstride", "ranger", 18), ("Elowen Thrush", "ranger", 11),
        ("Morcant the Grey", "druid", 26), ("Nessa Quickbow", "hunter", 7),
        ("Hywel Dragonsbane", "fighter", 12),
    )),
    DemoCountry("Eastmarch", "U4", ("village", "village", "tower"), (
        ("Sigrún Farwalker", "ranger", 12), ("Piers Lightfoot", "scout", 24),
        ("Aldith the Kind", "cleric", 15), ("Bjørn Stonehand", "fighter", 20),
        ("Zoë Saltmarsh", "pirate", 4), ("Anselm the Quiet", "monk", 8),
    )),
    DemoCountry("Thornhold", "T9", ("tower", "village"), (
        ("Corvin Blackthorn", "ranger", 16), ("Ysolde Hart", "ranger", 10),
        ("Łucja Nightshade", "assassin", 13), ("Orrin Magister", "mage", 27),
        ("Dagna Redaxe", "fighter", 19), ("Edric the Tall", "fighter", 5),
    )),
    DemoCountry("Ironvale", "N12", ("town", "tower"), (
        ("Thora Flint", "ranger", 13), ("Kestrel", "scout", 21),
        ("Odo of the Abbey", "cleric", 2), ("Émeric Coalbeard", "fighter", 17),
        ("Fenn Foxglove", "hunter", 6),
    )),
    DemoCountry("Greywater", "F13", ("village", "tower", "village"), (
        ("Maren Reed", "ranger", 15), ("Sable Gull", "pirate", 23),
        ("Ilse Marshlight", "mage", 11), ("Jory Eelcatcher", "ranger", 10),
        ("Nan Teasel", "druid", 18),
    )),
)
# fmt: on
