"""Opening and improving skills, specialties, languages and role-play points."""

from enum import StrEnum
from typing import Annotated

from club.refusals import Refusal
from club.text import count, fold, listing
from tabletop.rules import creation
from tabletop.rules.creation import CULTURES, FREE_LORE, MILITIA_SKILLS, MILITIA_TRADES, SkillOrigin
from tabletop.rules.people import Fighter, Skill
from tabletop.rules.play.actions import D100_SHEETS, SHEET, Ask, action, awake
from tabletop.rules.play.checks import CORE, mastery
from tabletop.rules.table import GameTable

MOST_SKILLS = 100
SkillName = Annotated[
    str,
    Ask(
        "Skill",
        high=30,
        help="Fights use Initiative, Dodge, Unarmed, Riding, Physician, Shield, Sword and so on.",
    ),
]
Base = Annotated[int, Ask("Skill base", 1, 40, f"The formula for each skill {CORE}")]
Known = Annotated[Skill, Ask(among=lambda who: who.skills)]


class Tongue(StrEnum):
    OPTION = "with an option point"
    TRADE = "with an option point, through trade"
    KINDRED = "occupational, of the same family"
    ALIEN = "occupational, of an alien family"


@action("Open a skill", "H-01 H-05 H-06", SHEET, awake)
def open_skill(
    table: GameTable,
    who: Fighter,
    name: SkillName,
    base: Base = 12,
    multiple: Annotated[
        int,
        Ask(
            "Opens at skill base times",
            1,
            10,
            "Militia training adds one by itself, and free lore has its own.",
        ),
    ] = 3,
    opening: Annotated[SkillOrigin, Ask("Kind")] = SkillOrigin.OCCUPATIONAL,
    specialty: Annotated[
        str, Ask(high=30, help="Such as Broadsword. It adds 10 after truncation.")
    ] = "",
) -> None:
    """Gives the character a new skill. A high starting level is cut down (truncated): the part
    above 60 is halved, then the part above 70, and so on."""
    if who.skill(name):
        raise Refusal("known", f"{who} already has {name}. Use Set a skill to change it.")
    alike = [skill for skill in who.skills if skill.opening is opening]
    if opening is SkillOrigin.FREE_LORE:
        if alike or name.capitalize() not in FREE_LORE:
            raise Refusal("free_lore", f"The free skill is just one of {listing(FREE_LORE, 'or')}.")
        multiple = FREE_LORE[name.capitalize()]
    elif opening is SkillOrigin.MILITIA:
        if who.occupation.lower() not in MILITIA_TRADES:
            trades = listing(sorted(MILITIA_TRADES), "or")
            raise Refusal("no_militia", f"For the militia, set the occupation to {trades}.")
        if len(alike) >= MILITIA_SKILLS:
            raise Refusal("no_militia", f"The militia teaches {MILITIA_SKILLS} skills.")
        multiple += 1
    levels = [base * multiple]
    if opening is not SkillOrigin.LANGUAGE:
        levels += creation.truncation(levels[0])
    table.note(f"{base} × {multiple} = " + ", truncated to ".join(map(str, levels)) + ".")
    skill = _learn(table, who, Skill(name, levels[-1], base, opening))
    if specialty:
        specialise.procedure(table, who, skill, specialty)


@action("Add a specialty", "H-06", SHEET, awake)
def specialise(
    table: GameTable, who: Fighter, skill: Known, specialty: Annotated[str, Ask(high=30)]
) -> None:
    """A specialty adds 10 when it applies. A skill may have one at ML 70 and another for every 10
    above that, as well as one that comes with the character’s occupation."""
    allowed = creation.specialties_allowed(skill.mastery, skill.opening)
    if skill.name.casefold() == "initiative":
        raise Refusal("no_specialty", "Initiative has no specialties.")
    if skill.bonus_with(specialty):
        raise Refusal("no_specialty", f"{who} has that specialty already.")
    if len(skill.specialties) >= allowed:
        room = count(allowed, "specialty", "specialties")
        raise Refusal(
            "no_specialty",
            f"{skill} allows {room}. They start at ML 70, or with an occupational skill at OML+SB.",
        )
    skill.specialties.append(specialty)
    table.result(f"{specialty} is at {skill.mastery + skill.bonus_with(specialty)}.")


@action("Native languages", "H-01", SHEET)
def native_languages(
    table: GameTable,
    who: Fighter,
    culture: Annotated[str, Ask("Raised in", among=CULTURES)] = "Kaldor",
    base: Base = 12,
    bonus: Annotated[int, Ask("Added for social class", among=(50, 60, 70, 80))] = 60,
) -> None:
    """Opens the languages of the character’s homeland. They are not truncated."""
    who.culture = culture
    for language, level in creation.native_languages(culture, base, bonus).items():
        _learn(table, who, Skill(language, level, base, SkillOrigin.LANGUAGE))


@action("Second language", "H-01", SHEET, lambda who: who.can_act and who.culture)
def second_language(
    table: GameTable,
    who: Fighter,
    language: Annotated[str, Ask(high=30)],
    base: Base = 12,
    opened: Tongue = Tongue.OPTION,
) -> None:
    """Twice the skill base for an option point, or three times for some who trade. An occupation
    opens it at the native level, or 10 below for an alien family."""
    tongues = CULTURES[who.culture]
    if opened is Tongue.TRADE and fold(language) != fold(tongues.trade):
        offer = f"only {tongues.trade}" if tongues.trade else "no language"
        raise Refusal("no_trade", f"Those of {who.culture} learn {offer} through trade.")
    native = who.mastery(tongues.native[0])
    levels = {Tongue.OPTION: 2 * base, Tongue.TRADE: 3 * base, Tongue.KINDRED: native}
    level = levels.get(opened, max(0, native - 10))
    _learn(table, who, Skill(language, level, base, SkillOrigin.LANGUAGE))


@action("Improve a weapon skill", "H-10", SHEET, awake)
def improve(
    table: GameTable,
    who: Fighter,
    skill: Known,
    gain: Annotated[int, Ask(low=1, high=50)] = 1,
    in_combat: Annotated[bool, Ask("Through combat experience")] = False,
) -> None:
    """Training stops at five times the skill base, and nothing goes past Initiative."""
    if not skill.base and not in_combat:
        skill.base = table.number(
            f"What is the skill base of {skill.name}?", 1, 40, f"Its formula {CORE}"
        )
    ceiling = creation.weapon_ceiling(
        skill.base, mastery(table, who, "Initiative").mastery, in_combat
    )
    skill.mastery = max(skill.mastery, min(ceiling, skill.mastery + gain))
    table.result(f"{skill.name} is at {skill.mastery}. The ceiling is {ceiling}.")


@action("Set a skill", games=D100_SHEETS)
def set_skill(
    table: GameTable,
    who: Fighter,
    name: SkillName,
    level: Annotated[int, Ask("ML", help="0 takes it off the sheet.")],
) -> None:
    """Writes down a mastery level as it stands, with no truncation or ceiling."""
    skill = who.skill(name) or _learn(GameTable(), who, Skill(name, level))
    skill.mastery = level
    if not level:
        who.skills.remove(skill)
    table.result(f"{skill.name} is at {level}." if level else f"{skill.name} is off the sheet.")


@action("Award role-play points", "H-04", D100_SHEETS)
def award(
    table: GameTable,
    who: Fighter,
    points: Annotated[int, Ask(low=-99, high=99, help="Below 0 to take some back.")] = 1,
) -> None:
    """Spent before a roll on d100, each lifts it by one level of success."""
    who.role_play_points = max(0, min(999, who.role_play_points + points))
    table.result(f"{who} has {count(who.role_play_points, 'role-play point')}.")


def _learn(table: GameTable, who: Fighter, skill: Skill) -> Skill:
    who.skills = [known for known in who.skills if known is not who.skill(skill.name)]
    if len(who.skills) >= MOST_SKILLS:
        raise Refusal("too_many", f"A sheet holds {MOST_SKILLS} skills.")
    who.skills.append(skill)
    table.result(f"{skill.name} opens at {skill.mastery}.")
    return skill
