"""`manage.py serve`, as a process, on a machine that has never run it."""

import os
import re
import signal
import socket
from threading import Event
from urllib.parse import urlencode

import pytest

from club.refusals import Refusal
from harchaon.hosting import network
from harchaon.hosting.embedded import Supervisor
from tests.processes import PATIENCE, fetch, manage, serve, site_environment

pytestmark = pytest.mark.sqlite


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_first_start_prints_a_working_setup_link_and_stops_on_ctrl_c(tmp_path):
    data = tmp_path / "not" / "there"
    with serve(log=tmp_path / "log", env=site_environment(data)) as server:
        link = server.says(r"(http://\S+/setup/\S+)\s")[1]
        assert fetch(link).status == 200
        assert fetch(link, Host="realm.example.org").status == 400
        server.popen.send_signal(signal.SIGINT)
        assert server.popen.wait(PATIENCE) == 0
    assert "Traceback" not in server.output()
    assert "realm.example.org" in server.output()
    assert server.output().endswith("Stopped.\n")


PACKAGES_THAT_THREADS_IMPORT = """
import socket, sys, threading
from celery import signals
from harchaon.hosting import embedded

def note(event, arguments):
    if event == "import" and threading.current_thread() is not threading.main_thread():
        imported.add(arguments[0])

imported, working = set(), threading.Semaphore(0)
signals.task_postrun.connect(lambda **_: working.release(), weak=False)
sys.addaudithook(note)
with embedded.running(socket.create_server(("127.0.0.1", 0))):
    working.acquire()
ours = (name for name in imported if name.startswith(("celery", "kombu")))
print(sorted(name for name in ours if hasattr(sys.modules.get(name), "__path__")))
"""


def test_no_thread_imports_a_package_of_celery_since_two_at_once_can_deadlock(tmp_path):
    script = ("shell", "--no-imports", "--command", PACKAGES_THAT_THREADS_IMPORT)
    assert manage(*script, env=site_environment(tmp_path)).stdout == "[]\n"


def test_the_demo_keeps_to_its_own_data_and_its_sign_in_works(tmp_path):
    data, real = tmp_path / "data", tmp_path / "real.sqlite3"
    env = site_environment(data, DATABASE_URL=f"sqlite:///{real}")
    with serve("--demo", log=tmp_path / "log", env=env) as server:
        username, password = server.says(r"username: (\S+) +password: (\S+)\s").groups()
        site = server.says(r"running at (\S+)/")[1]
        form = fetch(f"{site}/sign-in/")
        token = re.search(r"csrftoken=(\w+)", form.headers["Set-Cookie"])[1]
        typed = {"username": username, "password": password, "csrfmiddlewaretoken": token}
        home = fetch(form.url, urlencode(typed).encode(), Cookie=f"csrftoken={token}", Origin=site)
        assert (home.status, home.url) == (200, f"{site}/")
        assert server.stop() == 0 or os.name == "nt"
    assert not real.exists()
    assert [path.name for path in data.iterdir()] == ["demo"]


def test_a_taken_port_is_named_and_nothing_is_migrated(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = manage("serve", "--port", str(port), env=site_environment(tmp_path))
    assert result.returncode == 1
    assert re.fullmatch(rf".*Port {port} is in use.*\n", result.stderr)
    assert not (tmp_path / "harchaon.sqlite3").exists()


@pytest.mark.parametrize(("host", "port"), [("127.0.0.1", 70000), ("127.0.0.1", -1), ("", 0)])
def test_an_impossible_address_is_refused(host, port):
    with pytest.raises(Refusal):
        network.listen(host, port)


def test_listening_everywhere_allows_each_address_and_offers_phones_the_real_ones(monkeypatch):
    adapters = {"lo": "127.0.0.1", "wlan0": "192.168.1.20", "docker0": "172.17.0.1"}
    found = [(name, network.ip_address(address)) for name, address in adapters.items()]
    monkeypatch.setattr(network, "_machine_addresses", lambda: found)
    with socket.socket() as unopened:  # Bound, and never listening.
        unopened.bind(("0.0.0.0", 0))
        listener = network.Listener("0.0.0.0", unopened)
        assert listener.phone_urls() == [f"http://192.168.1.20:{unopened.getsockname()[1]}"]
        assert {*adapters.values(), socket.gethostname()} <= set(listener.host_names())


def test_a_job_that_dies_is_logged_and_started_again(caplog):
    supervisor, failed = Supervisor(pause=0), Event()

    def job():
        if not failed.is_set():
            failed.set()
            raise SystemExit
        supervisor.stopping.set()

    supervisor.start("worker", job).join(PATIENCE)
    assert caplog.messages == ["The worker failed.", "Starting the worker again."]
