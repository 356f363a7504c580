"""Notices of what an officer who belongs to a country does for it, or to a rival."""

from club import access_alerts
from club.models import Country, Reveal, User
from club.viewer import Viewer
from realm.rules import docket
from realm.rules.command import Command, Right
from realm.rules.money import HandOverCoin, PayInCoin
from realm.rules.prizes import AwardPrize
from realm.rules.state import Realm

_DEEDS = {
    AwardPrize.kind: "awarded it a prize",
    HandOverCoin.kind: "handed it coin",
    PayInCoin.kind: "paid coin into its coffers",
}


def tell_of(actor: Viewer, command: Command, realm: Realm) -> None:
    """Adds to the news of a command that has just been played, and to the list of reveals."""
    country = getattr(command, "country", None)
    unseen = command.right is Right.OFFICER_FOR_COUNTRY or isinstance(command, AwardPrize)
    if unseen and country in actor.countries:
        # No figures, since another officer may be a rival.
        deed = _DEEDS.get(command.kind, "made an override")
        realm.tell_officers(
            "access",
            f"{actor.user} acted as an officer for their own country, {realm.name(country)}, "
            f"and {deed}. The journal has the details.",
        )
    if isinstance(command, docket.AssignReferee):
        battle = realm.battles[command.at]
        referee = Viewer(User.objects.filter(pk=command.referee or 0).first())
        plays = referee.is_officer and referee.countries
        if referee.user and plays and not docket.in_the_open(battle):
            text = (
                f"{referee.user}, an officer who plays, is the referee at {battle.at}, and so can "
                "see that battle."
            )
            rivals = Country.objects.filter(pk__in=set(battle.sides) - referee.countries)
            for rival in rivals:
                realm.tell(rival.pk, "access", text, at=battle.at)
            how = f"They were made the referee of the battle at {battle.at}."
            access_alerts.record(referee.user, rivals, how, Reveal.Way.REFEREE)
