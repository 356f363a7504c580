"""Writing the roster's details about people. It only fills gaps and extends dates."""

from collections.abc import Mapping, Set
from datetime import date

from club.members import selectors
from club.members.records import make_guest, show_imported_records
from club.models import Player, Signature, Waiver
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.member_details import FIELDS, SIGNED, VERSION, MemberDetails


def new_player(name: str, details: MemberDetails) -> Player:
    """An unsaved player who has their details already, so that one insert writes them all."""
    given = {
        field: value for column, field in FIELDS.items() if (value := details.values.get(column))
    }
    return Player(name=name, **given)


def import_details(
    importer: Importer, people: Mapping[Player, MemberDetails], new: Set[Player]
) -> None:
    """The `new` ones were made by `new_player`, and lack only their signatures."""
    given = {player: details for player, details in people.items() if details.values}
    erased = selectors.erased_players()
    for player in [player for player in given if player.pk in erased]:
        column, line = next(iter(given.pop(player).lines.items()))
        line.warn(column, f"The details of {player} were erased, so they are not imported again.")
    changed = sum(
        bool(details.values.keys() & FIELDS) if player in new else _fill_in(player, details)
        for player, details in given.items()
    )
    signers = {player: details for player, details in given.items() if SIGNED in details.values}
    is_first_waiver = bool(signers) and not Waiver.objects.exists()
    if is_first_waiver:
        _start_paper_waiver(list(signers.values()))
    importer.added.update(details=changed, waiver=_add_signatures(signers))
    if changed or is_first_waiver:
        show_imported_records(ask_for_waiver=is_first_waiver)


def _fill_in(player: Player, details: MemberDetails) -> bool:
    changes = {}
    for column, field in FIELDS.items():
        old, new = getattr(player, field), details.values.get(column)
        if not new or new == old:
            continue
        if not old or (isinstance(new, date) and new > old):
            setattr(player, field, new)
            changes[field] = new
        else:
            details.lines[column].warn(column, f"{player} keeps what is on record: {old}.")
    if line := details.lines.get("Home club"):
        with line.catching_refusals("Home club"):
            make_guest(player)
    if changes:  # `bulk_update` is several times slower, as it builds a CASE for each value.
        Player.objects.filter(pk=player.pk).update(**changes)
    return bool(changes)


def _add_signatures(signers: Mapping[Player, MemberDetails]) -> int:
    waivers = {waiver.version: waiver for waiver in Waiver.objects.all()}
    dated = set(Signature.objects.values_list("player", "signed_on"))
    signed = set(selectors.binding_signatures().values_list("player", "waiver__version"))
    new = []
    for player, details in signers.items():
        day, version = details.values[SIGNED], details.values.get(VERSION)
        if version and version not in waivers:
            details.lines[VERSION].refuse(VERSION, f"The waiver has no version {version}.")
            continue
        version = version or _version_on(day, waivers)
        if (player.pk, version) not in signed and (player.pk, day) not in dated:
            guardian = details.values.get("Guardian", "") if player.is_minor else ""
            paper = {"signed_on": day, "on_paper": True, "guardian": guardian}
            new.append(Signature(player=player, waiver=waivers[version], **paper))
    return len(Signature.objects.bulk_create(new))


def _version_on(day: date, waivers: Mapping[int, Waiver]) -> int:
    """The newest version on that day, so that an old date does not sign a later text."""
    published = (version for version, waiver in waivers.items() if waiver.published_on <= day)
    return max(published, default=min(waivers))


def _start_paper_waiver(signers: list[MemberDetails]) -> None:
    versions = sorted({details.values.get(VERSION, 1) for details in signers})
    Waiver.objects.bulk_create(Waiver(version=version) for version in versions)
    message = "Check-in will now warn of anybody with no waiver. Add its text under Settings."
    signers[0].lines[SIGNED].warn(SIGNED, message)
