import re
from pathlib import Path

from realm.rules.records import WarStage
from realm.rules.war import machine

MANUAL = Path(__file__).parents[3] / "docs/programmers/war-stages.md"


def test_the_manual_draws_exactly_the_stages_and_ways_of_a_war():
    drawing = MANUAL.read_text("utf-8").split("```mermaid")[1].split("```")[0]
    arrows = re.findall(r"^\s*(\S+) --> ([^\s:]+)", drawing, re.MULTILINE)
    ways = [(stage, then) for stage, following in machine.NEXT.items() for then in following]
    assert sorted(arrows) == sorted([*ways, ("[*]", WarStage.MARCH), ("war", WarStage.ENDED)])
    named = {stage: name for name, stage in re.findall(r'state "(.+)" as (\w+)$', drawing, re.M)}
    assert named == machine.NAMES
