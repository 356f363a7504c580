"""The demo's musters, battle reports and disputes."""

from club.models import Character, Club, User
from club.viewer import Viewer
from harchaon.demo.simulation import Simulation
from realm.models import BattleRecord
from realm.rules import docket
from realm.rules.muster import RecordMuster
from realm.rules.records import CountryId, Muster
from realm.selectors import facts
from realm.services import disputes


def muster(story: Simulation) -> None:
    """Gives each battle of a war its referee, and counts the members who have checked in."""
    referee, club = User.objects.get(username="referee"), Club.current()
    today = club.date_of(story.now)
    for battle in (battle for battle in docket.battles(story.realm) if battle.war):
        story.run(docket.AssignReferee(at=battle.at, referee=referee.pk, name=referee.username))
        came = Character.objects.filter(check_ins__day=today)
        sides = {side: facts.people(came.filter(country=side), club) for side in battle.sides}
        musters = tuple(
            Muster(country=side, surcoats=len(people), fighters=tuple(people))
            for side, people in sides.items()
        )
        story.run(RecordMuster(at=battle.at, musters=musters))


def _last_of(country: CountryId) -> str:
    fought = BattleRecord.objects.filter(countries=country, public=True, status="fought")
    return fought.latest("turn").pk


def contest_border_war(liaison: Viewer, home: CountryId) -> None:
    """The story's correction then settles this dispute."""
    record = _last_of(home)
    report = (
        "We lost the first bout at the ford, where their archers had the high bank. Rowan then "
        "took our shields round through the trees, and we won the next two."
    )
    disputes.write_report(liaison, record, home, report)
    disputes.contest(liaison, record, "We won the third bout. Both heralds saw it.")
    referee = Viewer(User.objects.get(username="referee"))
    notes = "A clean fight. The wind was loud, and the last call was hard to hear."
    disputes.write_report(referee, record, None, notes)


def contest_eastern_war(liaison: Viewer, home: CountryId) -> None:
    """This dispute is left waiting on the desk."""
    reason = "One of their fighters came back into the last bout after being killed."
    disputes.contest(liaison, _last_of(home), reason)
