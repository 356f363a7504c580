"""Which commands the API offers. A test fails for one that is in neither table."""

OFFERED = {
    "founding": ("propose_land", "return_proposal", "found", "confirm_lapse"),
    "building": (
        "build",
        "upgrade",
        "withdraw_work",
        "put_work_first",
        "award_prize",
        "place_prize",
    ),
    "money": (
        *("send_money", "ask_for_coin", "drop_coin_request", "hand_over_coin", "pay_in_coin"),
        *("refuse_upkeep", "order_upkeep"),
    ),
    "marching and sailing": (
        *("search", "invade_monsters", "reroute", "recall", "sail", "anchor"),
        *("ask_passage", "grant_passage", "end_passage"),
    ),
    "war": (
        *("declare_war", "press_on", "counterattack", "cease", "offer_peace", "drop_peace_offer"),
        *("leave_standing_order", "drop_standing_order"),
    ),
    "transfers and moves": (
        *("offer_hex", "offer_ship", "accept_offer", "withdraw_offer"),
        *("move_capitol", "move_treasury", "reroute_move", "withdraw_move"),
    ),
    "event day": (
        *("lock_event", "assign_referee", "stand_in", "record_muster", "override_muster"),
        *("wield_relic", "report_result", "confirm_result", "close_event"),
    ),
    "reference": (
        *("save_asset", "save_settings", "save_chart_row", "drop_chart_rows"),
        *("roll_contents", "enter_dice", "set_contents", "save_relic", "drop_relic"),
    ),
    "overrides and corrections": (
        *("override_hex", "override_ship", "override_coffers", "override_seats"),
        *("override_absences", "override_work", "override_move", "override_party"),
        *("override_rest", "override_season", "override_war", "correct"),
    ),
}

INTERNAL = {
    "open_realm": "Set-up gives it, with the secret seed.",
    "raise_edition": "An upgrade gives it, when the new version changes a rule.",
    "settle_season": "The schedule gives it.",
    "merge_players": "One step of merging two players' records in the club.",
    "rename": "One step of changing a country's arms, as `PATCH /arms/{id}/` does.",
    "set_map": "The last step of putting a map in use, as `PUT /map/` does.",
    **dict.fromkeys(
        ("adopt_country", "adopt_land", "adopt_ship", "adopt_work", "adopt_rest", "adopt_war"),
        "One step of moving a club in from its spreadsheet.",
    ),
}
