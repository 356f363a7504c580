"""Which part of the manual explains each page. The frame links to it from the foot of the page."""

from club.web import Request
from harchaon.hub.guides import manual, selectors

# fmt: off
PAGES_BY_PART = {
    "members/playing": ("home", "club:players"),
    "members/playing#checking-in": ("club:card", "player_card", "club:arrive"),
    "members/playing#credits-and-rank": (
        "player_page", "club:player", "club:character", "card_credits"),
    "members/playing#signing-the-waiver": ("members:sign", "members:sign_by_link"),
    "members/playing#your-private-details": ("members:change_record",),
    "members/playing#getting-an-account": ("club:sign_in", "club:sign_up"),
    "members/playing#belonging-to-a-country": ("club:members", "my_country", "my_lands"),
    "members/countries-and-honours": ("realm:countries", "realm:country_profile"),
    "members/countries-and-honours#editing-the-page": ("realm:edit_country_profile",),
    "members/countries-and-honours#titles-awards-and-battles": ("club:grant_honour",),
    "members/playing#finding-your-way": ("search",),
    "members/gazette": ("realm:chronicle",),
    "members/reading-the-map#naming-a-hex": ("realm:name_hex",),
    "members/events": ("club:calendar", "club:event"),
    "members/glossary": ("realm:rules",),
    "members/notices#your-inbox": ("club:inbox",),
    "members/notices#notices-by-e-mail": ("club:email",),
    "members/notices#events-in-your-phones-calendar": ("calendar_link",),
    "members/field-kit": ("field_kit",),
    "members/field-kit#on-paper": ("print_packet", "print_cards", "print_card"),

    "members/magic#counting-your-points": ("magic:casters", "magic:tally", "magic:ledger"),
    "members/magic#writing-your-spellbook": ("magic:spellbook",),
    "members/magic#looking-up-a-spell": ("magic:spells",),

    "members/reading-the-map": ("realm:map", "realm:map_table"),
    "members/reading-the-map#opening-a-hex": ("realm:hex",),
    "members/reading-the-map#printing-a-poster": ("realm:poster_choices",),
    "members/reading-the-map#looking-back": (
        "realm:history", "realm:standings", "realm:catalogue", "realm:relics"),

    "members/liaison": ("realm:country", "realm:reports", "realm:passage", "club:reveals"),
    "members/liaison#founding-a-country": ("realm:found",),
    "members/liaison#making-a-declaration": (
        "realm:build", "realm:upgrade", "realm:search", "realm:invade_monsters", "realm:sail",
        "realm:offer_hex", "realm:offer_ship", "realm:move_capitol", "realm:move_treasury",
        "realm:place_prize", "realm:reroute"),
    "members/liaison#queuing-searches": ("realm:queue_search",),
    "members/liaison#your-coffers": (
        "realm:coffers", "realm:upkeep", "realm:send_money", "realm:ask_for_coin"),
    "members/liaison#your-choices-in-a-war": (
        "realm:press_on", "realm:counterattack", "realm:standing_order"),
    "members/war": ("realm:wars", "realm:war", "realm:declare_war"),
    "members/plans": ("realm:plans", "realm:compare_plans"),
    "members/plans#reading-a-plan": ("realm:plan",),

    "members/referee": ("realm:battles",),
    "members/referee#the-battles-page": ("realm:battle",),
    "members/referee#checking-players-in": ("club:check_in",),
    "members/battle-records": ("realm:battle_record",),
    "members/battle-records#contesting-a-result": ("realm:contest_battle",),

    "members/tabletop": ("tabletop:home", "tabletop:characters", "tabletop:fights"),
    "members/tabletop#rolling": ("tabletop:sheet", "tabletop:lookups"),
    "members/tabletop#price-lists": ("tabletop:shopping",),

    "marshall/club": ("club:settings",),
    "marshall/club#roles": ("club:roles",),
    "marshall/club#discord-and-e-mail": ("club:sending",),
    "marshall/club#if-a-player-has-two-records": ("merge_players",),
    "marshall/front-door": ("club:sign_ups", "club:change_front_page"),
    "marshall/events#the-calendar": ("club:schedule", "club:change_event"),
    "marshall/members": ("members:settings",),
    "marshall/members#reports": ("members:voters", "members:attendance", "members:absentees"),
    "marshall/land-game#the-event-desk": ("realm:desk", "realm:closing"),
    "marshall/land-game#coffers-and-seasons": ("realm:seasons",),
    "marshall/land-game#conflicts": ("conflicts",),
    "marshall/land-game#what-unclaimed-hexes-hold": ("realm:charts", "realm:rolled_hexes"),
    "marshall/land-game#prices-prizes-and-relics": ("realm:award_prize",),
    "marshall/land-game#overrides": ("realm:overrides",),
    "marshall/making-the-map": ("realm:map_source", "realm:map_generate"),
    "marshall/making-the-map#importing-a-map": ("realm:map_import",),
    "marshall/making-the-map#painting-a-map": ("realm:map_paint",),
    "marshall/moving-in": ("moving_in", "moving_in_preview"),
    "marshall/settings": ("realm:settings",),
    "marshall/amendments": ("realm:amendments",),
    "marshall/own-rules": ("realm:publish_ruling", "realm:change_rulebook"),
    "marshall/corrections": ("realm:corrections", "realm:past_event"),
    "marshall/officers-who-play": ("club:reveal",),
    "marshall/records#the-journal": ("club:journal",),
    "marshall/records#spreadsheets": ("exports",),
    "marshall/records#backups": ("data",),
}
# fmt: on
_PART_BY_PAGE = {route: part for part, routes in PAGES_BY_PART.items() for route in routes}


def help_url(request: Request) -> str:
    """The address of the part that explains this page, or "" if the viewer is offered none."""
    part = _PART_BY_PAGE.get(request.resolver_match.view_name if request.resolver_match else "")
    if not part or part in selectors.switched_off(request.club):
        return ""
    return manual.address(part) if part.partition("#")[0] in selectors.offered(request) else ""
