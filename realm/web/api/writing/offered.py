"""The API offers every command that is not listed here as internal."""

from realm.rules.command import COMMANDS, Command, Right

INTERNAL = {
    "open_realm": "Set-up gives it, with the secret seed.",
    "raise_edition": "An upgrade gives it, when the new version changes a rule.",
    "settle_season": "The schedule gives it.",
    "merge_players": "One step of merging two players' records in the club.",
    "rename": "One step of changing a country's arms, as `PATCH /arms/{id}/` does.",
    "import_rules": "One step of adopting a rules file, as `POST /api/v1/rules-file/` does.",
    "set_map": "The last step of putting a map in use, as `PUT /map/` does.",
    **dict.fromkeys(
        (
            "adopt_country",
            "adopt_land",
            "adopt_ship",
            "adopt_work",
            "adopt_rest",
            "adopt_war",
            "adopt_search",
            "adopt_voyage",
            "adopt_passage",
            "mark_moved_in",
        ),
        "One step of moving a club in from its spreadsheet.",
    ),
}

_HEADINGS = {
    "founding": ("lapse",),
    "building": ("prizes", "naming"),
    "money": ("seasons",),
    "marching and sailing": ("searches", "search_queue", "journeys", "recall", "ships", "passage"),
    "transfers and moves": ("transfers", "seats"),
    "event day": ("turn", "unlocking"),
    "reference": ("amendments", "catalogue", "charts", "relics"),
    "overrides and corrections": ("overrides", "corrections"),
}
"""Modules of `realm.rules` that share a heading in the schema. Any other is its own heading."""


def offered() -> list[type[Command]]:
    return [rule for kind, rule in COMMANDS.items() if kind not in INTERNAL]


def heading(rule: type[Command]) -> str:
    if rule.right in (Right.REFEREE, Right.OFFICER_FOR_BATTLE):
        return "event day"
    module = rule.__module__.removeprefix("realm.rules.").partition(".")[0]
    return next((name for name, modules in _HEADINGS.items() if module in modules), module)
