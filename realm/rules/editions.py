"""The editions of the rules, and what each one changed.

The state records its edition, and a journalled command raises it. So a replay plays each entry
under the rules of its own day. A rule that changes what it gives or refuses keeps its old
behaviour, and asks `if realm.edition >= Edition.SECOND` before it uses the new one.
"""

from enum import IntEnum

from club.refusals import Refusal


class Edition(IntEnum):
    FIRST = 1
    SECOND = 2


NEWEST = max(Edition).value

CHANGES: dict[Edition, tuple[str, ...]] = {
    Edition.SECOND: (
        "Once a battle has a result, no declaration can call it off or change what follows.",
        "An override of unclaimed land keeps its mine, and can set a mine with no owner.",
        "What a country has paid since the deadline for a later event is lost with its Treasury.",
        "A prize ship cannot be placed beside a sea battle until the event has ended.",
        "A postponed battle keeps its referee.",
        "A change of the settings or the catalogue is an amendment, which is listed in public.",
        "A country can queue Land Searches, which are paid for and declared after a later event.",
        "A build cannot be queued for a place that an earlier build will fill.",
        "A standing order can name a ship, and is refused if it has no way to one of its hexes.",
        "A standing order to press on passes over a hex that cannot be attacked yet.",
    ),
}
"""What each edition changed, in sentences that the officers are sent when their realm takes it."""


def require_known(edition: int) -> None:
    if edition > NEWEST:
        raise Refusal(
            "newer_rules",
            f"This realm is played under edition {edition} of the rules, and this version of "
            f"Harchaon knows them only up to edition {NEWEST}. Install the newer version.",
        )
