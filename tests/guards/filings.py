"""Something plausible to send to each form and command, by the names of its fields."""

from realm.rules.command import COMMANDS
from realm.selectors.replay import history
from realm.web.api.writing.base import serializer_for


def typed(world, country, at):
    """For a form that files for a country at a hex."""
    realm, own = world.scene.realm, world.id(country)
    other = world.id("Cymru" if country == "Avalon" else "Erin")

    def first(table):
        return next(iter(getattr(realm, table)), "none")

    return {
        **dict.fromkeys(("at", "capitol", "treasury"), at),
        **dict.fromkeys(("country", "side", "owner"), own),
        **dict.fromkeys(("to", "of"), other),
        **dict.fromkeys(("stones", "price"), 100),
        **dict.fromkeys(("finds", "monsters", "absences", "until", "size"), 3),
        **dict.fromkeys(("events_left", "hexes_left", "points_left"), 1),
        **dict.fromkeys(("name", "reason", "wielder"), "Something"),
        "asset": "tower",
        "leader": world.scene.people[f"{country} Ranger"].pk,
        "player": world.scene.people[f"{country} Ranger"].player_id,
        "referee": world.users["referee"].pk,
        "turn": 2,
        "day": "2030-11-25",
        "stage": "field",
        "entry": history.close_of(1).uid,
        "party": first("parties"),
        "search": first("queued_searches"),
        "request": first("coin_requests"),
        **{
            name: first(f"{name}s")
            for name in ("war", "work", "offer", "prize", "passage", "relic", "amendment")
        },
    }


def for_the_club(world):
    """For a form or call about the player's own character."""
    return {
        "character": world.character.pk,
        "character_class": world.character.character_class_id,
        "player": world.character.player_id,
        "country": world.id("Erin"),
        "day": "2030-01-03",
        "start": "10:00",
        **dict.fromkeys(("rained_out", "taken"), True),
        **dict.fromkeys(("amount", "cost"), 1),
        **dict.fromkeys(("name", "reason", "invitee"), "Something"),
    }


_NESTED = {
    **{name: [] for name in ("musters", "rows")},
    **{name: {} for name in ("outcome", "results", "settings")},
    "reward": {"kind": "stones", "stones": 100},
    "row": {"chart": "monsters", "terrain": "hills", "low": 1, "high": 1, "name": "Imps"},
}
_ASSET = {"key": "mill", "name": "Mill", "kind": "settlement", "cost": 1, "events": 1}


def body(world, kind, values):
    """For the API's command of that kind: its required fields, which pass validation."""
    at, own = values["at"], values["country"]
    ship = next(ship.id for ship in world.scene.realm.ships.values() if ship.owner == own)
    values = values | _NESTED | {"land": [at], "hexes": [at], "ship": ship}
    if kind in ("sail", "move_capitol", "move_treasury"):
        values["to"] = at
    if kind == "save_asset":
        values["asset"] = _ASSET
    fields = serializer_for(COMMANDS[kind])().fields
    return {name: values[name] for name, field in fields.items() if field.required}
