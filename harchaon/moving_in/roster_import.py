"""Writing a roster: players, characters, their credits, and any class or country that is new."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from club import defaults
from club.access_alerts import alerting_on_new_access
from club.models import Character, CharacterClass, Credit, Player
from club.services.players import MOST_CHARACTERS
from club.services.settings import save_class
from club.text import count, fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import RosterEntry
from harchaon.moving_in.validation import suggestion


def players_by_name() -> dict[str, set[Player]]:
    """The name of a merged record leads to the one that was kept."""
    found = defaultdict(set)
    for player in Player.objects.select_related("merged_into"):
        found[fold(player.name)].add(player.merged_into or player)
    return found


def import_roster(importer: Importer, members: Sequence[RosterEntry]) -> None:
    if not members:
        return
    defaults.install()  # The command line can import before the site is set up.
    classes = {
        name: calling
        for calling in CharacterClass.objects.all()
        for name in (calling.key, fold(calling.name))
    }
    namesakes = players_by_name()
    present = {
        (c.player_id, fold(c.name), c.character_class_id): c
        for c in Character.objects.with_credits()
    }
    played = Counter(
        fold(name) for name in Character.objects.values_list("player__name", flat=True)
    )
    new_players: dict[str, Player] = {}
    joining: list[tuple[Character, int]] = []
    for member in members:
        import_key = ("character", *member.identity)
        if importer.already_imported(import_key):
            continue
        importer.remember(import_key)
        name, character, calling = member.identity
        if calling not in classes:
            classes[calling] = _add_class(importer, member)
        keys = [(player.pk, character, classes[calling].pk) for player in namesakes[name]]
        if known := next((present[key] for key in keys if key in present), None):
            _leave_alone(importer, member, known)
            continue
        played[name] += 1
        if len(namesakes[name]) > 1:
            message = f"Several players are known as {member.player}. Merge or rename them first."
            member.line.refuse("Player", message)
        elif played[name] > MOST_CHARACTERS:
            member.line.refuse("Player", f"A player can have {MOST_CHARACTERS} characters.")
        else:
            player = next(iter(namesakes[name]), None)
            fresh = Character(
                player=player or new_players.setdefault(name, Player(name=member.player)),
                name=member.character,
                character_class=classes[calling],
                country=importer.get_or_create_country(member.country) if member.country else None,
            )
            joining.append((fresh, member.credits))
    _write(importer, list(new_players.values()), joining)


def _add_class(importer: Importer, member: RosterEntry) -> CharacterClass:
    hint = suggestion(member.calling, CharacterClass.objects.values_list("name", flat=True))
    member.line.warn("Class", f"{member.calling} is added as a class that casts no spells.{hint}")
    save_class(importer.actor, None, name=member.calling, casts=False)
    return CharacterClass.objects.get(name=member.calling)


def _leave_alone(importer: Importer, member: RosterEntry, known: Character) -> None:
    importer.skipped += 1
    if known.credits != member.credits:
        message = f"{known} is on the roster already, and keeps {count(known.credits, 'credit')}."
        member.line.warn("Credits", message)


def _write(importer: Importer, players: list[Player], joining: list[tuple[Character, int]]) -> None:
    """In bulk, since the club's services take some twenty queries for each character."""
    with alerting_on_new_access(importer.actor):
        Player.objects.bulk_create(players)
        Character.objects.bulk_create(character for character, _ in joining)
    Credit.objects.bulk_create(
        Credit(character=character, amount=credits, reason="Brought forward")
        for character, credits in joining
        if credits
    )
    importer.added.update(player=len(players), character=len(joining))
