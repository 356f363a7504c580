from functools import partial

from django.db import transaction

from harchaon.demo.benchmark.realms import Campaign, Size
from harchaon.demo.benchmark.report import TARGETS, Measured, Report
from harchaon.demo.benchmark.rows import Jobs, medians
from harchaon.demo.benchmark.timings import Run, Stopwatch, Timing


def jobs_for(countries):
    Campaign.played(Size(30, 24, countries, past_events=3, hexes_each=15, players_each=5))
    campaign = Campaign.opened()
    jobs = Jobs(campaign, Stopwatch(campaign.player))
    jobs.all_declare()
    return jobs


def test_the_main_pages_make_twelve_queries_at_most_however_many_countries(db):
    def queries(countries):
        with transaction.atomic():
            pages = partial(jobs_for(countries).pages, "dashboard", "player_page", "event_desk")
            timings = medians(pages, 1)
            transaction.set_rollback(True)
        return [timing.queries for timing in timings.values()]

    few = queries(2)
    assert max(few) <= 12
    assert queries(6) == few


def test_every_row_with_a_target_does_its_job(transactional_db, settings, tmp_path):
    jobs = jobs_for(2)
    settings.DATA_DIR, settings.TAKE_BACKUP = tmp_path, "harchaon.archive.backups.take"
    rows = jobs.pages() | jobs.plan() | jobs.cold_dashboard(jobs.all_declare) | jobs.declare()
    rows |= jobs.lock_and_close() | jobs.check_in() | jobs.correct()
    assert rows.keys() >= TARGETS.keys()


def test_a_machine_that_slows_down_changes_no_ratio():
    def measured(pace, page):
        runs = [Run(page * pace * drift, 7, (pace * drift,)) for drift in (1, 3, 2)]
        return Measured({"bare_page": Timing(pace, 1, 2), "dashboard": Timing.of(runs)}, 300.2)

    report = Report(usual=measured(pace=2, page=6), large=measured(pace=5, page=12))
    assert report.figures() == {
        "usual": {"bare_page": 2, "dashboard": 12, "peak_mb": 300},
        "large": {"bare_page": 5, "dashboard": 24, "peak_mb": 300},
    }
    *_, dashboard, memory = (" ".join(line.split()) for line in report.table())
    assert dashboard == "dashboard 12.0 6.0 8 met 24.0 2.00 1.5 MISSED 7, 7"
    assert memory == "peak_mb 300 MB 250 MISSED 300 MB 600 met"
