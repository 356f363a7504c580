"""Working out what a rules file would change, and making all of those changes or none."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction

from club import journal
from club.changes import differences, lock_club, require_officer
from club.models import CharacterClass, Club
from club.services.settings import change_settings
from club.spreadsheets.files import Unreadable, quoted
from club.submissions import Submission
from club.text import fold, listing
from club.viewer import Viewer
from harchaon.rules_file import document, sections
from magic.models import Spell
from magic.services import catalogue
from realm.rules.amendments.importing import ImportRules
from realm.rules.amendments.record import ChangedValue
from realm.rules.command import Receipt
from realm.rules.state import Realm
from realm.selectors import sight
from realm.services import commands
from realm.storage import store


@dataclass
class RulesToAdopt:
    """The realm's part of a file, and the unsaved records that it changes in the other apps."""

    command: ImportRules
    club_settings: dict[str, Any] = field(default_factory=dict)
    classes: list[CharacterClass] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)


def plan(text: str, realm: Realm, club: Club, **vote: Any) -> RulesToAdopt:
    return _plan(document.load(text), realm, club, **vote)


def _plan(loaded: dict[str, Any], realm: Realm, club: Club, **vote: Any) -> RulesToAdopt:
    content = sections.read(loaded, realm, club)
    own = {name: getattr(realm.settings, name) for name in sections.OWN_SETTINGS}
    command = ImportRules(
        settings=content.get("settings", realm.settings).changed(**own),
        assets=tuple(content.get("catalogue", ())),
        chart_rows=tuple(content["charts"]) if "charts" in content else None,
        **vote,
    )
    adoption, classes = RulesToAdopt(command), {c.key: c for c in CharacterClass.objects.all()}
    changes = list(_plan_classes(adoption, classes, content.get("classes", [])))
    for key in (*command.settings.leader_ranks, *command.settings.swift_classes):
        if key not in (*realm.settings.leader_ranks, *realm.settings.swift_classes):
            _class_named(classes, key, "The file’s settings")
    if "ranks" in content:
        changes += _plan_ranks(adoption, club, **content["ranks"])
    if "spells" in content:
        changes += _plan_spells(adoption, classes, content["spells"])
    adoption.command = replace(command, other_changes=tuple(changes))
    return adoption


def adopt(actor: Viewer, text: str, submission: Submission, **vote: Any) -> Receipt:
    require_officer(actor, "adopt a rules file")
    loaded = document.load(text)  # Reading YAML is slow, so it comes before the locks.
    with transaction.atomic():
        club = lock_club()
        with store.locked():
            if earlier := journal.made_with(actor, submission.key):
                return Receipt(earlier.summary)  # The file would now change nothing.
            adoption = _plan(loaded, sight.visible(actor), club, **vote)
            receipt = commands.execute(
                adoption.command, actor, key=submission.key, shown=submission.shown
            )
            change_settings(actor, **adoption.club_settings)
            for calling in adoption.classes:
                calling.save()
            for spell in adoption.spells:
                spell.character_class_id = spell.character_class.pk  # The class may be new.
                catalogue.save_spell(actor, spell)
            return receipt


def _class_named(classes: dict[str, CharacterClass], key: str, where: str) -> CharacterClass:
    if key not in classes:
        raise Unreadable(f"{where}: there is no class with the key {quoted(key)}.")
    return classes[key]


def _plan_classes(
    adoption: RulesToAdopt, classes: dict[str, CharacterClass], entries: list[dict[str, Any]]
) -> Iterator[ChangedValue]:
    """Classes that the file leaves out stay, since characters may have them."""

    def words(calling: CharacterClass) -> str:
        return f"“{calling.name}”, which {'casts spells' if calling.casts else 'does not cast'}"

    keys_by_name = {fold(calling.name): calling.key for calling in classes.values()}
    for entry in entries:
        key, name = entry["key"], entry["name"]
        if (ours := keys_by_name.get(fold(name), key)) != key:
            raise Unreadable(
                f"The file’s class {quoted(name)} has the key “{key}”, and this club’s has the key "
                f"“{ours}”. Change the key in the file, or rename one of them."
            )
        old = words(classes[key]) if key in classes else ""
        calling = classes.setdefault(key, CharacterClass(key=key))
        calling.name, calling.casts = name, entry["casts"]
        if words(calling) != old:
            adoption.classes.append(calling)
            yield ChangedValue(f"{'The' if old else 'A new'} class, {name}", old, words(calling))


def _plan_ranks(
    adoption: RulesToAdopt, club: Club, ladder: list[int], credits_per_rank: int
) -> Iterator[ChangedValue]:
    def words(rungs: list[int], step: int) -> str:
        return f"{listing(map(str, rungs))}, then every {step}" if rungs else f"every {step}"

    old, new = words(club.rank_ladder, club.credits_per_rank), words(ladder, credits_per_rank)
    if old != new:
        adoption.club_settings = {"rank_ladder": ladder, "credits_per_rank": credits_per_rank}
        yield ChangedValue("Credits that earn a rank", old, new)


def _plan_spells(
    adoption: RulesToAdopt, classes: dict[str, CharacterClass], entries: list[tuple[str, Spell]]
) -> Iterator[ChangedValue]:
    """Spells that the file leaves out are withdrawn."""
    present = Spell.objects.select_related("character_class")
    ours = {(spell.character_class.key, spell.name.lower()): spell for spell in present}
    for key, spell in entries:
        spell.character_class = _class_named(classes, key, f"The spell {quoted(spell.name)}")
        title = f"{spell.character_class} spell {spell}"
        if old := ours.pop((key, spell.name.lower()), None):
            spell.pk, spell._state.adding = old.pk, False
            changes = [
                ChangedValue(f"{title}, {what}", *values)
                for what, *values in differences(old, spell)
            ]
        else:
            about = f"rank {spell.rank}, cost {spell.cost}. {spell.casting}. {spell.lasts}"
            changes = [ChangedValue(f"A new {title}", "", about)]
        if changes:
            adoption.spells.append(spell)
            yield from changes
    for spell in ours.values():
        if not spell.withdrawn:
            spell.withdrawn = True
            adoption.spells.append(spell)
            yield ChangedValue(f"{spell.character_class} spell {spell}", "", "withdrawn")
