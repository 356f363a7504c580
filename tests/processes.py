"""Real servers for the tests that need them, all on loopback."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import redis

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 120  # Seconds. Only a failing test waits this long.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, explain=lambda: ""):
    """The condition's first true value. A server that is not answering yet counts as false."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, redis.ConnectionError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise AssertionError(f"It never happened.\n{explain()}")


def fetch(url, data=None, **headers):
    """The response, whatever its status."""
    try:
        return build_opener(ProxyHandler({})).open(Request(url, data, headers), timeout=PATIENCE)
    except HTTPError as response:
        return response


def site_environment(data, **variables):
    """A user's environment with this data folder, and none of the tests' settings or services."""
    ours = ("HARCHAON_", "DJANGO_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**kept, "HARCHAON_DATA": str(data), **variables}


def manage(*arguments, env):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=PATIENCE
    )


class Process:
    """A program whose output goes to a file. Leaving a `with` block ends it."""

    def __init__(self, command, log, env=None, cwd=ROOT):
        self.log = log
        with log.open("wb") as output:
            self.popen = subprocess.Popen(
                command, cwd=cwd, env=env, stdout=output, stderr=subprocess.STDOUT
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def output(self):
        return self.log.read_text(errors="replace")

    def says(self, pattern):
        """Waits for the pattern in its output, and returns the match."""

        def look():
            ended = self.popen.poll() is not None
            found = re.search(pattern, self.output())
            assert found or not ended, self.output()
            return found

        return wait_for(look, self.output)

    def stop(self):
        self.popen.terminate()
        try:
            return self.popen.wait(PATIENCE)
        finally:
            self.popen.kill()


def serve(*arguments, log, env):
    return Process([sys.executable, "manage.py", "serve", "--port", "0", *arguments], log, env)


def unit_command(unit, port, queue=""):
    """What a systemd unit runs, with this environment's programs."""
    line = re.search(r"ExecStart=(.+)", (ROOT / "deploy/systemd" / unit).read_text())[1]
    line = line.replace("%i", queue).replace("%H", "test").replace("8000", str(port))
    program, *arguments = shlex.split(line)
    return [Path(sys.executable).with_name(Path(program).name), *arguments]


class Redis:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder]
        self.process = Process(["redis-server", *options, "--save", ""], self.folder / "redis.log")
        with redis.Redis.from_url(self.url) as client:
            wait_for(client.ping, self.process.output)

    def stop(self):
        self.process.stop()


class Postgres:
    """A new cluster, with PostgreSQL's own settings for durability. A `with` block runs it."""

    def __init__(self):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        self.pg_ctl = shutil.which("pg_ctl", path=os.pathsep.join([*os.get_exec_path(), *debian]))
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="harchaon-postgres-"))
        try:
            if self.user:
                shutil.chown(self.folder, self.user)
            self._control("init", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if (self.folder / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._control(
            "start", "-l", self.folder / "log", "-o", f"-h 127.0.0.1 -p {self.port} -k ''"
        )

    def stop(self, mode):
        self._control("stop", "-m", mode)

    def _control(self, *arguments):
        command = [self.pg_ctl, *arguments, "-s", "-w", "-t", str(PATIENCE), "-D", self.folder]
        subprocess.run(command, user=self.user, cwd="/", check=True, timeout=2 * PATIENCE)
