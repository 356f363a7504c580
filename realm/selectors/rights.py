"""Whether an actor may give a command."""

from django.db.models import QuerySet

from club.models import Office, User
from club.refusals import Refusal, not_allowed, not_found
from club.viewer import SYSTEM, Viewer
from realm.rules import docket
from realm.rules.command import Command, Right
from realm.rules.corrections import Correct
from realm.rules.corrections.difference import Difference
from realm.rules.overrides import OverrideHex
from realm.rules.records import Battle, CountryId, Outcome
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent
from realm.selectors import sight
from realm.selectors.replay import history


def require(actor: Viewer, command: Command, realm: Realm) -> None:
    right = command.right
    country, at = getattr(command, "country", 0), getattr(command, "at", "")
    if right is Right.SCHEDULE and actor is not SYSTEM:
        raise not_allowed("The site does that by itself, when it is due.")
    if right not in (Right.LIAISON, Right.REFEREE) and not actor.is_officer:
        raise not_allowed("Only the Marshall or a deputy can do that.")
    if right in (Right.LIAISON, Right.OFFICER_FOR_COUNTRY) and not actor.sees(country):
        who = "Ask to see its secrets first." if actor.is_officer else "Only its liaisons can."
        raise not_allowed(f"You cannot act for that country. {who}")
    if (right is Right.OFFICER_FOR_HIDDEN or _hides_mine(command, realm)) and not actor.sees_hidden:
        raise not_allowed("You belong to a country. Reveal what unclaimed hexes hold first.")
    if right in (Right.REFEREE, Right.OFFICER_FOR_BATTLE) and not _runs(actor, realm, at, country):
        raise docket.no_such_battle(at)
    if isinstance(command, docket.AssignReferee) and command.referee == actor.user_id:
        _require_nothing_to_learn(actor, docket.battle_at(realm, at))
    if isinstance(command, Correct):
        _require_correctable(actor, command)
    if isinstance(command, CloseEvent):
        for at, outcome in command.results.items():
            battle = realm.battles.get(at)
            known = battle and (outcome == battle.outcome or sight.runs_battle(actor, battle))
            if not (known or actor.is_impartial):
                raise docket.no_such_battle(at)
            if battle:
                _require_second_officer(actor, battle, outcome)


def _hides_mine(command: Command, realm: Realm) -> bool:
    """A mine in land that stays unclaimed is part of what that land holds."""
    return (
        isinstance(command, OverrideHex)
        and command.mine is not None
        and not (command.owner or realm.owner(command.at))
    )


def _require_nothing_to_learn(actor: Viewer, battle: Battle) -> None:
    """Refuses an officer who would learn secrets, with no reveal logged, by refereeing a search."""
    sees_all = actor.sees_hidden and all(map(actor.sees, battle.sides))
    if not (docket.in_the_open(battle) or sees_all):
        raise not_allowed(
            "You belong to a country. Give this battle to another referee, or first reveal what "
            "unclaimed hexes hold and the secrets of each side."
        )


def _require_correctable(actor: Viewer, correction: Correct) -> None:
    """An officer corrects only what they may see, and leaves their own battles to another."""
    entry = history.entries().filter(uid=correction.entry).first()
    if entry is None or (entry.country_id and not actor.sees(entry.country_id)):
        raise not_found("journal entry")
    if actor.is_impartial or not correction.results:
        return
    closed = entry.kind == history.PREFIX + CloseEvent.kind
    battles = history.close_as_it_stands(entry.turn or 0).fought if closed else {}
    for at in correction.results:
        if at not in battles or not sight.runs_battle(actor, battles[at]):
            raise docket.no_such_battle(at)
        _require_bystander(actor, set(battles[at].sides), f"fought at {at}")


def require_fair_correction(actor: Viewer, changed: Difference) -> None:
    """The checks that need the replay's result. They also apply to an unlogged preview."""
    if actor.is_impartial:
        return
    sides = {side for fight in changed.battles for side in fight.battle.sides}
    _require_bystander(actor, sides, "is in a battle that this would change")
    if changed.uncovers and not actor.sees_hidden:
        raise not_allowed(
            "You belong to a country, and this would show what unclaimed hexes hold. "
            "Reveal that first, or ask another officer."
        )


def must_stand_aside(actor: Viewer, sides: set[CountryId]) -> bool:
    """The actor belongs to one of the sides, and another officer belongs to none."""
    if actor.countries.isdisjoint(sides):
        return False
    return any(Viewer(other).countries.isdisjoint(sides) for other in _other_officers(actor))


def _require_bystander(actor: Viewer, sides: set[CountryId], stake: str) -> None:
    if must_stand_aside(actor, sides):
        message = f"Your own country {stake}. Ask another officer to correct it."
        raise Refusal("needs_second_officer", message, "T4")


def _other_officers(actor: Viewer) -> QuerySet[User]:
    officers = User.objects.filter(is_active=True).exclude(office=Office.NONE)
    return officers.exclude(pk=actor.user_id or 0)


def _runs(actor: Viewer, realm: Realm, at: str, country: int) -> bool:
    """A battle that the actor does not run answers as if there were none."""
    if (battle := realm.battles.get(at)) and sight.runs_battle(actor, battle):
        return True
    return actor.is_officer and actor.sees(country)  # A search with no battle can need a stand-in.


def needs_second_officer(actor: Viewer, sides: tuple[int, ...]) -> bool:
    """An officer does not settle their own country's battle alone, if there is another."""
    return not actor.countries.isdisjoint(sides) and _other_officers(actor).exists()


def _require_second_officer(actor: Viewer, battle: Battle, outcome: Outcome) -> None:
    vouched = outcome == battle.outcome and set(battle.confirmed_by) - {actor.user_id}
    if not vouched and needs_second_officer(actor, battle.sides):
        message = (
            f"Your own country fought at {battle.at}. Another officer must confirm the result."
        )
        raise Refusal("needs_second_officer", message, "T4")
