"""Quick look-ups, which need no sheet and save nothing."""

from typing import Annotated

from club.text import count
from tabletop.rules import armour, crafts, creation, injury, kit, movement, situation, weapons
from tabletop.rules.body import Ratings
from tabletop.rules.dice import D100, d, parse
from tabletop.rules.figures import ItemisedSum, signed
from tabletop.rules.movement import Pace
from tabletop.rules.play import harm
from tabletop.rules.play.actions import Ask, Score, action
from tabletop.rules.play.checks import CORE, strength_target
from tabletop.rules.play.footwork import phase_words
from tabletop.rules.play.gear import Rating, write_impact
from tabletop.rules.play.running import Day, Light
from tabletop.rules.prices import write_pence
from tabletop.rules.situation import Aim, Sky
from tabletop.rules.success import PER_PENALTY_POINT, attempt, is_lucky, level_of
from tabletop.rules.table import GameTable

Points = Annotated[int, Ask("Role-play points spent", 0, 3)]


@action("Any dice")
def dice(
    table: GameTable,
    dice: Annotated[str, Ask(help="Such as 3d6+2. Up to 100 dice of up to 100 sides.")] = "3d6",
) -> None:
    """The exact odds of any sum of dice, and a roll of them."""
    table.result(f"The total is {table.roll('The dice', parse(dice))}.")


@action("Skill test", "P-01 H-04")
def skill_test(
    table: GameTable,
    target: Annotated[int, Ask("EML", -100, 300)] = 50,
    points: Points = 0,
    pendragon: Annotated[bool, Ask("Count Pendragon experience checks")] = False,
) -> None:
    """At or under on d100 succeeds, and multiples of 5 are critical."""
    table.result(
        f"{attempt(table, 'The test', ItemisedSum('EML', target), points, pendragon).words}."
    )


@action("Falling", "H-08")
def falling(
    table: GameTable,
    feet: Annotated[int, Ask("Height, in feet", 1, 100_000)] = 30,
    modifier: Annotated[int, Ask("Modifier for the surface", -100, 100, f"Its table {CORE}")] = 0,
) -> None:
    """Blunt impact from a height, shared among as many as three places."""
    table.note(f"With no air to slow it, the fall ends at {injury.fall_speed(feet)} km/h.")
    impact = max(0, table.roll(f"A fall of {feet:,} ft", injury.fall_dice(feet) + modifier))
    shares = (str(impact >> place) for place in range(harm.places_hurt(table)))
    table.result(f"Blunt impact {', then '.join(shares)}.")


@action("Contest of strength", "H-12")
def strength(
    table: GameTable,
    first: Annotated[int, Ask("First person’s Strength", 1, 100)] = 12,
    second: Annotated[int, Ask("Second person’s Strength", 1, 100)] = 15,
    first_penalty: Annotated[int, Ask("First person’s physical penalty", 0, 40)] = 0,
    second_penalty: Annotated[int, Ask("Second person’s physical penalty", 0, 40)] = 0,
) -> None:
    """Arm-wrestling or a tug of war. The weaker rolls at a lower multiple of Strength."""
    own, theirs = strength_target(first, second), strength_target(second, first)
    margin = first - second
    if own and theirs:
        margin = attempt(table, "The first", own.add("penalty", -PER_PENALTY_POINT * first_penalty))
        margin -= attempt(
            table, "The second", theirs.add("penalty", -PER_PENALTY_POINT * second_penalty)
        )
    else:
        table.note("One Strength is over double the other, so there is no roll.")
    table.result(
        f"The {'first' if margin > 0 else 'second'} wins." if margin else "A tie: go again."
    )


@action("Luck", "H-14")
def luck(table: GameTable) -> None:
    """Two rolls of d100. It is lucky unless the second is the higher: 50.5% in all."""
    first = table.roll("The first roll", D100)
    second = table.roll(
        "The second roll", D100, lambda r: "Lucky" if is_lucky(first, r) else "Unlucky"
    )
    table.result("Lucky." if is_lucky(first, second) else "Unlucky.")


@action("Craft outcome", "H-07")
def craft(
    table: GameTable,
    mastery: Annotated[int, Ask("ML, with any specialty")] = 65,
    modifier: Annotated[int, Ask(low=-200)] = 0,
) -> None:
    """How good a piece of work is, from disaster to flawless."""
    index, target = mastery // 10, mastery + modifier

    def grade(roll: int) -> str:
        return crafts.outcome(index, level_of(roll, target)).capitalize()

    roll = table.roll("The work", D100, grade, f"Needs {target} or less, at skill index {index}")
    table.result(f"{level_of(roll, target).words}: {grade(roll).lower()}.")


@action("A craftsman’s skill", "H-06")
def craftsman(table: GameTable, stars: Annotated[int, Ask(low=1, high=5)] = 3) -> None:
    """The mastery level and specialties that go with a rating in stars."""
    least, sides = creation.STARS[stars]
    mastery = table.roll("Mastery level", d(1, sides) + least)
    specialties = count(creation.craftsman_specialties(mastery), "specialty", "specialties")
    table.result(f"ML {mastery}, with {specialties}.")


@action("Sharpening and hand mode", "H-17 H-16")
def sharpening(
    table: GameTable,
    blunt: Rating = 3,
    edge: Rating = 5,
    point: Rating = 3,
    quality: Rating = 12,
    penalty: Annotated[int, Ask("Hand mode penalty", 0, 100, "0 for the usual grip.")] = 0,
) -> None:
    """A weapon’s impact after sharpening, or when a two-handed one is held in one hand."""
    for level, name in enumerate(("As it is", "Fine", "Razor")):
        impact = weapons.in_hand(weapons.sharpened(Ratings(blunt, edge, point), level), penalty)
        left = max(0, quality - weapons.SHARPNESS_COST[level])
        table.result(f"{name}: {write_impact(impact)}, quality {left}.")


@action("Making a weapon", "H-18")
def making(
    table: GameTable, weapon: Annotated[str, Ask(among=crafts.MAKING_HOURS)] = "Broadsword"
) -> None:
    """A weaponcrafter’s time, at ten hours a day."""
    days, hours = divmod(crafts.MAKING_HOURS[weapon], armour.HOURS_A_DAY)
    table.result(f"{weapon}: {count(days, 'day') if days else count(hours, 'hour')}.")


@action("Weapon damage", "H-18")
def weapon_damage(table: GameTable, quality: Rating = 11) -> None:
    """3d6 against quality. One over costs a point, and more breaks the weapon."""
    roll = table.roll("The check", d(3), lambda total: weapons.damage_check(total, quality))
    table.result(f"{weapons.damage_check(roll, quality)}.")


@action("Repair", "H-18")
def repair(
    table: GameTable,
    price: Annotated[int, Ask("Price when new, in pence", 1, 1_000_000)] = 150,
    damage: Annotated[int, Ask("Per cent of it that is damaged", 1, 100)] = 40,
    quality: Annotated[int, Ask("Its quality before", 1, 50)] = 12,
    workmanship: Annotated[int, Ask("Quality of the repair", 1, 50)] = 11,
) -> None:
    """What a weaponcrafter asks, and what is left of the weapon’s quality."""
    cost = crafts.repair_price(price, damage)
    table.result(
        f"About {write_pence(cost)}, and it comes back at quality {min(quality, workmanship)}."
    )
    if cost >= price:
        table.note("A new one would cost no more.")
    table.note(
        f"As a trade-in it fetches {write_pence(price // 10)} to {write_pence(price * 6 // 10)}."
    )


@action("Found armour", "H-33")
def found_armour(table: GameTable) -> None:
    """The size of a suit that is taken or dug up."""
    height = table.look_up("Height", d(3), armour.FOUND_HEIGHT)
    frame = table.look_up("Frame", d(3), armour.FOUND_FRAME)
    factor = float(armour.size_factor(height, frame))
    table.result(f"{height.capitalize()} and {frame}: weight and price × {factor:g}.")


@action("Mass-combat injury", "H-37 H-35")
def mass_injury(
    table: GameTable,
    dice: Annotated[str, Ask("Impact", high=60, help="Dice and the weapon’s rating.")] = "2d6+5",
    protection: Annotated[int, Ask("APV", 0, 100)] = 5,
    aim: Annotated[
        Aim | None, Ask(help="Leave it empty for average APV, with no body area.")
    ] = None,
) -> None:
    """A wound for someone who has no sheet."""
    impact = parse(dice)
    area = table.look_up("Body area", D100, injury.AREA_STRUCK[aim]) if aim else None

    def wound(total: int) -> str:
        return injury.severity(total - protection, area) or "No injury"

    found = wound(table.roll("Impact", impact, wound, f"Against APV {protection}"))
    table.result(f"{found} to the {area}." if area else f"{found}.")


@action("Darkness and light", "H-22 H-02")
def darkness(table: GameTable, day: Day = 15, sky: Sky = Sky.CLEAR, light: Light = None) -> None:
    """The penalty for fighting outdoors at night, and how long lights last."""
    penalty = signed(situation.darkness(day, sky, light))
    table.result(f"{situation.moon(day).capitalize()} moon: {penalty}.")
    table.note("In the dark a thrust has half its attack class.")
    table.note(
        " ".join(f"{name.capitalize()}: {hours} hours." for name, hours in kit.BURN_HOURS.items())
    )


@action("Movement and distance", "H-15 H-19 P-06")
def distance(
    table: GameTable,
    move: Score = 12,
    pace: Pace = Pace.FULL,
    hexes: Annotated[int, Ask("A distance, in hexes or paces", 0, 10_000_000)] = 60,
) -> None:
    """Hexes a round and phase by phase, and hexes in feet and leagues."""
    table.result(f"A {pace} is {count(movement.allowance(move, pace), 'hex', 'hexes')}.")
    table.note(phase_words(move, pace))
    leagues = round(hexes / movement.HEXES_A_LEAGUE, 3)
    table.result(f"{hexes:,} hexes: {hexes * movement.FEET_A_HEX:,} ft, or {leagues:g} leagues.")
