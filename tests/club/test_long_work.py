from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier, Event, Thread
from time import sleep
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import reverse

from club import long_work
from club.models import User
from club.refusals import Refusal
from club.viewer import Viewer


@pytest.fixture
def waits(monkeypatch):
    """The time limit of each wait that long work begins, while an ordinary request is in hand."""
    begun, arrived, answered = [], Event(), Event()
    monkeypatch.setattr(long_work._quiet, "wait_for", lambda _, limit: begun.append(limit))
    monkeypatch.setattr(long_work, "_work", long_work._Work())
    monkeypatch.setattr(long_work, "time", SimpleNamespace(monotonic=lambda: 1.0))
    handler = long_work.note_ordinary_requests(lambda _: (arrived.set(), answered.wait()))
    ordinary = Thread(target=handler, args=[None])
    ordinary.start()
    arrived.wait()
    yield begun
    answered.set()
    ordinary.join()


def asked_by(user, request):
    request.viewer = Viewer(user)
    return request


def test_long_work_waits_for_ordinary_requests_but_not_for_ever(waits):
    assert list(long_work.steps("abc")) == ["a", "b", "c"]
    assert waits == [long_work.LONGEST_WAIT]  # That wait ran out, so the work went on for a time.


@pytest.mark.django_db
def test_it_never_waits_in_a_transaction(waits):
    with transaction.atomic():
        long_work.step()
    assert waits == []


def test_an_ordinary_request_that_runs_the_same_code_does_not_wait(waits):
    long_work.note_ordinary_requests(lambda _: long_work.step())(None)
    assert waits == []


def test_a_page_gives_way_before_a_new_shared_answer_but_not_a_remembered_one(waits):
    doubled = long_work.shared(most=2)(lambda number: 2 * number)
    page = long_work.note_ordinary_requests(lambda _: doubled(4))
    assert (page(None), len(waits)) == (8, 1)
    long_work._work.next_wait = 0
    assert (page(None), len(waits)) == (8, 1)


def test_requests_that_come_together_work_a_shared_answer_out_once():
    asked, together = [], Barrier(5)

    @long_work.shared(most=2)
    def doubled(number):
        asked.append(number)
        sleep(0.05)  # So that the others ask meanwhile.
        return 2 * number

    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(lambda _: (together.wait(), doubled(4))[1], range(5)))
    assert (answers, asked) == ([8] * 5, [4])


@pytest.mark.django_db
def test_progress_is_shown_only_to_whoever_asked_and_only_while_it_runs(client, rf, monkeypatch):
    monkeypatch.setattr(long_work, "REPORT_EVERY", 0)
    asker, other = (User.objects.create_user(name) for name in ("asker", "other"))

    def seen_by(user):
        client.force_login(user)
        return client.get(reverse("club:progress"), {"once": "a key"}).json()

    with long_work.running(asked_by(asker, rf.post("/", {"once": "a key"}))):
        long_work.step(3, 8)
        assert (seen_by(asker), seen_by(other)) == ({"done": 3, "total": 8}, {})
    assert seen_by(asker) == {}


def test_downloads_are_bounded_and_leave_room_for_forms(rf):
    download, form = asked_by(None, rf.get("/")), asked_by(None, rf.post("/"))
    with ExitStack() as at_once:
        for _ in range(long_work.AT_ONCE):
            at_once.enter_context(long_work.running(download))
        with pytest.raises(Refusal, match="busy"):
            at_once.enter_context(long_work.running(download))
        at_once.enter_context(long_work.running(form))
    with long_work.running(download):
        pass
