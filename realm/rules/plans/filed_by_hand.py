"""Recognising a plan's step that a liaison has since filed from its ordinary form."""

from realm.rules import sites
from realm.rules.building import Build
from realm.rules.plans.outlook import StepOutlook
from realm.rules.searches import Search
from realm.rules.state import Realm
from realm.rules.war.declarations import DeclareWar


def is_filed_already(seen: Realm, step: StepOutlook) -> bool:
    """Only a refused step counts, because a plan may really mean to do one thing twice."""
    if step.refusal is None:
        return False
    match step.step.command:
        case Build(country=country, asset=asset, at=at) if asset in seen.assets:
            works = {(work.country, work.asset, work.at) for work in seen.works.values()}
            built = sites.built_on(seen, at, seen.assets[asset].kind)
            return (country, asset, at) in works or (seen.owner(at), built) == (country, asset)
        case Search(country=country, at=at):
            searches = {(party.country, party.target) for party in seen.parties.values()}
            searches |= {(queued.country, queued.at) for queued in seen.queued_searches.values()}
            return (country, at) in searches or seen.owner(at) == country
        case DeclareWar(country=country, at=at):
            targets = {war.target for war in seen.live_wars(country) if war.attacker == country}
            return at in targets or seen.owner(at) == country
    return False
