"""Writing a roster: players, characters, their credits, and any class or country that is new."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from club import defaults
from club.access_alerts import alerting_on_new_access
from club.models import Character, CharacterClass, Country, Credit, Player
from club.services.players import MOST_CHARACTERS
from club.services.settings import save_class
from club.text import fold
from harchaon.moving_in import roster_changes
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.member_details import MemberDetails
from harchaon.moving_in.member_import import import_details, new_player
from harchaon.moving_in.roster import RosterEntry
from harchaon.moving_in.roster_doubts import KnownNames
from harchaon.moving_in.validation import suggestion


def players_by_name() -> dict[str, set[Player]]:
    """The name of a merged record leads to the one that was kept."""
    found = defaultdict(set)
    for player in Player.objects.select_related("merged_into"):
        found[fold(player.name)].add(player.merged_into or player)
    return found


def known_names() -> KnownNames:
    classes = list(CharacterClass.objects.values_list("name", flat=True))
    return KnownNames(
        classes=[*KnownNames().classes, *classes],
        countries=list(Country.objects.values_list("name", flat=True)),
        players=list(Player.objects.values_list("name", flat=True)),
    )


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
        for c in Character.objects.with_credits().select_related(
            "player", "character_class", "country"
        )
    }
    unlisted = roster_changes.UnlistedCharacters(present.values(), members)

    def class_of(member: RosterEntry) -> CharacterClass:
        if fold(member.calling) not in classes:
            classes[fold(member.calling)] = _add_class(importer, member)
        return classes[fold(member.calling)]

    played = Counter(
        fold(name) for name in Character.objects.values_list("player__name", flat=True)
    )
    new_players: dict[str, Player] = {}
    joining: list[tuple[Character, int]] = []
    people: list[tuple[Player, MemberDetails]] = []
    for member in members:
        person, character, calling = member.identity
        candidates = sorted(namesakes[fold(member.player)], key=lambda player: player.pk)
        if member.namesake:
            candidates = candidates[member.namesake - 1 : member.namesake]
        class_id = classes[calling].pk if calling in classes else None
        keys = [(player.pk, character, class_id) for player in candidates]
        known = next((present[key] for key in keys if key in present), None)
        if known:
            candidates = [player for player in candidates if player.pk == known.player_id]
        import_key = ("character", *member.identity)
        if importer.already_imported(import_key):
            if known:
                roster_changes.offer_changes(importer, member, known)
            if len(candidates) == 1:  # The sheet may have gained details since.
                people.append((candidates[0], member.details))
            continue
        if member.has_character and not known and len(candidates) < 2:
            likely = unlisted.take_likeliest(member, player_is_new=not candidates)
            is_same = roster_changes.ask_if_same(member, likely) if likely else False
            if is_same is None:
                continue
            if likely and is_same:
                roster_changes.correct(importer, member, likely, class_of(member))
                known, candidates = likely, [likely.player]
                namesakes[fold(member.player)].add(likely.player)
        importer.remember(import_key)
        if len(candidates) > 1:
            message = f"Several players are known as {member.player}. Merge or rename them first."
            member.line.refuse("Player", message)
            continue
        player = next(iter(candidates), None) or new_players.get(person)
        if player is None:
            player = new_players[person] = new_player(member.player, member.details)
        people.append((player, member.details))
        if known:
            _compare(importer, member, known)
        elif member.has_character:
            played[person] += 1
            if played[person] > MOST_CHARACTERS:
                member.line.refuse("Player", f"A player can have {MOST_CHARACTERS} characters.")
            elif player.pk and player.home_club and member.country:
                member.line.refuse("Country", f"{player} is a guest, and so is in no country.")
            else:
                fresh = _new_character(importer, member, player, class_of(member))
                joining.append((fresh, member.credits))
    _write(importer, list(new_players.values()), joining)
    import_details(importer, dict(people), set(new_players.values()))


def _new_character(
    importer: Importer, member: RosterEntry, player: Player, calling: CharacterClass
) -> Character:
    return Character(
        player=player,
        name=member.character,
        character_class=calling,
        country=importer.get_or_create_country(member.country) if member.country else None,
        retired=member.retired,
        honoured_rank=member.honoured_rank,
    )


def _add_class(importer: Importer, member: RosterEntry) -> CharacterClass:
    hint = suggestion(member.calling, CharacterClass.objects.values_list("name", flat=True))
    member.line.warn("Class", f"{member.calling} is added as a class that casts no spells.{hint}")
    return save_class(importer.actor, None, name=member.calling, casts=False)


def _compare(importer: Importer, member: RosterEntry, known: Character) -> None:
    importer.skipped += 1
    if member.honoured_rank and not known.honoured_rank:
        Character.objects.filter(pk=known.pk).update(honoured_rank=member.honoured_rank)
    roster_changes.offer_changes(importer, member, known)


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
