"""Every worked example and table row of the documents. An erratum expects the rule's answer."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from tabletop.rules import (
    armour,
    creation,
    injury,
    kit,
    movement,
    pendragon,
    situation,
    success,
    two_dice,
    weapons,
)
from tabletop.rules.armour import Frame, Height, Suit
from tabletop.rules.body import FACE, LOCATIONS, Area, Aspect, Ratings
from tabletop.rules.injury import Ration, Wound
from tabletop.rules.people import Horse
from tabletop.rules.pieces import PIECES
from tabletop.rules.play import grappling, joust
from tabletop.rules.scene import Game, initiative
from tabletop.rules.situation import Gait
from tabletop.rules.success import Level
from tabletop.rules.suits import SUITS
from tabletop.rules.table import GameTable
from tests.tabletop.playing import CS, MF, MS, fighter, look_up, play, scene_of

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text(encoding="utf-8"))
CHECKS = {}


def checks(prefix):
    return lambda check: CHECKS.setdefault(prefix, check)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_the_rules_give_the_printed_answer(example):
    check = CHECKS[max(filter(example["id"].startswith, CHECKS), key=len)]
    found = json.loads(json.dumps(check(**example["given"]), default=float))
    assert found == example.get("rule_gives", example["expect"])


def named(material, piece, quality=0):
    (found,) = (p for p in PIECES.values() if (p.material, p.name) == (material, piece))
    return replace(found, inferior=quality < 0)


@checks("oml-")
def opening_level(sb, multiple, specialty):
    scene = scene_of(fighter("Dursten"), game=Game.CHARACTER)
    play(
        scene,
        "open-skill",
        name="Blade",
        base=sb,
        multiple=multiple,
        specialty="Falchion" * specialty,
    )
    skill = scene.people[0].skill("Blade")
    return {
        "raw": skill.base * multiple,
        "steps": creation.truncation(sb * multiple),
        "ml": skill.mastery,
        "specialty_ml": skill.mastery + skill.bonus_with("Falchion"),
    }


@checks("points-")
def attribute_points(**given):
    return {"cost": creation.point_cost(given["from"], given["to"])}


@checks("rip-")
def role_play(result, points):
    return {"result": success.boosted(Level[result], points).name}


@checks("stars-")
def stars(stars, ml_range):
    least, sides = creation.STARS[stars]
    assert [least + 1, least + sides] == ml_range
    return {"specialties": [creation.craftsman_specialties(ml) for ml in ml_range]}


@checks("starting-kit")
def starting_kit(weights):
    assert [*kit.CLOTHES.values(), *kit.BELONGINGS.values()] == weights
    scene = scene_of(fighter("Ada"), game=Game.CHARACTER)
    play(scene, "starting-kit")
    return {"total": scene.people[0].load}


@checks("fall-")
def fall(feet):
    assert injury.fall_dice(feet - 1) != injury.fall_dice(feet)
    return {"dice": str(injury.fall_dice(feet))}


@checks("fall-velocities")
def speeds(feet):
    return {"kmh": [injury.fall_speed(height) for height in feet]}


@checks("unhorsed-")
def unhorsed(gait, feet):
    assert joust.FALL_FEET[Gait(gait)] == feet
    assert len(injury.fall_dice(feet).sides) == Gait(gait).fall_dice
    return {"dice": str(injury.fall_dice(feet))}


@checks("starve-")
def starve(history):
    rations, pool = dict(zip((1, 0.75, 0.5, 0.25, 0), Ration, strict=True)), []
    for spell in history:
        for _ in range(spell["days"]):
            pool = injury.hunger_after(pool, rations[spell["ration"]])
    dice = injury.hunger_dice(pool)
    # The document writes the flat part first.
    return {"roll": f"{dice.bonus}+" * bool(dice.bonus) + str(replace(dice, bonus=0))}


@checks("shock-")
def shock(earlier_injury_levels, new_injury_level):
    wounds = [Wound(injury.code_of(level), "cut", "") for level in earlier_injury_levels]
    scene = scene_of(fighter("Brink", wounds=wounds))
    return {"roll": str(play(scene, "wound", code=injury.code_of(new_injury_level)).question.dice)}


@checks("luck")
def luck(first, second):
    return {"lucky": look_up("luck", f"{first},{second}").results == ["Lucky."]}


@checks("league")
def league(paces):
    assert paces == movement.HEXES_A_LEAGUE
    return {"feet": paces * movement.FEET_A_HEX}


@checks("hand-mode-")
def hand_mode(impact_bep, penalty):
    return {"impact_bep": weapons.in_hand(Ratings(*impact_bep), penalty)[:3]}


@checks("sharpen-")
def sharpen(impact_bep, wq, level):
    scene = scene_of(fighter("Aeron", "Broadsword"))
    sword = scene.people[0].weapons[-1]
    assert (list(sword.impact[:3]), sword.quality) == (impact_bep, wq)
    play(scene, "sharpen", edge=("fine", "razor")[level - 1])
    return {"impact_bep": sword.impact[:3], "wq": sword.quality}


@checks("close-")
def close_mode(wac, wdc, threshold, thrusting):
    return {
        "attack": situation.close_mode(wac, threshold, thrusting),
        "defence": situation.close_mode(wdc, threshold),
    }


@checks("joust-initiative")
def jousting_initiative(
    rider_initiative,
    mounted_ep,
    injury_levels,
    horse_initiative,
    horse_load,
    horse_threshold,
    horse_end,
):
    knight = fighter("Ulrich", gait=Gait.CANTER, wounds=[Wound("M1", "bruise", "")] * injury_levels)
    knight.skill("Initiative").mastery = rider_initiative
    knight.weapons[0].weight = 2 * mounted_ep * knight.endurance
    horse = Horse(horse_initiative, horse_end, horse_load, horse_threshold)
    rider, total = (
        initiative(knight).total,
        joust.jousting_initiative(GameTable(), knight, horse).total,
    )
    return {"rider": rider, "horse_ep": horse.encumbrance, "horse": total - rider, "total": total}


@checks("joust-strike")
def jousting_strike(impact, location, blunt_apv, effective_strength):
    horse, suit = (
        Horse(47, 16, 300, war_saddle=False),
        Suit(("quilt-cowl", "mail-coif", "plate-half-helm")),
    )
    struck = fighter("Foe", horse=horse, suit=suit, endurance=30)
    struck.attributes["Strength"] = effective_strength + 1  # The bruise itself takes one off.
    assert suit.at(location).blunt == blunt_apv
    scene = scene_of(fighter("Ulrich", horse=horse), struck, game=Game.JOUST)
    played = play(scene, "ride-a-pass", f"{CS},{MF},{MS},{MF},1,{location},{impact - 4},1,3")
    return {"injury": struck.wounds[0].code, "stumble_roll": "stumble" in played.question.label}


@checks("grapple-dodge")
def dodge_a_grapple(hexes_unavailable):
    scene = scene_of(fighter("Ada"), fighter("Bo"))
    return {
        "modifier": play(scene, "grapple", f"dodge,{MS}", blocked=hexes_unavailable).target - 60
    }


@checks("squeeze-impact")
def squeeze(holder, held, impact):
    return {
        "within_dice_range": impact <= grappling.squeeze_dice(Level[holder] - Level[held]).highest
    }


@checks("squeeze-injury")
def squeeze_injury(effective_impact, area):
    return {"injury": injury.severity(effective_impact, Area(area))}


@checks("blunt-trauma")
def blunt_trauma(blunt, edge, total_edge, layers):
    pieces = {"plate": "plate-cuirass", "mail": "mail-vest", "quilt": "quilt-tunic"}
    apv = Suit(tuple(map(pieces.get, layers))).at("Ab")
    aspect, effective = injury.through_armour(
        total_edge - edge, Ratings(blunt, edge), Aspect.EDGE, apv
    )
    return {
        "apv": apv,
        "edge_penetrates": aspect is Aspect.EDGE,
        "total_blunt": effective + apv.blunt,
        "injury": injury.severity(effective, Area.TORSO),
    }


@checks("layman")
def layman(physician_eml):
    scene = scene_of(fighter("Ada", wounds=[Wound("G4", "cut", "", bleeding=True)]))
    return {"target": play(scene, "stanch", physician=physician_eml).target}


@checks("healing-")
def healing(injury_level, rolls):
    wound, days = Wound(injury.code_of(injury_level), "cut", ""), []
    for roll in rolls:
        wound.heal(Level[roll])
        days.append([wound.level, wound.points])
    return {"level_and_points_by_day": days}


@checks("body-shares")
def body_shares(percent):
    shares = {key: location.share for key, location in LOCATIONS.items()}
    assert shares == {key: Fraction(str(share)) for key, share in percent.items()}
    return {"total": sum(shares.values()), "face": sum(map(shares.get, FACE))}


@checks("leather-tunic-worked")
def worked_tunic(material, covers):
    tunic = named(material, "Tunic")
    assert tunic.covers == covers
    days = armour.working_days(tunic.hours)
    return {
        "percent": tunic.share,
        "weight": tunic.weight,
        "price": tunic.price,
        "hours": tunic.hours,
        "days": days,
    }


@checks("piece-")
def catalogue_piece(material, piece, covers):
    found = named(material, piece)
    assert {"front": ["Ch"], "back": ["Bk"]}.get(found.side, found.covers) == covers
    return {"weight": found.weight, "price": found.price}


@checks("piece-inferior-")
def inferior_piece(material, piece, quality, list_price):
    assert named(material, piece).price == list_price
    return {"price": named(material, piece, quality).price}


@checks("armour-size")
def sizes(heights, frames):
    return {"factor": [[armour.size_factor(Height(h), Frame(f)) for f in frames] for h in heights]}


@checks("suit-")
def whole_suit(suit, pieces):
    listed = [named(**piece) for piece in pieces]
    built = SUITS.get(suit) or Suit(tuple(piece.key for piece in listed))
    assert built.worn == listed
    return {"weight": built.weight, "price": built.price, "average_apv": built.average}


@checks("areas-")
def areas(suit):
    return {area: SUITS[suit].over(area) for area in Area}


@checks("grid-")
def grid(suit):
    return {key: SUITS[suit].at(key) for key in LOCATIONS}


@checks("pendragon-armour-")
def knights_armour(pieces, location):
    suit = pendragon.harness(pendragon.Helm.GREAT)
    assert all(name in str(piece) for name, piece in zip(pieces, suit.worn, strict=True))
    return {"apv": suit.at({"Fa": "Cheeks"}.get(location, location))}


@checks("pendragon-experience")
def experience(eml):
    odds = look_up("skill-test", target=eml, pendragon=True).question.odds
    return {
        "check_rolls": [roll for roll in range(1, 101) if success.earns_check(roll, eml)],
        "percent": 100 * odds["Critical success, with a check"],
    }


@checks("third-of-a-die")
def third(faces):
    return {"values": [two_dice.third(face) for face in faces]}
