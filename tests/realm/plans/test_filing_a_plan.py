"""The one tap that files or queues a plan's next steps."""

import re
from html import unescape

from club.refusals import Refusal
from realm.rules.docket import ReportResult
from realm.rules.records import Outcome
from realm.rules.searches import Search
from realm.services import commands


def shown(avalon):
    """The hidden fields of the page that lists the next steps."""
    page = avalon.get(f"{avalon.page}next-steps/").text
    found = re.findall(r'name="(once|terms_token)" value="(.*?)"', page[page.index("<h1") :])
    return {name: unescape(value) for name, value in found}


def tap(avalon, fields=None):
    return avalon.file(f"{avalon.page}next-steps/", **(fields or shown(avalon)))


def test_one_tap_files_what_is_due_and_queues_what_follows_at_once(avalon, scene):
    village = scene.realm.assets["village"]
    avalon.add(1, "build", asset="village", at="B2")
    avalon.add(1 + village.events, "build", asset="village", at="B1")
    avalon.add(20, "build", asset="tower", at="B2")
    avalon.search(1, "C1")
    avalon.search(2, "C2", leader="Avalon Ranger")
    planned = [event.hexes for event in avalon.report().events], avalon.report().end.coffers
    cost = village.cost + scene.realm.settings.search
    assert f"Cost now {cost:,}" in avalon.read(f"{avalon.page}next-steps/")

    fields = shown(avalon)
    for _ in range(2):
        assert "The steps are declared or queued" in tap(avalon, fields)

    realm, report = scene.realm, avalon.report()
    assert realm.countries[avalon.country].coffers == 200_000 - cost
    assert {work.at: work.queued for work in realm.works.values()} == {"B2": False, "B1": True}
    assert [search.at for search in realm.queued_searches.values()] == ["C2"]
    assert [step.title for step in report.steps] == ["Build a Tower at B2"]
    assert ([event.hexes for event in report.events], report.end.coffers) == planned


def test_a_planned_voyage_still_has_its_ship_once_the_build_is_filed(avalon):
    avalon.add(1, "build", asset="caravel", at="B3")
    avalon.add(15, "sail", ship=avalon.report().steps[0].id, at="E3")
    tap(avalon)
    (sail,) = avalon.report().steps
    assert (sail.problem, sail.done) == ("", 15)


def test_nothing_is_filed_if_the_steps_are_not_those_that_were_shown(avalon, scene):
    avalon.add(1, "build", asset="village", at="B2")
    fields = shown(avalon)
    avalon.add(1, "declare_war", at="F1")
    assert "Nothing was done" in tap(avalon, fields)
    assert not (scene.realm.works or scene.realm.wars)


def test_a_refusal_of_a_later_step_undoes_the_earlier_ones(avalon, scene, monkeypatch):
    avalon.add(1, "build", asset="village", at="B2")
    avalon.search(1, "C1")
    execute = commands.execute

    def refuse_searches(command, *args, **options):
        if isinstance(command, Search):
            raise Refusal("not_allowed", "No searching.")
        return execute(command, *args, **options)

    monkeypatch.setattr(commands, "execute", refuse_searches)
    assert "No searching." in tap(avalon)
    assert (scene.realm.works, len(avalon.report().steps)) == ({}, 2)


def test_nothing_after_a_refused_step_is_filed(avalon):
    avalon.add(1, "build", asset="village", at="G1")
    avalon.search(1, "C1")
    assert "No step of “Grow” can be declared" in avalon.read(f"{avalon.page}next-steps/")


def test_steps_are_filed_during_an_event_whose_search_is_reported_lost(avalon, scene):
    scene.then("[search: {by: Avalon, at: C1}, search: {by: Borea, at: E1}, lock: {}]")
    scene.run(ReportResult(at="C1", outcome=Outcome()))
    avalon.add(2, "build", asset="village", at="B2")
    avalon.search(2, "C2")
    assert "The result is reported: the monsters won" in avalon.read(avalon.page, event=1)
    assert avalon.report().end.hexes == 5

    tap(avalon)
    assert [work.queued for work in scene.realm.works.values()] == [False]
    assert [search.at for search in scene.realm.queued_searches.values()] == ["C2"]
    assert avalon.report().end.hexes == 5
