"""The roster as a spreadsheet, in the layout that is imported."""

from collections.abc import Iterator

from club import long_work
from club.members import selectors
from club.models import Club, Player
from club.selectors import people
from club.spreadsheets.writing import Written
from club.text import fold
from harchaon.moving_in.layout import NO_CHARACTER, ROSTER, ROSTER_BASICS
from harchaon.moving_in.member_details import FIELDS, SIGNED, VERSION
from harchaon.moving_in.roster_import import players_by_name

Cells = dict[str, Written]


def roster_rows(club: Club) -> list[list[Written]]:
    """The heading first. A club that keeps no members' records gets only the columns in use."""
    rows = list(_rows())
    headings = [
        heading
        for heading in ROSTER.headings
        if heading in ROSTER_BASICS or club.member_records or any(row.get(heading) for row in rows)
    ]
    return [[*headings], *([row.get(heading) for heading in headings] for row in rows)]


def _rows() -> Iterator[Cells]:
    namesakes = {name: sorted(p.pk for p in found) for name, found in players_by_name().items()}
    signatures = selectors.binding_signatures().select_related("waiver")
    newest = {signature.player_id: signature for signature in signatures}
    for player in long_work.steps(people.with_characters(people.players().order_by("name", "pk"))):
        person = _person(player)
        if len(same_name := namesakes[fold(player.name)]) > 1:
            person["Namesake"] = same_name.index(player.pk) + 1
        if signature := newest.get(player.pk):
            person |= {SIGNED: signature.signed_on, VERSION: signature.waiver.version}
        for character in player.characters.all():
            yield person | {
                "Character": character.name,
                "Class": character.character_class.name,
                "Credits": character.credits,
                "Country": character.country.name if character.country else None,
                "Retired": "yes" if character.retired else None,
                "Honoured rank": character.honoured_rank,
            }
        if not player.characters.all():
            yield person | {"Class": NO_CHARACTER}


def _person(player: Player) -> Cells:
    cells: Cells = {column: getattr(player, field) for column, field in FIELDS.items()}
    return cells | {"Player": player.name, "Minor": "yes" if player.is_minor else None}
