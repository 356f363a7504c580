"""The descriptions of derived serializer fields in the OpenAPI schema, by dataclass and field."""

from realm.rules.figures import FIGURES

HELP_TEXTS = {f"Settings.{name}": f"{figure.label}." for name, figure in FIGURES.items()} | {
    "Amending.after_event": "The campaign event at whose close it takes effect. Left out, at once.",
    "Amending.passed_by": "Who voted for it. Everyone can read this, and the reason.",
    "ChangedValue.old": "Empty if there was no value before.",
    "Build.queue": (
        "Wait unpaid in the queue, and begin at a close when nothing else is being built."
    ),
    "Receipt.cost": "Below zero for a refund.",
    "Receipt.due": "The event at which it is done, or arrives.",
    "Receipt.id": "Of the record that it made.",
    "Receipt.route": "Where it starts, then each hex that it enters.",
    "Correct.strike": "False, with no results, lets a struck declaration stand again.",
    "RecordChange.after": "`none` if the correction removes it.",
    "RecordChange.before": "`none` if the correction adds it.",
    "RecordChange.topic": "The heading that it is listed under.",
    "Difference.details": (
        "All else that differs, such as prizes, building, parties and what hexes hold."
    ),
    "Found.allowance": "The reason for letting the hexes be scattered or far from the Capitol.",
    "Found.criteria": "Those of the club's checklist that the Marshall has ticked.",
    "Expedition.landing": "The ship's last hex. Without one, it takes that which arrives soonest.",
    "Expedition.via": "A drawn route over land, in place of the cheapest.",
    "OverrideCoffers.stones": "The new balance.",
    "OverrideHex.mine": (
        "0 for none. Left out, a hex that is or becomes unclaimed keeps the mine that it has."
    ),
    "OverrideWar.turn": (
        "The event of the battle, or of the lock at which the choice runs out. The next, if None."
    ),
    "PlacePrize.at": "A prize of money needs no hex.",
    "Battle.ships": "In the order of `sides`.",
    "Contents.cleared": (
        "A party has won it: the monsters and ruins are gone, and only the mine is left."
    ),
    "Contents.find": "The name of the mine or ruins.",
    "CountryState.sent": "Sent or drawn since the last close.",
    "Muster.override": "Why the Marshall let a broken limit stand.",
    "Offer.turn": "The event at whose close it passes. None until it is accepted.",
    "Outcome.prize_at": "Where the winner puts a captured ship.",
    "Party.at": "Where it stands; while it is aboard, the sea hex from which it will land.",
    "Party.capacity": "What its ship holds, which caps its muster ashore too.",
    "Party.points": "The whole journey's cost.",
    "Party.route": "The land hexes still to be entered, the target last.",
    "Person.calling": 'The key of its class, such as "ranger".',
    "Relic.claimed_at": "A claim lasts for the day of this event.",
    "StandingOrder.stop": "Cease or decline after the war's next battle, instead of attacking.",
    "Voyage.route": "The sea hexes still to be entered.",
    "War.joined": "The first battle has been reached, so both sides are at war.",
    "War.turn": "The event of the next battle, or the one at whose lock the choice runs out.",
    "Asset.approval": "Who passed it. Empty for the rulebook's own.",
    "Asset.shelter": "How many defenders fit inside a structure. None means all of them.",
    "Reward.stones": "The sum itself, or a mine's income.",
    "Search.size": "With the leader. Left out, it is the club's basic party.",
    "Settings.leader_ranks": "The lowest rank that may lead, by class key. It replaces them all.",
    "Settings.season_dates": "Each is a month and a day, such as `05-25`.",
    "Settings.swift_classes": "The keys of the classes in a swift party.",
    "Settings.terrain_points": "The points to enter a hex. Terrains that are left out keep theirs.",
    "Settings.mine_income": (
        "A house figure: what a mine earns unless it is given an income of its own."
    ),
    "SaveRelic.relic": "None for a new one.",
    "NameHex.name": "Up to 30 characters. An empty name clears the present one.",
    "OrderUpkeep.hexes": (
        "Paid in this order after the Capitol. None at all restores the usual order."
    ),
    "RefuseUpkeep.refuse": "False takes a refusal back.",
    "CloseEvent.sides": (
        "With `kinds`, the docket, so that a replay gives no result to another battle in its hex."
    ),
    "LeaveStandingOrder.stop": (
        "Cease or decline once the war's next battle is closed. It takes no targets."
    ),
    "LeaveStandingOrder.targets": (
        "Taken in turn. A defender who names none always counterattacks the nearest lost hex."
    ),
    "StatementLine.change": "Below zero for what left the coffers.",
}
