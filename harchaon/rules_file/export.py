"""Writing a club's rules out."""

from dataclasses import fields
from typing import Any

import msgspec
from django.utils import timezone

from club.changes import require_officer
from club.models import CharacterClass, Club
from club.viewer import Viewer
from harchaon.rules_file import document
from harchaon.rules_file.sections import OWN_SETTINGS, SPELL_FIELDS
from magic.models import Spell
from realm.rules.figures import FIGURES
from realm.selectors import sight


def text(viewer: Viewer, club: Club, *, charts: bool) -> str:
    require_officer(viewer, "export the rules")
    realm, today = sight.visible(viewer), club.date_of(timezone.now())
    settings = msgspec.to_builtins(realm.settings)
    rows = sorted(realm.chart_rows.values(), key=lambda row: (row.chart, row.terrain, row.low))
    spells = Spell.objects.filter(withdrawn=False).select_related("character_class")
    sections = {
        "settings": {name: settings[name] for name in FIGURES if name not in OWN_SETTINGS},
        "catalogue": [_filled_fields(asset, without="approval") for asset in realm.assets.values()],
        "ranks": {"ladder": club.rank_ladder, "credits_per_rank": club.credits_per_rank},
        "classes": list(CharacterClass.objects.values("key", "name", "casts")),
        "spells": [_spell(spell) for spell in spells.order_by("character_class", "rank", "name")],
    }
    heading = f"The rules of {' '.join(club.name.split())}, on {today.day} {today:%B %Y}."
    if charts:
        sections["charts"] = [_filled_fields(row, without="id") for row in rows]
        heading += "\nThis file holds the charts for Land Searches, which only officers may read."
    return document.dump(heading, sections)


def _filled_fields(record: Any, *, without: str = "") -> dict[str, Any]:
    """Fields that hold their default are left out, to keep the file short."""
    found = {}
    for field in fields(record):
        value = getattr(record, field.name)
        if field.name != without and value != field.default:
            nested = field.name == "reward"
            found[field.name] = _filled_fields(value) if nested else msgspec.to_builtins(value)
    return found


def _spell(spell: Spell) -> dict[str, Any]:
    values = {name: getattr(spell, name) for name in SPELL_FIELDS}
    filled = {name: value for name, value in values.items() if value not in (None, "")}
    return {"class": spell.character_class.key, **filled}
